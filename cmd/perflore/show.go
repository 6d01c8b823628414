package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show REF",
		Short: "Show a thread: its cause, fix and workarounds, then its posts",
		Long:  "A REF is a thread's id, a bug number, owner/repo#N, a Message-ID, or the URL of any post.",
		Example: `  perflore show 8317692
  perflore show https://mail.openjdk.org/pipermail/panama-dev/2024-September/020643.html`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return report(a, cmd, func(ix *index.Index) (*index.Thread, error) { return ix.Thread(cmd.Context(), args[0]) }, printThread)
		},
	}
	a.jsonFlag(cmd)
	return cmd
}

func printThread(w io.Writer, t *index.Thread) {
	p := newPen(w)
	fmt.Fprintf(w, "%s  %s\n%s\n", p.bold(t.ID), p.bold(t.Title), p.dim(joined(describe(t.Summary), t.URL)))
	printPosts(w, p, t)
}

func printPosts(w io.Writer, p pen, t *index.Thread) {
	hidden := 0
	for i, post := range t.Posts {
		if i > 0 && (post.Bot || strings.TrimSpace(post.Body) == "") {
			hidden++
			continue
		}
		fmt.Fprintf(w, "\n%s\n", p.bold("── "+joined(post.Author, day(post.Date), post.URL)))
		fmt.Fprintln(w, printable(strings.TrimRight(post.Body, "\n")))
		for _, a := range post.Artifacts {
			fmt.Fprintln(w, p.dim(fmt.Sprintf("[%s]", joined(string(a.Kind)+" "+a.Fingerprint(), a.Label, fmt.Sprintf("lines %d-%d", a.FirstLine, a.LastLine)))))
		}
	}
	if hidden > 0 {
		fmt.Fprintf(w, "\n%s\n", p.dim(count(hidden, "bot or empty post")+" not shown; --json has them."))
	}
	if t.Omitted > 0 {
		fmt.Fprintf(w, "\n%s\n", p.dim(count(t.Omitted, "later post")+" past the limit on a thread's size not shown."))
	}
}
