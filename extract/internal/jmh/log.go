package jmh

import (
	"cmp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

// A logReader reads what JMH prints while it runs:
//
//	# Benchmark: org.example.Pad.fill
//	# Fork: 1 of 1
//	Iteration   1: 11.806 us/op
//	Result "org.example.Pad.fill":
//	  11.836 ±(99.9%) 0.621 us/op [Average]
type logReader struct {
	doc  *repair.Text
	logs []artifact.Found
	open bool

	trial artifact.Row // name, settings and forks, until the result comes
	names map[string]bool
	sides side.Cache
	// Lines: where the last result ended, and where the next trial began.
	resultEnd, trialStart int
}

// parseLogs finds the logs, none of which runs on past one of the tables.
func parseLogs(doc *repair.Text, tables []artifact.Found) []artifact.Found {
	if len(tables) == 0 && !doc.HasWord("Result", "Secondary") {
		return nil
	}
	r := logReader{doc: doc, sides: side.Cache{}}
	for i := 0; i < len(doc.Lines); i++ {
		for len(tables) > 0 && tables[0].Span.Start <= i {
			tables, r.open = tables[1:], false
		}
		switch text := lex.TrimBlanks(doc.Lines[i].Text); {
		case text == "":
		case text[0] == '#':
			i = r.readHeading(i, strings.TrimLeft(text, "# "))
		case strings.HasPrefix(text, "Iteration "):
			r.readIteration(i, text, false)
		case strings.HasPrefix(text, "Result") || strings.HasPrefix(text, "Secondary result"):
			i = r.readResult(i)
		case r.open && r.interrupts(i, text):
			r.open = false
		}
	}
	return r.logs
}

// interrupts reports whether line i is the author's label for another run.
func (r *logReader) interrupts(i int, text string) bool {
	next := i + 1
	for next < min(i+4, len(r.doc.Lines)-1) && r.doc.Lines[next].Text == "" {
		next++
	}
	if next == len(r.doc.Lines) || len(text) > 80 || r.trial.Forks != nil ||
		r.doc.Wrapped(i-1) && !strings.HasSuffix(text, ":") {
		return false
	}
	return lex.HasAnyPrefix(strings.TrimLeft(r.doc.Lines[next].Text, " "), "# JMH", "# VM", "# Benchmark",
		"# Run progress", "# Warmup", "# Threads", "# Fork", "Iteration", "Result") &&
		r.sides.Of(label.Clean(text)).Known() && !lex.HasAnyPrefix(text, "WARNING", "OpenJDK 64", "Java HotSpot")
}

// log returns the open log, now reaching to line last.
func (r *logReader) log(first, last int) *artifact.Found {
	if !r.open {
		r.logs = append(r.logs, artifact.At(r.doc, artifact.Benchmark, "jmh-log", first, last))
		r.open, r.trial, r.names = true, artifact.Row{}, map[string]bool{}
	}
	a := &r.logs[len(r.logs)-1]
	a.ExtendTo(r.doc, last)
	r.trialStart = cmp.Or(r.trialStart, first)
	return a
}

var logModes = map[string]string{"Throughput": "thrpt", "Average": "avgt", "Sampling": "sample", "Single": "ss"}

func (r *logReader) readHeading(i int, text string) (last int) {
	key, value, _ := strings.Cut(text, ":")
	switch {
	case key == "JMH version", key == "VM version", key == "VM options", key == "Parameters", key == "Benchmark":
		value, last = r.rest(i, value)
	case strings.HasPrefix(key, "JMH 1."):
		key, value, last = "JMH version", strings.Fields(key)[1], i
	case strings.HasPrefix(key, "Warmup Iteration"):
		r.readIteration(i, text, true)
		return i
	case key == "Benchmark mode", key == "Threads", key == "Fork", key == "Run progress", key == "VM invoker",
		strings.HasPrefix(key, "Run complete"):
		last = i
	default:
		return i
	}
	r.apply(key, strings.TrimSpace(value), i, last)
	return last
}

// rest joins to a heading's value what wrapping broke off.
func (r *logReader) rest(i int, value string) (string, int) {
	last := i
	closed := func() bool { return strings.HasPrefix(value, " (") && strings.HasSuffix(value, ")") }
	for last < i+8 && last+1 < len(r.doc.Lines) && (r.doc.Wrapped(last) && !closed() || value == "") {
		next := strings.TrimSpace(r.doc.Lines[last+1].Text)
		if next == "" || lex.HasAnyPrefix(next, "#", "WARNING", "Iteration", "Result", "Benchmark ") {
			break
		}
		value, last = value+" "+next, last+1
	}
	return value, last
}

func (r *logReader) apply(key, value string, first, last int) {
	a := r.log(first, last)
	var run artifact.Run
	if a.Run != nil {
		run = *a.Run
	}
	switch key {
	case "JMH version":
		run.JMHVersion = value
	case "VM version":
		if run.VMVersion != "" && run.VMVersion != value { // another JVM is another run
			r.restart(first)
			r.apply(key, value, first, last)
			return
		}
		run.VMVersion = value
	case "VM options":
		r.trial.VMOptions = new(strings.TrimPrefix(value, "<none>"))
		run.VMOptions = cmp.Or(run.VMOptions, *r.trial.VMOptions)
	case "Threads":
		count, _ := lex.CutWord(value)
		r.trial.Threads, _ = figure.SmallInteger(count)
	case "Benchmark mode":
		word, _ := lex.CutWord(value)
		word, _, _ = strings.Cut(word, ",")
		r.trial.Mode = logModes[word]
	case "Benchmark":
		r.trial.Benchmark, _, _ = strings.Cut(value, " ")
		r.trial.Params = nil
	case "Parameters":
		r.trial.Params = logParams(value)
	case "Fork":
		if strings.HasPrefix(value, "1 ") {
			r.trial.Forks = nil
		}
		r.trial.Forks = append(r.trial.Forks, artifact.Fork{})
	default:
		r.open = !strings.HasPrefix(key, "Run complete")
	}
	if run != (artifact.Run{}) && (a.Run == nil || run != *a.Run) {
		a.Run = new(run)
	}
}

// restart ends the open log above the headings that lead to line i.
func (r *logReader) restart(i int) {
	a := &r.logs[len(r.logs)-1]
	for i > a.Span.Start+1 && strings.HasPrefix(r.doc.Lines[i-1].Text, "#") {
		i--
	}
	end := max(a.Span.Start, i-1)
	for end > a.Span.Start && r.doc.Lines[end].Text == "" {
		end--
	}
	a.ExtendTo(r.doc, end)
	r.open = false
	if a.Run != nil {
		r.log(i, i).Run = &artifact.Run{JMHVersion: a.Run.JMHVersion}
	}
}

// logParams reads "(input = a, b, size = 5)".
func logParams(s string) map[string]string {
	const longestValue = 400
	params, last := map[string]string{}, ""
	for part := range strings.SplitSeq(strings.TrimSuffix(strings.TrimPrefix(s, "("), ")"), ", ") {
		if key, value, ok := strings.Cut(part, " ="); ok && key != "" && !strings.Contains(key, " ") {
			params[key], last = strings.TrimSpace(value), key
		} else if last != "" && len(params[last]) < longestValue {
			params[last] += ", " + part
		}
	}
	return params
}
