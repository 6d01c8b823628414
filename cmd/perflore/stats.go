package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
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
	printCounts(w, s.Sources)
	printSyncStatus(w, s.Sources)
}

func printCounts(w io.Writer, sources []index.Source) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "\nSOURCE\tNAME\tTHREADS\tPOSTS\tISSUES\tBACKPORTS\tFROM\tTO")
	for _, src := range sources {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", src.Kind, present.Printable(cmp.Or(src.Name, "-")), grouped(src.Threads),
			grouped(src.Posts), grouped(src.Issues), grouped(src.Backports), day(src.First), day(src.Last))
	}
}

func printSyncStatus(w io.Writer, sources []index.Source) {
	sources = slices.DeleteFunc(slices.Clone(sources), func(s index.Source) bool { return s.SyncedAs == "" })
	if len(sources) == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "\nSYNC\tCOVERS\tLAST SUCCESS\tSTATE")
	for _, src := range sources {
		success, state := "never", cmp.Or(src.LastError, "ok")
		if !src.LastSuccess.IsZero() {
			success = src.LastSuccess.Local().Format(time.DateTime)
		} else if src.LastError == "" {
			state = "unfinished"
		}
		if src.Syncing != "" {
			state = present.Joined("syncing: "+src.Syncing, src.LastError)
		}
		state = present.Joined(state, stagesOf(src.Stages))
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", present.Printable(src.SyncedAs), cmp.Or(src.Covers, "-"), success, present.Printable(state))
	}
}
