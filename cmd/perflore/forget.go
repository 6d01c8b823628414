package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

// previewPosts is how many posts of a thread or list are named before the question.
const previewPosts = 10

func (a *app) forgetCommand() *cobra.Command {
	var req index.ForgetRequest
	cmd := &cobra.Command{
		Use:   "forget REF...",
		Short: "Take a post, a thread, a list or a source out for good",
		Long: `Forget shows what would go, and asks. It then takes the text out of the raw records,
the derived tables, the search index and the files' free pages, which takes about
as long as a reindex. Sync and import leave it out from then on.

  a thread   its id as search prints it, a bug, owner/repo#N, or thread:REF
  a post     a Message-ID, the URL or id of a mail or comment, or post:REF
  a list     list:NAME, for a mailing list, a Jira project or a repository
  a source   source:NAME, as perflore.toml names it, or mail, jira, github or file

Replies that quote a post keep their quotes; they are listed, and --quotes takes
them out too. Backups and exports that exist are not changed.`,
		Example: `  perflore forget '<20240304.1042@mail.example.org>'
  perflore forget JDK-8317692 list:internal-dev --yes
  perflore forget list`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, refs []string) error {
			req.Refs = refs
			return a.withIndex(cmd, func(ix *index.Index, m *meter) error { return a.forget(cmd, ix, m, req) })
		},
	}
	cmd.Flags().BoolVarP(&req.Unseen, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&req.Quotes, "quotes", false, "also take out the replies that quote a named post")
	a.jsonFlag(cmd)
	cmd.AddCommand(a.forgetListCommand(), a.forgetUndoCommand())
	return cmd
}

func (a *app) forget(cmd *cobra.Command, ix *index.Index, m *meter, req index.ForgetRequest) error {
	plan, err := ix.PlanForget(cmd.Context(), req)
	if err != nil {
		return err
	}
	m.clear()
	if !a.json {
		printForgetPlan(cmd.OutOrStdout(), plan)
	} else if err := writeJSON(cmd.OutOrStdout(), plan); err != nil {
		return err
	}
	if plan.Records > 0 && !req.Unseen && !confirmed(cmd, "Forget for good? [y/N] ") {
		return errors.New("nothing was forgotten; answer y, or give --yes")
	}
	if err := ix.Forget(cmd.Context(), plan); err != nil && cmd.Context().Err() != nil {
		return errors.New("interrupted; run the same command again to finish")
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprintln(afterMeter{cmd.ErrOrStderr(), m},
		"Forgotten. Backups and exports from before still have the text.")
	return err
}

// confirmed takes anything but a yes for a no, the end of the input and Ctrl-C included.
func confirmed(cmd *cobra.Command, question string) bool {
	fmt.Fprint(cmd.ErrOrStderr(), question)
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
		answer <- line
	}()
	var line string
	select {
	case line = <-answer:
	case <-cmd.Context().Done():
	}
	if !strings.HasSuffix(line, "\n") {
		fmt.Fprintln(cmd.ErrOrStderr())
	}
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(line)))
}

func printForgetPlan(w io.Writer, plan *index.ForgetPlan) {
	for _, t := range plan.Targets {
		if t.Already {
			fmt.Fprintf(w, "The %s %s is forgotten already.\n", t.Kind, present.Printable(t.Name))
			continue
		}
		fmt.Fprintf(w, "To forget: the %s %s (%s)\n", t.Kind, present.Printable(t.Name), count(len(t.Posts), "post"))
		printPostLines(w, t.Posts)
		if t.Kind == "list" || t.Kind == "source" {
			fmt.Fprintln(w, "  A post that also came from elsewhere stays, as it came from there.")
		}
	}
	if len(plan.Quoting) > 0 {
		fmt.Fprintf(w, "\nSome of the text stays, quoted in %s; --quotes forgets those too:\n",
			count(len(plan.Quoting), "other post"))
		printPostLines(w, plan.Quoting)
	}
}

func printPostLines(w io.Writer, posts []index.PostLine) {
	for _, p := range posts[:min(len(posts), previewPosts)] {
		title := cmp.Or(p.Title, "(a comment)")
		fmt.Fprintln(w, present.Printable(fmt.Sprintf("  %s  %s  %s: %s", p.ID, day(p.Date), p.Author, title)))
	}
	if len(posts) > previewPosts {
		fmt.Fprintf(w, "  and %s more, which --json lists\n", grouped(len(posts)-previewPosts))
	}
}
