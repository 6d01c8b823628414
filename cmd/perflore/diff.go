package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func (a *app) diffCommand() *cobra.Command {
	var opt extract.DiffOptions
	var profiles []string
	var out diffOutput
	var limit threshold
	cmd := &cobra.Command{
		Use:   "diff A [B]",
		Short: "Compare two compiler logs, profiles, benchmark tables or perf stat runs",
		Long: `Diff compares a baseline A with a candidate B. Each is a file, "-" for standard
input, or the id of a stored artifact. With A alone it compares the pair inside
that text, and the labels there say which is the baseline.

Of two PrintInlining or LogCompilation logs, it lists the methods that inline
differently, the most important first, and opens the first; --method opens another.
JFR recordings, collapsed stacks and other profiles are compared by self time.

With --fail-slower it exits with status 3 if a benchmark is slower by more than
that and outside the error, or if the candidate lacks a benchmark.`,
		Example: `  perflore diff jdk22.log jdk23.log
  perflore diff before.jfr after.jfr
  perflore diff before.json after.json --fail-slower 10% --format markdown
  perflore diff mail.txt`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := out.choose(a.json)
			if err != nil {
				return err
			}
			if opt.Profiles, err = readProfiles(cmd, profiles); err != nil {
				return err
			}
			d, err := a.diff(cmd, args, opt, limit.set)
			if err != nil {
				return err
			}
			verdict, err := limit.judge(d)
			return cmp.Or(out.write(cmd.OutOrStdout(), d, verdict), err, verdict.failure())
		},
	}
	cmd.Flags().StringVar(&opt.Method, "method", "",
		"compare the trees whose compiled method, or first call, has this `text` in its name")
	cmd.Flags().StringVar(&opt.Package, "package", "", "list only the calls from or to a `package` or class")
	cmd.Flags().StringArrayVar(&profiles, "profile", nil, "put first the methods that this `file` shows as hot")
	cmd.Flags().BoolVar(&out.whole, "all", false, "print every method and symbol, and the calls that both trees share")
	cmd.Flags().Var(&limit, "fail-slower", "exit with status 3 on a slowdown past this `percentage`, such as 10%")
	cmd.Flags().StringVar(&out.format, "format", "text", "text, markdown or json")
	a.jsonFlag(cmd)
	return cmd
}

// diff reads and compares the sides. Under a gate, a candidate that has none of
// the baseline's results is no error of the user's: it fails the gate.
func (a *app) diff(cmd *cobra.Command, args []string, opt extract.DiffOptions, gated bool) (*extract.Difference, error) {
	if len(args) == 2 && args[0] == "-" && args[1] == "-" {
		return nil, usagef("only one side can be standard input")
	}
	var sides []extract.Report
	for i, arg := range args {
		found, err := a.readSide(cmd, arg)
		if err != nil {
			return nil, err
		}
		if len(found.Artifacts)+len(found.Logs) == 0 && (i == 0 || !gated) {
			return nil, fmt.Errorf("%s holds no inlining tree, profile, benchmark table or counters", arg)
		}
		sides = append(sides, found)
	}
	if len(sides) == 1 {
		if d := extract.DiffSides(sides[0], opt); d != nil {
			return d, nil
		}
		return nil, nothingPairs(opt, args[0]+" holds no two trees or tables to compare; give a second file")
	}
	extract.NameSides(sides[0], sides[1], sideName(args[0]), sideName(args[1]))
	if d := extract.DiffReports(sides[0], sides[1], opt); d != nil {
		return d, nil
	}
	d := extract.DiffResults(sides[0], sides[1])
	if gated && len(d.Unpaired) > 0 {
		return &d, nil
	}
	problem := fmt.Sprintf("%s and %s have no tree, benchmark or counter in common", args[0], args[1])
	if why := present.Mismatches(&d); why != nil {
		problem += ". " + why[0]
	}
	return nil, nothingPairs(opt, problem)
}

func nothingPairs(opt extract.DiffOptions, problem string) error {
	if opt.Method != "" {
		return fmt.Errorf("no two trees have %q in the name of their method", opt.Method)
	}
	return errors.New(problem)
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
