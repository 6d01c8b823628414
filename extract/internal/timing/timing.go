// Package timing reads the timings that sentences compare.
package timing

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

// A passage is neighbouring lines of prose as one text, in which a newline
// stands only where the author meant one.
type passage struct {
	lines   repair.Span
	text    string
	timings []timing
	sides   side.Cache
	named   *releases
}

const (
	timingReach    = 6    // the most lines between two timings that are compared
	mostLines      = 40   // with timings, in one passage; a longer one is cut into several
	longestPassage = 4000 // bytes of a line that is read as prose
	longestProse   = 400  // bytes of the sentence around a timing
)

// Parse finds timings that sentences compare, outside the artifacts:
//
//	On JDK 17 this reports 581 ms; on JDK 21 the test takes 8017 ms.
//
// Each artifact that it returns is a baseline and its candidate.
func Parse(doc *repair.Text, artifacts []artifact.Found) (found []artifact.Found) {
	var lines []int // that have a timing, and are near each other
	sides, named := side.Cache{}, &releases{doc: doc}
	floor, count := 0, 0
	flush := func(ceiling int) {
		if count > 1 || count == 1 && mayShareUnit(doc.Lines[lines[0]].Text) {
			around := repair.Span{Start: max(floor, lines[0]-4), End: min(ceiling, lines[len(lines)-1]+2)}
			found = append(found, readPassage(doc, around, sides, named).compared(doc)...)
		}
		lines, count = lines[:0], 0
	}
	pass := func(i int) { // the artifacts that start at or above line i
		for ; len(artifacts) > 0 && artifacts[0].Span.Start <= i; artifacts = artifacts[1:] {
			flush(artifacts[0].Span.Start)
			floor = max(floor, artifacts[0].Span.End)
		}
	}
	for i, l := range doc.Lines {
		if pass(i); i < floor || !l.Digit || len(l.Text) > longestPassage {
			continue
		}
		n := countTimings(doc, i)
		if n == 0 {
			continue
		}
		if len(lines) > 0 && (i-lines[len(lines)-1] > timingReach || len(lines) == mostLines) {
			end := lines[len(lines)-1] + 1
			flush(i)
			floor = end
		}
		lines, count = append(lines, i), count+n
	}
	pass(len(doc.Lines))
	flush(len(doc.Lines))
	return found
}

// mayShareUnit reports whether one unit in s could serve two numbers: "9 to 18 ns".
func mayShareUnit(s string) bool {
	return strings.Contains(s, " to ") || lex.ContainsAny(s, figure.Arrows...)
}

func countTimings(doc *repair.Text, i int) (n int) {
	text := doc.Lines[i].Text
	for at := 0; ; n++ {
		t, ok := nextTiming(text, at)
		if !ok {
			break
		}
		at = t.end
	}
	if n > 0 && isLogLine(&doc.Lines[i]) {
		return 0
	}
	if figure.IsDigit(text[len(text)-1]) && doc.Lines[i].Flowed && i+1 < len(doc.Lines) { // the unit may be wrapped off
		if unit, _ := timingUnit(doc.Lines[i+1].Text); unit != "" {
			n++
		}
	}
	return n
}

