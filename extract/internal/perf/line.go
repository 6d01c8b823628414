package perf

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

// A perfLine is a counter whose value is still text.
type perfLine struct {
	artifact.Counter
	label string // "Before:", on the same line
	rest  string // the comment and the variance
	known bool   // the event is one of perf's
	proof bool   // only perf writes such a line
}

// readPerfLine reads "12,408.31 msec task-clock # 4.712 CPUs utilized".
func readPerfLine(s string) (c perfLine, ok bool) {
	c.label, s = cutLabel(s)
	n := groupedLen(s)
	if n == 0 || n == len(s) {
		return c, false
	}
	if s[n] == ',' || s[n] == ';' {
		return readPerfCSV(s, s[n:n+1])
	}
	if s[n] != ' ' && s[n] != '\t' {
		return c, false
	}
	if stamp := strings.IndexByte(s[:n], '.'); stamp > 0 && n-stamp == len(".123456789") &&
		groupedLen(lex.TrimBlanks(s[n:])) > 0 {
		s = lex.TrimBlanks(s[n:]) // with -I, the time comes first
		n = groupedLen(s)
	}
	c.ValueText = s[:n]
	word, rest := lex.CutWord(s[n:])
	if word == "+-" { // the absolute error of the elapsed time
		_, rest = lex.CutWord(rest)
		word, rest = lex.CutWord(rest)
	}
	switch word {
	case "seconds":
		return c.withTime(rest)
	case "msec", "ns", "Joules", "MiB", "Bytes":
		c.Unit = word
		word, rest = lex.CutWord(rest)
	}
	if after, ok := strings.CutPrefix(rest, "(msec)"); ok {
		c.Unit, rest = "msec", lex.TrimBlanks(after)
	}
	c.Event, c.rest = word, rest
	if !isEventName(word) ||
		rest != "" && !strings.ContainsRune("#([<", rune(rest[0])) &&
			(rest[0] != '-' && rest[0] != '+' || !isPerfEvent(word)) {
		return c, false
	}
	if c.Unit == "" && strings.Contains(word, "-clock") &&
		len(c.ValueText)-strings.LastIndexAny(c.ValueText, ".,") == 7 {
		c.Unit = "msec"
	}
	c.known, c.Variance = isPerfEvent(word), readVariance(rest)
	c.proof = c.Variance != nil ||
		c.known && (c.Unit != "" || strings.HasPrefix(rest, "#") && figure.Len(lex.TrimBlanks(rest[1:])) > 0)
	return c, true
}

// cutLabel splits off what names the side of one line: "Before:", or a diff's sign.
func cutLabel(s string) (label, rest string) {
	switch s = lex.TrimBlanks(s); {
	case s == "" || figure.IsDigit(s[0]):
	case strings.HasPrefix(s, "-  "):
		return "before", lex.TrimBlanks(s[1:])
	case strings.HasPrefix(s, "+  "):
		return "after", lex.TrimBlanks(s[1:])
	default:
		if colon := strings.IndexByte(s[:min(len(s), 24)], ':'); colon >= 0 {
			return s[:colon], lex.TrimBlanks(s[colon+1:])
		}
	}
	return "", s
}

func (c perfLine) withTime(rest string) (perfLine, bool) {
	c.Unit, c.rest, c.Variance = "s", rest, readVariance(rest)
	if c.proof = strings.HasPrefix(rest, timeElapsed); c.proof {
		c.Event = timeElapsed
	} else {
		c.Event, rest = lex.CutWord(rest)
	}
	return c, c.proof || (c.Event == "user" || c.Event == "sys") && (rest == "" || rest[0] == '(')
}

// runningRE matches how long a counter ran, and the share of the time that was.
var runningRE = regexp.MustCompile(`^(?:[\d.]+%,)?\d{4,}[,;]\d{1,3}\.\d\d(?:$|[,;](?:$|[,;\d]))`)

// readPerfCSV reads the output of -x: "58.93,msec,task-clock,58930000,100.00,,".
func readPerfCSV(s, separator string) (c perfLine, ok bool) {
	cells := strings.SplitN(s, separator, 5)
	if len(cells) < 4 ||
		!isPerfEvent(cells[2]) &&
			(len(cells) < 5 || !isEventName(cells[2]) || !runningRE.MatchString(cells[3]+","+cells[4])) {
		return c, false
	}
	c.ValueText, c.Unit, c.Event, c.rest, c.proof = cells[0], cells[1], cells[2], "+- "+cells[3], true
	c.known, c.Variance = isPerfEvent(c.Event), readVariance(c.rest)
	return c, true
}

// groupedLen is the length of the number that starts s, which may be grouped
// by blanks, or by the "?" that a blank or an apostrophe became.
func groupedLen(s string) int {
	n := figure.Len(s)
	for n > 0 && n+3 < len(s) && (s[n] == ' ' || s[n] == '?') && figure.IsInteger(s[n+1:n+4]) &&
		(n+4 == len(s) || !figure.IsDigit(s[n+4])) {
		n += 1 + figure.Len(s[n+1:])
	}
	return n
}

// isEventName tells an event from the rest of a wrapped comment: "3.137 GHz".
func isEventName(s string) bool {
	if len(s) < 2 || !figure.IsLetter(s[0]) || strings.HasSuffix(s, "/sec") || s == "GHz" || s == "CPUs" ||
		s == "insn" || s == "insns" || s == "stalled" {
		return false
	}
	for i := range len(s) {
		if b := s[i]; !figure.IsLetter(b) && !figure.IsDigit(b) && strings.IndexByte("-_:./=,", b) < 0 {
			return false
		}
	}
	return s[len(s)-1] != '.' && s[len(s)-1] != ',' && s[len(s)-1] != ':'
}
