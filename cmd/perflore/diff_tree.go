package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/present"
)

// printTreeDiff prints a unified diff. Unless whole is set, it leaves out the rows that the page folds away.
func printTreeDiff(w io.Writer, p pen, d *extract.TreeDiff, whole bool) {
	fmt.Fprintf(w, "%s\n\n", p.bold(d.Summary))
	if d.FirstDivergence < 0 && !whole {
		return
	}
	left, right := cmp.Or(d.BaselineLabel, "baseline"), cmp.Or(d.CandidateLabel, "candidate")
	fmt.Fprintf(w, "  - %s\n  + %s\n", present.Printable(left), present.Printable(right))
	var g grid
	var advice []string
	shown, hidden := present.TellingRows(d.Rows), map[extract.DiffStatus]int{}
	for i, row := range d.Rows {
		if !whole && !shown[i] {
			hidden[row.Status]++
			continue
		}
		if row.Status == extract.Same {
			g.add(cell{text: "  " + callSite(row.Right, row.Depth), style: dimStyle}, decisionCell(row.Right))
			continue
		}
		if row.Left != nil {
			g.add(cell{text: "- " + callSite(row.Left, row.Depth)}, decisionCell(row.Left))
		}
		if c := row.Right; c != nil {
			g.add(cell{text: "+ " + callSite(c, row.Depth)}, decisionCell(c))
			if !c.Inlined && len(advice) < 5 {
				advice = append(advice, c.Method[strings.LastIndexByte(c.Method, '.')+1:]+": "+c.Explain())
			}
		}
	}
	g.print(w, p)
	var counts []string
	for _, status := range []extract.DiffStatus{extract.OnlyLeft, extract.OnlyRight, extract.Same} {
		if n := hidden[status]; n > 0 {
			counts = append(counts, count(n, "call")+" "+present.WhereCalled(status, left, right))
		}
	}
	if len(counts) > 0 {
		fmt.Fprintln(w, " ", p.dim("Not shown: "+strings.Join(counts, ", ")+"; --all prints them."))
	}
	fmt.Fprintln(w)
	for _, line := range slices.Compact(advice) {
		fmt.Fprintln(w, present.Printable(line))
	}
}
