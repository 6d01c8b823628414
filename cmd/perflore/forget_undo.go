package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func (a *app) forgetListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List what has been forgotten",
		Example: "  perflore forget list",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("to forget a list, write list:%s", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			ask := func(ix *index.Index) ([]index.Forgotten, error) { return ix.Forgotten(cmd.Context()) }
			return report(a, cmd, ask, printForgotten)
		},
	}
	a.jsonFlag(cmd)
	return cmd
}

func printForgotten(w io.Writer, all []index.Forgotten) {
	if len(all) == 0 {
		fmt.Fprintln(w, "Nothing is forgotten.")
	}
	for _, f := range all {
		fmt.Fprintf(w, "%d  %s  %s %s\n", f.ID, day(f.Date), f.Kind, present.Printable(f.Name))
	}
}

func (a *app) forgetUndoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "undo NUMBER",
		Short: "Let sync and import bring something in again",
		Long: `Undo lifts the ban, and cannot bring the text back: sync or import does that.
A source that the posts came from is read from the start at its next sync.`,
		Example: "  perflore forget undo 2",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return usagef("%q is not a number that 'perflore forget list' shows", args[0])
			}
			return a.withIndex(cmd, func(ix *index.Index, m *meter) error {
				sources, err := ix.UndoForget(cmd.Context(), id)
				if err != nil {
					return err
				}
				next := "Import it again to get it back."
				if len(sources) > 0 {
					next = "The next sync reads " + present.Printable(strings.Join(sources, ", ")) + " from the start."
				}
				_, err = fmt.Fprintf(afterMeter{cmd.OutOrStdout(), m}, "Number %d may come in again. %s\n", id, next)
				return err
			})
		},
	}
}
