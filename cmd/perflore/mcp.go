package main

import (
	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server"
)

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Offer search, show, similar and extract to a language model",
		Long: `Mcp speaks the Model Context Protocol on standard input and output. An assistant
starts it for itself, so give this command to the assistant's settings. It only
reads, and other verbs work while it runs.`,
		Example: `  {"mcpServers": {"perflore": {"command": "perflore", "args": ["mcp"]}}}`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// Not a following index, which answers while it catches up: the first
			// question comes at once, and a model takes "no hits" at its word.
			return a.withIndex(cmd, func(ix *index.Index, m *meter) error {
				return server.ServeMCP(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), ix, server.Options{Log: m.logger()})
			})
		},
	}
}
