package repair

import (
	"regexp"
	"strings"
)

var (
	blockRE = regexp.MustCompile("```+(?:[\\w+-]+$)?|\\{(?:code|noformat)(?::[^{}]*)?\\}|</?pre(?: [^<>]*)?>")
	macroRE = regexp.MustCompile(`\{(?:color|quote|panel)(?::[^{}]*)?\}`)
	tagRE   = regexp.MustCompile(`</?(?:b|i|p|br|tt|em|code|strong|span|font|div|details|summary|h[1-6])(?: +[a-z]+=[^<>]*)? ?/?>`)
	linkRE  = regexp.MustCompile(`\[([^\[\]|]+)\|(https?://[^\[\]| ]+)\]`)
	boldRE  = regexp.MustCompile(`\*\*([^* ](?:[^*]*[^* ])?)\*\*`)
	monoRE  = regexp.MustCompile(`\{\{([^{}]+)\}\}`)
)

// addMarkedUp adds a line that may hold fences and inline markup. A fence can
// share its line with text: "37.559 ± 0.488 ns/op{code}".
func (t *Text) addMarkedUp(l Line, s string) {
	s = dropLogPrefix(s)
	if strings.HasPrefix(s, "~~~") && strings.Trim(s, "~") == "" && len(s) < 5 {
		s = "```"
	}
	if strings.Contains(s, "<") && !t.inCode && containsAny(s, "<td", "<th>", "<th ", "<tr", "</tr>") {
		t.addCells(l, s)
		return
	}
	if !containsAny(s, "```", "{code", "{noformat", "<pre", "</pre") {
		t.add(l, t.plain(s))
		return
	}
	start := 0
	for _, m := range blockRE.FindAllStringIndex(s, -1) {
		if text := s[start:m[0]]; strings.TrimSpace(text) != "" {
			t.add(l, t.plain(text))
		}
		if _, title, ok := strings.Cut(s[m[0]:m[1]-1], "title="); ok {
			title, _, _ = strings.Cut(title, "|")
			t.add(l, title)
		}
		t.Lines = append(t.Lines, Line{No: l.No, Depth: l.Depth, Fence: true})
		t.inCode = !t.inCode
		start = m[1]
	}
	if text := s[start:]; strings.TrimSpace(text) != "" {
		t.add(l, t.plain(text))
	}
}

var cellRE = regexp.MustCompile(`<t[dh](?: [^<>]*)?>(.*?)</t[dh]>|</tr>|</?t(?:r|able|head|body)\b[^<>]*>`)

// addCells gathers the cells of an HTML table, and adds each row as Markdown's.
func (t *Text) addCells(l Line, s string) {
	tags := cellRE.FindAllStringSubmatch(s, -1)
	if tags == nil {
		t.add(l, t.plain(s))
	}
	for _, m := range tags {
		switch {
		case strings.HasSuffix(m[0], "</td>") || strings.HasSuffix(m[0], "</th>"):
			t.cells = append(t.cells, t.plain(m[1]))
		case m[0] == "</tr>" && t.cells != nil:
			row := "| " + strings.Join(t.cells, " | ") + " |"
			l.Digit, t.cells = classify(row)&digit != 0, nil
			t.add(l, row)
		}
	}
}

// plain removes inline markup, which means nothing inside a code block.
func (t *Text) plain(s string) string {
	if strings.Contains(s, "<") && containsAny(s, "</", "<br", "<p>", "<code", "<details", "<summary") {
		s = tagRE.ReplaceAllString(s, "")
	}
	if t.inCode {
		return s
	}
	if strings.Contains(s, "{") {
		if containsAny(s, "{color", "{quote", "{panel") {
			s = macroRE.ReplaceAllString(s, "")
		}
		if strings.Contains(s, "{{") {
			s = monoRE.ReplaceAllString(s, "$1")
		}
	}
	if strings.Contains(s, "|http") {
		s = linkRE.ReplaceAllString(s, "$1 ($2)")
	}
	if i := strings.Index(s, "**"); i >= 0 && strings.Contains(strings.TrimLeft(s[i:], "*"), "**") {
		s = boldRE.ReplaceAllString(s, "$1")
	}
	if strings.Count(s, "`")%2 == 0 {
		s = strings.ReplaceAll(s, "`", "")
	}
	return strings.ReplaceAll(s, `\_`, "_")
}

// dropLogPrefix removes what sbt, Ant and Maven put before a program's output.
func dropLogPrefix(s string) string {
	text := strings.TrimLeft(s, " ")
	if strings.HasPrefix(text, "[") {
		for _, prefix := range []string{"[info]", "[INFO]", "[java]", "[exec]"} {
			if rest, ok := strings.CutPrefix(text, prefix); ok && (rest == "" || rest[0] == ' ') {
				return strings.TrimPrefix(rest, " ")
			}
		}
	}
	return s
}

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}
