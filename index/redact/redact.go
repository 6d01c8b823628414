// Package redact hides mail addresses in all that leaves the owner's hands:
// pages, the API, feeds, MCP and exports. It leaves alone the many other uses
// that JVM text has for the sign, such as "::invoke@23" and "java.base@25/".
//
// One finder serves two spellings: [Text] keeps the name, for people to tell
// writers apart, and [Whole] keeps nothing. Lines keep their numbers in both.
package redact

import (
	"regexp"
	"strings"
)

// Text cuts the domain off each address: "ada@example.org" becomes "ada@…".
func Text(s string) string { return apply(s, domainEdits(s)) }

// Whole replaces each address with "[address]".
func Whole(s string) string {
	var edits []edit
	for _, a := range find(s) {
		edits = append(edits, replace(s, a.start, a.end, "[address]"))
	}
	return apply(s, edits)
}

// Marked is [Text], and moves byte ranges in s to match.
func Marked(s string, marks [][2]int) (string, [][2]int) {
	edits := domainEdits(s)
	if len(edits) == 0 {
		return s, marks
	}
	var moved [][2]int
	for _, m := range marks {
		if start, end := move(m[0], edits), move(m[1], edits); start < end {
			moved = append(moved, [2]int{start, end})
		}
	}
	return apply(s, edits), moved
}

// An edit puts text in the place of a byte range.
type edit struct {
	start, end int
	text       string
}

func domainEdits(s string) (edits []edit) {
	for _, a := range find(s) {
		edits = append(edits, replace(s, a.domain, a.end, "…"))
	}
	return edits
}

var lineBreakRE = regexp.MustCompile(`\r?\n[> \t]*`)

// replace keeps the range's line breaks with their quote marks, since artifacts and evidence point at lines.
func replace(s string, start, end int, with string) edit {
	return edit{start, end, with + strings.Join(lineBreakRE.FindAllString(s[start:end], -1), "")}
}

func apply(s string, edits []edit) string {
	if len(edits) == 0 {
		return s
	}
	var out strings.Builder
	copied := 0
	for _, e := range edits {
		out.WriteString(s[copied:e.start])
		out.WriteString(e.text)
		copied = e.end
	}
	return out.String() + s[copied:]
}

// move maps an offset to the edited text. One inside an edit goes to its start.
func move(at int, edits []edit) int {
	shift := 0
	for _, e := range edits {
		if at < e.end {
			return min(at, e.start) + shift
		}
		shift += len(e.text) - (e.end - e.start)
	}
	return at + shift
}
