package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
)

// printTreeDiff prints a unified diff. Unless whole is set, of the calls that
// are the same it keeps only the callers of those that are not.
func printTreeDiff(w io.Writer, p pen, d *extract.TreeDiff, whole bool) {
	fmt.Fprintf(w, "%s\n\n", p.bold(d.Summary))
	if d.FirstDivergence < 0 && !whole {
		return
	}
	fmt.Fprintf(w, "  %s\n  %s\n", printable("- "+cmp.Or(d.BaselineLabel, "baseline")), printable("+ "+cmp.Or(d.CandidateLabel, "candidate")))
	var g grid
	var advice []string
	shown, hidden := callersOfChanges(d.Rows), 0
	for i, row := range d.Rows {
		if !whole && !shown[i] {
			hidden++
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
	if hidden > 0 {
		fmt.Fprintln(w, " ", p.dim(count(hidden, "call")+" the same in both not shown; --all prints them."))
	}
	fmt.Fprintln(w)
	for _, line := range slices.Compact(advice) {
		fmt.Fprintln(w, printable(line))
	}
}

// callersOfChanges marks the rows that differ, and all their callers.
func callersOfChanges(rows []extract.DiffRow) []bool {
	shown := make([]bool, len(rows))
	below := 0 // a row shallower than this is the caller of one that is shown
	for i, row := range slices.Backward(rows) {
		if shown[i] = row.Status != extract.Same || row.Depth < below; shown[i] {
			below = row.Depth
		}
	}
	return shown
}
