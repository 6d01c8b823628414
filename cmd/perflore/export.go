package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func (a *app) exportCommand() *cobra.Command {
	var req index.ExportRequest
	var out string
	cmd := &cobra.Command{
		Use:   "export --format FORMAT [--out PATH]",
		Short: "Write the index, or a part of it, for another tool",
		Long: `Write everything, or one search, thread or artifact, in a format:

  sqlite                one file, with a table for each view of 'perflore sql'
  parquet, csv, jsonl   a folder, with a file for each view
  jmh                   benchmark results as JMH's JSON
  gobench               benchmark iterations, for 'benchstat -col run'
  mbox                  threads as mail

The last three go to standard output unless --out is given.`,
		Example: `  perflore export --format parquet --out lore
  perflore export --format sqlite --out jdk21.db --query 'class:regression bad:21'
  perflore export --format jmh --thread JDK-8317692 > results.json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			req.Format = strings.ToLower(req.Format)
			if req.Format == "" {
				return usagef("give a --format: sqlite, parquet, csv, jsonl, jmh, gobench or mbox")
			}
			if os.Getenv("GOGC") == "" {
				debug.SetGCPercent(100) // an export streams, and gains nothing from a large heap
			}
			return a.withIndex(cmd, func(ix *index.Index, m *meter) error {
				if out == "" || out == "-" {
					return ix.ExportTo(cmd.Context(), afterMeter{cmd.OutOrStdout(), m}, req)
				}
				if err := ix.Export(cmd.Context(), out, req); err != nil {
					return withForceHint(err)
				}
				fmt.Fprintf(afterMeter{cmd.ErrOrStderr(), m}, "Exported to %s.\n", present.Printable(out))
				return nil
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&req.Format, "format", "", "the `format`: sqlite, parquet, csv, jsonl, jmh, gobench or mbox")
	flags.StringVarP(&out, "out", "o", "", "the `path` of the file or folder to write")
	flags.StringVar(&req.Query, "query", "", "only the threads that have all of this `search`")
	flags.StringVar(&req.Thread, "thread", "", "only the thread that this `ref` names")
	flags.StringVar(&req.Artifact, "artifact", "", "only the artifact with this `id`")
	flags.BoolVar(&req.Addresses, "addresses", false, "keep mail addresses")
	flags.BoolVar(&req.Overwrite, "force", false, "replace files of the same names")
	return cmd
}

func withForceHint(err error) error {
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%w; replace it with --force", err)
	}
	return err
}
