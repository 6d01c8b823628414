package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/present"
)

// How much of each list is printed without --all.
const (
	shownMethods = 10
	shownChanges = 4
	shownSymbols = 15
	shownDeopts  = 10
)

// firstOf returns the first n of a list, unless whole is set, and how many it left out.
func firstOf[T any](all []T, n int, whole bool) (some []T, more int) {
	if whole {
		return all, 0
	}
	return all[:min(len(all), n)], max(0, len(all)-n)
}

// readProfiles reads the files of --profile.
func readProfiles(cmd *cobra.Command, paths []string) (profiles []extract.Artifact, _ error) {
	for _, path := range paths {
		found, err := readReport(cmd, path)
		if err != nil {
			return nil, err
		}
		own := slices.DeleteFunc(found.Artifacts, func(a extract.Artifact) bool { return a.Kind != extract.Profile })
		if len(own) == 0 {
			return nil, fmt.Errorf("--profile: %s holds no profile", path)
		}
		profiles = append(profiles, own...)
	}
	return profiles, nil
}

// printRuns prints what comes of trees, logs and profiles.
func printRuns(w io.Writer, p pen, d *extract.Difference, whole bool) {
	for _, sentence := range d.Summary {
		fmt.Fprintf(w, "%s\n\n", p.bold(sentence))
	}
	printJVMs(w, p, d.RunDifference)
	printCompileDiffs(w, p, d.Compiled, whole)
	if d.MethodsCompared > 1 && len(d.Methods) > 0 {
		printMethods(w, p, d.Methods, whole)
	}
	printDeoptDiffs(w, p, d.Deopts, whole)
	if d.Tree != nil {
		printTreeDiff(w, p, d.Tree, whole)
	}
	printProfileDiff(w, p, d.Profile, whole)
}

func printJVMs(w io.Writer, p pen, d extract.RunDifference) {
	if d.BaselineJVM == nil || d.CandidateJVM == nil {
		return
	}
	var g grid
	left, right := d.OnlyOptions()
	row := func(side string, jvm *extract.Run, only []string) {
		g.add(cell{text: side, style: dimStyle}, cell{text: jvm.VMVersion}, cell{text: strings.Join(only, " ")})
	}
	g.titles = []cell{{}, {text: "JVM"}, {text: "options that the other lacks"}}
	row("baseline", d.BaselineJVM, left)
	row("candidate", d.CandidateJVM, right)
	g.print(w, p)
	fmt.Fprintln(w)
}

func printMethods(w io.Writer, p pen, all []extract.MethodDiff, whole bool) {
	var g grid
	methods, more := firstOf(all, shownMethods, whole)
	for _, m := range methods {
		g.heading(present.Joined(m.Method, m.Compiler()))
		changes, more := firstOf(m.Changes, shownChanges, whole)
		for _, c := range changes {
			g.add(changeCells(c)...)
		}
		if more > 0 {
			g.add(cell{text: "  and " + count(more, "more change"), style: dimStyle})
		}
	}
	g.print(w, p)
	if more > 0 {
		fmt.Fprintln(w, " ", p.dim(count(more, "more method")+" changed; --all lists them."))
	}
	fmt.Fprintf(w, "\n%s\n", p.dim("The tree of "+all[0].Method+" follows; --method opens another."))
}

func changeCells(c extract.CallChange) []cell {
	callee, style, remark := "  "+c.Callee, badStyle, c.Flag
	if c.Sites > 1 {
		callee += fmt.Sprintf(" ×%d", c.Sites)
	}
	if c.Incidental {
		style, remark = dimStyle, present.Incidental
	} else if c.Kind == extract.Gained {
		style = goodStyle
	}
	return []cell{{text: callee}, {text: c.Baseline + " → " + c.Candidate, style: style}, {text: remark, style: dimStyle}}
}

func printCompileDiffs(w io.Writer, p pen, all []extract.CompileDiff, whole bool) {
	if len(all) == 0 {
		return
	}
	g := grid{titles: []cell{{text: "compiled differently"}, {text: "baseline"}, {text: "candidate"}, {}}}
	methods, more := firstOf(all, shownMethods, whole)
	for _, d := range methods {
		g.add(cell{text: d.Method}, cell{text: d.Baseline}, cell{text: d.Candidate},
			cell{text: present.CompileRemark(d), style: dimStyle})
	}
	printCut(w, p, &g, more, "more method")
}

func printDeoptDiffs(w io.Writer, p pen, all []extract.DeoptDiff, whole bool) {
	if len(all) == 0 {
		return
	}
	g := grid{titles: []cell{
		{text: "made not entrant"}, {text: "baseline", right: true}, {text: "candidate", right: true}, {text: "reasons"},
	}}
	deopts, more := firstOf(all, shownDeopts, whole)
	for _, d := range deopts {
		g.add(cell{text: d.Method}, numberCell(d.Baseline), numberCell(d.Candidate),
			cell{text: present.ReasonCounts(d.Reasons)})
	}
	printCut(w, p, &g, more, "more method")
}

func numberCell(n int) cell { return cell{text: grouped(n), right: true} }

func printProfileDiff(w io.Writer, p pen, all []extract.HotspotDiff, whole bool) {
	if len(all) == 0 {
		return
	}
	g := grid{titles: []cell{{text: "baseline", right: true}, {text: "candidate", right: true}, {}, {text: "self time"}}}
	rows, more := firstOf(all, shownSymbols, whole)
	for _, d := range rows {
		verdict := cell{text: present.Shift(d), style: badStyle, right: true}
		if d.Noise {
			verdict.style = dimStyle
		} else if d.CandidatePercent < d.BaselinePercent {
			verdict.style = goodStyle
		}
		symbol := d.Symbol
		if d.Under != "" {
			symbol += " under " + d.Under
		}
		g.add(cell{text: d.Share(d.BaselinePercent), right: true}, cell{text: d.Share(d.CandidatePercent), right: true},
			verdict, cell{text: symbol})
	}
	printCut(w, p, &g, more, "more symbol")
}

// printCut prints a table of which some rows were left out.
func printCut(w io.Writer, p pen, g *grid, more int, noun string) {
	g.print(w, p)
	if more > 0 {
		fmt.Fprintln(w, " ", p.dim(count(more, noun)+"; --all lists them."))
	}
	fmt.Fprintln(w)
}
