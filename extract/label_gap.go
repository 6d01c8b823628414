package extract

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/pattern"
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

var backwardRE = pattern.MustCompile(`(?i)^\W*(?:\^|↑|(?:the )?(?:\w+ )?above\b|(?:that|those) (?:is|was|are|were)\b|that's\b)`)

// pointsBack reports whether a sentence speaks of what stands above it.
func pointsBack(sentence string) bool {
	return !strings.HasSuffix(sentence, ":") && backwardRE.MatchString(sentence)
}

func (l *labeller) readGap(between span, hasLast, hasNext bool) (g gap) {
	lines := l.doc.Lines
	first := between.start
	for first < between.end && isFiller(lines[first].Text) {
		first++
	}
	if g.empty = first == between.end; g.empty {
		return g
	}
	if text := lines[first].Text; hasLast && first-between.start < 4 {
		opening := sentences(text[:min(len(text), longestProse)])[0]
		label := l.sentenceLabel(opening)
		g.backward = pointsBack(opening) && l.sides.of(label).Known()
		caption := len(text) <= longestLabel && !strings.HasSuffix(text, ":")
		if s := l.sides.of(label); g.backward || caption && (s.Whole() || s.Ranked() && skipBlanks(text)[0] == '(') {
			g.below = label
		}
	}
	if hasNext {
		near := span{max(first, between.end-labelReach), between.end}
		g.above, g.heading = l.labelAbove(near)
		if s := l.sides.of(g.above); !s.Known() || s.Ranked() && !s.Firm() && !g.heading {
			g.title = l.sectionTitle(span{first, between.end})
		} else if !s.Staged() {
			for near.end--; isFiller(lines[near.end].Text) && near.end > near.start; {
				near.end--
			}
			g.section, _ = l.labelAbove(near)
		}
	}
	return g
}

// isOnlyArrow reports whether lines say no more than "-->".
func isOnlyArrow(lines []repair.Line) (found bool) {
	for i := range lines {
		if text := skipBlanks(lines[i].Text); text == "" {
			continue
		} else if figure.IsArrow(text) || text == "↓" {
			found = true
		} else if !isFiller(text) {
			return false
		}
	}
	return found
}

// labelAbove reads upwards from the end of lines. The nearest sentence is the
// label, unless it names no side and a heading not far above it does.
func (l *labeller) labelAbove(lines span) (label string, heading bool) {
	passed := 0
	for i := lines.end - 1; i >= lines.start && passed < 4; i-- {
		text := l.doc.Lines[i].Text
		if isFiller(text) {
			continue
		}
		if isCommand(text) {
			if label == "" && passed == 0 {
				defer func() {
					if own := commandLabel(text); own != "" && !l.sides.of(label).Known() {
						label = own
					}
				}()
			}
			continue
		}
		for ; i > lines.start && len(text) < longestProse && l.isWrappedProse(i-1); i-- {
			text = l.doc.Lines[i-1].Text + " " + strings.TrimSpace(text)
		}
		all := sentences(text[max(0, len(text)-longestProse):])
		sentence := all[len(all)-1]
		if pointsBack(sentence) {
			break
		}
		found, alone := l.sentenceLabel(sentence), len(all) == 1 && (len(sentence) < 12 || len(strings.Fields(sentence)) <= 6) && !strings.HasSuffix(sentence, ".")
		leads := alone || strings.HasSuffix(sentence, ":") || strings.HasPrefix(text, "#") && !l.doc.Lines[i].Code
		if l.sides.of(found).Known() && (passed == 0 || leads) {
			// More words can make a label a sentence, in which "old" or "branch" says nothing.
			if both := found + ", " + label; label != "" && len(both) <= longestLabel+1 && l.sides.of(both).Phrase == l.sides.of(found).Phrase {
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
func (l *labeller) sectionTitle(lines span) string {
	const reach = 40
	for _, line := range slices.Backward(l.doc.Lines[max(lines.start, lines.end-reach):lines.end]) {
		if !line.Code && len(line.Text) <= longestLabel && hasAnyPrefix(line.Text, "# ", "## ", "### ", "#### ", "h1. ", "h2. ", "h3. ", "h4. ") {
			title := cleanLabel(line.Text)
			if s := l.sides.of(title); s.Whole() || s.Ranked() && s.Firm() && !strings.HasPrefix(line.Text, "# ") { // which may be a shell's comment
				return title
			}
			break
		}
	}
	return ""
}

// isWrappedProse reports whether line i is the start of the sentence on the next.
func (l *labeller) isWrappedProse(i int) bool {
	line, next := &l.doc.Lines[i], skipBlanks(l.doc.Lines[i+1].Text)
	if !l.doc.Wrapped(i) || line.Code || strings.HasSuffix(line.Text, ":") || isFiller(line.Text) || isCommand(line.Text) {
		return false
	}
	return line.Flowed && len(line.Text) > 50 || next[0] >= 'a' && next[0] <= 'z' && (len(strings.Fields(next)) > 1 || strings.HasSuffix(next, ".")) ||
		strings.Count(line.Text, "(") > strings.Count(line.Text, ")")
}

// sentenceLabel makes a label of a sentence, or of the words in it that name a side.
func (l *labeller) sentenceLabel(sentence string) string {
	label := cleanLabel(sentence)
	if len(label) <= longestLabel {
		if isDebris(label) {
			return ""
		}
		return label
	}
	if s := l.sides.of(label); s.Firm() {
		return s.Phrase
	}
	return ""
}
