package prose

import "strings"

// unquote returns a line without its quote marks and outer space, and its depth of quoting.
func unquote(line string) (text string, depth int) {
	i := 0
	for ; i < len(line) && (line[i] == '>' || line[i] == ' ' || line[i] == '\t'); i++ {
		if line[i] == '>' {
			depth++
		}
	}
	return strings.TrimSpace(line[i:]), depth
}

// isMachineText recognises code, stack frames and logs, whose words claim nothing.
func isMachineText(text string) bool {
	switch text[len(text)-1] {
	case '{', '}':
		return true
	case ';':
		return strings.HasSuffix(text, ");") || strings.Contains(text, " = ")
	case ')':
		if strings.HasPrefix(text, "at ") && strings.Count(text, " ") < 3 {
			return true
		}
	}
	if speakerOf(text) != "" {
		return true
	}
	for _, prefix := range machinePrefixes {
		if prefix[0] == text[0] && strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// Fences, comments, the frames and header of a crash log, JMH's header, the JVM's own log,
// and what a form leaves in a report: its hints, and the boxes that were not ticked.
var machinePrefixes = []string{
	"```", "//", "/*", "@Benchmark", "V  [", "V [", "C  [", "#  ", "# JMH", "# Bench", "[0.",
	"<!--", "- [ ]", "* [ ]",
}

// isOptions reports whether a line is JVM options and nothing else.
func isOptions(text string) bool {
	text = strings.TrimLeft(strings.TrimPrefix(text, "- "), "*` ")
	if !strings.HasPrefix(text, "-X") && !strings.HasPrefix(text, "-D") {
		return false
	}
	for field := range strings.FieldsSeq(text) {
		if !strings.HasPrefix(strings.TrimLeft(field, "`"), "-") && field != `\` {
			return false
		}
	}
	return true
}

func opensWithReference(text string) bool {
	text = strings.TrimLeft(text, "-*<[ ")
	return strings.HasPrefix(text, "JDK-") || strings.HasPrefix(text, "http") ||
		isBugNumber(strings.TrimSuffix(firstField(text), ":"))
}

// opensList reports whether another reference follows the one in text. A bug
// with its own address on the next line is one reference.
func opensList(text, below string) bool {
	next, _, _ := strings.Cut(strings.TrimLeft(below, "> \t\r\n"), "\n")
	isItsAddress := !strings.Contains(text, "http") && strings.HasPrefix(strings.TrimLeft(next, "<"), "http")
	return opensWithReference(next) && !isItsAddress
}

const bugDigits = 7

// isBugNumber recognises the seven digits of a bug filed since JBS opened.
func isBugNumber(word string) bool {
	return len(word) == bugDigits && word[0] >= '8' && digits(word) == bugDigits && !strings.HasSuffix(word, "0000")
}

// HasBugNumber reports whether text holds what may be a bug's bare number.
func HasBugNumber(text string) bool {
	for i := bugDigits - 1; i < len(text); i += bugDigits { // no such number fits between two steps
		if !isDigit(text[i]) {
			continue
		}
		for i > 0 && isDigit(text[i-1]) {
			i--
		}
		n := digits(text[i:])
		if isBugNumber(text[i : i+n]) {
			return true
		}
		i += n
	}
	return false
}

// footnoteMark returns the "[1]" that text opens with, if any.
func footnoteMark(text string) string {
	if text == "" || text[0] != '[' {
		return ""
	}
	if n := digits(text[1:]); n >= 1 && n <= 2 && strings.HasPrefix(text[1+n:], "]") {
		return text[:n+2]
	}
	return ""
}

func firstField(text string) string {
	field, _, _ := strings.Cut(text, " ")
	return field
}

// digits counts the digits that text opens with.
func digits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }

func isAlphabetic(text string) bool {
	for i := range len(text) {
		if !isLetter(text[i]) {
			return false
		}
	}
	return text != ""
}
