package table

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/side"
)

// readHeader takes line i, with its wrapped rest, as the header of what follows.
func (s *scanner) readHeader(i int) (last int, ok bool) {
	text := s.doc.Lines[i].Text
	if !s.mayBeHeader(i) {
		return i, false
	}
	for last = i; last+1 < len(s.doc.Lines) && last-i < mostPieces && s.continuesHeader(text, last); last++ {
		text += "  " + s.doc.Lines[last+1].Text
	}
	h := readHeader(text)
	if h == nil {
		return i, false
	}
	s.problems = nil
	s.header, s.headerAt, s.open, s.asides, s.aside = h, i, false, 0, ""
	if h.scores > 1 &&
		!slices.ContainsFunc(h.cols, func(c column) bool { return c.role == scoreColumn && c.title != "" }) {
		labels, at := s.labelsAbove(i, h.scores)
		if h.arrow && h.scores == 2 {
			labels, at = []string{"before", "after"}, i
		}
		if labels != nil {
			s.headerAt = at
			for j := range h.cols {
				if h.cols[j].role == scoreColumn {
					h.cols[j].title, labels = labels[0], labels[1:]
				}
			}
		}
	}
	return last, true
}

// continuesHeader reports whether the line after last holds more titles.
func (s *scanner) continuesHeader(text string, last int) bool {
	next := s.doc.Lines[last+1].Text
	if next == "" || isRule(next) || len(next) > longestLine || strings.Contains(next, "Benchmark") {
		return false
	}
	if separator := separatorOf(text); separator == '|' {
		return strings.HasPrefix(text, "|") && !strings.HasSuffix(text, "|") && s.doc.Wrapped(last) ||
			s.ruleFollows(last) &&
				(strings.Count(next, "|") < strings.Count(text, "|") ||
					strings.Count(text+next, "|") <= s.ruleBars(last+2))
	} else if separator == ',' || separator == ';' {
		return strings.Count(text, `"`)%2 == 1
	}
	unfinished := (s.doc.Wrapped(last) || text == "Benchmark") && !strings.HasSuffix(text, "Units")
	before := ""
	for w := range strings.FieldsSeq(next) {
		switch {
		case isTitle(w), w == "|":
		case s.doc.Wrapped(last) && !s.doc.Lines[last+1].Digit && (ratioRE.MatchString(w) || w == "Test"):
		case unfinished && !strings.HasSuffix(next, ":") && strings.Contains(strings.TrimSpace(next), " ") &&
			(isPrefix(w) || isPrefix(before) || w == "(99.9%)" ||
				figure.IsLetter(w[0]) && readColumn(w).role != unknownColumn):
		default:
			return false
		}
		before = w
	}
	return !strings.HasSuffix(text, "Units") || !isParam(strings.TrimSpace(next))
}

// ruleBars counts the bars of the first rule from line i on, with its wrapped rest.
func (s *scanner) ruleBars(i int) (n int) {
	for _, l := range s.doc.Lines[i:min(i+mostPieces, len(s.doc.Lines))] {
		if isRule(l.Text) {
			n += strings.Count(l.Text, "|")
		} else if n > 0 {
			break
		}
	}
	return n
}

// labelsAbove reads the names of n groups of columns from the line above i.
func (s *scanner) labelsAbove(i, n int) (labels []string, at int) {
	for at = i - 1; at >= max(0, i-3); at-- {
		if text := s.doc.Lines[at].Text; !isRule(text) && len(text) <= longestLine {
			if labels = floatingLabels(text, n); labels == nil && at > 0 && s.doc.Wrapped(at-1) &&
				len(s.doc.Lines[at-1].Text) <= longestLine {
				if joined := floatingLabels(s.doc.Lines[at-1].Text+"  "+text, n); joined != nil &&
					side.Read(joined[0]).Whole() {
					return joined, at - 1
				}
			}
			return labels, at
		}
	}
	return nil, i
}

// caption returns the few lines above i, where a unit is often given.
func (s *scanner) caption(i int) string {
	var lines []string
	for at := i - 1; at >= max(0, i-6) && len(lines) < 3; at-- {
		if text := s.doc.Lines[at].Text; text != "" && len(text) <= longestLine && text[0] != '<' {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines, "\n")
}

// nameAbove returns the benchmark that heads a table with no column of names.
func (s *scanner) nameAbove(i int) string {
	for line := range strings.Lines(s.caption(i)) {
		if name := strings.Trim(strings.TrimPrefix(line, "Benchmark"), "#*: \t\n"); isQualified(name) &&
			!strings.Contains(name, " ") {
			return name
		}
	}
	return ""
}
