// Package extract reads the JVM performance evidence that people paste into
// mail, bug reports and pull requests: benchmark tables, inlining trees,
// assembly, hardware counters and profiles.
//
// The text may be quoted, wrapped and garbled. It is repaired once, keeping a
// map to the original lines, and then offered to one small parser for each
// format. Damaged input is a result, not a failure: what parsed is kept, the
// rest becomes a [Warning], and no number is ever guessed.
//
// Start with [All], or with [Read] for a whole log or recording.
// The types that it returns are defined in an internal package,
// so that each parser can have a package of its own; their names here are the
// ones to use, and each links to its fields.
//
// The package is pure, safe for concurrent use, and needs only the standard
// library.
package extract

import (
	"slices"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/compare"
	"github.com/perflore/perflore/extract/internal/harness"
	"github.com/perflore/perflore/extract/internal/inlining"
	"github.com/perflore/perflore/extract/internal/jmh"
	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/listing"
	"github.com/perflore/perflore/extract/internal/perf"
	"github.com/perflore/perflore/extract/internal/profile"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/table"
	"github.com/perflore/perflore/extract/internal/timing"
)

// A Report is everything found in one text.
type Report struct {
	Artifacts []Artifact `json:"artifacts"` // in the order of the text
	// Comparisons pair benchmark rows; CounterComparisons pair perf stat runs.
	Comparisons        []Comparison `json:"comparisons"`
	CounterComparisons []Comparison `json:"counter_comparisons"`
	Bugs               []string     `json:"bugs"` // "JDK-8341127", each once
	Mentions           []Mention    `json:"mentions"`
	// Logs are the whole compiler logs that [Read] found. Their trees are not among the Artifacts.
	Logs []*Log `json:"logs,omitempty"`
	// Of a text that is no whole log, [Read] also gives the Prose, which is its lines that no
	// tool wrote. Unread names a log among them that no parser reads: "a GC log".
	Prose  string `json:"-"`
	Unread string `json:"unread,omitempty"`
}

// A parser finds every artifact of its formats in a repaired text.
type parser func(doc *repair.Text) []artifact.Found

// Where two parsers read the same lines as the same kind, the earlier one is
// right: a harness's report can also pass for a table made by hand.
var parsers = []parser{harness.Parse, parseJMH, perf.Parse, inlining.Parse, listing.Parse, profile.Parse}

func parseJMH(doc *repair.Text) []artifact.Found { return jmh.Parse(doc, table.Parse(doc)) }

// All returns the artifacts, comparisons and mentions in text.
func All(text string) Report { return inRepaired(repair.New(text)) }

func inRepaired(doc *repair.Text) Report {
	found := parseAll(doc)
	label.Assign(doc, found)
	timings := timing.Parse(doc, found)
	found = compare.DropRepeats(found)
	inProse, timings := compare.Prose(timings, found)
	mentions := findMentions(doc)
	return Report{
		Artifacts:          inOrder(append(timings, found...)),
		Comparisons:        orEmpty(append(compare.Labelled(found, Benchmark), inProse...)),
		CounterComparisons: orEmpty(compare.Labelled(found, Counters)),
		Bugs:               orEmpty(distinctBugs(mentions)),
		Mentions:           orEmpty(mentions),
	}
}

// parseAll runs every parser, and returns the artifacts in the order of the text.
func parseAll(doc *repair.Text) (all []artifact.Found) {
	type claim struct {
		kind Kind
		line int
	}
	claimed := map[claim]bool{}
	for _, parse := range parsers {
		found := slices.DeleteFunc(parse(doc), func(f artifact.Found) bool {
			for i := f.Span.Start; i < f.Span.End; i++ {
				if claimed[claim{f.Kind, i}] {
					return true
				}
			}
			return false
		})
		for _, f := range found {
			for i := f.Span.Start; i < f.Span.End; i++ {
				claimed[claim{f.Kind, i}] = true
			}
		}
		all = append(all, found...)
	}
	artifact.SortByPlace(all)
	return all
}

func inOrder(found []artifact.Found) []Artifact {
	artifact.SortByPlace(found)
	all := make([]Artifact, len(found))
	for i := range found {
		all[i] = found[i].Artifact
	}
	return all
}

// orEmpty makes JSON have a list where it would have null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
