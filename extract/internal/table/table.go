// Package table reads tables of benchmark results: JMH's own in every version,
// and what people make of them in a spreadsheet, a script or an editor.
package table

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
	"github.com/perflore/perflore/extract/internal/side"
	"github.com/perflore/perflore/extract/jdk"
)

// Parse finds the tables of a text:
//
//	Benchmark     (size)  Mode  Cnt   Score   Error  Units
//	Pad.fillZero     256  avgt   30  19.870 ± 0.302  ns/op
func Parse(doc *repair.Text) (found []artifact.Found) {
	tables := scan(doc)
	diff := hasSign(tables, '+') && (hasSign(tables, '-') || hasSign(tables, '<')) // one sign alone is a bullet
	sides := side.Cache{}
	var last tableScale
	for i := range tables {
		t := &tables[i]
		r := tableReader{doc: doc, table: t, diff: diff, sides: sides,
			found: artifact.At(doc, artifact.Benchmark, t.Format, t.First, t.Last)}
		if r.read(last) {
			found, last = append(found, r.found), r.tableScale
		}
	}
	return found
}

func hasSign(tables []grid, sign byte) bool {
	for i := range tables {
		for j := range tables[i].Rows {
			if tables[i].Rows[j].Sign == sign {
				return true
			}
		}
	}
	return false
}

// A tableReader turns the cells of one table into rows.
type tableReader struct {
	doc   *repair.Text
	table *grid
	found artifact.Found
	diff  bool

	mark figure.Mark
	tableScale
	interleaved bool // its rows are from the logs of several jobs
	starred     bool // the table marks its significant p-values
	sides       side.Cache
}

// read reads the table. If nothing says what its scores are, they are those of
// the last table, if it repeats that.
func (r *tableReader) read(last tableScale) bool {
	t, a := r.table, &r.found
	a.Label = label.Clean(t.Label)
	if settingsRE.MatchString(r.doc.Lines[t.First].Text) && !slices.ContainsFunc(t.Rows, isResult) {
		return false
	}
	r.findMark()
	r.dropDerived()
	r.readCaption()
	if r.unit == "" && r.better == "" && r.repeats(last) {
		r.tableScale = last
	}
	r.first = &t.Rows[0]
	if t.Format == "unitless" {
		if a.Format = "table"; r.unit == "" && r.better == "" {
			return false // numbers under "before" and "after" could be anything
		}
	}
	transposed := r.transposed()
	if t.Format == "guessed" {
		if a.Format = "table"; !r.measured(transposed) {
			return false
		}
	}
	r.interleaved = r.hasSeveralJobs()
	r.starred = slices.ContainsFunc(t.Rows, func(row gridRow) bool { return row.Starred })
	for i := range t.Rows {
		for _, v := range t.Rows[i].Values {
			if t.Format == "guessed" && v.Unit == "" {
				continue // a count of something, beside the results
			}
			if row, ok := r.readRow(&t.Rows[i], v); ok {
				if transposed {
					row.Benchmark, row.Label = row.Label, row.Benchmark
				}
				a.Rows = append(a.Rows, row)
			}
		}
	}
	for _, p := range t.Problems {
		r.warn(p.Index, p.Msg)
	}
	slices.SortStableFunc(a.Warnings, func(a, b artifact.Warning) int { return cmp.Compare(a.Line, b.Line) })
	return len(a.Rows) > 0
}

// settingsRE matches the header of a table whose rows are settings.
var settingsRE = regexp.MustCompile(`(?i)^[|*\s]*(?:setting|option|property|knob|config\w* key)s?[*\s]*` +
	`(?:\||  ).*\b(?:default|proposed|today|current|old|new|value|recommended|before|after)\b`)

// isResult reports whether a row has a unit that only a benchmark gives.
func isResult(row gridRow) bool {
	return slices.ContainsFunc(row.Values, func(v cellScore) bool { return figure.PerOperation(v.Unit) || v.Error != "" })
}

// measured reports whether the cells of a table whose titles say nothing show
// it to be results: by a benchmark's unit, or by any unit beside named builds.
func (r *tableReader) measured(builds bool) bool {
	return !slices.ContainsFunc(r.table.Rows, func(row gridRow) bool {
		return !slices.ContainsFunc(row.Values, func(v cellScore) bool {
			return builds && v.Unit != "" || figure.PerOperation(v.Unit) || strings.HasSuffix(v.Unit, "/ops") ||
				strings.Contains(v.Unit, "clk")
		})
	})
}

func (r *tableReader) hasSeveralJobs() bool {
	job := func(row gridRow) string { return label.OfPrefix(r.doc.Lines[row.Index].Prefix) }
	first := job(r.table.Rows[0])
	return slices.ContainsFunc(r.table.Rows, func(row gridRow) bool { return job(row) != first })
}

func (r *tableReader) warn(index int, msg string) {
	r.found.Warnings = append(r.found.Warnings, artifact.Warning{Line: r.doc.Lines[index].No, Msg: msg})
}