// readPassage joins the given lines, and finds their timings.
func readPassage(doc *repair.Text, lines repair.Span, sides side.Cache, named *releases) *passage {
	var b strings.Builder
	var ends []int // of each line in b
	for i := lines.Start; i < lines.End; i++ {
		text := doc.Lines[i].Text
		if len(text) <= longestPassage {
			b.WriteString(strings.TrimSpace(text))
		}
		if (doc.Wrapped(i) || runsOn(doc, i)) && !doc.Lines[i].Code && !strings.HasSuffix(text, ":") &&
			!startsItem(doc.Lines[i+1].Text) && !label.IsCommand(text) {
			b.WriteByte(' ')
		} else {
			b.WriteByte('\n')
		}
		ends = append(ends, b.Len())
	}
	p := &passage{lines: lines, text: b.String(), sides: sides, named: named}
	var mark figure.Mark
	for t, ok := nextTiming(p.text, 0); ok; t, ok = nextTiming(p.text, t.end) {
		line, _ := slices.BinarySearch(ends, t.start+1)
		t.index, t.row.Line = lines.Start+line, doc.Lines[lines.Start+line].No
		p.timings, mark = append(p.timings, t), cmp.Or(mark, figure.MarkOf(t.row.ScoreText))
	}
	all := p.timings
	p.timings = all[:0]
	for _, t := range all {
		if t.parse(mark) && !isLogLine(&doc.Lines[t.index]) {
			p.timings = append(p.timings, t)
		}
	}
	return p
}

// runsOn reports whether line i is a sentence that the next goes on with,
// though the author broke it early.
func runsOn(doc *repair.Text, i int) bool {
	if i+1 == len(doc.Lines) || doc.Lines[i+1].Text == "" || doc.Lines[i].Text == "" ||
		strings.Count(doc.Lines[i].Text, " ") < 5 && (i == 0 || !doc.Wrapped(i-1)) {
		return false
	}
	text, next := doc.Lines[i].Text, doc.Lines[i+1].Text[0]
	last := text[strings.LastIndexByte(text, ' ')+1:]
	return last[len(last)-1]-'a' < 26 && !figure.IsUnit(strings.TrimLeft(last, "0123456789.,")) &&
		(next-'a' < 26 || figure.IsDigit(next))
}

var itemRE = regexp.MustCompile(`^\s*(?:[-*] |[\w .()+-]{1,24}: )`)

func startsItem(s string) bool { return itemRE.MatchString(s[:min(len(s), 40)]) }

// compared returns the pairs that the passage sets against each other.
func (p *passage) compared(doc *repair.Text) (found []artifact.Found) {
	add := func(base, next *timing) {
		if base.row.NormalizedUnit == next.row.NormalizedUnit && base.row.Score+next.row.Score > 0 {
			a := artifact.At(doc, artifact.Benchmark, "prose", min(base.index, next.index), max(base.index, next.index))
			a.Rows = []artifact.Row{base.row, next.row}
			found = append(found, a)
		}
	}
	if listed := p.listed(doc); listed != nil {
		for _, item := range listed {
			p.pairTimings(item, add)
		}
		return found
	}
	if p.expectedAndActual(doc) {
		add(&p.timings[0], &p.timings[1])
		return found
	}
	var labelled []timing
	for i := 0; i < len(p.timings); i++ {
		if base, next, used := p.change(i); used > 0 {
			add(&base, &next)
			i += used - 1
		} else if pair := p.respective(i); pair != nil {
			p.pairTimings(pair, add)
			i++
		} else if older, newer, ok := p.versioned(i); ok {
			add(&older, &newer)
			i++
		} else if t := p.timings[i]; p.label(i, &t) || p.sharesLabel(i, &t, labelled) {
			t.statistic = p.statisticOf(i)
			labelled = append(labelled, t)
		}
	}
	for _, same := range byStatistic(labelled) {
		p.pairTimings(same, add)
	}
	if found == nil {
		if older, newer, ok := p.parallel(doc); ok {
			add(&older, &newer)
		}
	}
	return found
}

// pairTimings pairs those whose labels order them beyond doubt.
func (p *passage) pairTimings(labelled []timing, add func(base, next *timing)) {
	sides := make([]*side.Side, len(labelled))
	for i := range labelled {
		sides[i] = p.sides.Of(labelled[i].row.Label)
	}
	for _, pair := range side.Pairs(sides) {
		if side.Order(sides[pair.Baseline], sides[pair.Candidate]) < 0 {
			add(&labelled[pair.Baseline], &labelled[pair.Candidate])
		}
	}
}
