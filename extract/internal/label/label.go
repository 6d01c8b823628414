// Package label finds what the author called each artifact: "Before", "JDK 23".
// What a label says of the build is for package side to tell.
package label

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

const (
	labelReach   = 14  // lines above an artifact, blank ones included
	leadInReach  = 4   // artifacts on either side
	longestProse = 400 // bytes of a paragraph that are read, from its end
)

// Longest is the most bytes of a label. A longer sentence gives only the words that name a side.
const Longest = 72

// A labeller names artifacts by the text between them.
type labeller struct {
	doc   *repair.Text
	sides side.Cache
}

// Assign labels the artifacts, which are in order, that have no label yet.
func Assign(doc *repair.Text, artifacts []artifact.Found) {
	if len(artifacts) == 0 {
		return
	}
	l := labeller{doc: doc, sides: side.Cache{}}
	var outer []*artifact.Found
	for i := range artifacts {
		if a := &artifacts[i]; len(outer) == 0 || a.Span.Start >= outer[len(outer)-1].Span.End {
			outer = append(outer, a)
		}
	}
	gaps := make([]gap, len(outer)+1)
	for i := range gaps {
		between := repair.Span{Start: 0, End: len(doc.Lines)}
		if i > 0 {
			between.Start = outer[i-1].Span.End
		}
		if i < len(outer) {
			between.End = outer[i].Span.Start
		}
		gaps[i] = l.readGap(between, i > 0, i < len(outer))
		if i > 0 && i < len(outer) && len(outer[i-1].Rows) > 0 && len(outer[i].Rows) > 0 &&
			isOnlyArrow(doc.Lines[between.Start:between.End]) && !l.sides.Of(gaps[i-1].above).Unordered() {
			gaps[i] = gap{above: "after", heading: true, below: "before", backward: true}
		}
	}
	l.adoptTitles(gaps)
	below := l.labelledBelow(gaps)
	for i, a := range outer {
		label := gaps[i].above
		switch {
		case below:
			label = gaps[i+1].below
		case gaps[i+1].backward && (!gaps[i].heading || !l.sides.Of(gaps[i].above).Ranked()):
			label = gaps[i+1].below
		case gaps[i].empty && i > 0 && continuesRun(outer[i-1], a):
			label = outer[i-1].Label
		}
		l.choose(a, label)
		l.countThreads(a)
	}
	l.inherit(outer, gaps)
	l.continueSeries(outer)
	next := 0
	for i := range artifacts { // a perfasm listing belongs to the run that holds it
		if a := &artifacts[i]; next < len(outer) && a == outer[next] {
			next++
			a.Label = l.withoutLeadIn(a, outer[max(0, next-1-leadInReach):min(len(outer), next+leadInReach)])
		} else if a.Label == "" {
			a.Label = outer[next-1].Label
		}
	}
}

// withoutLeadIn keeps, of a piece of a sentence, only what names a side: the "Before" of "Before, it was".
// A bare "it was" names one only against a neighbour.
func (l *labeller) withoutLeadIn(a *artifact.Found, near []*artifact.Found) string {
	label := a.Label
	switch s := l.sides.Of(label); {
	case !s.Known() && (isLeadIn(label) || isClause(label)):
		return ""
	case isClause(label) && isLeadIn(label):
		for _, other := range near {
			o := l.sides.Of(other.Label)
			isImplied := s.Firm() && other.Kind == a.Kind && !o.Known() && side.Order(s, l.sides.Of("after")) < 0
			if side.Order(s, o) < 0 || isImplied {
				return "before"
			}
		}
		return ""
	case isClause(label) && s.Ranked() && s.Firm() && !s.Unordered() && l.sides.Of(s.Phrase).Ranked():
		return s.Phrase
	}
	return label // fewer words could say something else: "Reverting the patch gives"
}

// adoptTitles makes a label of a section's title, where a neighbouring artifact
// is on the other side or the title is plain. Alone, "Changes" is a template's.
func (l *labeller) adoptTitles(gaps []gap) {
	const reach = 8
	for i := range gaps {
		g := &gaps[i]
		if g.title == "" {
			continue
		}
		opposed := slices.ContainsFunc(gaps[max(0, i-reach):min(len(gaps), i+reach)], func(other gap) bool {
			return side.Order(l.sides.Of(g.title), l.sides.Of(cmp.Or(other.title, other.above))) != 0
		})
		if opposed || g.above == "" &&
			lex.HasAnyPrefix(strings.ToLower(g.title), "baseline", "before", "after", "with") {
			g.above, g.heading = g.title, true
		}
	}
}

