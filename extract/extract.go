// Package extract reads the JVM performance evidence that people paste into
// mail, bug reports and pull requests: benchmark tables, inlining trees,
// assembly, hardware counters and profiles.
//
// The text may be quoted, wrapped and garbled. It is repaired once, keeping a
// map to the original lines, and then offered to one small parser for each
// format. Damaged input is a result, not a failure: what parsed is kept, the
// rest becomes a [Warning], and no number is ever guessed.
//
// The package is pure, safe for concurrent use, and needs only the standard
// library.
package extract

import (
	"cmp"
	"slices"

	"github.com/perflore/perflore/extract/internal/repair"
)

// A Report is everything found in one text.
type Report struct {
	Artifacts []Artifact `json:"artifacts"` // in the order of the text
	// Comparisons pair benchmark rows; CounterComparisons pair perf stat runs.
	Comparisons        []Comparison `json:"comparisons"`
	CounterComparisons []Comparison `json:"counter_comparisons"`
	Bugs               []string     `json:"bugs"` // "JDK-8341127", each once
	Mentions           []Mention    `json:"mentions"`
}

// A parser finds every artifact of its formats in a repaired text.
type parser func(doc *repair.Text) []Artifact

var parsers = []parser{
	parseJMH, parseJMHJSON, parseLuceneutil, parseHyperfine, parseDaCapo, parseSpark,
	parsePerfStat, parseShellTime,
	parseInlining,
	parseAssembly,
	parseProfiles,
}

// All returns the artifacts, comparisons and mentions in text.
func All(text string) Report {
	doc := repair.New(text)
	defer doc.Release()
	var r Report
	for _, parse := range parsers {
		if found := parse(doc); len(r.Artifacts) == 0 {
			r.Artifacts = found
		} else {
			r.Artifacts = append(r.Artifacts, found...)
		}
	}
	r.Artifacts = arrange(doc, r.Artifacts)
	labelArtifacts(doc, r.Artifacts)
	timings := parseProse(doc, r.Artifacts)
	r.Artifacts = dropRepeats(r.Artifacts)
	r.Comparisons = compareAll(r.Artifacts, Benchmark)
	r.CounterComparisons = compareAll(r.Artifacts, Counters)
	r.addProse(timings)
	for i := range r.Artifacts {
		r.Artifacts[i].span = span{}
	}
	r.Mentions = findMentions(doc)
	r.Bugs = distinctBugs(r.Mentions)
	// JSON should have lists, not nulls.
	r.Artifacts, r.Comparisons, r.CounterComparisons = orEmpty(r.Artifacts), orEmpty(r.Comparisons), orEmpty(r.CounterComparisons)
	r.Bugs, r.Mentions = orEmpty(r.Bugs), orEmpty(r.Mentions)
	return r
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// arrange gives every artifact its span, and sorts them into the text's order.
func arrange(doc *repair.Text, artifacts []Artifact) []Artifact {
	from := func(no int) int {
		i, _ := slices.BinarySearchFunc(doc.Lines, no, func(l repair.Line, no int) int { return cmp.Compare(l.No, no) })
		return i
	}
	for i := range artifacts {
		if a := &artifacts[i]; a.span.end == 0 {
			a.span = span{from(a.FirstLine), from(a.LastLine + 1)}
		}
	}
	sortByPlace(artifacts)
	// A tool's report can also read as a table made by hand.
	dropped := false
	for i := 1; i < len(artifacts); i++ {
		switch a, b := &artifacts[i-1], &artifacts[i]; {
		case b.span.start >= a.span.end:
		case a.Format == "table" && (b.Format == "luceneutil" || b.Format == "spark"):
			a.Kind, dropped = "", true
		case a.Format == "spark" && b.Format == "table":
			b.Kind, dropped = "", true
		}
	}
	if dropped {
		return slices.DeleteFunc(artifacts, func(a Artifact) bool { return a.Kind == "" })
	}
	return artifacts
}

func sortByPlace(artifacts []Artifact) {
	for i := 1; i < len(artifacts); i++ {
		if artifacts[i].span.start < artifacts[i-1].span.start { // rare, and sorting copies them all
			slices.SortStableFunc(artifacts, func(a, b Artifact) int { return cmp.Compare(a.span.start, b.span.start) })
			return
		}
	}
}
