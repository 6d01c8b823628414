package main

import (
	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
)

func (a *app) configCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "config",
		Short: "Print the configuration in force, ready to save and edit",
		Long: `Config prints perflore.toml from the data folder with its defaults filled in,
or the built-in configuration if there is no such file.`,
		Example: "  mkdir lore && perflore config --data lore > lore/perflore.toml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := a.dataDir()
			if err != nil {
				return err
			}
			return index.WriteConfig(cmd.OutOrStdout(), dir)
		},
	}
}
