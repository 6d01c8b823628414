// Package compare sets a candidate against its baseline: rows, counters and inlining trees.
package compare

import (
	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/side"
)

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
	source  *artifact.Artifact
	counter bool
	key     string // the same for all measurements of one benchmark
	label   string
	side    *side.Side // what the label says
	order   int        // its place in the text
}

func measurements(a *artifact.Artifact) (all []measurement) {
	for i := range a.Rows {
		all = append(all, measurement{Row: &a.Rows[i], source: a})
	}
	for _, c := range a.Counters {
		row := artifact.Row{Benchmark: c.Event, Score: c.Value, Unit: c.Unit, Line: c.Line}
		if c.Variance != nil {
			row.Error = new(c.Value * *c.Variance / 100)
		}
		artifact.Normalize(&row)
		row.Better = artifact.Lower // fewer events are less work
		all = append(all, measurement{Row: &row, source: a, counter: true})
	}
	return all
}
