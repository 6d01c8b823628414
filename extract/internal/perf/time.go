package perf

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
)

const clock = `\d[\d:.,hm]*`

// timeLayouts match the ways of time(1) that readLoneTime leaves, naming each time by its event.
var timeLayouts = []*regexp.Regexp{
	regexp.MustCompile(`real\s+(?P<real>` + clock + `)s?,?\s+user\s+(?P<user>` + clock + `)s?,?\s+sys\s+(?P<sys>` + clock + `)`),
	// GNU, plain and -v
	regexp.MustCompile(`(?P<user>` + clock + `)user (?P<sys>` + clock + `)system (?P<real>` + clock + `)elapsed`),
	regexp.MustCompile(`^(?:User time \(seconds\): (?P<user>` + clock + `)|System time \(seconds\): (?P<sys>` + clock + `)|Elapsed \(wall clock\) time \([^)]*\): (?P<real>` + clock + `))`),
	// zsh, BSD and csh
	regexp.MustCompile(`^(?P<command>.*?)\s*(?P<user>` + clock + `)s user (?P<sys>` + clock + `)s system \d+% cpu (?P<real>` + clock + `) total`),
	regexp.MustCompile(`(?P<real>` + clock + `) real\s+(?P<user>` + clock + `) user\s+(?P<sys>` + clock + `) sys`),
	regexp.MustCompile(`^(?P<user>` + clock + `)u (?P<sys>` + clock + `)s (?P<real>` + clock + `) [\d.]+%`),
}

// longestTimeLine leaves room for the command that zsh prints before its times.
const longestTimeLine = 400

func parseShellTime(doc *repair.Text) (runs []artifact.Found) {
	done := 0 // the lines above this one have been read
	for i, l := range doc.Lines {
		if i < done || !l.Digit || len(l.Text) > longestTimeLine {
			continue
		}
		name, text := cutLabel(l.Text)
		if name == "" || !lex.HasAnyPrefix(text, "real", "user", "sys") {
			name, text = "", lex.TrimBlanks(l.Text)
		}
		lines := repair.Span{Start: i, End: i + 1}
		counters, command := readTimes(text, l.No)
		if len(counters) == 0 && strings.Contains(text, "system") {
			text, lines = wrappedTimes(doc, i, done)
			counters, command = readTimes(text, l.No)
		}
		if len(counters) == 0 {
			continue
		}
		if len(runs) == 0 || !continuesRun(&runs[len(runs)-1], lines.Start, counters[0].Event) {
			run := artifact.At(doc, artifact.Counters, "time", lines.Start, lines.Start)
			run.Label, run.Command = label.Clean(name), cmp.Or(command, timedCommand(doc, i))
			runs = append(runs, run)
		}
		run := &runs[len(runs)-1]
		run.ExtendTo(doc, lines.End-1)
		run.Counters, done = append(run.Counters, counters...), lines.End
	}
	// One bare line, such as "user 12", could be anything.
	return slices.DeleteFunc(runs, func(run artifact.Found) bool {
		return len(run.Counters) == 1 && !strings.Contains(run.Counters[0].ValueText, "m")
	})
}

// continuesRun reports whether the time on line i belongs to run: it stands near, and is no repeat.
func continuesRun(run *artifact.Found, i int, event string) bool {
	return i-run.Span.End <= 1 &&
		!slices.ContainsFunc(run.Counters, func(c artifact.Counter) bool { return c.Event == event })
}

// wrappedTimes joins zsh's long line, whose "system" is on line i. It takes no
// line above floor.
func wrappedTimes(doc *repair.Text, i, floor int) (text string, lines repair.Span) {
	text, last, ok := doc.Join(i, 1, func(s string) bool { return strings.HasSuffix(s, " total") })
	if !ok || len(text) > longestTimeLine {
		return "", lines
	}
	if user := strings.Index(text, "user"); user < len("0s ") && i > floor && doc.Wrapped(i-1) &&
		len(doc.Lines[i-1].Text) <= longestTimeLine {
		i--
		text = doc.Lines[i].Text + " " + text
	}
	return lex.TrimBlanks(text), repair.Span{Start: i, End: last + 1}
}

// hasTimeWords reports whether s has the words of one of time's layouts.
func hasTimeWords(s string) bool {
	word, rest := lex.CutWord(s)
	return (word == "real" || word == "user" || word == "sys") && figure.Len(rest) > 0 ||
		lex.HasAnyPrefix(s, "User time", "System time", "Elapsed (wall") ||
		strings.Contains(s, "sys") && strings.Contains(s, "user") ||
		figure.Len(s) > 0 && strings.HasPrefix(s[figure.Len(s):], "u ")
}

// readLoneTime reads a line of bash, ksh or POSIX, "real 0m7.914s", on which
// only a remark that opens with a sign may follow.
func readLoneTime(text string) (event, value string) {
	event, rest := lex.CutWord(text)
	value, rest = lex.CutWord(rest)
	value = strings.TrimSuffix(value, "s")
	if event != "real" && event != "user" && event != "sys" || value == "" || !figure.IsDigit(value[0]) ||
		strings.Trim(value, "0123456789:.,hm") != "" ||
		rest != "" && (lex.IsAlphanumeric(rest[:1]) || rest[0] == '_') {
		return "", ""
	}
	return event, value
}

func readTimes(text string, line int) (counters []artifact.Counter, command string) {
	add := func(event, value string) {
		if seconds, ok := figure.Clock(value); ok {
			counters = append(counters,
				artifact.Counter{Event: event, Value: seconds, ValueText: value, Unit: "s", Line: line})
		}
	}
	if !hasTimeWords(text) {
		return counters, ""
	}
	if event, value := readLoneTime(text); event != "" {
		add(event, value)
		return counters, ""
	}
	for _, layout := range timeLayouts {
		m := layout.FindStringSubmatch(text)
		for i := 1; i < len(m); i++ {
			if event := layout.SubexpNames()[i]; event == "command" {
				command = m[i]
			} else {
				add(event, m[i])
			}
		}
		if m != nil {
			break
		}
	}
	return counters, command
}

var timedRE = regexp.MustCompile(`(?:^|[$#%>] *|/bin/)time (?:-[pvl] )?(.+)`)

// timedCommand finds "$ time java Hello" a little above line i.
func timedCommand(doc *repair.Text, i int) string {
	for j := i - 1; j >= max(0, i-6) && !hasTimeWords(lex.TrimBlanks(doc.Lines[j].Text)); j-- {
		if text := doc.Lines[j].Text; len(text) < longestTimeLine && strings.Contains(text, "time ") {
			if m := timedRE.FindStringSubmatch(lex.TrimBlanks(text)); m != nil {
				return m[1]
			}
		}
	}
	return ""
}
