package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/present"
)

const shownFailures = 10

// withTrees adds the trees of a report's logs to its artifacts.
func withTrees(r extract.Report) extract.Report {
	for _, l := range r.Logs {
		r.Artifacts = slices.AppendSeq(r.Artifacts, l.Trees())
	}
	slices.SortStableFunc(r.Artifacts, func(a, b extract.Artifact) int { return a.FirstLine - b.FirstLine })
	return r
}

// printLog prints the summary of a whole log.
func printLog(w io.Writer, p pen, l *extract.Log) {
	fmt.Fprintf(w, "%s  %s\n", p.bold(present.Joined("Compiler log", l.Label)), p.dim(present.Joined(l.Format, present.LogFacts(l))))
	if l.Run != nil {
		fmt.Fprintln(w, " ", p.dim(present.Joined(l.Run.VMVersion, l.Run.VMOptions)))
	}
	for _, warning := range l.Warnings {
		fmt.Fprintln(w, " ", present.Printable(warning.Msg))
	}
	failures := grid{titles: []cell{{text: "not inlined by C2"}, {text: "reason"}, {text: "flag"}, {text: "in"}}}
	for _, f := range l.Failures[:min(len(l.Failures), shownFailures)] {
		failures.add(cell{text: f.Callee}, cell{text: f.Reason, style: badStyle}, cell{text: f.Flag}, cell{text: f.Method})
	}
	deopts := grid{titles: []cell{{text: "deoptimised"}, {text: "made not entrant", right: true}, {text: "reasons"}}}
	for _, d := range l.Deopts[:min(len(l.Deopts), shownDeopts)] {
		deopts.add(cell{text: d.Method}, numberCell(d.NotEntrant), cell{text: present.ReasonCounts(d.Reasons)})
	}
	refusals := grid{titles: []cell{{text: "made not compilable"}, {text: "by"}, {text: "reason"}}}
	for _, r := range l.NotCompilable[:min(len(l.NotCompilable), shownFailures)] {
		refusals.add(cell{text: r.Method}, cell{text: present.RefusedBy(r)}, cell{text: r.Reason, style: badStyle})
	}
	for _, g := range []grid{refusals, failures, deopts} {
		if len(g.rows) > 0 {
			fmt.Fprintln(w)
			g.print(w, p)
		}
	}
	fmt.Fprintln(w)
}
