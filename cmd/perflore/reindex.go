package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
)

func (a *app) reindexCommand() *cobra.Command {
	var private bool
	cmd := &cobra.Command{
		Use:   "reindex",
		Short: "Derive posts, threads, artifacts and the search index again, offline",
		Long: `Reindex derives everything again from the stored raw records. Ids and corrections
stay. An upgrade that needs it does it by itself.

Stored posts that their source marks as not public are hidden. --private shows them
from now on, and --private=false hides all of them again.`,
		Example: "  perflore reindex",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withIndex(cmd, func(ix *index.Index, m *meter) error {
				reindex := ix.Reindex
				if cmd.Flags().Changed("private") {
					reindex = func(ctx context.Context) error { return ix.ShowPrivate(ctx, private) }
				}
				if err := reindex(cmd.Context()); err != nil && cmd.Context().Err() != nil {
					return errors.New("interrupted; the next command will go on from here")
				} else if err != nil {
					return err
				}
				stats, err := ix.Stats(cmd.Context())
				if err != nil {
					return err
				}
				m.clear()
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "Derived %s.\n", size(stats))
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&private, "private", false, "show the stored posts that are not public")
	return cmd
}
