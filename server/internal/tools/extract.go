package tools

import (
	"cmp"
	"context"
	"slices"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/present"
)

const extractHelp = `Parse the JMH results, inlining trees (-XX:+PrintInlining), assembly, perf counters and profiles in a text. To compare two
runs, put both in the text, each under a line such as "Before:" and "After:", or "JDK 22:" and "JDK 23:". In a comparison,
slowdown is the candidate's cost over the baseline's whichever way the unit runs, and the verdict allows for error bars.
A call that was not inlined comes with the flag that governs it. Nothing is stored.`

type extractArgs struct {
	Text string `json:"text" jsonschema:"a log, mail or bug report, unedited; it may be quoted, wrapped or garbled"`
}

type extracted struct {
	Notes              notes             `json:"notes,omitempty"`
	TreeDifference     string            `json:"tree_difference,omitempty" jsonschema:"how two inlining trees differ"`
	Comparisons        []shownComparison `json:"comparisons"`
	CounterComparisons []shownComparison `json:"counter_comparisons"`
	Mismatches         []string          `json:"mismatches,omitempty" jsonschema:"where the two runs are not like for like"`
	Artifacts          []shownArtifact   `json:"artifacts"`
	Bugs               []string          `json:"bugs"`
	JDKs               []string          `json:"jdks,omitempty"`
	Flags              []string          `json:"flags,omitempty"`
}

// A shownComparison has the words that the terminal and the pages use.
type shownComparison struct {
	extract.Comparison
	Wording string `json:"wording" jsonschema:"the change as it should be quoted"`
}

func worded(all []extract.Comparison) []shownComparison {
	shown := make([]shownComparison, len(all))
	for i, c := range all {
		shown[i] = shownComparison{c, present.Change(c)}
	}
	return shown
}

type shownArtifact struct {
	extract.Artifact
	Omitted int `json:"omitted,omitempty" jsonschema:"rows, calls or other items that were left out for size"`
}

func (t toolbox) extract(_ context.Context, in extractArgs) (*extracted, error) {
	r, err := t.ix.Extract(in.Text)
	if err != nil {
		return nil, err
	}
	whole := extracted{
		Comparisons: worded(r.Comparisons), CounterComparisons: worded(r.CounterComparisons), Bugs: r.Bugs,
		JDKs: mentioned(r, extract.JDKMention), Flags: mentioned(r, extract.FlagMention),
	}
	if len(r.Artifacts) == 0 {
		whole.Notes.add("No benchmark, inlining tree, assembly, counters or profile was found. " +
			"For a description in words, use similar.")
	}
	if d := extract.DiffWithin(*r, ""); d != nil {
		whole.Comparisons, whole.CounterComparisons = worded(d.Comparisons), worded(d.CounterComparisons)
		whole.Mismatches = present.Mismatches(d)
		if d.Tree != nil {
			whole.TreeDifference = clip(d.Tree.Summary, 1000)
		}
		if d.Note != "" {
			whole.Notes.add("%s", d.Note)
		}
	}
	return fit(answerBytes, 400, func(n int) *extracted { return whole.cut(r.Artifacts, n) }), nil
}

func mentioned(r *extract.Report, kind extract.MentionKind) (values []string) {
	for _, m := range r.Mentions {
		if m.Kind == kind {
			values = append(values, m.Value)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// cut keeps n of each list.
func (e extracted) cut(artifacts []extract.Artifact, n int) *extracted {
	e.Notes, e.Artifacts = slices.Clone(e.Notes), []shownArtifact{}
	changes := func(all []shownComparison, name string) []shownComparison {
		if len(all) <= n {
			return all
		}
		e.Notes.add("%s has the %d largest changes of %d.", name, n, len(all))
		return keep(all, n, func(c shownComparison) float64 { return change(c.Comparison) })
	}
	e.Comparisons = changes(e.Comparisons, "comparisons")
	e.CounterComparisons = changes(e.CounterComparisons, "counter_comparisons")
	e.Mismatches = first(e.Mismatches, n, "mismatches", &e.Notes)
	e.Bugs = first(e.Bugs, n, "bugs", &e.Notes)
	e.JDKs = first(e.JDKs, n, "jdks", &e.Notes)
	e.Flags = first(e.Flags, n, "flags", &e.Notes)
	for _, a := range first(artifacts, n, "artifacts", &e.Notes) {
		e.Artifacts = append(e.Artifacts, cutArtifact(a, n))
	}
	if slices.ContainsFunc(e.Artifacts, func(a shownArtifact) bool { return a.Omitted > 0 }) {
		e.Notes.add("Long artifacts keep their failed calls, hottest instructions or first rows. " +
			"Pass a shorter part of the text for the rest.")
	}
	return &e
}

func cutArtifact(whole extract.Artifact, n int) shownArtifact {
	a := whole.Head(n)
	for i := range a.Rows {
		a.Rows[i].Forks = nil // the model has the log, and the score sums it up
	}
	a.Calls, a.Warnings = keepCalls(whole.Calls, n), a.Warnings[:min(n, len(a.Warnings))]
	if len(whole.Instructions) > n {
		a.Regions = nil // they count in the whole listing
		share := func(in extract.Instruction) float64 { return *cmp.Or(in.Percent, new(0.0)) }
		a.Instructions = keep(whole.Instructions, n, share)
	}
	return shownArtifact{a, whole.Len() - a.Len()}
}

// keepCalls prefers the calls that were not inlined, and then their callers.
func keepCalls(calls []extract.Call, n int) (kept []extract.Call) {
	if len(calls) <= n {
		return calls
	}
	weights, order := make([]float64, len(calls)), make([]int, len(calls))
	for i, c := range slices.Backward(calls) {
		if order[i] = i; !c.Inlined {
			weights[i] = 2
		}
		if weights[i] > 0 && c.Parent >= 0 {
			weights[c.Parent] = 1
		}
	}
	place := map[int]int{} // a call's index among the kept, plus one
	for _, i := range keep(order, n, func(i int) float64 { return weights[i] }) {
		c := calls[i]
		c.Parent = place[c.Parent] - 1
		kept, place[i] = append(kept, c), len(kept)+1
	}
	return kept
}

// keep returns the n weightiest items, in their own order.
func keep[T any](items []T, n int, weight func(T) float64) []T {
	order, weights := make([]int, len(items)), make([]float64, len(items))
	for i, item := range items {
		order[i], weights[i] = i, weight(item)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(weights[b], weights[a]), a-b) })
	order = order[:min(n, len(order))]
	slices.Sort(order)
	kept := make([]T, len(order))
	for i, at := range order {
		kept[i] = items[at]
	}
	return kept
}

// change is how far a comparison is from no change, either way.
func change(c extract.Comparison) float64 {
	if c.Verdict == extract.Noise || c.Slowdown == 0 {
		return 0
	}
	return max(c.Slowdown, 1/c.Slowdown)
}

func largestChanges(all []extract.Comparison) []extract.Comparison {
	all = slices.DeleteFunc(all, func(c extract.Comparison) bool { return c.Verdict == extract.Noise })
	slices.SortStableFunc(all, func(a, b extract.Comparison) int { return cmp.Compare(change(b), change(a)) })
	return all
}
