package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

const (
	labelReach   = 14  // lines above an artifact, blank ones included
	longestLabel = 72  // a longer sentence gives only the words that name a side
	longestProse = 400 // bytes of a paragraph that are read, from its end
)

// A sideCache remembers what labels mean, since a table repeats them.
type sideCache struct {
	known     map[string]*side.Side
	lastLabel string
	last      *side.Side
}

var noSide = sideOf("")

func (c *sideCache) of(label string) *side.Side {
	if label == "" {
		return noSide
	}
	if label != c.lastLabel {
		if c.lastLabel, c.last = label, c.known[label]; c.last == nil {
			if c.known == nil {
				c.known = map[string]*side.Side{}
			}
			c.last = sideOf(label)
			c.known[label] = c.last
		}
	}
	return c.last
}

func sideOf(label string) *side.Side { return new(side.Read(label[:min(len(label), longestProse)])) }

// A labeller names artifacts by the text between them.
type labeller struct {
	doc   *repair.Text
	sides sideCache
}

// labelArtifacts labels the artifacts, which are in order, that have no label yet.
func labelArtifacts(doc *repair.Text, artifacts []Artifact) {
	if len(artifacts) == 0 {
		return
	}
	l := labeller{doc: doc}
	var outer []*Artifact
	for i := range artifacts {
		if a := &artifacts[i]; len(outer) == 0 || a.span.start >= outer[len(outer)-1].span.end {
			outer = append(outer, a)
		}
	}
	gaps := make([]gap, len(outer)+1)
	for i := range gaps {
		between := span{0, len(doc.Lines)}
		if i > 0 {
			between.start = outer[i-1].span.end
		}
		if i < len(outer) {
			between.end = outer[i].span.start
		}
		gaps[i] = l.readGap(between, i > 0, i < len(outer))
		if i > 0 && i < len(outer) && len(outer[i-1].Rows) > 0 && len(outer[i].Rows) > 0 && isOnlyArrow(doc.Lines[between.start:between.end]) && !l.sides.of(gaps[i-1].above).Unordered() {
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
		case gaps[i+1].backward:
			label = gaps[i+1].below
		case gaps[i].empty && i > 0 && continuesRun(outer[i-1], a):
			label = outer[i-1].Label
		}
		l.choose(a, label)
	}
	l.inherit(outer, gaps)
	next := 0
	for i := range artifacts { // a perfasm listing belongs to the run that holds it
		if a := &artifacts[i]; next < len(outer) && a == outer[next] {
			next++
		} else if a.Label == "" {
			a.Label = outer[next-1].Label
		}
	}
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
			return side.Order(l.sides.of(g.title), l.sides.of(cmp.Or(other.title, other.above))) != 0
		})
		if opposed || g.above == "" && hasAnyPrefix(strings.ToLower(g.title), "baseline", "before", "after", "with") {
			g.above, g.heading = g.title, true
		}
	}
}

// inherit extends a side's heading to the later artifacts of its section, as
// under "Before", "C1:", "C2:". It takes another section with the same
// subheading to show that the heading was meant to reach so far.
func (l *labeller) inherit(artifacts []*Artifact, gaps []gap) {
	type part struct {
		kind        Kind
		label, name string
	}
	sections := map[part][]string{}
	members := map[part][]*Artifact{}
	section := ""
	for i, a := range artifacts {
		if s := l.sides.of(gaps[i].section); s.Ranked() {
			section = s.Phrase
		}
		s, over := l.sides.of(a.Label), l.sides.of(section)
		if s.Staged() || s.Ranked() && !over.Staged() || s.Known() && !over.Ranked() {
			section = s.Phrase
		} else if p := (part{kind: a.Kind, label: a.Label}); section != "" && (a.Label != "" || len(a.Rows) > 0) {
			if len(a.Rows) > 0 {
				p.name = rowKey(&a.Rows[0])
			}
			sections[p], members[p] = append(sections[p], section), append(members[p], a)
		}
	}
	for p, under := range sections {
		if len(under) > 1 && side.Order(l.sides.of(under[0]), l.sides.of(under[1])) != 0 {
			for i, a := range members[p] {
				a.Label = strings.TrimSuffix(under[i]+", "+a.Label, ", ")
			}
		}
	}
}

// choose gives a the first of its possible labels that names a side, or else
// the first that it has at all.
func (l *labeller) choose(a *Artifact, written string) {
	labels := append(make([]string, 0, 4), a.Label, written)
	if !l.sides.of(written).Known() {
		labels = append(labels, commandLabel(a.Command))
	}
	if a.Run != nil {
		version, _, _ := strings.Cut(a.Run.VMVersion, ",")
		labels = append(labels, version)
	}
	labels = slices.DeleteFunc(labels, func(s string) bool { return s == "" })
	if len(labels) > 0 {
		a.Label = labels[max(0, slices.IndexFunc(labels, func(s string) bool { return l.sides.of(s).Known() }))]
	}
}

// labelledBelow reports whether the author put each label under its artifact.
// Read as headings, such labels would turn every comparison round.
func (l *labeller) labelledBelow(gaps []gap) bool {
	if len(gaps) < 3 || l.sides.of(gaps[0].above).Ranked() && gaps[0].heading {
		return false
	}
	return !slices.ContainsFunc(gaps[1:], func(g gap) bool { return g.below == "" })
}

// continuesRun reports whether b, which follows a with nothing between them,
// is more of the same run and not a second one.
func continuesRun(a, b *Artifact) bool {
	if a.Kind != b.Kind || a.Kind == Counters && a.Format != b.Format {
		return true
	}
	if a.Kind != Benchmark {
		return a.Kind != Counters
	}
	first := &b.Rows[0]
	return !slices.ContainsFunc(a.Rows, func(r Row) bool {
		return r.Benchmark == first.Benchmark && r.Params[sparkSuite] == first.Params[sparkSuite]
	})
}
