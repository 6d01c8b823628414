package extract

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/grow"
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

// A timedRun is what time(1) printed for one command. It is a fraction of an
// Artifact's size, which tells in a log of many thousands.
type timedRun struct {
	lines          span
	label, command string
	counters       []Counter
}

func parseShellTime(doc *repair.Text) []Artifact {
	runs := timedRuns(doc)
	found := make([]Artifact, len(runs))
	for i, run := range runs {
		found[i] = artifactAt(doc, Counters, "time", run.lines.start, run.lines.end-1)
		found[i].Label, found[i].Command, found[i].Counters = run.label, run.command, run.counters
	}
	return found
}

func timedRuns(doc *repair.Text) (runs []timedRun) {
	var times [3]Counter
	done := 0 // the lines above this one have been read
	for _, i := range doc.Numbered {
		l := &doc.Lines[i]
		if i < done || len(l.Text) > 400 || !mayHoldTime(l) {
			continue
		}
		label, text := cutLabel(l.Text)
		if label == "" || !hasAnyPrefix(text, "real", "user", "sys") {
			label, text = "", skipBlanks(l.Text)
		}
		lines := span{i, i + 1}
		counters, command := appendTimes(times[:0], text, l.No)
		if len(counters) == 0 && strings.Contains(text, "system") {
			text, lines = wrappedTimes(doc, i, done)
			counters, command = appendTimes(times[:0], text, l.No)
		}
		if len(counters) == 0 {
			continue
		}
		done = lines.end
		if n := len(runs); n == 0 || lines.start-runs[n-1].lines.end > 1 || slices.ContainsFunc(runs[n-1].counters, func(c Counter) bool { return c.Event == counters[0].Event }) {
			if command == "" {
				command = timedCommand(doc, i)
			}
			runs = grow.Append(runs, timedRun{lines, cleanLabel(label), command, make([]Counter, 0, len(times))})
		}
		run := &runs[len(runs)-1]
		run.lines.end, run.counters = lines.end, append(run.counters, counters...)
	}
	// One bare line, such as "user 12", could be anything.
	return slices.DeleteFunc(runs, func(r timedRun) bool { return len(r.counters) == 1 && !strings.Contains(r.counters[0].ValueText, "m") })
}

// wrappedTimes joins zsh's long line, whose "system" is on line i. It takes no
// line above floor.
func wrappedTimes(doc *repair.Text, i, floor int) (text string, lines span) {
	text, last, ok := doc.Join(i, 1, func(s string) bool { return strings.HasSuffix(s, " total") })
	if !ok || len(text) > 400 {
		return "", lines
	}
	if user := strings.Index(text, "user"); user < len("0s ") && i > floor && doc.Wrapped(i-1) && len(doc.Lines[i-1].Text) <= 400 {
		i--
		text = doc.Lines[i].Text + " " + text
	}
	return skipBlanks(text), span{i, last + 1}
}

var sysHint, cshHint, colonHint = repair.NewHint("sys"), repair.NewHint("u "), repair.NewHint(":")

// mayHoldTime is the cheap test: time's words open a line, or follow a label.
func mayHoldTime(l *repair.Line) bool {
	switch l.Lead {
	case 'r', 'u', 'U', 'S', 'E', '-', '+':
		return true
	}
	if figure.IsDigit(l.Lead) {
		return l.Has(sysHint) || l.MayHaveQuantity() && l.Has(cshHint)
	}
	if l.MayHave(colonHint) {
		if label, text := cutLabel(l.Text); label != "" && hasAnyPrefix(text, "real", "user") {
			return true
		}
	}
	return l.Has(sysHint)
}

func mayBeTime(s string) bool {
	if s == "" {
		return false
	}
	switch s[0] {
	case 'r', 'u', 's', 'U', 'S', 'E':
		word, rest := nextWord(s)
		if (word == "real" || word == "user" || word == "sys") && figure.Len(rest) > 0 || hasAnyPrefix(s, "User time", "System time", "Elapsed (wall") {
			return true
		}
	}
	return strings.Contains(s, "sys") && strings.Contains(s, "user") || figure.IsDigit(s[0]) && strings.HasPrefix(s[figure.Len(s):], "u ")
}

// readLoneTime reads a line of bash, ksh or POSIX, "real 0m7.914s", on which
// only a remark that opens with a sign may follow.
func readLoneTime(text string) (event, value string) {
	event, rest := nextWord(text)
	value, rest = nextWord(rest)
	value = strings.TrimSuffix(value, "s")
	if event != "real" && event != "user" && event != "sys" || value == "" || !figure.IsDigit(value[0]) || strings.Trim(value, "0123456789:.,hm") != "" ||
		rest != "" && (isWord(rest[:1]) || rest[0] == '_') {
		return "", ""
	}
	return event, value
}

func appendTimes(counters []Counter, text string, line int) (_ []Counter, command string) {
	add := func(event, value string) {
		if seconds, ok := readClock(value); ok {
			counters = append(counters, Counter{Event: event, Value: seconds, ValueText: value, Unit: "s", Line: line})
		}
	}
	if !mayBeTime(text) {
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

// readClock reads "1m7.914", "1:07.91" or "7,91" as seconds.
func readClock(s string) (seconds float64, ok bool) {
	parts := 0
	for part := range strings.FieldsFuncSeq(s, func(r rune) bool { return r == ':' || r == 'm' || r == 'h' }) {
		v, ok := figure.Ungrouped(strings.TrimSuffix(part, ","))
		if !ok {
			return 0, false
		}
		seconds, parts = 60*seconds+v, parts+1
	}
	return seconds, parts > 0 && parts <= 3 && !strings.HasSuffix(s, "m") && !strings.HasSuffix(s, "h")
}

// timedRE stops at the command's first character: the matcher is slow over the rest.
var timedRE = regexp.MustCompile(`(?:^|[$#%>] *|/bin/)time (?:-[pvl] )?(.)`)

// timedCommand finds "$ time java Hello" a little above line i.
func timedCommand(doc *repair.Text, i int) string {
	for j := i - 1; j >= max(0, i-6) && !mayBeTime(skipBlanks(doc.Lines[j].Text)); j-- {
		if text := doc.Lines[j].Text; len(text) < 400 && strings.Contains(text, "time ") {
			text = skipBlanks(text)
			if m := timedRE.FindStringSubmatchIndex(text); m != nil {
				return text[m[2]:]
			}
		}
	}
	return ""
}
