package harness

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/repair"
)

// TaskQPS baseline  StdDevQPS candidate  StdDev              Pct diff p-value
// Wildcard  210.44  (2.1%)       181.07  (1.9%)  -14.0% ( -17% -  -10%) 0.000
var luceneutilRE = regexp.MustCompile(`^[\s|]*([A-Za-z][\w+.-]*)[\s|]+([\d.,]+)[\s|]+\( ?([\d.,]+)%\)[\s|]+` +
	`([\d.,]+)[\s|]+\( ?([\d.,]+)%\)[\s|]+-?[\d.,]+%(\s*\([-\s\d%]+\))?(?:[\s|]+([01][.,]\d+))?`)

// Until 2012 the deviation was absolute, and the difference a range alone.
var oldLuceneutilRE = regexp.MustCompile(`^\s*([A-Za-z][\w+.-]*)\s+([\d.,]+)\s+([\d.,]+)\s+([\d.,]+)\s+` +
	`([\d.,]+)\s+-?\d+% - +-?\d+%()()$`)

// parseLuceneutil reads the report of Lucene's benchmark runner, which always
// prints the baseline first, whatever the two are called.
func parseLuceneutil(doc *repair.Text) (found []artifact.Found) {
	for i := doc.NextNumbered(0, "%"); i < len(doc.Lines); i = doc.NextNumbered(i+1, "%") {
		if l := &doc.Lines[i]; !l.Has("%)", "% - ") || !l.Digit || len(l.Text) > longestLine ||
			!figure.IsLetter(l.Lead()) && l.Lead() != '|' {
			continue
		}
		m, last := readLuceneutil(doc, i)
		if m == nil {
			continue
		}
		if n := len(found); n == 0 || found[n-1].Span.End < i {
			found = append(found, artifact.At(doc, artifact.Benchmark, "luceneutil", luceneutilHeader(doc, i), i))
		}
		a := &found[len(found)-1]
		a.ExtendTo(doc, last)
		if baseline, candidate, ok := luceneutilRows(m, doc.Lines[i].No); ok {
			a.Rows = append(a.Rows, baseline, candidate)
		} else {
			a.Warnings = append(a.Warnings,
				artifact.Warning{Line: doc.Lines[i].No, Msg: "a score or its deviation is not a number"})
		}
		i = last
	}
	return slices.DeleteFunc(found, func(a artifact.Found) bool { return len(a.Rows) == 0 })
}

// luceneutilRows returns the two sides of a matched row.
func luceneutilRows(m []string, line int) (baseline, candidate artifact.Row, ok bool) {
	var rows [2]artifact.Row
	for n, label := range []string{"baseline", "candidate"} {
		score, scored := figure.Ungrouped(m[2+2*n])
		deviation, read := figure.Ungrouped(m[3+2*n])
		if !scored || !read {
			return artifact.Row{}, artifact.Row{}, false
		}
		if strings.Contains(m[0], "%)") {
			deviation = score * deviation / 100
		}
		rows[n] = artifact.Row{Benchmark: m[1], Score: score, ScoreText: m[2+2*n], Error: &deviation, Unit: "QPS",
			Label: label, Line: line}
		if p, ok := figure.Ungrouped(m[7]); ok {
			rows[n].Significant = new(p < artifact.Significance)
		}
		artifact.Normalize(&rows[n])
	}
	return rows[0], rows[1], true
}

// readLuceneutil matches the row at line i, with its wrapped rest.
func readLuceneutil(doc *repair.Text, i int) (m []string, last int) {
	text := doc.Lines[i].Text
	for last = i; last < i+2 && last+1 < len(doc.Lines) && doc.Lines[last+1].Digit &&
		strings.Trim(doc.Lines[last+1].Text, " \t|()%.,-0123456789") == ""; last++ {
		text += " " + doc.Lines[last+1].Text
	}
	if m = luceneutilRE.FindStringSubmatch(text); m == nil {
		m = oldLuceneutilRE.FindStringSubmatch(text)
	}
	return m, last
}

func luceneutilHeader(doc *repair.Text, row int) int {
	for i := row - 1; i >= max(0, row-3) && !strings.Contains(doc.Lines[i].Text, "%)"); i-- {
		if strings.Contains(doc.Lines[i].Text, "Task") && strings.Contains(doc.Lines[i].Text, "QPS") {
			return i
		}
	}
	return row
}
