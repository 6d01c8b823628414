package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
)

func (a *app) diffCommand() *cobra.Command {
	var opt extract.DiffOptions
	var profiles []string
	var whole bool
	cmd := &cobra.Command{
		Use:   "diff A [B]",
		Short: "Compare two compiler logs, profiles, benchmark tables or perf stat runs",
		Long: `Diff compares a baseline A with a candidate B. Each is a file, "-" for standard
input, or the id of a stored artifact. With A alone it compares the pair inside
that text, and the labels there say which is the baseline.

Of two PrintInlining or LogCompilation logs, it lists the methods that inline
differently, the most important first, and opens the first; --method opens another.
JFR recordings, collapsed stacks and other profiles are compared by self time.`,
		Example: `  perflore diff jdk22.log jdk23.log
  perflore diff before.jfr after.jfr
  perflore diff before.json after.json
  perflore diff mail.txt`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			var err error
			if opt.Profiles, err = readProfiles(cmd, profiles); err != nil {
				return err
			}
			d, err := a.diff(cmd, args, opt)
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
	cmd.Flags().StringVar(&opt.Method, "method", "", "compare the trees whose compiled method, or first call, has this `text` in its name")
	cmd.Flags().StringVar(&opt.Package, "package", "", "list only the calls from or to a `package` or class")
	cmd.Flags().StringArrayVar(&profiles, "profile", nil, "put first the methods that this `file` shows as hot")
	cmd.Flags().BoolVar(&whole, "all", false, "print every method and symbol, and the calls that both trees share")
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) diff(cmd *cobra.Command, args []string, opt extract.DiffOptions) (*extract.Difference, error) {
	if len(args) == 2 && args[0] == "-" && args[1] == "-" {
		return nil, usagef("only one side can be standard input")
	}
	var sides []extract.Report
	for _, arg := range args {
		found, err := a.readSide(cmd, arg)
		if err != nil {
			return nil, err
		}
		if len(found.Artifacts)+len(found.Logs) == 0 {
			return nil, fmt.Errorf("%s holds no inlining tree, profile, benchmark table or counters", arg)
		}
		sides = append(sides, found)
	}
	var d *extract.Difference
	problem := args[0] + " holds no two trees or tables to compare; give a second file"
	if len(sides) == 1 {
		d = extract.DiffSides(sides[0], opt)
	} else {
		extract.NameSides(sides[0], sides[1], sideName(args[0]), sideName(args[1]))
		d = extract.DiffReports(sides[0], sides[1], opt)
		problem = fmt.Sprintf("%s and %s have no tree, benchmark or counter in common", args[0], args[1])
	}
	if d == nil && opt.Method != "" {
		return nil, fmt.Errorf("no two trees have %q in the name of their method", opt.Method)
	} else if d == nil {
		return nil, errors.New(problem)
	}
	return d, nil
}

var artifactIDRE = regexp.MustCompile(`^[0-9a-f]{16}$`)

// readSide reads a file or, if there is none of that name, a stored artifact.
func (a *app) readSide(cmd *cobra.Command, arg string) (found extract.Report, err error) {
	if _, err := os.Stat(arg); err == nil || !artifactIDRE.MatchString(arg) {
		return readReport(cmd, arg)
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

func sideName(arg string) string {
	if arg == "-" {
		return "standard input"
	}
	return arg
}

func printDifference(w io.Writer, p pen, d *extract.Difference, whole bool) {
	if d.Note != "" {
		fmt.Fprintf(w, "%s\n\n", d.Note)
	}
	printRuns(w, p, d, whole)
	printComparisons(w, p, "benchmark", d.Comparisons)
	printComparisons(w, p, "counter", d.CounterComparisons)
}
