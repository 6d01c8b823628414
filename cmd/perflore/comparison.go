package main

import (
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/present"
)

// printComparisons prints a table for each pair of labels. The title, "Benchmark"
// or "Counter", says what is compared.
func printComparisons(w io.Writer, p pen, title string, all []extract.Comparison) {
	for _, table := range present.ComparisonTables(all) {
		g := grid{titles: []cell{
			{text: title}, {text: "Params"}, {text: "Baseline", right: true}, {}, {text: "Candidate", right: true}, {},
			{text: "Units"}, {text: "Change"},
		}}
		for _, c := range table.Rows {
			g.add(cell{text: c.Benchmark}, cell{text: table.Settings(c)},
				cell{text: score(c.Baseline), right: true}, errorCell(c.BaselineError),
				cell{text: score(c.Candidate), right: true}, errorCell(c.CandidateError),
				cell{text: c.Unit}, cell{text: present.Change(c), style: changeStyle(c)})
		}
		fmt.Fprintln(w, p.bold(table.Baseline+" → "+table.Candidate))
		g.print(w, p)
		fmt.Fprintln(w)
	}
}

// score keeps JMH's three decimals, or three digits of what is smaller. Its JSON has sixteen.
func score(v float64) string {
	if math.Abs(v) < 0.1 {
		return strconv.FormatFloat(v, 'g', 3, 64)
	}
	return rounded(math.Round(v*1e3) / 1e3)
}

func changeStyle(c extract.Comparison) string {
	switch {
	case c.Verdict == extract.Slower:
		return badStyle
	case c.Verdict == extract.Faster:
		return goodStyle
	case c.Inconclusive:
		return ""
	}
	return dimStyle
}
