package label

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
)

// A gap is what the text between two artifacts says of them.
type gap struct {
	above    string // the label of the next
	heading  bool   // which stands alone or ends in a colon
	title    string // of a section that opens further up
	section  string // the heading over that, where it names only a feature or a release
	below    string // a possible label of the last
	backward bool   // which says so: "The above is the baseline."
	empty    bool
}

var backwardRE = regexp.MustCompile(`(?i)^\W*(?:\^|↑|(?:the )?(?:\w+ )?above\b` +
	`|(?:that|those) (?:is|was|are|were)\b|that's\b)`)

// pointsBack reports whether a sentence speaks of what stands above it.
func pointsBack(sentence string) bool {
	return !strings.HasSuffix(sentence, ":") && backwardRE.MatchString(sentence)
}

func (l *labeller) readGap(between repair.Span, hasLast, hasNext bool) (g gap) {
	lines := l.doc.Lines
	first := between.Start
	for first < between.End && IsFiller(lines[first].Text) {
		first++
	}
	if g.empty = first == between.End; g.empty {
		return g
	}
	if text := lines[first].Text; hasLast && first-between.Start < 4 {
		opening := Sentences(text[:min(len(text), longestProse)])[0]
		label := l.sentenceLabel(opening)
		closing := isClosingRemark(lines[between.Start:between.End], hasNext)
		g.backward = (pointsBack(opening) || closing && thisRE.MatchString(opening)) && l.sides.Of(label).Known()
		caption := len(text) <= Longest && !strings.HasSuffix(text, ":")
		if s := l.sides.Of(label); g.backward ||
			caption && (s.Whole() || s.Ranked() && lex.TrimBlanks(text)[0] == '(') {
			g.below = label
		}
		if closing {
			return g
		}
	}
	if hasNext {
		near := repair.Span{Start: max(first, between.End-labelReach), End: between.End}
		g.above, g.heading = l.labelAbove(near)
		if s := l.sides.Of(g.above); !s.Known() || s.Ranked() && !s.Firm() && !g.heading {
			g.title = l.sectionTitle(repair.Span{Start: first, End: between.End})
		} else if !s.Staged() {
			for near.End--; IsFiller(lines[near.End].Text) && near.End > near.Start; {
				near.End--
			}
			g.section, _ = l.labelAbove(near)
		}
	}
	return g
}

var thisRE = regexp.MustCompile(`(?i)^(?:this|these) (?:is|was|are|were)\b`)

// isClosingRemark reports whether the lines between two artifacts are one paragraph
// that ends in a stop, touches the first, and stands apart from the next.
func isClosingRemark(lines []repair.Line, hasNext bool) bool {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l repair.Line) bool { return l.Fence })
	end := slices.IndexFunc(lines, func(l repair.Line) bool { return l.Text == "" })
	if !hasNext && end < 0 {
		end = len(lines)
	}
	return end > 0 && strings.HasSuffix(lines[end-1].Text, ".") && !strings.HasSuffix(lines[end-1].Text, "..") &&
		(!hasNext || !slices.ContainsFunc(lines[end:], func(l repair.Line) bool { return l.Text != "" }))
}

// isOnlyArrow reports whether lines say no more than "-->".
func isOnlyArrow(lines []repair.Line) (found bool) {
	for i := range lines {
		if text := lex.TrimBlanks(lines[i].Text); text == "" {
			continue
		} else if figure.IsArrow(text) || text == "↓" {
			found = true
		} else if !IsFiller(text) {
			return false
		}
	}
	return found
}

