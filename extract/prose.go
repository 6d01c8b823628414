package extract

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/grow"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

// A passage is neighbouring lines of prose as one text, in which a newline
// stands only where the author meant one.
type passage struct {
	lines   span
	text    string
	timings []timing

	// These last from one passage of a text to the next.
	sides    sideCache
	labelled []timing
}

const (
	timingReach    = 6    // the most lines between two timings that are compared
	longestPassage = 4000 // bytes; a longer one is cut into several
)

// parseProse finds timings that sentences compare, outside the artifacts:
//
//	On JDK 17 this reports 581 ms; on JDK 21 the test takes 8017 ms.
//
// Each artifact that it returns is a baseline and its candidate.
func parseProse(doc *repair.Text, artifacts []Artifact) (found []Artifact) {
	var lines []int // that have a timing, and are near each other
	var p passage
	floor, count := 0, 0
	flush := func(ceiling int) {
		if count > 1 || count == 1 && mayShareUnit(doc.Lines[lines[0]].Text) {
			around := span{max(floor, lines[0]-4), min(ceiling, lines[len(lines)-1]+2)}
			p.read(doc, around)
			found = p.appendCompared(found, doc)
		}
		lines, count = lines[:0], 0
	}
	pass := func(i int) { // the artifacts that start at or above line i
		for ; len(artifacts) > 0 && artifacts[0].span.start <= i; artifacts = artifacts[1:] {
			flush(artifacts[0].span.start)
			floor = max(floor, artifacts[0].span.end)
		}
	}
	for _, i := range doc.Numbered {
		pass(i)
		if l := &doc.Lines[i]; i >= floor && len(l.Text) <= longestPassage && (l.Flowed && figure.IsDigit(l.Text[len(l.Text)-1]) || l.MayHaveQuantity() && mayHoldTiming(l.Text)) {
			if n := countTimings(doc, i); n > 0 {
				if len(lines) > 0 && (i-lines[len(lines)-1] > timingReach || len(lines) == 40) {
					end := lines[len(lines)-1] + 1
					flush(i)
					floor = end
				}
				lines, count = append(lines, i), count+n
			}
		}
	}
	pass(len(doc.Lines))
	flush(len(doc.Lines))
	return found
}

// mayShareUnit reports whether one unit in s could serve two numbers: "9 to 18 ns".
func mayShareUnit(s string) bool {
	return strings.Contains(s, " to ") || slices.ContainsFunc(figure.Arrows, func(arrow string) bool { return strings.Contains(s, arrow) })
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
	if n > 0 && isLogLine(text) {
		return 0
	}
	if figure.IsDigit(text[len(text)-1]) && doc.Lines[i].Flowed && i+1 < len(doc.Lines) { // the unit may be wrapped off
		if unit, _ := timingUnit(doc.Lines[i+1].Text); unit != "" {
			n++
		}
	}
	return n
}

// read makes p the passage on the given lines, reusing its memory.
func (p *passage) read(doc *repair.Text, lines span) {
	var b strings.Builder
	b.Grow(80 * (lines.end - lines.start))
	ends := make([]int, 0, 64)
	for i := lines.start; i < lines.end; i++ {
		text := doc.Lines[i].Text
		if len(text) <= longestPassage {
			b.WriteString(strings.TrimSpace(text))
		}
		if (doc.Wrapped(i) || runsOn(doc, i)) && !doc.Lines[i].Code && !strings.HasSuffix(text, ":") && !startsItem(doc.Lines[i+1].Text) && !isCommand(text) {
			b.WriteByte(' ')
		} else {
			b.WriteByte('\n')
		}
		ends = append(ends, b.Len())
	}
	p.lines, p.text, p.timings = lines, b.String(), p.timings[:0]
	var mark figure.Mark
	for t, ok := nextTiming(p.text, 0); ok; t, ok = nextTiming(p.text, t.end) {
		line, _ := slices.BinarySearch(ends, t.start+1)
		t.index, t.row.Line = lines.start+line, doc.Lines[lines.start+line].No
		p.timings, mark = append(p.timings, t), cmp.Or(mark, figure.MarkOf(t.row.ScoreText))
	}
	all := p.timings
	p.timings = all[:0]
	for _, t := range all {
		if t.parse(mark) && !isLogLine(doc.Lines[t.index].Text) {
			p.timings = append(p.timings, t)
		}
	}
}

