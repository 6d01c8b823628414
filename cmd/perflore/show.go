package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

// shown is a thread, with the answer to --jdk if that was asked.
type shown struct {
	*index.Thread
	Answer *index.Answer `json:"answer,omitempty"`
}

func (a *app) showCommand() *cobra.Command {
	var jdk string
	cmd := &cobra.Command{
		Use:   "show REF",
		Short: "Show a thread: its cause, fix and workarounds, then its posts",
		Long:  "A REF is a thread's id, a bug number, owner/repo#N, a Message-ID, or the URL of any post.",
		Example: `  perflore show 8317692
  perflore show 8317692 --jdk 21.0.1
  perflore show https://mail.openjdk.org/pipermail/panama-dev/2024-September/020643.html`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return report(a, cmd, func(ix *index.Index) (shown, error) {
				t, err := ix.Thread(cmd.Context(), args[0])
				if err != nil || !cmd.Flags().Changed("jdk") {
					return shown{Thread: t}, err
				}
				answer, err := t.Affects(jdk)
				return shown{t, &answer}, err
			}, printThread)
		},
	}
	cmd.Flags().StringVar(&jdk, "jdk", "", "say whether this `version` is fixed, affected, not affected or unknown, and leave out the posts")
	a.jsonFlag(cmd)
	return cmd
}

func printThread(w io.Writer, t shown) {
	p := newPen(w)
	fmt.Fprintf(w, "%s  %s\n%s\n", p.bold(t.ID), p.bold(t.Title), p.dim(present.Joined(describe(t.Summary), t.URL)))
	if t.Answer != nil {
		printAnswer(w, p, *t.Answer)
	}
	printCase(w, p, t.Thread)
	if t.Answer == nil {
		printPosts(w, p, t.Thread)
	}
}

func printPosts(w io.Writer, p pen, t *index.Thread) {
	hidden := 0
	for i, post := range t.Posts {
		if i > 0 && (post.Bot || strings.TrimSpace(post.Body) == "") {
			hidden++
			continue
		}
		fmt.Fprintf(w, "\n%s\n", p.bold("── "+present.Joined(post.Author, day(post.Date), post.URL)))
		fmt.Fprintln(w, present.Printable(strings.TrimRight(post.Body, "\n")))
		for _, a := range post.Artifacts {
			fmt.Fprintln(w, p.dim(fmt.Sprintf("[%s]", present.Joined(string(a.Kind)+" "+a.Fingerprint(), a.Label, fmt.Sprintf("lines %d-%d", a.FirstLine, a.LastLine)))))
		}
	}
	if hidden > 0 {
		fmt.Fprintf(w, "\n%s\n", p.dim(count(hidden, "bot or empty post")+" not shown; --json has them."))
	}
	if t.Omitted > 0 {
		fmt.Fprintf(w, "\n%s\n", p.dim(count(t.Omitted, "later post")+" past the limit on a thread's size not shown."))
	}
}
