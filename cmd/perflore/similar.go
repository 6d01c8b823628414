package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func (a *app) similarCommand() *cobra.Command {
	var req index.SimilarRequest
	cmd := &cobra.Command{
		Use:   "similar REF|FILE|-",
		Short: "Find cases like a thread, or like your own log, recording, table or description",
		Long: `Similar compares words, and what a log, recording or table shows to be hot or
failing. It works from content alone; 'show' lists the links that people made.
Where --jdk or the input gives a JDK, each hit says whether that is affected.
Nothing that you give it is stored.`,
		Example: `  perflore similar JDK-8341127
  perflore similar inlining.txt --filter source:jira
  perflore similar slow.jfr --jdk 21.0.5
  pbpaste | perflore similar -`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if info, missing := os.Stat(args[0]); args[0] != "-" && (missing != nil || info.IsDir()) {
				req.Ref = args[0]
			} else if found, err := readReport(cmd, args[0]); err != nil {
				return err
			} else {
				req.Report = &found
			}
			return report(a, cmd, func(ix *index.Index) (*index.Similarities, error) {
				like, err := ix.Similar(cmd.Context(), req)
				if errors.Is(err, index.ErrNotFound) {
					err = fmt.Errorf("no such file, and %w; to give text, pipe it to 'similar -'", err)
				}
				return like, err
			}, printSimilar)
		},
	}
	cmd.Flags().IntVar(&req.Limit, "limit", 10, "hits to show")
	cmd.Flags().StringVar(&req.Filter, "filter", "", "a `query` that hits must satisfy")
	cmd.Flags().StringVar(&req.JDK, "jdk", "", "say of each hit whether this `version` is affected")
	a.jsonFlag(cmd)
	return cmd
}

func printSimilar(w io.Writer, like *index.Similarities) {
	p := newPen(w)
	if like.Note != "" {
		fmt.Fprintf(w, "%s\n\n", like.Note)
	}
	for _, hit := range like.Hits {
		fmt.Fprintf(w, "%3.0f%%  %s  %s\n", 100*hit.Confidence, p.bold(hit.ID), present.Printable(hit.Title))
		fmt.Fprintf(w, "      %s\n", p.dim(describe(hit.Summary)))
		if a := hit.Answer; a != nil {
			fmt.Fprintf(w, "      %s\n", p.bold(singleLine(present.Headline(*a))))
		}
		for _, reason := range hit.Reasons {
			fmt.Fprintf(w, "      - %s\n", present.Printable(reason))
		}
		fmt.Fprintln(w)
	}
}
