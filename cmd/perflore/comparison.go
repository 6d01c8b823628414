package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/perflore/perflore/extract"
)

// printComparisons prints a table for each pair of labels. The noun, "benchmark"
// or "counter", says what is compared.
func printComparisons(w io.Writer, p pen, noun string, all []extract.Comparison) {
	for len(all) > 0 {
		first := all[0]
		g := grid{titles: []cell{
			{text: strings.ToUpper(noun[:1]) + noun[1:]}, {text: "Params"}, {text: "Baseline", right: true}, {}, {text: "Candidate", right: true}, {},
			{text: "Units"}, {text: "Change", right: true}, {text: "Verdict"},
		}}
		for ; len(all) > 0 && all[0].BaselineLabel == first.BaselineLabel && all[0].CandidateLabel == first.CandidateLabel; all = all[1:] {
			c := all[0]
			var change string
			if c.Baseline != 0 {
				change = fmt.Sprintf("%+.1f%%", c.Change)
			}
			g.add(cell{text: c.Benchmark}, cell{text: paramList(c.Params)}, cell{text: rounded(c.Baseline), right: true}, errorCell(c.BaselineError),
				cell{text: rounded(c.Candidate), right: true}, errorCell(c.CandidateError), cell{text: c.Unit}, cell{text: change, right: true}, verdictCell(c))
		}
		fmt.Fprintln(w, p.bold(fmt.Sprintf("%s → %s", cmp.Or(first.BaselineLabel, "baseline"), cmp.Or(first.CandidateLabel, "candidate"))))
		g.print(w, p)
		fmt.Fprintln(w)
	}
}

// verdictCell says "within error", "3.9% faster" or "13.8 times slower". What
// is not a speed, such as bytes or page faults, is "more" or "less".
func verdictCell(c extract.Comparison) cell {
	if c.Verdict == extract.Noise {
		return cell{text: "within error", style: dimStyle}
	}
	word, style := string(c.Verdict), goodStyle
	if c.Verdict == extract.Slower {
		style = badStyle
	}
	if !isSpeed(c.Unit) {
		word = map[bool]string{true: "more", false: "less"}[c.Candidate > c.Baseline]
	}
	switch factor := max(c.Slowdown, 1/c.Slowdown); {
	case c.Slowdown == 0:
		return cell{text: word, style: style}
	case factor >= 2:
		return cell{text: fmt.Sprintf("%.1f times %s", factor, word), style: style}
	}
	return cell{text: fmt.Sprintf("%.1f%% %s", math.Abs(c.Change), word), style: style}
}

func isSpeed(unit string) bool {
	amount, _, _ := strings.Cut(unit, "/")
	return unit != "" && !strings.HasPrefix(unit, "#") && unit != "clks/insn" && unit != "insns/clk" && unit != "Joules" &&
		(!strings.HasSuffix(amount, "B") && amount != "bytes" || strings.HasSuffix(unit, "/s"))
}
