package extract

import (
	"cmp"
	"slices"

	"github.com/perflore/perflore/extract/internal/compare"
)

// A Difference compares two sides. Its parts are those that both have.
type Difference struct {
	Note               string       `json:"note,omitempty"` // what had to be assumed
	Tree               *TreeDiff    `json:"tree,omitempty"`
	Comparisons        []Comparison `json:"comparisons"`
	CounterComparisons []Comparison `json:"counter_comparisons"`
	// Unpaired, Repeated and OptionsChanges tell where the two runs are not like for like.
	Unpaired       []Unpaired      `json:"unpaired"`
	Repeated       []Repeated      `json:"repeated,omitempty"`
	OptionsChanges []OptionsChange `json:"options_changes,omitempty"`
	RunDifference
}

func (d Difference) orNil() *Difference {
	if d.Tree == nil && len(d.Summary)+len(d.Deopts) == 0 && len(d.Comparisons)+len(d.CounterComparisons) == 0 {
		return nil
	}
	d.Comparisons, d.CounterComparisons = orEmpty(d.Comparisons), orEmpty(d.CounterComparisons)
	d.Unpaired = orEmpty(d.Unpaired)
	return &d
}

// Diff is [DiffReports] for artifacts. Only trees with method in the name of
// their compiled method, or first call, count.
func Diff(baseline, candidate []Artifact, method string) *Difference {
	return DiffReports(Report{Artifacts: baseline}, Report{Artifacts: candidate}, DiffOptions{Method: method})
}

// DiffReports compares the benchmarks, counters, profiles and compiled methods of
// two sides. The Tree is that of the most important method. It returns nil if nothing pairs.
func DiffReports(baseline, candidate Report, opt DiffOptions) *Difference {
	d := DiffResults(baseline, candidate)
	d.addRuns(baseline, candidate, opt)
	return d.orNil().notePackage(opt.Package)
}

// DiffResults is the part of [DiffReports] that concerns benchmarks and counters.
// Where nothing pairs, its Unpaired still says why.
func DiffResults(baseline, candidate Report) Difference {
	rows := compare.Benchmarks(merged(baseline.Artifacts, Benchmark), merged(candidate.Artifacts, Benchmark))
	counters := compare.Benchmarks(merged(baseline.Artifacts, Counters), merged(candidate.Artifacts, Counters))
	return Difference{
		Comparisons:        orEmpty(rows.Comparisons),
		CounterComparisons: orEmpty(counters.Comparisons),
		Unpaired:           orEmpty(append(rows.Unpaired, counters.Unpaired...)),
		Repeated:           append(rows.Repeated, counters.Repeated...),
		OptionsChanges:     rows.Options,
	}
}

// DiffBenchmarks compares two benchmark tables, or two runs of counters, whose
// sides the caller has chosen. Rows pair by package, benchmark, params, mode, threads
// and kind of unit. One with no partner, or with no better direction, gives no comparison.
func DiffBenchmarks(baseline, candidate Artifact) []Comparison {
	return compare.Benchmarks(baseline, candidate).Comparisons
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

// DiffWithin is [DiffSides] with no option but the method.
func DiffWithin(r Report, method string) *Difference {
	return DiffSides(r, DiffOptions{Method: method})
}

// DiffSides is [DiffReports] for the sides that one text's labels pair. Where they
// pair nothing and there are just two, the Note says which is taken for the baseline.
func DiffSides(r Report, opt DiffOptions) *Difference {
	paired := labelledResults(r)
	if baseline, candidate, note := runSides(r); note == "" || paired.orNil() == nil {
		paired.Note = note
		paired.addRuns(baseline, candidate, opt)
	}
	if d := paired.orNil(); d != nil {
		return d.notePackage(opt.Package)
	}
	for _, kind := range []Kind{Inlining, Profile, Benchmark, Counters} {
		if two := ofKind(r.Artifacts, kind); len(two) == 2 {
			if d := DiffReports(Report{Artifacts: two[:1]}, Report{Artifacts: two[1:]}, opt); d != nil {
				d.Note = firstIsBaseline(two[0].FirstLine)
				return d
			}
		}
	}
	return nil
}

// labelledResults returns the comparisons of one text. If they are all between
// the tables under two labels, it adds where those are not like for like.
func labelledResults(r Report) (d Difference) {
	all := slices.Concat(r.Comparisons, r.CounterComparisons)
	if len(all) > 0 && !slices.ContainsFunc(all, func(c Comparison) bool {
		return c.BaselineLabel != all[0].BaselineLabel || c.CandidateLabel != all[0].CandidateLabel
	}) {
		baseline := r.part(func(label string, _ int) bool { return label == all[0].BaselineLabel })
		candidate := r.part(func(label string, _ int) bool { return label == all[0].CandidateLabel })
		if all[0].BaselineLabel != all[0].CandidateLabel && len(baseline.Artifacts) > 0 && len(candidate.Artifacts) > 0 {
			d = DiffResults(baseline, candidate)
		}
	}
	d.Comparisons, d.CounterComparisons = r.Comparisons, r.CounterComparisons
	return d
}

func ofKind(artifacts []Artifact, kind Kind) []Artifact {
	return slices.DeleteFunc(slices.Clone(artifacts), func(a Artifact) bool {
		return a.Kind != kind || a.Format == "prose"
	})
}

// merged makes one artifact of all of a kind, as when a log has several tables.
func merged(artifacts []Artifact, kind Kind) (all Artifact) {
	for _, a := range ofKind(artifacts, kind) {
		all.Label = cmp.Or(all.Label, a.Label)
		all.Rows, all.Counters = append(all.Rows, a.Rows...), append(all.Counters, a.Counters...)
	}
	return all
}