// inherit extends a side's heading to the later artifacts of its section, as
// under "Before", "C1:", "C2:". It takes another section with the same
// subheading to show that the heading was meant to reach so far.
func (l *labeller) inherit(artifacts []*artifact.Found, gaps []gap) {
	type part struct {
		kind        artifact.Kind
		label, name string
	}
	sections := map[part][]string{}
	members := map[part][]*artifact.Found{}
	section := ""
	for i, a := range artifacts {
		if s := l.sides.Of(gaps[i].section); s.Ranked() {
			section = s.Phrase
		}
		s, over := l.sides.Of(a.Label), l.sides.Of(section)
		if s.Staged() || s.Ranked() && !over.Staged() || s.Known() && !over.Ranked() {
			section = s.Phrase
		} else if p := (part{kind: a.Kind, label: a.Label}); section != "" && (a.Label != "" || len(a.Rows) > 0) {
			if len(a.Rows) > 0 {
				p.name = artifact.RowKey(&a.Rows[0])
			}
			sections[p], members[p] = append(sections[p], section), append(members[p], a)
		}
	}
	for p, under := range sections {
		if len(under) > 1 && side.Order(l.sides.Of(under[0]), l.sides.Of(under[1])) != 0 {
			for i, a := range members[p] {
				a.Label = strings.TrimSuffix(under[i]+", "+a.Label, ", ")
			}
		}
	}
}

// choose gives a the first of its possible labels that names a side, or else
// the first that it has at all.
func (l *labeller) choose(a *artifact.Found, written string) {
	labels := []string{a.Label, written}
	if !l.sides.Of(written).Known() {
		labels = append(labels, OfCommand(a.Command))
	}
	if a.Run != nil {
		version, _, _ := strings.Cut(a.Run.VMVersion, ",")
		labels = append(labels, version)
	}
	if job := OfPrefix(l.doc.Lines[a.Span.End-1].Prefix); len(a.Rows) == 0 || a.Rows[0].Label == "" {
		labels = append(labels, job)
	}
	labels = slices.DeleteFunc(labels, func(s string) bool { return s == "" })
	if len(labels) > 0 {
		a.Label = labels[max(0, slices.IndexFunc(labels, func(s string) bool { return l.sides.Of(s).Known() }))]
	}
}

// countThreads reads the one line of JMH's log that an author kept as a table's heading: "# Threads: 16 threads".
func (l *labeller) countThreads(a *artifact.Found) {
	heading, ok := strings.CutPrefix(lex.TrimBlanks(l.doc.Lines[a.Span.Start].Text), "# Threads: ")
	if !ok || a.Format != "jmh" {
		return
	}
	count, _ := lex.CutWord(heading)
	threads, _ := figure.SmallInteger(count)
	for i := range a.Rows {
		a.Rows[i].Threads = cmp.Or(a.Rows[i].Threads, threads)
	}
}

// labelledBelow reports whether the author put each label under its artifact.
// Read as headings, such labels would turn every comparison round.
func (l *labeller) labelledBelow(gaps []gap) bool {
	if len(gaps) < 3 || l.sides.Of(gaps[0].above).Ranked() && gaps[0].heading {
		return false
	}
	return !slices.ContainsFunc(gaps[1:], func(g gap) bool { return g.below == "" })
}

// continuesRun reports whether b, which follows a with nothing between them,
// is more of the same run and not a second one.
func continuesRun(a, b *artifact.Found) bool {
	if a.Kind != b.Kind || a.Kind == artifact.Counters && a.Format != b.Format {
		return true
	}
	if a.Kind != artifact.Benchmark {
		return a.Kind != artifact.Counters
	}
	first := &b.Rows[0]
	return !slices.ContainsFunc(a.Rows, func(r artifact.Row) bool {
		return r.Benchmark == first.Benchmark && r.Params[artifact.SuiteParam] == first.Params[artifact.SuiteParam]
	})
}
