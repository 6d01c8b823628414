package compare

import (
	"math"
	"slices"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/side"
)

// mostCopies bounds the equal artifacts that a later one is set against, so that time stays linear.
const mostCopies = 4

// DropRepeats keeps the first of tables and counter runs that are the same
// value for value, as when a reply quotes one or a page shows it twice. Two
// sides of a comparison are both kept, however equal.
func DropRepeats(artifacts []artifact.Found) (kept []artifact.Found) {
	sides, copies := side.Cache{}, map[string][]int{}
	for _, a := range artifacts {
		if len(a.Rows)+len(a.Counters) == 0 {
			kept = append(kept, a)
			continue
		}
		id, own := a.Fingerprint(), sides.Of(a.Label)
		at := slices.IndexFunc(copies[id], func(i int) bool { return side.Order(sides.Of(kept[i].Label), own) == 0 })
		if at < 0 {
			if len(copies[id]) < mostCopies {
				copies[id] = append(copies[id], len(kept))
			}
			kept = append(kept, a)
		} else if first := &kept[copies[id][at]]; !sides.Of(first.Label).Known() && own.Known() {
			first.Label = a.Label
		}
	}
	return kept
}

// rounding is how far a figure in a sentence may be from the score that it restates.
const rounding = 0.07

// Prose compares the pairs of timings that sentences give, less those that repeat
// one or restate a table of others. It returns the pairs too if the text has no table.
func Prose(pairs, others []artifact.Found) (found []Comparison, kept []artifact.Found) {
	var scores []float64
	for _, a := range others {
		for _, row := range a.Rows {
			scores = append(scores, row.Normalized)
		}
	}
	slices.Sort(scores)
	tabled := func(row *artifact.Row) bool {
		i, _ := slices.BinarySearch(scores, row.Normalized*(1-rounding))
		return i < len(scores) && math.Abs(scores[i]-row.Normalized) <= row.Normalized*rounding
	}
	for _, a := range DropRepeats(pairs) {
		base, next := &a.Rows[0], &a.Rows[1]
		c, ok := newComparison(measurement{Row: base, label: base.Label}, measurement{Row: next, label: next.Label})
		if !ok || tabled(base) && tabled(next) {
			continue
		}
		if found = append(found, c); len(scores) == 0 {
			kept = append(kept, a)
		}
	}
	return found, kept
}
