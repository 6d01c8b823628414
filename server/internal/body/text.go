package body

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/parser"

	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/spell"
)

// A text writes the lines of one post that lie between its figures.
type text struct {
	*markup.Builder
	links       linker
	markdown    bool
	definitions []parser.Reference // of Markdown's links
	fence       string             // the line that opened the code block that the last line was in
}

// write sorts lines into the author's own and quotes.
func (t *text) write(lines []string) {
	for len(lines) > 0 {
		reopen, n := t.fence, 0
		for ; n < len(lines) && (t.fence != "" || !isQuoted(lines[n])); n++ {
			t.skip(lines[n : n+1])
		}
		own, rest := lines[:n], lines[n:]
		var attribution string
		if len(rest) > 0 {
			own, attribution = cutAttribution(own)
		}
		if t.markdown {
			t.writeMarkdown(reopen + "\n" + strings.Join(own, "\n"))
		} else {
			t.writeOwn(append([]string{reopen}, own...))
		}
		n = quoteLength(rest)
		t.writeQuote(attribution, rest[:n])
		lines = rest[n:]
	}
}

// skip follows code fences, since a figure may stand in the middle of a block.
func (t *text) skip(lines []string) {
	for _, line := range lines {
		if t.fence == "" {
			t.fence = t.opens(line)
		} else if t.closes(t.fence, line) {
			t.fence = ""
		}
	}
}

// opens returns the fence with which a line opens a block of code, or "". In plain text, tildes are a rule.
func (t *text) opens(line string) (fence string) {
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "```") || t.markdown && strings.HasPrefix(line, "~~~") {
		if info := strings.TrimLeft(line, line[:1]); !strings.Contains(info, "`") {
			return line[:len(line)-len(info)]
		}
	}
	return ""
}

// closes allows plain text a fence at the end of a line of code, since no preview showed its author the slip.
func (t *text) closes(fence, line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, fence) || !t.markdown && strings.HasSuffix(line, fence)
}

func isQuoted(line string) bool { return strings.HasPrefix(strings.TrimPrefix(line, " "), ">") }
func isBlank(line string) bool  { return strings.TrimSpace(line) == "" }

// quoteLength counts up to the last quoted line before the author speaks again.
func quoteLength(lines []string) (n int) {
	for i, line := range lines {
		if isQuoted(line) {
			n = i + 1
		} else if !isBlank(line) {
			break
		}
	}
	return n
}

func trimBlank(lines []string) []string {
	for len(lines) > 0 && isBlank(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// cutAttribution takes "On Monday, Ada wrote:", which may be wrapped, off the end of lines.
func cutAttribution(lines []string) (rest []string, attribution string) {
	end := len(lines)
	for end > 0 && isBlank(lines[end-1]) {
		end--
	}
	if end == 0 || !strings.HasSuffix(strings.TrimSpace(lines[end-1]), "wrote:") {
		return lines, ""
	}
	start := end - 1
	if start > 0 && !strings.HasPrefix(lines[start], "On ") && strings.HasPrefix(lines[start-1], "On ") {
		start--
	}
	return lines[:start], strings.Join(lines[start:end], " ")
}

// writeQuote shows a short quote, which is what a reply answers, and folds a long one.
func (t *text) writeQuote(attribution string, quoted []string) {
	const shortLines, shortBytes = 4, 400
	var lines []string
	for _, line := range quoted {
		lines = append(lines, strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(line, " "), ">"), " "))
	}
	var first string
	lines = trimBlank(lines)
	size := 0
	for _, line := range lines {
		if size += len(line); first == "" {
			first = strings.Trim(line, ">` \t")
		}
	}
	switch {
	case first == "":
		t.AddIf(`<p class="attribution">{}</p>`, attribution)
	case len(lines) <= shortLines && size <= shortBytes:
		t.blockquote(attribution, lines)
	default:
		t.Add(`<details class="fold quote"><summary>{} <span>{}</span></summary>`,
			spell.Count(len(lines), "quoted line"), spell.Clip(first, 90))
		t.blockquote(attribution, lines)
		t.Add(`</details>`)
	}
}

func (t *text) blockquote(attribution string, lines []string) {
	t.Add(`<blockquote>`)
	t.AddIf(`<p class="attribution">{}</p>`, attribution)
	if t.markdown {
		t.writeMarkdown(strings.Join(lines, "\n"))
	} else {
		t.writePlain(lines)
	}
	t.Add(`</blockquote>`)
}

// withoutLabel drops a last line that says no more than the caption of the figure below it.
func withoutLabel(lines []string, label string) []string {
	underline := 0
	for i, line := range slices.Backward(lines) {
		switch {
		case isBlank(line) || strings.HasPrefix(line, "```"):
			underline = 0
		case strings.Trim(line, "=- ") == "":
			underline = 1
		case label != "" && strings.Trim(line, " \t:*#") == label:
			return slices.Concat(lines[:i], lines[i+1+underline:])
		default:
			return lines
		}
	}
	return lines
}

// writeOwn folds a signature, and the unmarked quote that some mailers put under a reply.
func (t *text) writeOwn(lines []string) {
	end := slices.IndexFunc(lines, func(line string) bool {
		return line == "-- " || strings.HasPrefix(line, "-----Original Message-----")
	})
	if end < 0 {
		t.writePlain(lines)
		return
	}
	t.writePlain(lines[:end])
	name := "Earlier message"
	if lines[end] == "-- " {
		name = "Signature"
	}
	t.Add(`<details class="fold"><summary>{}</summary><blockquote>`, name)
	t.writePlain(lines[end+1:])
	t.Add(`</blockquote></details>`)
}
