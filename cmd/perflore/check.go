package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Verify the store, and the search index against it",
		Long: `Check reads the whole data folder: SQLite's pages, each raw record against its digest,
the posts and threads derived from the records, and the search index. It rebuilds a
damaged search index, and never changes a damaged store. Others may go on working.

The exit status is 0 if all is sound at the end, and 1 with what to do next if not.`,
		Example: "  perflore check\n  perflore check --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := a.dataDir()
			if err != nil {
				return err
			}
			var health *index.Health
			err = report(a, cmd, func(ix *index.Index) (_ *index.Health, err error) {
				health, err = ix.Check(cmd.Context())
				return health, err
			}, printHealth)
			if err == nil && !health.OK {
				return errors.New(dir + " is damaged")
			}
			return err
		},
	}
	a.jsonFlag(cmd)
	return cmd
}

var checkedUnits = map[string]string{"file": "page", "records": "record", "derived": "post", "fulltext": "thread"}

func printHealth(w io.Writer, h *index.Health) {
	for _, part := range h.Parts {
		extent := count(part.Checked, checkedUnits[part.Name])
		if part.State == "skipped" {
			extent = "until the store is sound"
		}
		fmt.Fprintf(w, "%-9s %-8s %s\n", part.Name, part.State, extent)
		for _, problem := range part.Problems {
			fmt.Fprintf(w, "  %s\n", present.Printable(problem))
		}
		if part.Omitted > 0 {
			fmt.Fprintf(w, "  and %s more\n", grouped(part.Omitted))
		}
	}
	if !h.OK {
		fmt.Fprintf(w, "\n%s\n", h.Advice)
	}
}
