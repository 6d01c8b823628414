package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server"
)

//go:embed sample
var sample embed.FS

func (a *app) demoCommand() *cobra.Command {
	var addr string
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Serve a small invented sample, to try perflore offline",
		Long: `Demo imports a built-in sample of invented mail, bugs and pull requests into a
temporary folder, serves it, and removes the folder when it stops. It uses no
network, and leaves your data folder alone.`,
		Example: `  perflore demo
  perflore demo --addr 127.0.0.1:0`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			l, err := listen(addr)
			if err != nil {
				return err
			}
			defer l.Close()
			dir, err := os.MkdirTemp("", "perflore-demo-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(dir)
			demo := app{dataFlag: filepath.Join(dir, "data")}
			return demo.withFollowingIndex(cmd, func(ix *index.Index, log *slog.Logger) error {
				if err := importSample(cmd.Context(), ix, dir); err != nil {
					return fmt.Errorf("import the sample: %w", err)
				}
				announce(cmd, "an invented sample", l)
				return server.Serve(cmd.Context(), l, ix, server.Options{Demo: true, Log: log})
			})
		},
	}
	addrFlag(cmd, &addr)
	return cmd
}

// importSample unpacks the sample in dir, so that it takes the path of any user's files.
func importSample(ctx context.Context, ix *index.Index, dir string) error {
	if err := os.CopyFS(dir, sample); err != nil {
		return err
	}
	var failures []error
	_, err := ix.Import(ctx, []string{filepath.Join(dir, "sample")}, index.ImportOptions{
		Failed: func(place string, err error) { failures = append(failures, fmt.Errorf("%s: %w", place, err)) },
	})
	return errors.Join(append(failures, err)...)
}
