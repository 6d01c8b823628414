package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
)

func (a *app) diffCommand() *cobra.Command {
	var method string
	var whole bool
	cmd := &cobra.Command{
		Use:   "diff A [B]",
		Short: "Compare two inlining trees, benchmark tables or perf stat runs",
		Long: `Diff compares a baseline A with a candidate B. Each is a file, "-" for standard
input, or the id of a stored artifact. With A alone it compares the pair inside
that text, and the labels there say which is the baseline.

A tree opens at its first divergence. Of logs with many compilations, the pair of
trees with most in common is taken, unless --method chooses.`,
		Example: `  perflore diff jdk22.log jdk23.log
  perflore diff before.json after.json
  perflore diff mail.txt`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			d, err := a.diff(cmd, args, method)
			if err != nil {
				return err
			}
			if a.json {
				return writeJSON(cmd.OutOrStdout(), d)
			}
			w := bufio.NewWriter(cmd.OutOrStdout())
			printDifference(w, newPen(cmd.OutOrStdout()), d, whole)
			return w.Flush()
		},
	}
	cmd.Flags().StringVar(&method, "method", "", "compare the trees whose compiled method, or first call, has this `text` in its name")
	cmd.Flags().BoolVar(&whole, "all", false, "print the calls that both trees share as well")
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) diff(cmd *cobra.Command, args []string, method string) (*extract.Difference, error) {
	if len(args) == 2 && args[0] == "-" && args[1] == "-" {
		return nil, usagef("only one side can be standard input")
	}
	var sides []extract.Report
	for _, arg := range args {
		found, err := a.readSide(cmd, arg)
		if err != nil {
			return nil, err
		}
		if len(found.Artifacts) == 0 {
			return nil, fmt.Errorf("%s holds no inlining tree, benchmark table or counters", arg)
		}
		sides = append(sides, found)
	}
	var d *extract.Difference
	problem := args[0] + " holds no two trees or tables to compare; give a second file"
	if len(sides) == 1 {
		d = extract.DiffWithin(sides[0], method)
	} else {
		nameSides(args, sides)
		d = extract.Diff(sides[0].Artifacts, sides[1].Artifacts, method)
		problem = fmt.Sprintf("%s and %s have no tree, benchmark or counter in common", args[0], args[1])
	}
	if d == nil && method != "" {
		return nil, fmt.Errorf("no two trees have %q in the name of their method", method)
	} else if d == nil {
		return nil, errors.New(problem)
	}
	return d, nil
}

var artifactIDRE = regexp.MustCompile(`^[0-9a-f]{16}$`)

// readSide reads a file or, if there is none of that name, a stored artifact.
func (a *app) readSide(cmd *cobra.Command, arg string) (found extract.Report, err error) {
	if _, err := os.Stat(arg); err == nil || !artifactIDRE.MatchString(arg) {
		text, err := readText(cmd, arg)
		return extract.All(text), err
	}
	err = a.withIndex(cmd, func(ix *index.Index, _ *meter) error {
		stored, err := ix.Artifact(cmd.Context(), arg)
		if err == nil {
			// A table with both sides in its columns compares within its own lines.
			found.Artifacts, found.Comparisons = []extract.Artifact{stored.Artifact}, extract.All(stored.Text).Comparisons
		}
		return err
	})
	return found, err
}

// nameSides labels artifacts by their argument, unless their own labels tell them apart.
func nameSides(args []string, sides []extract.Report) {
	label := func(r extract.Report) string {
		if len(r.Artifacts) == 0 || slices.ContainsFunc(r.Artifacts, func(a extract.Artifact) bool { return a.Label != r.Artifacts[0].Label }) {
			return ""
		}
		return r.Artifacts[0].Label
	}
	if a, b := label(sides[0]), label(sides[1]); a != "" && b != "" && a != b {
		return
	}
	for i, side := range sides {
		for j := range side.Artifacts {
			side.Artifacts[j].Label = map[bool]string{true: "standard input", false: args[i]}[args[i] == "-"]
		}
	}
}

func printDifference(w io.Writer, p pen, d *extract.Difference, whole bool) {
	if d.Note != "" {
		fmt.Fprintf(w, "%s\n\n", d.Note)
	}
	if d.Tree != nil {
		printTreeDiff(w, p, d.Tree, whole)
	}
	printComparisons(w, p, "benchmark", d.Comparisons)
	printComparisons(w, p, "counter", d.CounterComparisons)
}
