package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
)

func (a *app) backupCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "backup PATH",
		Short: "Copy the records, sync cursors and corrections, even while serving",
		Long: `Copy all that cannot be derived again into one file: PATH, or PATH/perflore.db
if PATH is a folder. To restore it, put it into an empty data folder as perflore.db.`,
		Example: `  perflore backup /backups/monday/
  perflore --data /backups/monday stats`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withIndex(cmd, func(ix *index.Index, _ *meter) error {
				path, err := ix.Backup(cmd.Context(), args[0], force)
				if err != nil {
					return withForceHint(err)
				}
				fmt.Fprintf(cmd.ErrOrStderr(), "Backed up to %s. To restore, put it into an empty data folder as perflore.db.\n", printable(path))
				return nil
			})
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace a file of the same name")
	return cmd
}
