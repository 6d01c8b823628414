package main

import (
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server"
)

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Offer search, show, similar and extract to a language model",
		Long: `Mcp speaks the Model Context Protocol on standard input and output. An assistant
starts it for itself, so give this command to the assistant's settings.`,
		Example: `  {"mcpServers": {"perflore": {"command": "perflore", "args": ["mcp"]}}}`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withFollowingIndex(cmd, func(ix *index.Index, log *slog.Logger) error {
				return server.ServeMCP(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), ix, server.Options{Log: log})
			})
		},
	}
}
