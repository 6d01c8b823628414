package draw

import (
	"cmp"
	"strings"

	"github.com/perflore/perflore/extract"
)

// A Scale gives the value of a full bar, for each kind of quantity. The tables
// of one post share one, or a slow run would look just like the fast run above it.
type Scale map[string]float64

// Fit widens the scale to hold an artifact's values.
func (s Scale) Fit(a *extract.Artifact) {
	for _, r := range a.Rows {
		s[rowQuantity(r)] = max(s[rowQuantity(r)], rowBar(r).end())
	}
	for _, c := range a.Counters {
		s[counterQuantity(c)] = max(s[counterQuantity(c)], counterBar(c).end())
	}
}

// rowQuantity keeps secondary metrics apart, even where they have the score's unit.
func rowQuantity(r extract.Row) string {
	_, secondary, _ := strings.Cut(r.Benchmark, ":")
	return cmp.Or(r.NormalizedUnit, r.Unit) + " " + secondary
}

func counterQuantity(c extract.Counter) string { return "counter " + c.Unit }

func rowBar(r extract.Row) bar {
	factor := 1.0
	if r.Score != 0 && r.Normalized != 0 {
		factor = r.Normalized / r.Score
	}
	return bar{r.Score * factor, orZero(r.Error) * factor, "value"}
}

func counterBar(c extract.Counter) bar {
	return bar{c.Value, c.Value * orZero(c.Variance) / 100, "value"}
}
