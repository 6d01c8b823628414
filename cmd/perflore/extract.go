package main

import (
	"github.com/spf13/cobra"

	"github.com/perflore/perflore/extract"
)

func (a *app) extractCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "extract FILE|-",
		Short: "Print the benchmarks, inlining trees, assembly and counters in a text",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := readText(cmd, args[0])
			if err != nil {
				return err
			}
			return writeJSON(cmd.OutOrStdout(), extract.All(text))
		},
	}
	a.jsonFlag(cmd)
	return cmd
}
