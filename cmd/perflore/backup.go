package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func (a *app) backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup PATH",
		Short: "Copy the records, sync cursors and corrections, even while serving",
		Long: `Backup copies all that cannot be derived again into one file: PATH, or
PATH/perflore.db if PATH is a folder. The copy is verified before it takes that
name, so a good backup is never replaced by a bad one. Only you can read it.`,
		Example: `  perflore backup /backups/monday/
  perflore backup --force lore.db`,
		Args: cobra.ExactArgs(1),
	}
	force := cmd.Flags().Bool("force", false, "replace a file of the same name")
	cmd.RunE = a.copyStore(index.Backup, force, "Backed up %s to %s, and verified the copy.\n")
	return cmd
}

func (a *app) restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Make the store from a backup, yours or a colleague's",
		Long: `Restore verifies a backup, makes it the store of the data folder, and derives the
rest, which takes about as long as an import. The next sync fetches only what
came after the backup. FILE is left as it is, and may be the folder that has it.

A store that is there already stays, unless you give --force.`,
		Example: `  perflore restore lore.db
  perflore restore --force /backups/monday/`,
		Args: cobra.ExactArgs(1),
	}
	force := cmd.Flags().Bool("force", false, "replace the data folder's store")
	cmd.RunE = a.copyStore(index.Restore, force, "Verified and restored %s from %s.\n")
	return cmd
}

// A storeCopier is [index.Backup] or [index.Restore].
type storeCopier func(ctx context.Context, dir, path string, overwrite bool, opt index.Options) (index.Copy, error)

func (a *app) copyStore(copier storeCopier, force *bool, done string) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		return a.withFolder(cmd, func(dir string, opt index.Options, m *meter) error {
			made, err := copier(cmd.Context(), dir, args[0], *force, opt)
			if err != nil {
				return withForceHint(err)
			}
			contents := count(made.Records, "record") + " and " + count(made.Corrections, "correction")
			_, err = fmt.Fprintf(afterMeter{cmd.ErrOrStderr(), m}, done, contents, present.Printable(made.Path))
			return err
		})
	}
}
