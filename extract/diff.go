package extract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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
		Tree:               closestTrees(treesOf(baseline, method), treesOf(candidate, method)),
		Comparisons:        DiffBenchmarks(merged(baseline, Benchmark), merged(candidate, Benchmark)),
		CounterComparisons: DiffBenchmarks(merged(baseline, Counters), merged(candidate, Counters)),
	}.orNil()
}

// DiffWithin is [Diff] for the sides that one text's labels pair. Where they
// pair nothing and there are just two, the Note says which is taken for the baseline.
func DiffWithin(r Report, method string) *Difference {
	paired := Difference{Comparisons: r.Comparisons, CounterComparisons: r.CounterComparisons}
	trees := treesOf(r.Artifacts, method)
	if base, next, ok := Sides(trees); ok {
		paired.Tree = closestTrees(labelled(trees, base.Label), labelled(trees, next.Label))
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
	return slices.DeleteFunc(ofKind(artifacts, Inlining), func(t Artifact) bool { return !strings.Contains(treeMethod(&t), method) })
}

func ofKind(artifacts []Artifact, kind Kind) []Artifact {
	return slices.DeleteFunc(slices.Clone(artifacts), func(a Artifact) bool { return a.Kind != kind || a.Format == "prose" })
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

// treeMethod names a tree: by its compiled method or, with no header, its first call.
func treeMethod(t *Artifact) string {
	if t.Compilation != nil {
		return t.Compilation.Method
	}
	if len(t.Calls) == 0 {
		return ""
	}
	return t.Calls[0].Method
}

// lastOfEach keeps each method's last tree, which is the code that ran in the end.
func lastOfEach(trees []Artifact) map[string]Artifact {
	last := map[string]Artifact{}
	for _, t := range trees {
		last[treeMethod(&t)] = t
	}
	return last
}

// closestTrees diffs the trees of each method that both sides have, and returns
// the diff that diverges with most calls in common.
func closestTrees(baseline, candidate []Artifact) (best *TreeDiff) {
	if len(baseline) == 0 || len(candidate) == 0 {
		return nil
	}
	bases, bestScore := lastOfEach(baseline), -1
	for _, t := range slices.Backward(candidate) {
		base, ok := bases[treeMethod(&t)]
		if !ok {
			continue
		}
		delete(bases, treeMethod(&t))
		d := DiffTrees(base, t)
		score := 0
		for _, row := range d.Rows {
			if d.FirstDivergence >= 0 && row.Left != nil && row.Right != nil {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = &d, score
		}
	}
	if best == nil {
		best = new(DiffTrees(baseline[len(baseline)-1], candidate[len(candidate)-1]))
	}
	return best
}
