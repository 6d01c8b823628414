package jmh

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

func (r *logReader) readIteration(i int, text string, warmup bool) {
	_, value, _ := strings.Cut(text, ":")
	if _, mean, ok := strings.Cut(value, "mean = "); ok {
		value = mean
	}
	row, ok := readLogScore(value)
	if !ok {
		return
	}
	r.log(i, i)
	if n := len(r.trial.Forks); n == 0 || warmup && r.trial.Forks[n-1].Measured != nil {
		r.trial.Forks = append(r.trial.Forks, artifact.Fork{})
	}
	if fork := &r.trial.Forks[len(r.trial.Forks)-1]; warmup {
		fork.Warmup = append(fork.Warmup, row.Score)
	} else {
		fork.Measured = append(fork.Measured, row.Score)
	}
}

// readLogScore reads "11.836 ±(99.9%) 0.621 us/op" or "≈ 10⁻⁴ ms/op".
func readLogScore(s string) (row artifact.Row, ok bool) {
	for word := range strings.FieldsSeq(s) {
		word = strings.TrimSuffix(word, ",")
		switch {
		case row.ScoreText == "" && (word == "≈" || word == "?"):
			row.Approximate = true
		case row.ScoreText == "":
			if row.Score, ok = figure.Ungrouped(word); !ok || row.Approximate && word == "0" {
				row.Score, _, ok = figure.Magnitude(word)
				row.Approximate, word = true, "≈ "+word
			} else {
				row.Approximate = false
			}
			if row.ScoreText = word; !ok {
				return row, false
			}
		case figure.IsUnit(word) || figure.PerOperation(word):
			row.Unit = word
			return row, true
		case figure.Is(word) && row.Error == nil:
			if e, ok := figure.Ungrouped(word); ok {
				row.Error = &e
			}
		case !strings.HasSuffix(word, "%)") && word != "NaN" && len(word) > len("Â±"):
			return row, false
		}
	}
	return row, false
}

var sampleCountRE = regexp.MustCompile(`^N = \d+\s+mean =`)

// cutResult splits `Result "org.example.Pad.fill": 11.836 us/op` after its colon.
func cutResult(s string) (name, score string, ok bool) {
	s = lex.TrimBlanks(s)
	if s, ok = strings.CutPrefix(s, "Result"); !ok {
		s = strings.TrimPrefix(s, "Secondary result")
	}
	if quoted, ok := strings.CutPrefix(strings.TrimPrefix(s, " "), `"`); ok {
		name, s, _ = strings.Cut(quoted, `"`)
	}
	score, ok = strings.CutPrefix(strings.TrimLeft(s, " "), ":")
	return name, sampleCountRE.ReplaceAllString(lex.TrimBlanks(score), ""), ok
}

// readResult reads a Result block, whose score may be some lines down.
func (r *logReader) readResult(i int) (last int) {
	var row artifact.Row
	var name string
	text, last, ok := r.doc.Join(i, 4, func(s string) (ok bool) {
		if name, s, ok = cutResult(s); ok {
			row, ok = readLogScore(s)
		}
		return ok
	})
	if !ok || !r.open && name == "" && !strings.Contains(text, "99.9%") && !strings.Contains(text, "[Average]") {
		return i
	}
	r.log(i, last)
	row.Benchmark, row.Params, row.Mode, row.Line = name, r.trial.Params, r.trial.Mode, r.doc.Lines[i].No
	row.Threads, row.VMOptions = r.trial.Threads, r.trial.VMOptions
	// Early versions print a group's members as results, under their bare names.
	member := name != "" && r.trial.Benchmark != "" && !strings.Contains(name, ".") &&
		!strings.HasSuffix(r.trial.Benchmark, name)
	if strings.HasPrefix(strings.TrimSpace(text), "Result") && !strings.HasPrefix(name, "@") && !member {
		if !strings.Contains(name, ".") { // old versions print the method alone, or nothing
			row.Benchmark = cmp.Or(r.trial.Benchmark, name)
		}
		row.Forks, r.trial.Forks = r.trial.Forks, nil
	} else if !strings.Contains(name, ":") {
		row.Benchmark = r.trial.Benchmark + ":" + name
	}
	for _, f := range row.Forks {
		row.Count += len(f.Measured)
	}
	artifact.Normalize(&row)
	r.addResult(row, i, r.statisticsEnd(last))
	return last
}

// addResult adds row to the open log. A result that the log has already is
// from a second run, which has no label or we would have stopped at that.
func (r *logReader) addResult(row artifact.Row, first, last int) {
	key := fmt.Sprint(row.Benchmark, row.Threads, artifact.RowKey(&row))
	if r.names[key] && row.Benchmark != "" {
		a := &r.logs[len(r.logs)-1]
		run, trial := a.Run, r.trial
		a.ExtendTo(r.doc, max(a.Span.Start, r.resultEnd))
		r.open = false
		first = min(first, max(r.trialStart, r.resultEnd+1))
		r.log(first, last).Run, r.trial = run, trial
	}
	a := r.log(first, last)
	a.Rows, r.names[key], r.resultEnd, r.trialStart = append(a.Rows, row), true, last, 0
}

// statisticsEnd returns the last of the lines that follow a result's score.
func (r *logReader) statisticsEnd(i int) int {
	for i+1 < len(r.doc.Lines) &&
		lex.HasAnyPrefix(strings.TrimLeft(r.doc.Lines[i+1].Text, " "), "(min, avg", "CI (", "Statistics:",
			"Confidence interval") {
		i++
	}
	return i
}
