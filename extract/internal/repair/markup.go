package repair

import (
	"regexp"
	"slices"
	"strings"
)

var (
	blockRE = regexp.MustCompile("```+(?:[\\w+-]+$)?|\\{(?:code|noformat)(?::[^{}]*)?\\}|</?pre(?: [^<>]*)?>")
	macroRE = regexp.MustCompile(`\{(?:color|quote|panel)(?::[^{}]*)?\}`)
	tagRE   = regexp.MustCompile(`</?(?:b|i|p|br|tt|em|code|strong|span|font|div|details|summary|h[1-6])` +
		`(?: +[a-z]+=[^<>]*)? ?/?>`)
	linkRE    = regexp.MustCompile(`\[([^\[\]|]+)\|(https?://[^\[\]| ]+)\]`)
	boldRE    = regexp.MustCompile(`\*\*([^* ](?:[^*]*[^* ])?)\*\*`)
	escapedRE = regexp.MustCompile(`\\([[:punct:]])`)
	monoRE    = regexp.MustCompile(`\{\{([^{}]+)\}\}`)
)

var (
	blockMarks  = []string{"```", "{code", "{noformat", "<pre", "</pre"}
	cellMarks   = []string{"<td", "<th>", "<th ", "<tr", "</tr>", "<thead>", "</thead>", "<tbody>", "</tbody>"}
	tagMarks    = []string{"</", "<br", "<p>", "<code", "<details", "<summary"}
	inlineMarks = append([]string{"{color", "{quote", "{panel", "{{", "|http", "**", "`", `\_`, `\.`}, tagMarks...)
	anyMarks    = slices.Concat(blockMarks, cellMarks, inlineMarks)
)

// hasMark reports whether s has one of the marks above.
func hasMark(s string, marks []string) bool {
	for i := range len(s) {
		if opensMark[s[i]] && slices.ContainsFunc(marks, func(m string) bool { return m[0] == s[i] && strings.HasPrefix(s[i:], m) }) {
			return true
		}
	}
	return false
}

var opensMark = func() (opens [256]bool) {
	for _, mark := range anyMarks {
		opens[mark[0]] = true
	}
	return opens
}()

// addMarkedUp adds a line that may hold fences and inline markup. A fence can
// share its line with text: "37.559 ± 0.488 ns/op{code}".
func (t *Text) addMarkedUp(l Line, s string) {
	if s = dropLogPrefix(s); s == "~~~" || s == "~~~~" {
		s = "```"
	}
	if !hasMark(s, anyMarks) {
		t.add(l, s)
		return
	}
	if !t.inCode && hasMark(s, cellMarks) {
		t.addCells(l, s)
		return
	}
	if !hasMark(s, blockMarks) {
		t.addPlain(l, s)
		return
	}
	start := 0
	for _, m := range blockRE.FindAllStringIndex(s, -1) {
		if text := s[start:m[0]]; strings.TrimSpace(text) != "" {
			t.addPlain(l, text)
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
		t.addPlain(l, text)
	}
}

func (t *Text) addPlain(l Line, s string) {
	if hasMark(s, inlineMarks) {
		s = t.plain(s)
	}
	t.add(l, s)
}

// plain removes inline markup, which means nothing inside a code block.
func (t *Text) plain(s string) string {
	if hasMark(s, tagMarks) {
		s = tagRE.ReplaceAllString(s, "")
	}
	if t.inCode {
		return s
	}
	if strings.Contains(s, "{") {
		s = monoRE.ReplaceAllString(macroRE.ReplaceAllString(s, ""), "$1")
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
	if i := strings.Index(s, `\.`); i > 0 && s[i-1] != '\\' && s[i-1] != ' ' {
		// Skara escapes every sign in mail that it posts
		return escapedRE.ReplaceAllString(s, "$1")
	}
	return strings.ReplaceAll(s, `\_`, "_")
}

// dropLogPrefix removes a build tool's tag even from a lone line, which shows no shared shape.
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

var timestampRE = regexp.MustCompile(`^\[?\d{4}-\d\d-\d\dT[\d:.]+Z\]? `)

// dropTimestamp does the same for the time that opens a line.
func dropTimestamp(s string) string {
	if len(s) < 21 || s[10] != 'T' && s[11] != 'T' || s[4] != '-' && s[5] != '-' {
		return s
	}
	return s[len(timestampRE.FindString(s[:min(len(s), 40)])):]
}
