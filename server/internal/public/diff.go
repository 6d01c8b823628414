package public

import (
	"cmp"
	"slices"

	"github.com/perflore/perflore/extract"
)

// A Difference has the parts that both sides have, as `perflore diff --json` does.
type Difference struct {
	Note               string               `json:"note,omitempty"`
	Tree               *extract.TreeDiff    `json:"tree,omitempty"`
	Comparisons        []extract.Comparison `json:"comparisons"`
	CounterComparisons []extract.Comparison `json:"counter_comparisons"`
}

// Diff compares the first tree of each side, and all their benchmarks and counters.
func Diff(baseline, candidate []extract.Artifact) (*Difference, error) {
	compare := func(kind extract.Kind) []extract.Comparison {
		return append([]extract.Comparison{}, extract.DiffBenchmarks(merged(baseline, kind), merged(candidate, kind))...)
	}
	d := &Difference{Comparisons: compare(extract.Benchmark), CounterComparisons: compare(extract.Counters)}
	left, right := OfKind(baseline, extract.Inlining), OfKind(candidate, extract.Inlining)
	if len(left) > 0 && len(right) > 0 {
		d.Tree = new(extract.DiffTrees(left[0], right[0]))
	}
	if len(left) > 1 || len(right) > 1 {
		d.Note = "Only the first tree of each side is compared."
	}
	if d.Tree == nil && len(d.Comparisons)+len(d.CounterComparisons) == 0 {
		return nil, BadRequest("the two sides have no tree, benchmark or counter in common")
	}
	return d, nil
}

// OfKind returns the artifacts of one kind.
func OfKind(artifacts []extract.Artifact, kind extract.Kind) []extract.Artifact {
	return slices.DeleteFunc(slices.Clone(artifacts), func(a extract.Artifact) bool { return a.Kind != kind })
}

func merged(artifacts []extract.Artifact, kind extract.Kind) (all extract.Artifact) {
	for _, a := range OfKind(artifacts, kind) {
		all.Label = cmp.Or(all.Label, a.Label)
		all.Rows, all.Counters = append(all.Rows, a.Rows...), append(all.Counters, a.Counters...)
	}
	return all
}
