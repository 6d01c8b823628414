package extract

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/pattern"
)

// A timing is a number with a unit of time or speed, in a passage of prose.
type timing struct {
	row        Row
	start, end int // in the passage's text
	index      int // of its line
	factor     float64
}

var logLineRE = pattern.MustCompile(`\[ *[\d.,]+m?s\]|\d\d:\d\d:\d\d|\b(?:INFO|DEBUG|WARN|TRACE)\b|\d ms, \d+ ns\]`)

// isLogLine reports whether a program stamped s with the time. The timings of
// a log follow one another, whatever words stand near them.
func isLogLine(s string) bool {
	s = s[:min(len(s), 80)]
	return strings.ContainsAny(s, "[:") && logLineRE.MatchString(s)
}

// nextTiming finds "581 ms", "~240ns/op" or "12.3 ± 0.4 us/op" from offset at.
func nextTiming(s string, at int) (t timing, ok bool) {
	for i := at; i < len(s); i++ {
		if !figure.IsDigit(s[i]) {
			continue
		}
		start := i
		i += figure.Len(s[i:])
		if start > 0 && !leadsToScore(s[start-1]) || i == len(s) {
			continue
		}
		rest := skipBlanks(s[i:])
		if rest == "" || !followsScore[rest[0]] {
			continue
		}
		t = timing{start: start, row: Row{ScoreText: s[start:i]}}
		if len(rest) > 4 && multipliers[rest[0]] > 0 && strings.HasPrefix(rest[1:], " op") { // "41k ops/s"
			t.factor, rest = multipliers[rest[0]], rest[2:]
		} else if m := readMinutes(s[start:]); m > 0 {
			t.row.ScoreText, t.row.Unit, t.end = s[start:start+m], "s", start+m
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

// unitInitials are the bytes that can start a unit of time or speed.
const unitInitials = "nums\xc2\xceohrQKMG"

// followsScore marks what can start a unit, a multiplier or an error.
var followsScore = func() (t [256]bool) {
	for _, b := range []byte(unitInitials + "k+?") {
		t[b] = true
	}
	return t
}()

// The states on the way to a number and from it to its unit. Each is the shift
// that picks its successor from a byte's timingSteps.
const (
	betweenWords = 5 * iota
	inWord
	inNumber
	afterNumber
	atUnit
)

var timingSteps = func() (t [256]uint32) {
	for b := range t {
		for state := betweenWords; state <= atUnit; state += inWord {
			t[b] |= uint32(timingStep(state, byte(b))) << state
		}
	}
	return t
}()

func timingStep(state int, b byte) int {
	numbered := state == inNumber || state == afterNumber
	switch {
	case state == atUnit, numbered && followsScore[b]:
		return atUnit
	case figure.IsDigit(b) && state != inWord, state == inNumber && (b >= 0x80 || strings.IndexByte(".,'eE-", b) >= 0):
		return inNumber
	case numbered && (b == ' ' || b == '\t'):
		return afterNumber
	case leadsToScore(b):
		return betweenWords
	}
	return inWord
}

func leadsToScore(b byte) bool {
	switch b {
	case ' ', '\t', '\n', '(', '~', '=', '>', '[', '*':
		return true
	}
	return b >= 0x80
}

// mayHoldTiming looks for a number, any blanks and the start of a unit. It takes
// no branch, since lines full of numbers would mispredict one for each.
func mayHoldTiming(s string) bool {
	state := uint32(betweenWords)
	for _, b := range []byte(s) {
		state = timingSteps[b] >> (state % 32)
	}
	return state%32 == atUnit
}

var multipliers = [256]float64{'k': 1e3, 'K': 1e3, 'M': 1e6}

var minutesRE = regexp.MustCompile(`^(\d+) ?m(?:in(?:ute)?s?)?(?: and)? ?(\d+(?:\.\d+)?) ?s(?:ec(?:ond)?s?)?\b`)

// readMinutes returns the length of the "2m30s" or "2 min 30 sec" that starts s.
func readMinutes(s string) int {
	if unit := skipBlanks(s[figure.Len(s):]); len(unit) < 3 || unit[0] != 'm' || unit[1] != 'i' && unit[1] != ' ' && !figure.IsDigit(unit[1]) {
		return 0
	}
	return len(minutesRE.FindString(s[:min(len(s), 40)]))
}

// parse gives the timing its score. Unless its neighbours show a mark, "1,234 ms"
// is read as English, and "1,234 ± 0,021" as JMH wrote it.
func (t *timing) parse(mark figure.Mark) (ok bool) {
	if t.row.Error != nil && strings.Contains(t.row.ScoreText, ",") {
		mark = ','
	}
	if readMinutes(t.row.ScoreText) > 0 {
		m := minutesRE.FindStringSubmatch(t.row.ScoreText)
		t.row.Score, ok = readClock(m[1] + ":" + m[2])
	} else {
		t.row.Score, ok = figure.Parse(t.row.ScoreText, mark)
	}
	t.row.Score *= max(t.factor, 1)
	t.row.normalize()
	return ok
}

var proseErrorRE = regexp.MustCompile(`^(?:±|\+/?-|\? ) *([\d.,]+) *`)

func timingUnit(s string) (unit, rest string) {
	if s == "" || strings.IndexByte(unitInitials, s[0]) < 0 {
		return "", s
	}
	n := 0
	for n < len(s) && n < 16 && (figure.IsLetter(s[n]) || s[n] == '/' || s[n] >= 0x80) {
		n++
	}
	if u, ok := figure.UnitOf(s[:n]); !ok || u.Better == 0 || u.Base == "B" || n < len(s) && (figure.IsDigit(s[n]) || s[n] == '_' || s[n] == '(') {
		return "", s
	}
	return s[:n], s[n:]
}
