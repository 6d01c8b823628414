package figure

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/perflore/perflore/extract/internal/lex"
)

var (
	// One part of "1 h 5 min", "2m30s", "1 min. 5 sec." or "1 minute and 5 seconds".
	durationPartRE = regexp.MustCompile(`^(\.?,? ?(?:and )?)(\d+(?:[.,]\d+)?) ?([a-zA-Z]+)`)
	// Maven's "01:05 min".
	durationClockRE = regexp.MustCompile(`^(\d+):([0-5]\d) ?(?:(min(?:ute)?s?)|h|hours?)\b`)
)

type step struct {
	seconds float64
	names   []string
}

// steps are the units of a duration, each of which counts the rest of the one before.
var steps = []step{
	{3600, strings.Fields("h hr hrs hour hours")},
	{60, strings.Fields("m min mins minute minutes")},
	{1, strings.Fields("s sec secs second seconds")},
	{0.001, strings.Fields("ms msec millis milliseconds")},
}

// Duration reads a time in several units at the start of s, and returns its length, or 0.
func Duration(s string) (seconds float64, n int) {
	const longest = 60
	s = s[:min(len(s), longest)]
	after := lex.TrimBlanks(s[Len(s):])
	if !HasDigit(after[:min(len(after), len("minutes, and 5"))]) { // it has no second part
		return 0, 0
	}
	unit := after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))]
	if stepOf(unit) < 0 && (!strings.HasPrefix(after, ":") || !lex.ContainsAny(after, "min", "h")) {
		return 0, 0
	}
	if m := durationClockRE.FindStringSubmatch(s); m != nil {
		if seconds, _ = Clock(m[1] + ":" + m[2]); m[3] == "" {
			seconds *= 60
		}
		return seconds, len(m[0])
	}
	parts, last := 0, -1
	for m := durationPartRE.FindStringSubmatch(s); m != nil; m = durationPartRE.FindStringSubmatch(s[n:]) {
		step := stepOf(m[3])
		value, ok := Ungrouped(m[2])
		// "5 s, 300 ms" and "5 s and 300 ms" are two timings.
		if !ok || step <= last || step == len(steps)-1 && strings.TrimSpace(m[1]) != "" {
			break
		}
		seconds, n, parts, last = seconds+value*steps[step].seconds, n+len(m[0]), parts+1, step
		if !IsInteger(m[2]) {
			break
		}
	}
	if parts < 2 {
		return 0, 0
	}
	return seconds, n
}

func stepOf(unit string) int {
	unit = strings.ToLower(unit)
	return slices.IndexFunc(steps, func(s step) bool { return slices.Contains(s.names, unit) })
}
