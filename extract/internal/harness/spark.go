package harness

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
)

var (
	// Since Spark 3 the best time, the mean and its deviation; before, "best / mean".
	sparkRowRE = regexp.MustCompile(`^\s*(\S.*?)\s+\d+(?: / +(\d+)|\s+(\d+)\s+(\d+|NaN))\s+(?:[\d.,]+` +
		`|Infinity)\s+[\d.,]+\s+\S+X(?:$|\s)`)
	sparkEndRE = regexp.MustCompile(`(?:\d|Infinity|NaN)X(?:$|\s)`)
)

// parseSpark reads the tables of Apache Spark's benchmark harness. A row's score
// is its mean time, from which the other columns follow.
//
//	OpenJDK 64-Bit Server VM 17.0.11+9 on Linux 6.5.0
//	Some 64-Core Processor
//	pad:        Best Time(ms)  Avg Time(ms)  Stdev(ms)  Rate(M/s)  Per Row(ns)  Relative
//	-------------------------------------------------------------------------------------
//	short rows           1840          1852         11        5.4        184.0      1.0X
func parseSpark(doc *repair.Text) (found []artifact.Found) {
	for i := doc.Next(0, "Time(ms)"); i < len(doc.Lines); i = doc.Next(i+1, "Time(ms)") {
		if !strings.Contains(doc.Lines[i].Text, "Best") {
			continue
		}
		header, last, ok := doc.Join(i, 2, func(s string) bool { return strings.HasSuffix(s, "Relative") })
		if !ok {
			continue
		}
		a := sparkHeading(doc, i)
		for i = last; i+1 < len(doc.Lines) && doc.Lines[i+1].Has("---") && label.IsFiller(doc.Lines[i+1].Text); {
			i++
		}
		title, _, _ := strings.Cut(strings.TrimLeft(header, "+-"), "Best")
		for i+1 < len(doc.Lines) {
			text, last, ok := joinSparkRow(doc, i+1)
			if !ok {
				break
			}
			if row, ok := readSparkRow(text, label.Clean(title)); ok {
				row.Line = doc.Lines[i+1].No
				a.Rows = append(a.Rows, row)
			} else {
				a.Warnings = append(a.Warnings,
					artifact.Warning{Line: doc.Lines[i+1].No, Msg: "this row does not have Spark's columns"})
			}
			a.ExtendTo(doc, last)
			i = last
		}
		if labelDiff(&a, header); len(a.Rows) > 0 {
			found = append(found, a)
		}
	}
	return found
}

// sparkHeading starts the artifact at the JVM's name, if that stands above the
// header: read as the author's label, it would hide "Before".
func sparkHeading(doc *repair.Text, header int) artifact.Found {
	for i := header - 1; i >= max(0, header-3) && doc.Lines[i].Text != ""; i-- {
		if vm, _, found := strings.Cut(doc.Lines[i].Text, " on "); found && strings.Contains(vm, " VM ") {
			a := artifact.At(doc, artifact.Benchmark, "spark", sparkProgressStart(doc, i), header)
			a.Run = &artifact.Run{VMVersion: lex.TrimBlanks(vm)}
			return a
		}
	}
	return artifact.At(doc, artifact.Benchmark, "spark", header, header)
}

// sparkProgressStart returns the first of the lines that the harness printed
// while it ran, which end above line i.
func sparkProgressStart(doc *repair.Text, i int) (first int) {
	for first = i; i > 0; i-- {
		if text := lex.TrimBlanks(doc.Lines[i-1].Text); lex.HasAnyPrefix(text, "Running benchmark: ", "Running case: ",
			"Stopped after ") {
			first = i - 1
		} else if text != "" {
			break
		}
	}
	return first
}

// joinSparkRow returns the row on line i, with what wrapping broke off it.
func joinSparkRow(doc *repair.Text, i int) (text string, last int, ok bool) {
	text, last, ok = doc.Join(i, 2, func(s string) bool { return len(s) > longestLine || sparkEndRE.MatchString(s) })
	if !ok || len(text) > longestLine {
		return text, i, false
	}
	return text, last, last == i || !sparkRowRE.MatchString(doc.Lines[last].Text) // a whole row is not the rest of one
}

func readSparkRow(text, suite string) (row artifact.Row, ok bool) {
	m := sparkRowRE.FindStringSubmatch(text)
	if m == nil {
		return row, false
	}
	row = artifact.Row{Benchmark: m[1], ScoreText: m[2] + m[3], Unit: "ms"}
	if suite != "" {
		row.Params = map[string]string{artifact.SuiteParam: suite}
	}
	if deviation, ok := figure.Ungrouped(m[4]); ok && deviation > 0 { // 0 is rounded, or a single run
		row.Error = &deviation
	}
	row.Score, ok = figure.Ungrouped(row.ScoreText)
	artifact.Normalize(&row)
	return row, ok
}

// labelDiff makes sides of the signs in a diff of the results that Spark keeps under version control.
func labelDiff(a *artifact.Found, header string) {
	has := func(sign string) bool {
		return slices.ContainsFunc(a.Rows, func(r artifact.Row) bool { return strings.HasPrefix(r.Benchmark, sign) })
	}
	if !lex.HasAnyPrefix(header, "+", "-") && (!has("+") || !has("-")) {
		return
	}
	for i := range a.Rows {
		row := &a.Rows[i]
		if row.Label = label.OfSign(row.Benchmark[0]); row.Label != "" {
			row.Benchmark = lex.TrimBlanks(row.Benchmark[1:])
		}
	}
}
