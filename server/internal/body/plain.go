package body

import (
	"slices"
	"strings"
)

// writePlain sets paragraphs of prose to the reader's width, and keeps the layout of all else.
func (t *text) writePlain(lines []string) {
	for lines = trimBlank(lines); len(lines) > 0; lines = trimBlank(lines) {
		n := paragraphLength(lines)
		if !isCode(lines[:n]) {
			t.writeProse(lines[:n])
			lines = lines[n:]
			continue
		}
		for n < len(lines) {
			next := n + paragraphLength(lines[n:])
			if next > n && !isCode(lines[n:next]) {
				break
			}
			n = max(next, n+1)
		}
		t.Add("<pre>\n")
		t.links.write(t.Builder, strings.Join(trimBlank(lines[:n]), "\n"), t.Text)
		t.Add("</pre>")
		lines = lines[n:]
	}
}

func paragraphLength(lines []string) int {
	if n := slices.IndexFunc(lines, isBlank); n >= 0 {
		return n
	}
	return len(lines)
}

// isCode reports whether a third of the lines depend on their layout.
func isCode(paragraph []string) bool {
	laidOut, inList := 0, false
	for _, line := range paragraph {
		trimmed := strings.TrimSpace(line)
		inList = inList || isListItem(trimmed)
		indented := !inList && (strings.HasPrefix(line, "  ") || line[0] == '\t')
		if indented || strings.Contains(trimmed, "   ") || strings.Contains(trimmed, "\t") ||
			strings.ContainsAny(trimmed[len(trimmed)-1:], ";{}") || strings.ContainsAny(trimmed[:1], "$#|") || strings.HasPrefix(trimmed, "//") {
			laidOut++
		}
	}
	return 3*laidOut >= len(paragraph)
}

// isListItem knows "- a", "* a", "1. a", "2) a" and the footnote "[1] a".
func isListItem(line string) bool {
	mark, _, _ := strings.Cut(line, " ")
	return slices.Contains([]string{"-", "*", "•"}, mark) ||
		len(mark) > 1 && slices.Contains([]string{".", ")", "]", "]:"}, strings.TrimLeft(mark, "[0123456789"))
}

// writeProse joins the lines that a mailer wrapped, and keeps the breaks that the author made.
func (t *text) writeProse(lines []string) {
	const narrowest, widest = 62, 100 // of mailers' wrapping
	t.Add("<p>")
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if i > 0 {
			word, _, _ := strings.Cut(line, " ")
			above := len(lines[i-1])
			if above+len(word) < narrowest || above > widest || isListItem(line) || isQuoted(line) || strings.HasSuffix(word, ":") {
				t.Add("<br>")
			}
			t.Add("\n")
		}
		t.links.write(t.Builder, line, t.Prose)
	}
	t.Add("</p>")
}
