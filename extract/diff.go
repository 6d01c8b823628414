package extract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/compare"
)

// A Difference compares two sides. Its parts are those that both have.
type Difference struct {
	Note               string       `json:"note,omitempty"` // what had to be assumed
	Tree               *TreeDiff    `json:"tree,omitempty"`
	Comparisons        []Comparison `json:"comparisons"`
	CounterComparisons []Comparison `json:"counter_comparisons"`
}

func (d Difference) orNil() *Difference {
	if d.Tree == nil && len(d.Comparisons)+len(d.CounterComparisons) == 0 {
		return nil
	}
	d.Comparisons, d.CounterComparisons = orEmpty(d.Comparisons), orEmpty(d.CounterComparisons)
	return &d
}

// Diff compares all the benchmarks and counters of two sides, and the pair of
// their trees that has most in common. Only trees with method in the name of
// their compiled method, or first call, count. It returns nil if nothing pairs.
func Diff(baseline, candidate []Artifact, method string) *Difference {
	return Difference{
		Tree:               compare.ClosestTrees(treesOf(baseline, method), treesOf(candidate, method)),
		Comparisons:        DiffBenchmarks(merged(baseline, Benchmark), merged(candidate, Benchmark)),
		CounterComparisons: DiffBenchmarks(merged(baseline, Counters), merged(candidate, Counters)),
	}.orNil()
}

// DiffBenchmarks compares two benchmark tables, or two runs of counters, whose
// sides the caller has chosen. Rows pair by benchmark, params, mode and kind of
// unit; one with no partner, or with no better direction, gives no comparison.
func DiffBenchmarks(baseline, candidate Artifact) []Comparison {
	return compare.Benchmarks(baseline, candidate)
}

// DiffTrees aligns the calls of two inlining artifacts. The numbers that the VM
// gives to lambdas and hidden classes differ in every run, and are ignored, as
// is a failure that the compiler made good at a second attempt.
func DiffTrees(baseline, candidate Artifact) TreeDiff { return compare.Trees(baseline, candidate) }

// Sides returns the first two of the artifacts that their labels make a baseline
// and its candidate, such as the trees under "JDK 22" and "JDK 23", in either
// order. Of neighbours with one label it takes the last.
func Sides(artifacts []Artifact) (baseline, candidate Artifact, ok bool) {
	return compare.Sides(artifacts)
}

// DiffWithin is [Diff] for the sides that one text's labels pair. Where they
// pair nothing and there are just two, the Note says which is taken for the baseline.
func DiffWithin(r Report, method string) *Difference {
	paired := Difference{Comparisons: r.Comparisons, CounterComparisons: r.CounterComparisons}
	trees := treesOf(r.Artifacts, method)
	if base, next, ok := Sides(trees); ok {
		paired.Tree = compare.ClosestTrees(labelled(trees, base.Label), labelled(trees, next.Label))
	}
	if d := paired.orNil(); d != nil {
		return d
	}
	for _, two := range [][]Artifact{trees, ofKind(r.Artifacts, Benchmark), ofKind(r.Artifacts, Counters)} {
		if len(two) != 2 {
			continue
		}
		if d := Diff(two[:1], two[1:], method); d != nil {
			d.Note = fmt.Sprintf("The labels do not say which is the baseline, so the first (line %d) is taken for it.", two[0].FirstLine)
			return d
		}
	}
	return nil
}

func treesOf(artifacts []Artifact, method string) []Artifact {
	return slices.DeleteFunc(ofKind(artifacts, Inlining), func(t Artifact) bool {
		return !strings.Contains(compare.TreeMethod(&t), method)
	})
}

func ofKind(artifacts []Artifact, kind Kind) []Artifact {
	return slices.DeleteFunc(slices.Clone(artifacts), func(a Artifact) bool {
		return a.Kind != kind || a.Format == "prose"
	})
}

func labelled(artifacts []Artifact, label string) []Artifact {
	return slices.DeleteFunc(slices.Clone(artifacts), func(a Artifact) bool { return a.Label != label })
}

// merged makes one artifact of all of a kind, as when a log has several tables.
func merged(artifacts []Artifact, kind Kind) (all Artifact) {
	for _, a := range ofKind(artifacts, kind) {
		all.Label = cmp.Or(all.Label, a.Label)
		all.Rows, all.Counters = append(all.Rows, a.Rows...), append(all.Counters, a.Counters...)
	}
	return all
}