// runsOn reports whether line i is a sentence that the next goes on with,
// though the author broke it early.
func runsOn(doc *repair.Text, i int) bool {
	if i+1 == len(doc.Lines) || doc.Lines[i+1].Text == "" || doc.Lines[i].Text == "" || strings.Count(doc.Lines[i].Text, " ") < 5 && (i == 0 || !doc.Wrapped(i-1)) {
		return false
	}
	text, next := doc.Lines[i].Text, doc.Lines[i+1].Text[0]
	last := text[strings.LastIndexByte(text, ' ')+1:]
	return last[len(last)-1]-'a' < 26 && !figure.IsUnit(strings.TrimLeft(last, "0123456789.,")) && (next-'a' < 26 || figure.IsDigit(next))
}

var itemRE = regexp.MustCompile(`^\s*(?:[-*] |[\w .()+-]{1,24}: )`)

func startsItem(s string) bool { return itemRE.MatchString(s[:min(len(s), 40)]) }

// appendCompared adds the pairs that the passage sets against each other.
func (p *passage) appendCompared(found []Artifact, doc *repair.Text) []Artifact {
	add := func(base, next *timing) {
		if base.row.NormalizedUnit == next.row.NormalizedUnit && base.row.Score+next.row.Score > 0 {
			a := artifactAt(doc, Benchmark, "prose", min(base.index, next.index), max(base.index, next.index))
			a.Rows = []Row{base.row, next.row}
			found = grow.Append(found, a)
		}
	}
	if listed := p.listed(doc); listed != nil {
		for _, item := range listed {
			p.pairTimings(item, add)
		}
		return found
	}
	p.labelled = p.labelled[:0]
	for i := 0; i < len(p.timings); i++ {
		if base, next, used := p.change(i); used > 0 {
			add(&base, &next)
			i += used - 1
		} else if pair := p.respective(i); pair != nil {
			p.pairTimings(pair, add)
			i++
		} else if t := p.timings[i]; p.label(i, &t) {
			p.labelled = append(p.labelled, t)
		}
	}
	p.pairTimings(p.labelled, add)
	return found
}

// pairTimings pairs those whose labels order them beyond doubt.
func (p *passage) pairTimings(labelled []timing, add func(base, next *timing)) {
	sides := make([]*side.Side, len(labelled))
	for i := range labelled {
		sides[i] = p.sides.of(labelled[i].row.Label)
	}
	for _, pair := range side.Pairs(sides) {
		if side.Order(sides[pair.Baseline], sides[pair.Candidate]) < 0 {
			add(&labelled[pair.Baseline], &labelled[pair.Candidate])
		}
	}
}

// addProse adds the comparisons made in prose, less those that repeat one or
// restate a table. Their rows are artifacts only in a text that has no table.
func (r *Report) addProse(pairs []Artifact) {
	if len(pairs) == 0 {
		return
	}
	var scores []float64
	for _, a := range r.Artifacts {
		for _, row := range a.Rows {
			scores = append(scores, row.Normalized)
		}
	}
	slices.Sort(scores)
	tabled := func(row Row) bool {
		i, _ := slices.BinarySearch(scores, row.Normalized*0.93)
		return i < len(scores) && math.Abs(scores[i]-row.Normalized) <= row.Normalized*0.07
	}
	pairs = dropRepeats(pairs)
	kept := pairs[:0]
	r.Comparisons = slices.Grow(r.Comparisons, len(pairs))
	for _, a := range pairs {
		base, next := &a.Rows[0], &a.Rows[1]
		c, ok := compare(measurement{Row: base, label: base.Label}, measurement{Row: next, label: next.Label})
		if !ok || tabled(*base) && tabled(*next) {
			continue
		}
		if r.Comparisons = append(r.Comparisons, c); len(scores) == 0 {
			kept = append(kept, a)
		}
	}
	r.Artifacts = append(kept, r.Artifacts...)
	sortByPlace(r.Artifacts)
}
