package harness

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/repair"
)

// Benchmark 1: java Hello
//
//	Time (mean ± σ):      35.2 ms ±   0.8 ms    [User: 28.1 ms, System: 9.9 ms]
//	Range (min … max):    33.9 ms …  38.0 ms    82 runs
var (
	hyperfineNameRE = regexp.MustCompile(`^\s*Benchmark #?\d+: +(.+)`)
	hyperfineTimeRE = regexp.MustCompile(`Time \((?:mean|abs)[^)]*\):\s+([\d.,]+) (\S+)(?:\s+` +
		`(?:[^\s\d]{1,3}\s+)?([\d.,]+) (\S+))?`)
	hyperfineRunsRE = regexp.MustCompile(`(\d+) runs$`)
)

func parseHyperfine(doc *repair.Text) (found []artifact.Found) {
	for i := doc.NextNumbered(0, "Time ("); i < len(doc.Lines); i = doc.NextNumbered(i+1, "Time (") {
		row, ok := hyperfineRow(doc.Lines[i].Text)
		if !ok {
			continue
		}
		command, first := hyperfineCommand(doc, i)
		row.Benchmark, row.Line = command, doc.Lines[i].No
		last := i
		for j := i + 1; j < min(i+4, len(doc.Lines)) && row.Count == 0 &&
			!strings.Contains(doc.Lines[j].Text, "Time ("); j++ {
			if m := hyperfineRunsRE.FindStringSubmatch(doc.Lines[j].Text); m != nil {
				row.Count, _ = strconv.Atoi(m[1])
				last = j
			}
		}
		heading := doc.Lines[first].Text
		if len(found) == 0 || first == i || strings.Contains(heading, "Benchmark 1:") ||
			strings.Contains(heading, "Benchmark #1:") {
			found = append(found, artifact.At(doc, artifact.Benchmark, "hyperfine", first, last))
		}
		a := &found[len(found)-1]
		a.ExtendTo(doc, last)
		a.Rows = append(a.Rows, row)
	}
	for _, a := range found {
		for i := range a.Rows {
			if len(a.Rows) > 1 {
				a.Rows[i].Label = label.OfCommand(a.Rows[i].Benchmark)
			}
		}
	}
	return found
}

func hyperfineRow(text string) (row artifact.Row, ok bool) {
	m := hyperfineTimeRE.FindStringSubmatch(text)
	if m == nil {
		return row, false
	}
	row = artifact.Row{ScoreText: m[1], Unit: m[2]}
	row.Score, ok = figure.Ungrouped(m[1])
	unit, known := figure.UnitOf(m[2])
	if deviation, ok := figure.Ungrouped(m[3]); ok && known {
		if own, ok := figure.UnitOf(m[4]); ok {
			row.Error = new(deviation * (own.Factor / unit.Factor))
		}
	}
	artifact.Normalize(&row)
	return row, ok && known
}

// hyperfineCommand finds the heading above line i, which may have been wrapped.
func hyperfineCommand(doc *repair.Text, i int) (command string, first int) {
	rest := ""
	for first = i - 1; first >= max(0, i-4) && !strings.Contains(doc.Lines[first].Text, "Time ("); first-- {
		if m := hyperfineNameRE.FindStringSubmatch(doc.Lines[first].Text); m != nil {
			return strings.TrimSpace(m[1] + rest), first
		}
		rest = " " + strings.TrimSpace(doc.Lines[first].Text) + rest
	}
	return "", i
}
