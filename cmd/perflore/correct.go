package main

import (
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func (a *app) correctCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "correct",
		Short: "Correct a thread's class or one of its links",
		Long:  "Corrections are kept with the raw records, so they outlive reindex and upgrades.",
		Example: `  perflore correct class 8317692 regression
  perflore correct link 8317692 caused-by 8292818
  perflore correct list
  perflore correct undo 2`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usagef("say what to do: class, link, list or undo") },
	}
	cmd.AddCommand(a.correctClassCommand(), a.correctLinkCommand(), a.correctListCommand(), a.correctUndoCommand())
	return cmd
}

func (a *app) correctClassCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "class REF regression|performance|other",
		Short:   "Set a thread's class",
		Example: "  perflore correct class 8317692 regression",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return report(a, cmd, func(ix *index.Index) (index.Correction, error) {
				return ix.CorrectClass(cmd.Context(), args[0], args[1])
			}, printCorrection)
		},
	}
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) correctLinkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "link REF TYPE TARGET",
		Short: "Add, change or remove the link between two threads",
		Long: `TYPE reads from REF to TARGET, which need not be indexed: caused-by, tracked-by,
fixes, reviews, duplicate-of, backport-of, cites-thread, relates, mentions, or the
inverse of one. "none" removes the link, or dismisses an inferred one.`,
		Example: `  perflore correct link 8317692 caused-by 8292818
  perflore correct link example/tidewater#412 tracked-by 9900140
  perflore correct link 8317692 none 8318563`,
		Args: cobra.ExactArgs(3),
		RunE: func(cmd *cobra.Command, args []string) error {
			return report(a, cmd, func(ix *index.Index) (index.Correction, error) {
				return ix.CorrectLink(cmd.Context(), args[0], args[1], args[2])
			}, printCorrection)
		},
	}
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) correctListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the corrections",
		Example: "  perflore correct list",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return report(a, cmd, func(ix *index.Index) ([]index.Correction, error) { return ix.Corrections(cmd.Context()) }, printCorrections)
		},
	}
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) correctUndoCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "undo NUMBER",
		Short:   "Take a correction back",
		Example: "  perflore correct undo 2",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return usagef("%q is not the number of a correction; `perflore correct list` shows them", args[0])
			}
			return a.withIndex(cmd, func(ix *index.Index, m *meter) error {
				if err := ix.UndoCorrection(cmd.Context(), id); err != nil {
					return err
				}
				m.clear()
				_, err := fmt.Fprintf(cmd.OutOrStdout(), "Took back correction %d.\n", id)
				return err
			})
		},
	}
}

func printCorrections(w io.Writer, all []index.Correction) {
	if len(all) == 0 {
		fmt.Fprintln(w, "No corrections.")
	}
	for _, c := range all {
		printCorrection(w, c)
	}
}

func printCorrection(w io.Writer, c index.Correction) {
	what := c.Type + " " + c.Target
	switch {
	case c.Class != "":
		what = "is " + c.Class
	case c.Type == "none":
		what = "has no link to " + c.Target
	}
	fmt.Fprintln(w, present.Printable(fmt.Sprintf("%d  %s  %s %s", c.ID, day(c.Date), c.Thread, what)))
}
