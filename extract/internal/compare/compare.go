// Package compare sets a candidate against its baseline: rows, counters and inlining trees.
package compare

import (
	"cmp"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/side"
)

// Benchmarks pairs the rows or counters of two artifacts whose sides the caller has chosen.
func Benchmarks(baseline, candidate artifact.Artifact) []Comparison {
	partners := map[string][]measurement{}
	for _, m := range measurements(&candidate) {
		key := artifact.RowKey(m.Row) + m.Label
		partners[key] = append(partners[key], m)
	}
	var found []Comparison
	for _, base := range measurements(&baseline) {
		key := artifact.RowKey(base.Row) + base.Label
		if len(partners[key]) == 0 {
			continue
		}
		next := partners[key][0]
		partners[key] = partners[key][1:]
		base.label, next.label = cmp.Or(base.Label, baseline.Label), cmp.Or(next.Label, candidate.Label)
		if c, ok := newComparison(base, next); ok {
			found = append(found, c)
		}
	}
	return found
}

// Sides returns the first two of the artifacts that their labels make a baseline and its candidate.
func Sides(artifacts []artifact.Artifact) (baseline, candidate artifact.Artifact, ok bool) {
	cache := side.Cache{}
	var sides []*side.Side
	var at []int
	for i := range artifacts {
		if i+1 == len(artifacts) || artifacts[i].Label != artifacts[i+1].Label {
			sides, at = append(sides, cache.Of(artifacts[i].Label)), append(at, i)
		}
	}
	if pairs := side.Pairs(sides); len(pairs) > 0 {
		return artifacts[at[pairs[0].Baseline]], artifacts[at[pairs[0].Candidate]], true
	}
	return baseline, candidate, false
}

// A measurement is a row, or a counter seen as one, with the label of its side.
type measurement struct {
	*artifact.Row
	label   string
	side    *side.Side // what the label says
	counter bool
	order   int // its place in the text
}

func measurements(a *artifact.Artifact) (all []measurement) {
	for i := range a.Rows {
		all = append(all, measurement{Row: &a.Rows[i]})
	}
	for _, c := range a.Counters {
		row := artifact.Row{Benchmark: c.Event, Score: c.Value, Unit: c.Unit, Line: c.Line}
		if c.Variance != nil {
			row.Error = new(c.Value * *c.Variance / 100)
		}
		artifact.Normalize(&row)
		row.Better = artifact.Lower // fewer events are less work
		all = append(all, measurement{Row: &row, counter: true})
	}
	return all
}
