// Package mask hides mail addresses, by cutting off their domains:
// "ada@example.org" becomes "ada@…". It leaves alone the many other uses that
// JVM text has for the sign, such as "invoke@23" and "java.base@25/java.lang.Object".
package mask

import (
	"slices"
	"strings"
)

const ellipsis = "…"

// The sign as written, as HyperKitty and Pipermail disguise it, inside a URL, and as an entity.
var signs = []string{"@", "(a)", " at ", "%40", "&#64;"}

// Text hides the addresses in s. Lines keep their numbers.
func Text(s string) string { return cut(s, domains(s)) }

// Marked hides the addresses in s, and moves its byte ranges to match.
func Marked(s string, marks [][2]int) (string, [][2]int) {
	hidden := domains(s)
	if len(hidden) == 0 {
		return s, marks
	}
	var moved [][2]int
	for _, m := range marks {
		if start, end := move(m[0], hidden), move(m[1], hidden); start < end {
			moved = append(moved, [2]int{start, end})
		}
	}
	return cut(s, hidden), moved
}

// move maps an offset to the cut text. One inside a domain goes to its start.
func move(at int, hidden [][2]int) int {
	shift := 0
	for _, h := range hidden {
		if at < h[1] {
			return min(at, h[0]) + shift
		}
		shift += len(ellipsis) - (h[1] - h[0])
	}
	return at + shift
}

func cut(s string, hidden [][2]int) string {
	if len(hidden) == 0 {
		return s
	}
	var out strings.Builder
	copied := 0
	for _, h := range hidden {
		out.WriteString(s[copied:h[0]])
		out.WriteString(ellipsis)
		copied = h[1]
	}
	return out.String() + s[copied:]
}

// domains returns the byte ranges to hide, in order and apart.
func domains(s string) (found [][2]int) {
	for _, sign := range signs {
		for at := 0; ; {
			i := strings.Index(s[at:], sign)
			if i < 0 {
				break
			}
			start := at + i
			at = start + len(sign)
			if c := candidateAt(s, start, at); c.isAddress() {
				found = append(found, [2]int{at, at + len(c.domain)})
			}
		}
	}
	slices.SortFunc(found, func(a, b [2]int) int { return a[0] - b[0] })
	return found
}
