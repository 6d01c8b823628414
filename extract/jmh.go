package extract

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/grow"
	"github.com/perflore/perflore/extract/internal/repair"
)

// parseJMH reads tables and run logs. A log that ends in its summary table
// makes one artifact with it, in which each result stands once.
func parseJMH(doc *repair.Text) []Artifact {
	found := parseTables(doc)
	tables, next := len(found), 0
	logs := parseJMHLogs(doc, found)
	if tables == 0 {
		return slices.DeleteFunc(logs, func(log Artifact) bool { return len(log.Rows) == 0 })
	}
	for i := range logs {
		log := &logs[i]
		for next < tables && found[next].span.start < log.span.end {
			next++
		}
		if next < tables && (i+1 == len(logs) || found[next].span.start < logs[i+1].span.start) && summarize(&found[next], log) {
			next++
		} else if len(log.Rows) > 0 {
			found = grow.Append(found, *log)
		}
	}
	return found
}

// summarize merges log into summary, if that repeats any of its results.
func summarize(summary, log *Artifact) bool {
	type result struct {
		score float64
		unit  string
	}
	rows := map[result][]*Row{}
	for i := range summary.Rows {
		r := &summary.Rows[i]
		rows[result{r.Score, r.Unit}] = append(rows[result{r.Score, r.Unit}], r)
	}
	var others []Row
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
		if r.Forks != nil && same[0].Forks == nil {
			same[0].Forks = r.Forks
			if len(r.Params) > 0 {
				same[0].Params = r.Params // the log shows blank values, which the table cannot
			}
		}
	}
	if !repeated && (len(others) > 0 || summary.span.start-log.span.end > logTail) {
		return false
	}
	// JMH leaves some secondary results out of its table on purpose.
	others = slices.DeleteFunc(others, func(r Row) bool { return strings.Contains(r.Benchmark, ":") })
	summary.Rows = append(others, summary.Rows...)
	summary.Run, summary.FirstLine, summary.span.start = log.Run, log.FirstLine, log.span.start
	return true
}

// logTail is the most lines of JMH's advice between its log and its table.
const logTail = 30
