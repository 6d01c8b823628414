package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func (a *app) syncCommand() *cobra.Command {
	var since string
	var dryRun, check bool
	cmd := &cobra.Command{
		Use:   "sync [SOURCE...]",
		Short: "Fetch what is new from the mailing lists, JBS and GitHub",
		Long: `Sync reads the sources that 'perflore config' shows, in order of worth: JBS's
regressions with their causes, recent mail, the pull requests that they name, and
then history. A SOURCE is a source's name, a kind (mail, jira, github), or
"citations". It can be stopped at any time, and goes on from there.

Set GITHUB_TOKEN: without it GitHub allows 60 requests an hour.
The exit status is 1 if a source failed or is paused; the others still run.`,
		Example: `  perflore sync --check
  perflore sync --dry-run
  perflore sync --since 1y
  perflore sync panama-dev jbs`,
		RunE: func(cmd *cobra.Command, sources []string) (err error) {
			opt := index.SyncOptions{Sources: sources}
			if cmd.Flags().Changed("since") {
				if opt.Since, err = index.ParseSince(since); err != nil {
					return usagef("--since: %w", err)
				}
			}
			switch {
			case check && dryRun:
				return usagef("--check and --dry-run cannot be given together")
			case check:
				return probeSources(a, cmd, opt, index.CheckSources, checkPrinter(cmd.Root().Version))
			case dryRun:
				return probeSources(a, cmd, opt, index.EstimateSync, printEstimates)
			}
			return a.sync(cmd, opt)
		},
	}
	cmd.Flags().StringVar(&since, "since", "", "read nothing older in this run: a `date` such as 2024-03, or an age such as 90d, 6mo, 2y")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "store nothing, and say what each source would cost")
	cmd.Flags().BoolVar(&check, "check", false, "store nothing, and say whether each source answers as expected")
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) sync(cmd *cobra.Command, opt index.SyncOptions) error {
	b := newBoard(cmd.ErrOrStderr())
	cmd.SetErr(b)
	opt.Progress = b.show
	return a.withIndex(cmd, func(ix *index.Index, _ *meter) error {
		results, err := ix.Sync(cmd.Context(), opt)
		b.clear()
		if err != nil && cmd.Context().Err() != nil {
			err = errors.New("interrupted; what was fetched is saved, and the next sync goes on from there")
		}
		if a.json && results != nil {
			return errors.Join(err, writeJSON(cmd.OutOrStdout(), struct {
				Sources []index.SyncResult `json:"sources"`
			}{results}))
		}
		printSync(cmd.OutOrStdout(), b, results)
		return err
	})
}

func printSync(stdout, stderr io.Writer, results []index.SyncResult) {
	for _, r := range results {
		if r.Error == "" || r.New+r.Updated > 0 {
			fmt.Fprintln(stdout, present.Printable(r.Name+": "+present.Joined(brought(r), r.Covers, stagesOf(r.Stages))))
		}
	}
	for _, r := range results {
		if r.Error != "" {
			fmt.Fprintln(stderr, "perflore:", present.Printable(r.Name+": "+r.Error))
		}
	}
}

func brought(r index.SyncResult) string {
	text := count(r.New, "new post")
	if r.Updated > 0 {
		text += ", " + grouped(r.Updated) + " updated"
	}
	if r.Private > 0 {
		text += ", " + grouped(r.Private) + " skipped as private"
	}
	if r.Cited > 0 {
		text += ", with " + count(r.Cited, "cited issue")
	}
	return text
}

// stagesOf is empty once all are complete.
func stagesOf(stages []index.Stage) string {
	var complete, pending []string
	for _, stage := range stages {
		if stage.Complete {
			complete = append(complete, stage.Name)
		} else {
			pending = append(pending, stage.Name)
		}
	}
	switch {
	case len(pending) == 0:
		return ""
	case len(complete) == 0:
		return "to come: " + strings.Join(pending, ", ")
	}
	return "complete: " + strings.Join(complete, ", ") + "; to come: " + strings.Join(pending, ", ")
}
