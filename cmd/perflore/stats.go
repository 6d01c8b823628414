package main

import (
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
)

func (a *app) statsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "stats",
		Short:   "Say what is indexed, from where, and how fresh it is",
		Example: "  perflore stats --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return report(a, cmd, func(ix *index.Index) (*index.Stats, error) { return ix.Stats(cmd.Context()) }, printStats)
		},
	}
	a.jsonFlag(cmd)
	return cmd
}

func size(s *index.Stats) string {
	return fmt.Sprintf("%s in %s, with %s", count(s.Posts, "post"), count(s.Threads, "thread"), count(s.Artifacts, "artifact"))
}

func printStats(w io.Writer, s *index.Stats) {
	fmt.Fprintf(w, "%s.\n", size(s))
	if len(s.Sources) == 0 {
		fmt.Fprintln(w, "Fill the index with 'perflore sync' or 'perflore import PATH'.")
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "\nSOURCE\tNAME\tTHREADS\tPOSTS\tISSUES\tBACKPORTS\tFROM\tTO")
	for _, src := range s.Sources {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", src.Kind, printable(cmp.Or(src.Name, "-")), grouped(src.Threads),
			grouped(src.Posts), grouped(src.Issues), grouped(src.Backports), day(src.First), day(src.Last))
	}
}
