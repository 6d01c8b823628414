package repair

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

// A CI server, a container runtime or a logger may put anything before each line.
// No list could know them all, so a prefix is found in one line and then removed
// from all the lines around it that open in the same shape.

const (
	longestPrefix = 200
	// mostStrays is how many lines of another shape may stand between two that have a prefix.
	mostStrays = 3
)

var (
	// Tools print these at the start of a line, so whatever stands before one is not theirs.
	openingRE = regexp.MustCompile(`Benchmark +(?:\(\S+\) +)*Mode +\w|"Benchmark"[,;]"Mode"|"benchmark" ?:` +
		`|# Benchmark(?: mode)?: |Benchmark #?1: |Performance counter stats for|real\s+\d+m[\d.,]+s`)
	// A row that was picked out of its table: "Pad.fill  256  avgt  30  19.870".
	rowOpeningRE = regexp.MustCompile(`^[^|]+(?:[|\]>]|\t\S*) +((?:\w+\.)*[A-Z]\w*\.\w+(?::\S+)? +[^` +
		`|\t]*\b(?:avgt|thrpt) [^|\t]*$)`)
	// With no such line, a prefix ends in the time of day, or in the one bar after a container's name.
	stampRE     = regexp.MustCompile(`\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?(?:[ \t:]*\[[^\[\]]*\])*:?\s`)
	containerRE = regexp.MustCompile(`^[a-z][\w.-]*[-_.]\d+ +\| `)
)

func (t *Text) dropPrefixes() {
	if t.HasWord("Benchmark", "benchmark", "Performance", "real", "avgt", "thrpt") { // each opening has one
		for i := range t.Lines {
			if l := &t.Lines[i]; l.Prefix == "" {
				t.dropShared(i, beforeOpening(l), 2)
			}
		}
	}
	for i := range t.Lines {
		if l := &t.Lines[i]; l.Prefix == "" && l.Digit {
			t.dropShared(i, upToStamp(l.Text), 3)
		}
	}
}

// beforeOpening returns what stands before a tool's own first word.
func beforeOpening(l *Line) string {
	prefix := ""
	if l.Has("Benchmark", `"benchmark"`, "Performance") || l.Digit && l.Has("real") {
		if at := openingRE.FindStringIndex(l.Text); at != nil {
			prefix = l.Text[:at[0]]
		}
	}
	if prefix == "" && l.Digit && strings.ContainsAny(l.Text, "|]>\t") && l.Has("avgt", "thrpt") {
		if at := rowOpeningRE.FindStringSubmatchIndex(l.Text); at != nil {
			prefix = l.Text[:at[2]]
		}
	}
	// The signs of a diff or a comment, and the start of JSON or of a boxed table, are no log's.
	if prefix == "" || strings.Trim(prefix, " \t+-#*/<[") == "" || strings.ContainsAny(prefix, `{"`) ||
		l.Lead() == '|' {
		return ""
	}
	return prefix
}

func upToStamp(text string) string {
	head := text[:min(len(text), longestPrefix)]
	if hasClock(head) && !strings.ContainsAny(head, `|"`) {
		if at := stampRE.FindStringIndex(head); at != nil {
			return head[:at[1]]
		}
	}
	if strings.Count(text, "|") == 1 && figure.IsLetter(text[0]) {
		return containerRE.FindString(head)
	}
	return ""
}

func hasClock(s string) bool {
	for i := 1; i+len(":00:0") <= len(s); i++ {
		if s[i] == ':' && s[i+3] == ':' && figure.IsDigit(s[i-1]) {
			return true
		}
	}
	return false
}

// dropShared removes a prefix of the model's shape from line i and the lines
// around it, if at least so many in a row have it.
func (t *Text) dropShared(i int, model string, least int) {
	if model = lex.TrimEnd(model); model == "" || len(model) > longestPrefix {
		return
	}
	has := func(j int) bool {
		return j >= 0 && j < len(t.Lines) && t.Lines[j].Prefix == "" && prefixLen(t.Lines[j].Text, model) > 0
	}
	shared := 1
	for _, step := range []int{-1, +1} {
		for j := i + step; shared < least && has(j); j += step {
			shared++
		}
	}
	if shared < least {
		return
	}
	for _, step := range []int{-1, +1} {
		for j, strays := i+min(step, 0), 0; strays <= mostStrays; j += step {
			if strays++; has(j) {
				l, n := &t.Lines[j], prefixLen(t.Lines[j].Text, model)
				l.Prefix, strays = l.Text[:n], 0
				*l = l.with(l.Text[n:])
			}
		}
	}
}

// prefixLen returns the length of what opens text in the model's shape, with the
// blank after it, or 0. Numbers, padding, levels and the words in brackets may differ.
func prefixLen(text, model string) int {
	rest := text
	for model != "" {
		class, n := nextField(model)
		own, m := nextField(rest)
		if own != class || class == literal && rest[:m] != model[:n] {
			return 0
		}
		model, rest = model[n:], rest[m:]
	}
	if rest != "" && lex.IsBlank(rest[0]) {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

// The classes of a prefix's fields.
const (
	literal = iota
	digits
	blanks
	bracketed
	level
)

var levels = lex.Set("TRACE DEBUG FINE INFO WARN WARNING ERROR SEVERE")

// nextField returns the class and length of the field that opens s.
func nextField(s string) (class, n int) {
	run := func(in func(byte) bool) int {
		for n < len(s) && in(s[n]) {
			n++
		}
		return n
	}
	switch {
	case s == "":
		return literal, 0
	case figure.IsDigit(s[0]):
		return digits, run(figure.IsDigit)
	case lex.IsBlank(s[0]):
		return blanks, run(lex.IsBlank)
	case figure.IsLetter(s[0]):
		if levels[s[:run(figure.IsLetter)]] {
			return level, n
		}
		return literal, n
	case s[0] == '[':
		if end := strings.IndexByte(s[:min(len(s), longestPrefix)], ']'); end > 0 {
			return bracketed, end + 1
		}
	}
	return literal, 1
}
