package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func (a *app) importCommand() *cobra.Command {
	var opt index.ImportOptions
	cmd := &cobra.Command{
		Use:   "import PATH...",
		Short: "Add mail archives, Jira and GitHub exports, or plain posts from files",
		Long: `Import reads files and folders, gzipped or in tar archives too, and knows each by its
content: mbox, .eml, Maildir, Pipermail pages, Jira XML, Jira and GitHub REST JSON,
and plain or Markdown posts. Importing again changes nothing, and finishes an
import that was interrupted.

What its source marks as not public is skipped and counted: off-list replies, deleted
mail, spam, drafts, Jira issues with a security level, and restricted comments.`,
		Example: `  perflore import --list panama-dev 2024-September.txt.gz
  perflore import ~/archives/hotspot-dev jbs-export.xml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			tuneCollector(importGCPercent)
			return a.withIndex(cmd, func(ix *index.Index, m *meter) error {
				opt.Failed = func(place string, err error) { m.notice("%s: %v", place, err) }
				sum, err := ix.Import(cmd.Context(), paths, opt)
				m.clear()
				switch {
				case err != nil && cmd.Context().Err() != nil:
					return errors.New("interrupted; run the same command again to go on")
				case err != nil:
					return err
				case a.json:
					err = writeJSON(cmd.OutOrStdout(), sum)
				default:
					printImport(cmd.OutOrStdout(), sum)
				}
				if sum.Failed > 0 {
					return fmt.Errorf("%s could not be read; the rest is imported", count(sum.Failed, "item"))
				}
				return err
			})
		},
	}
	cmd.Flags().StringVar(&opt.List, "list", "", "the mailing list's `name`, where the files do not say")
	cmd.Flags().BoolVar(&opt.Private, "private", false, "also take what its source marks as not public")
	a.jsonFlag(cmd)
	return cmd
}

func printImport(w io.Writer, sum index.ImportSummary) {
	fmt.Fprintf(w, "Read %s: %s, %s updated, %s already known.\n",
		count(sum.Records, "record"), count(sum.New, "new post"), grouped(sum.Updated), grouped(sum.Known))
	for _, why := range slices.Sorted(maps.Keys(sum.Skipped)) {
		fmt.Fprintf(w, "Skipped %s: %s.\n", count(sum.Skipped[why], "file"), present.Printable(why))
	}
	if sum.Forgotten > 0 {
		fmt.Fprintf(w, "Skipped %s; 'perflore forget list' says why.\n", count(sum.Forgotten, "forgotten post"))
	}
	for _, why := range slices.Sorted(maps.Keys(sum.Private)) {
		fmt.Fprintf(w, "Skipped %s: %s.\n", count(sum.Private[why], "private post"), present.Printable(why))
	}
	if len(sum.Private) > 0 {
		fmt.Fprintln(w, "To take those too, import again with --private.")
	}
}
