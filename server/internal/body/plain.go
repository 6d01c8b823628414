package body

import (
	"regexp"
	"slices"
	"strings"
)

// writePlain writes text that is not Markdown. People type Markdown's fences and links into it all the same.
func (t *text) writePlain(lines []string) {
	for {
		start := slices.IndexFunc(lines, func(line string) bool { return t.opens(line) != "" })
		if start < 0 {
			t.writeUnfenced(lines)
			return
		}
		t.writeUnfenced(lines[:start])
		fence, code := t.opens(lines[start]), lines[start+1:]
		lines = nil
		if end := slices.IndexFunc(code, func(line string) bool { return t.closes(fence, line) }); end >= 0 {
			code, lines = append(code[:end:end], strings.Replace(code[end], fence, "", 1)), code[end+1:]
		}
		t.writeCode(code)
	}
}

var jiraFenceRE = regexp.MustCompile(`(?m)(^[ \t]*)?\{(?:code|noformat)(?::[^}\n]*)?\}([ \t]*$)?`)

// withFences spells Jira's {code} and {noformat} as Markdown's fences, where a pair of them encloses whole lines.
func withFences(text string) string {
	if !strings.Contains(text, "{code") && !strings.Contains(text, "{noformat") {
		return text
	}
	var out strings.Builder
	written := 0
	for marks := jiraFenceRE.FindAllStringSubmatchIndex(text, -1); len(marks) >= 2; marks = marks[2:] {
		first, last := marks[0], marks[1]
		if alone, endsLine := first[2] >= 0 && first[4] >= 0, last[4] >= 0; alone && endsLine {
			out.WriteString(text[written:first[0]] + "```" + text[first[1]:last[0]] + "```")
			written = last[1]
		}
	}
	return out.String() + text[written:]
}

// writeCode writes nothing of a block whose lines a figure has taken.
func (t *text) writeCode(lines []string) {
	if lines = trimBlank(lines); len(lines) > 0 {
		t.Add("<pre>\n")
		t.links.write(t.Builder, strings.Join(lines, "\n"), t.Text)
		t.Add("</pre>")
	}
}

// writeUnfenced sets paragraphs of prose to the reader's width, and keeps the layout of all else.
func (t *text) writeUnfenced(lines []string) {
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
		t.writeCode(lines[:n])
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
			strings.ContainsAny(trimmed[len(trimmed)-1:], ";{}") ||
			strings.ContainsAny(trimmed[:1], "$#|") || strings.HasPrefix(trimmed, "//") {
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
			if above+len(word) < narrowest || above > widest ||
				isListItem(line) || isQuoted(line) || strings.HasSuffix(word, ":") {
				t.Add("<br>")
			}
			t.Add("\n")
		}
		t.writeInline(line)
	}
	t.Add("</p>")
}

// inlineRE matches [a link](https://example.org/) and `code`, but not the quotes of `this' and `that'.
var inlineRE = regexp.MustCompile(`\[((?:[^][]|\[[^][]*\])+)\]\((https?://(?:[^\s()]|\([^\s()]*\))+)\)` +
	"|`([^`\\s](?:[^`]*[^`\\s])?)`")

func (t *text) writeInline(line string) {
	written := 0
	for _, m := range inlineRE.FindAllStringSubmatchIndex(line, -1) {
		t.links.write(t.Builder, line[written:m[0]], t.Prose)
		switch written = m[1]; {
		case m[6] >= 0 && strings.HasPrefix(line[m[6]:], "-X"):
			t.Add(`<code class="option">{}</code>`, line[m[6]:m[7]])
		case m[6] >= 0:
			t.Add("<code>")
			t.links.write(t.Builder, line[m[6]:m[7]], t.Text)
			t.Add("</code>")
		case t.links.open(t.Builder, line[m[4]:m[5]]):
			t.Add("{}</a>", line[m[2]:m[3]])
		default:
			t.Text(line[m[2]:m[3]])
		}
	}
	t.links.write(t.Builder, line[written:], t.Prose)
}
