package timing

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
)

// A timing is a number with a unit of time or speed, in a passage of prose.
type timing struct {
	row        artifact.Row
	start, end int // in the passage's text
	index      int // of its line
	factor     float64
	seconds    float64 // of a duration in several units
	section    string  // the title over its side's heading, in a list
	statistic  string  // "p99", if its clause names one
}

var logLineRE = regexp.MustCompile(`\[ *[\d.,]+m?s\]|\d\d:\d\d:\d\d|\b(?:INFO|DEBUG|WARN|TRACE)\b|\d ms, \d+ ns\]`)

// isLogLine reports whether a program stamped l with the time. The timings of
// a log follow one another, whatever words stand near them.
func isLogLine(l *repair.Line) bool {
	s := l.Prefix + l.Text[:min(len(l.Text), 80)]
	return strings.ContainsAny(s, "[:") && logLineRE.MatchString(s) // a sentence may speak of "INFO logs"
}

// nextTiming finds "581 ms", "~240ns/op" or "12.3 ± 0.4 us/op" from offset at.
func nextTiming(s string, at int) (t timing, ok bool) {
	for i := at; i < len(s); i++ {
		if !figure.IsDigit(s[i]) {
			continue
		}
		start := i
		i += figure.Len(s[i:])
		if start > 0 && !leadsToScore(s[start-1]) {
			continue
		}
		if i == len(s) || s[i] == '\n' {
			if unit := unitBefore(s[:start]); unit != "" {
				return timing{start: start, end: i, row: artifact.Row{ScoreText: s[start:i], Unit: unit}}, true
			}
			continue
		}
		rest := lex.TrimBlanks(s[i:])
		if rest == "" || !figure.IsLetter(rest[0]) && !lex.HasAnyPrefix(rest, "±", "+", "?", ":", "µ", "μ") {
			continue // no unit follows
		}
		t = timing{start: start, row: artifact.Row{ScoreText: s[start:i]}}
		if len(rest) > 4 && multipliers[rest[0]] > 0 && strings.HasPrefix(rest[1:], " op") { // "41k ops/s"
			t.factor, rest = multipliers[rest[0]], rest[2:]
		} else if seconds, n := figure.Duration(s[start:]); n > 0 {
			t.row.ScoreText, t.row.Unit, t.end, t.seconds = s[start:start+n], "s", start+n, seconds
			return t, true
		}
		if rest != "" && (rest[0] == "±"[0] || rest[0] == '+' || rest[0] == '?') {
			if m := proseErrorRE.FindStringSubmatch(rest[:min(len(rest), 40)]); m != nil {
				if e, ok := figure.Ungrouped(m[1]); ok {
					t.row.Error = &e
				}
				rest = rest[len(m[0]):]
			}
		}
		if t.row.Unit, rest = timingUnit(rest); t.row.Unit != "" {
			t.end = len(s) - len(rest)
			return t, true
		}
	}
	return t, false
}

// unitBefore returns the unit of a number that ends its line, from the name before it: "Total (ms): ", "Requests/sec: ".
func unitBefore(s string) string {
	name, isNamed := strings.CutSuffix(lex.TrimEnd(s), ":")
	if !isNamed {
		return ""
	}
	name = strings.Trim(name[strings.LastIndexAny(name, " \n(")+1:], ")")
	if name == "Requests/sec" {
		return "req/s"
	}
	if unit, rest := timingUnit(name); rest == "" && strings.HasSuffix(lex.TrimEnd(s), "):") {
		return unit
	}
	return ""
}

func leadsToScore(b byte) bool {
	switch b {
	case ' ', '\t', '\n', '(', '~', '=', '>', '[', '*':
		return true
	}
	return b >= 0x80
}

var multipliers = map[byte]float64{'k': 1e3, 'K': 1e3, 'M': 1e6}

// parse gives the timing its score. Unless its neighbours show a mark, "1,234 ms"
// is read as English, and "1,234 ± 0,021" as JMH wrote it.
func (t *timing) parse(mark figure.Mark) (ok bool) {
	if t.row.Error != nil && strings.Contains(t.row.ScoreText, ",") {
		mark = ','
	}
	if t.seconds > 0 {
		t.row.Score, ok = t.seconds, true
	} else {
		t.row.Score, ok = figure.Parse(t.row.ScoreText, mark)
	}
	t.row.Score *= max(t.factor, 1)
	artifact.Normalize(&t.row)
	return ok
}

var proseErrorRE = regexp.MustCompile(`^(?:±|\+/?-|\? ) *([\d.,]+) *`)

func timingUnit(s string) (unit, rest string) {
	n := 0
	for n < len(s) && n < 16 && (figure.IsLetter(s[n]) || s[n] == '/' || s[n] >= 0x80) {
		n++
	}
	if u, ok := figure.UnitOf(s[:n]); !ok || u.Better == 0 || u.Base == "B" ||
		n < len(s) && (figure.IsDigit(s[n]) || s[n] == '_' || s[n] == '(') {
		return "", s
	}
	return s[:n], s[n:]
}
