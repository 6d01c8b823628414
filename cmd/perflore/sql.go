package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
)

func (a *app) sqlCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "sql [QUERY|-]",
		Short: "Run a read-only SQL query over threads, links and artifacts",
		Long: `Run one SQLite query, given as an argument or with "-" on standard input.
With no query, list the views and their columns.`,
		Example: `  perflore sql
  perflore sql "SELECT method, count(*) n FROM inlining_calls WHERE NOT inlined GROUP BY 1 ORDER BY n DESC LIMIT 10"
  perflore sql --format csv - < slowdowns.sql`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if format = strings.ToLower(format); a.json {
				format = "json"
			}
			if len(args) == 0 {
				return printViews(cmd.OutOrStdout(), format)
			}
			query := args[0]
			if query == "-" {
				if query, err = readText(cmd, "-"); err != nil {
					return err
				}
			}
			return a.withIndex(cmd, func(ix *index.Index, m *meter) error {
				return withSchemaHint(ix.SQL(cmd.Context(), afterMeter{cmd.OutOrStdout(), m}, query, format))
			})
		},
	}
	a.jsonFlag(cmd)
	cmd.Flags().StringVar(&format, "format", "table", "print a `table`, csv, json or jsonl")
	cmd.MarkFlagsMutuallyExclusive("json", "format")
	return cmd
}

func withSchemaHint(err error) error {
	if err != nil && strings.Contains(err.Error(), "no such ") {
		return fmt.Errorf("%w; 'perflore sql' lists the views and their columns", err)
	}
	return err
}

// afterMeter takes the progress bar away before a streamed result is printed.
type afterMeter struct {
	out   io.Writer
	meter *meter
}

func (w afterMeter) Write(p []byte) (int, error) {
	w.meter.clear()
	return w.out.Write(p)
}

func printViews(w io.Writer, format string) error {
	if format == "json" {
		return writeJSON(w, index.Views())
	}
	if format != "table" {
		return usagef("give a query, or list the views as a table or json")
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for i, v := range index.Views() {
		if i > 0 {
			fmt.Fprintln(table)
		}
		fmt.Fprintf(table, "%s: %s\n", v.Name, v.Description)
		for _, c := range v.Columns {
			fmt.Fprintf(table, "  %s\t%s\t%s\n", c.Name, c.Type, strings.ReplaceAll(c.Description, "`", ""))
		}
	}
	return table.Flush()
}
