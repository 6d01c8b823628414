package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

// probeSources prints what the sources answered, also if some of them failed.
func probeSources[T any](a *app, cmd *cobra.Command, opt index.SyncOptions,
	ask func(context.Context, string, index.SyncOptions) ([]T, error), show func(io.Writer, []T),
) error {
	dir, err := a.dataDir()
	if err != nil {
		return err
	}
	answers, err := ask(cmd.Context(), dir, opt)
	switch {
	case errors.Is(err, index.ErrBadRequest):
		return usageError{err}
	case answers == nil:
	case a.json:
		err = errors.Join(err, writeJSON(cmd.OutOrStdout(), struct {
			Sources []T `json:"sources"`
		}{answers}))
	default:
		show(cmd.OutOrStdout(), answers)
	}
	return err
}

// checkPrinter begins with what a bug report needs besides.
func checkPrinter(version string) func(io.Writer, []index.SourceCheck) {
	return func(w io.Writer, checks []index.SourceCheck) {
		fmt.Fprintf(w, "perflore %s, %s\n", version, time.Now().UTC().Format("2006-01-02 15:04 MST"))
		printChecks(w, checks)
	}
}

func printChecks(w io.Writer, checks []index.SourceCheck) {
	for _, c := range checks {
		verdict := "as expected"
		if !c.OK {
			verdict = "NOT as expected"
		} else if slices.ContainsFunc(c.Findings, func(f index.SourceFinding) bool { return f.Unchecked }) {
			verdict = "only partly checked"
		}
		fmt.Fprintf(w, "\n%s (%s): %s\n", present.Printable(c.Name), c.Kind, verdict)
		for _, f := range c.Findings {
			mark := "ok"
			if !f.OK {
				mark = "FAIL"
			} else if f.Unchecked {
				mark = "?"
			}
			fmt.Fprintf(w, "  %-4s  %-9s  %s\n", mark, f.Subject, present.Printable(f.Text))
		}
	}
}

func printEstimates(w io.Writer, estimates []index.SyncEstimate) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SOURCE\tITEMS\tREQUESTS\tTIME\tDISK\tESTIMATED FROM")
	var all index.SyncEstimate
	for _, e := range estimates {
		if e.Error != "" {
			fmt.Fprintf(table, "%s\t?\t?\t?\t?\t%s\n", present.Printable(e.Name), present.Printable(e.Error))
			continue
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", present.Printable(e.Name),
			grouped(e.Items), grouped(e.Requests), roughTime(e.Seconds), roughSize(e.DiskBytes), e.Basis)
		all.Items, all.Requests, all.DiskBytes = all.Items+e.Items, all.Requests+e.Requests, all.DiskBytes+e.DiskBytes
	}
	fmt.Fprintf(table, "all\t%s\t%s\t\t%s\n", grouped(all.Items), grouped(all.Requests), roughSize(all.DiskBytes))
	table.Flush()
	fmt.Fprintln(w, "\nThese are rough. The times of sources on one host add up, and the issues that posts cite come on top.")
}

func roughTime(seconds int64) string {
	switch d := time.Duration(seconds) * time.Second; {
	case d < 2*time.Minute:
		return fmt.Sprintf("%d s", max(1, seconds))
	case d < 2*time.Hour:
		return fmt.Sprintf("%.0f min", d.Minutes())
	case d < 48*time.Hour:
		return fmt.Sprintf("%.0f h", d.Hours())
	default:
		return fmt.Sprintf("%.0f days", d.Hours()/24)
	}
}

func roughSize(bytes int64) string {
	switch {
	case bytes < 1e6:
		return "<1 MB"
	case bytes < 1e9:
		return fmt.Sprintf("%d MB", bytes/1e6)
	}
	return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
}