// findMark settles what "1,234" means in this table. JMH never groups digits;
// in another table some number may tell, and otherwise the reader is warned.
func (r *tableReader) findMark() {
	open := -1
	for _, row := range r.table.Rows {
		for _, v := range row.Values {
			if _, n := figure.Duration(v.Score); n > 0 {
				continue
			}
			if r.mark = cmp.Or(figure.MarkOf(v.Score), figure.MarkOf(strings.TrimSuffix(v.Error, "%"))); r.mark != 0 {
				return
			}
			if strings.Contains(v.Score, ",") && row.Mode == "" && v.Error == "" {
				open = row.Index
			}
		}
	}
	if open >= 0 {
		r.mark = '.'
		r.warn(open, "nothing shows whether the comma is a decimal mark; it is read as grouping thousands")
	}
}

// transposed reports whether the builds run down the side, and the benchmarks
// along the top.
func (r *tableReader) transposed() bool {
	rows := r.table.Rows
	return r.table.Format != "jmh" && len(rows) > 1 && !slices.ContainsFunc(rows, func(row gridRow) bool {
		name := r.sides.Of(row.Name)
		return !name.Whole() && !name.Release() || r.sides.Of(row.Values[0].Label).Known()
	})
}

func (r *tableReader) number(s string) (float64, bool) {
	if r.mark == 0 {
		return figure.Ungrouped(s)
	}
	return figure.Parse(s, r.mark)
}

func (r *tableReader) readRow(from *gridRow, v cellScore) (row artifact.Row, ok bool) {
	if v.Score == "NaN" || v.Unit == "---" {
		return row, false // what a text profiler leaves in the table
	}
	row = artifact.Row{
		Benchmark: from.Name, Mode: from.Mode, Threads: from.Threads, Count: from.Count,
		ScoreText: v.Score, Unit: cmp.Or(v.Unit, r.unit),
		Label: v.Label, Approximate: v.Approximate, Line: r.doc.Lines[from.Index].No,
	}
	if v.Approximate {
		var lost bool
		if row.Score, lost, ok = figure.Magnitude(v.Score); lost {
			r.warn(from.Index, "the exponent of an approximate score is lost; it is under 0.0005")
		}
		row.ScoreText = "≈ " + v.Score
	} else if seconds, n := figure.Duration(v.Score); n > 0 {
		row.Score, row.Unit, ok = seconds, "s", true
	} else {
		row.Score, ok = r.number(v.Score)
	}
	if !ok {
		r.warn(from.Index, "the score is not a number")
		return row, false
	}
	if e, ok := r.number(strings.TrimSuffix(v.Error, "%")); ok {
		if strings.HasSuffix(v.Error, "%") {
			e *= row.Score / 100
		}
		row.Error = &e
	}
	if p, ok := figure.Ungrouped(from.PValue); ok {
		row.Significant = new(from.Starred || !r.starred && p < artifact.Significance)
	}
	r.readSetting(&row, from)
	if artifact.Normalize(&row); row.Unit == "" {
		row.Better = cmp.Or(row.Better, r.better)
	}
	return row, true
}

// readSetting gives a row its params, and whatever label stands beside it.
func (r *tableReader) readSetting(row *artifact.Row, from *gridRow) {
	beside := from.Label
	if r.interleaved {
		beside = cmp.Or(beside, label.OfPrefix(r.doc.Lines[from.Index].Prefix))
	}
	if r.diff && from.Sign != 0 {
		beside = label.OfSign(from.Sign)
	} else if beside == "" && from.Remark != "" && r.sides.Of(from.Remark).Known() {
		beside = from.Remark
	}
	if name, rest, spaced := strings.Cut(row.Benchmark, " "); spaced && beside == "" && !r.sides.Of(row.Label).Known() {
		// "SetBench (old)"
		if build := label.Clean(rest); r.sides.Of(build).Whole() && figure.IsLetter(build[0]) &&
			!r.sides.Of(row.Benchmark).Whole() && (rest != build || isPlainSide(build)) {
			row.Benchmark, beside = name, build
		}
	}
	for _, p := range from.Params {
		switch {
		case p.Value == "" || p.Value == "N/A":
		case !p.Declared && row.Label == "" && !figure.Is(p.Value) && r.sides.Of(p.Value).Whole():
			beside = p.Value // a column for the build
		case !p.Declared && row.Label == "" && r.sides.Of(p.Name+" "+p.Value).Whole() && namesJDK(p.Name):
			beside = p.Name + " " + p.Value // "21" under "JDK"
		default:
			if row.Params == nil {
				row.Params = map[string]string{}
			}
			row.Params[p.Name] = p.Value
		}
	}
	row.Label = cmp.Or(row.Label, beside)
}

// isPlainSide tells the "patched" of "Pad patched" from the "commit" of "git commit".
func isPlainSide(words string) bool {
	return side.IsWord(words) || strings.ContainsAny(words, " 0123456789") || words == strings.ToUpper(words)
}

func namesJDK(title string) bool {
	name, _ := lex.CutWord(title)
	return jdk.IsName(name)
}
