// Package jmh reads what JMH writes besides its tables: the log of a run, and JSON.
package jmh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/repair"
)

// Parse finds run logs and JSON. It is given the tables of the text, and returns
// them too, since a log that ends in its summary table makes one artifact with it.
func Parse(doc *repair.Text, tables []artifact.Found) []artifact.Found {
	return append(withLogs(tables, parseLogs(doc, tables)), parseJSON(doc)...)
}

// withLogs merges each log into the table that summarises it, or else adds it.
func withLogs(found, logs []artifact.Found) []artifact.Found {
	tables, next := len(found), 0
	for i := range logs {
		log := &logs[i]
		for next < tables && found[next].Span.Start < log.Span.End {
			next++
		}
		if next < tables && (i+1 == len(logs) || found[next].Span.Start < logs[i+1].Span.Start) &&
			summarize(&found[next], log) {
			next++
		} else if len(log.Rows) > 0 {
			found = append(found, *log)
		}
	}
	return found
}

// summarize merges log into summary, if that repeats any of its results.
func summarize(summary, log *artifact.Found) bool {
	type result struct {
		score float64
		unit  string
	}
	rows := map[result][]*artifact.Row{}
	for i := range summary.Rows {
		r := &summary.Rows[i]
		rows[result{r.Score, r.Unit}] = append(rows[result{r.Score, r.Unit}], r)
	}
	var others []artifact.Row
	repeated := false
	for _, r := range log.Rows {
		key := result{r.Score, r.Unit}
		same := rows[key]
		if len(same) == 0 {
			if r.Benchmark != "" { // the tail of a log, which the table must cover
				others = append(others, r)
			}
			continue
		}
		if repeated = true; len(same) > 1 { // equal scores come in the same order in both
			rows[key] = same[1:]
		}
		same[0].Threads, same[0].VMOptions = cmp.Or(same[0].Threads, r.Threads), r.VMOptions
		if r.Forks != nil && same[0].Forks == nil {
			same[0].Forks = r.Forks
			if len(r.Params) > 0 {
				same[0].Params = r.Params // the log shows blank values, which the table cannot
			}
		}
	}
	if !repeated && (len(others) > 0 || summary.Span.Start-log.Span.End > logTail) {
		return false
	}
	// JMH leaves some secondary results out of its table on purpose.
	others = slices.DeleteFunc(others, func(r artifact.Row) bool { return strings.Contains(r.Benchmark, ":") })
	summary.Rows = append(others, summary.Rows...)
	summary.Run, summary.FirstLine, summary.Span.Start = log.Run, log.FirstLine, log.Span.Start
	return true
}

// logTail is the most lines of JMH's advice between its log and its table.
const logTail = 30