// labelAbove reads upwards from the end of lines. A command that names its build
// stands nearer to the run than any sentence, and yields only to a heading,
// unless that names another release than the one that ran.
func (l *labeller) labelAbove(lines repair.Span) (label string, heading bool) {
	label, heading = l.wordsAbove(lines)
	own := ""
	for _, line := range slices.Backward(l.doc.Lines[lines.Start:lines.End]) {
		if IsCommand(line.Text) {
			own = cmp.Or(OfCommand(line.Text), own)
		} else if !IsFiller(line.Text) {
			break
		}
	}
	said, ran := l.sides.Of(label), l.sides.Of(own)
	if own != "" && !said.Known() || ran.Ranked() && !heading || ran.IsOtherRelease(said) {
		return own, true
	}
	return label, heading
}

// wordsAbove returns the nearest sentence, unless it names no side and a heading not far above it does.
func (l *labeller) wordsAbove(lines repair.Span) (label string, heading bool) {
	passed := 0
	for i := lines.End - 1; i >= lines.Start && passed < 4; i-- {
		text := l.doc.Lines[i].Text
		if IsFiller(text) || IsCommand(text) {
			continue
		}
		for ; i > lines.Start && len(text) < longestProse && l.isWrappedProse(i-1); i-- {
			text = l.doc.Lines[i-1].Text + " " + strings.TrimSpace(text)
		}
		all := Sentences(text[max(0, len(text)-longestProse):])
		sentence := all[len(all)-1]
		if pointsBack(sentence) {
			break
		}
		found := l.sentenceLabel(sentence)
		alone := len(all) == 1 && (len(sentence) < 12 || len(strings.Fields(sentence)) <= 6) &&
			!strings.HasSuffix(sentence, ".")
		leads := alone || strings.HasSuffix(sentence, ":") || strings.HasPrefix(text, "#") && !l.doc.Lines[i].Code
		if l.sides.Of(found).Known() && (passed == 0 || leads) {
			// More words can make a label a sentence, in which "old" or "branch" says nothing.
			if both := found + ", " + label; label != "" && len(both) <= Longest+1 &&
				l.sides.Of(both).Phrase == l.sides.Of(found).Phrase {
				found = both
			}
			return found, leads
		}
		if passed++; passed == 1 && leads {
			label = found
		}
		if !alone && !l.doc.Lines[i].Code && passed > 1 {
			break
		}
	}
	return label, true
}

// sectionTitle returns the last Markdown or Jira heading of lines, if it names a build.
func (l *labeller) sectionTitle(lines repair.Span) string {
	const reach = 40
	for _, line := range slices.Backward(l.doc.Lines[max(lines.Start, lines.End-reach):lines.End]) {
		if !line.Code && len(line.Text) <= Longest &&
			lex.HasAnyPrefix(line.Text, "# ", "## ", "### ", "#### ", "h1. ", "h2. ", "h3. ", "h4. ") {
			title := Clean(line.Text)
			if s := l.sides.Of(title); s.Whole() || s.Ranked() && s.Firm() && !strings.HasPrefix(line.Text, "# ") {
				// which may be a shell's comment
				return title
			}
			break
		}
	}
	return ""
}

// isWrappedProse reports whether line i is the start of the sentence on the next.
func (l *labeller) isWrappedProse(i int) bool {
	line, next := &l.doc.Lines[i], lex.TrimBlanks(l.doc.Lines[i+1].Text)
	if !l.doc.Wrapped(i) || line.Code || strings.HasSuffix(line.Text, ":") || IsFiller(line.Text) ||
		IsCommand(line.Text) {
		return false
	}
	return line.Flowed && len(line.Text) > 50 ||
		next[0] >= 'a' && next[0] <= 'z' && (len(strings.Fields(next)) > 1 || strings.HasSuffix(next, ".")) ||
		strings.Count(line.Text, "(") > strings.Count(line.Text, ")")
}

// sentenceLabel makes a label of a sentence, or of the words in it that name a side.
func (l *labeller) sentenceLabel(sentence string) string {
	label := Clean(sentence)
	if len(label) <= Longest {
		if isDebris(label) {
			return ""
		}
		return label
	}
	if s := l.sides.Of(label); s.Firm() {
		return s.Phrase
	}
	return ""
}
