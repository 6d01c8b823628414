package main

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/extract"
)

func (a *app) extractCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "extract FILE|-",
		Short: "Print the benchmarks, inlining trees, assembly and counters in a text",
		Long: `Extract reads a mail, a bug report or a tool's output, however quoted or wrapped,
and prints its benchmark tables, inlining trees, assembly, counters and profiles,
with the comparisons that its labels allow. It also reads a JFR recording, collapsed
stacks and LogCompilation's XML. A whole compiler log opens with a summary.
It needs no data folder.`,
		Example: `  perflore extract mail.txt
  java -jar benchmarks.jar | perflore extract --json -`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			found, err := readReport(cmd, args[0])
			if err != nil {
				return err
			}
			if a.json {
				return writeJSON(cmd.OutOrStdout(), withTrees(found))
			}
			w := bufio.NewWriter(cmd.OutOrStdout())
			printReport(w, newPen(cmd.OutOrStdout()), found)
			return w.Flush()
		},
	}
	a.jsonFlag(cmd)
	return cmd
}

func printReport(w io.Writer, p pen, r extract.Report) {
	for _, l := range r.Logs {
		printLog(w, p, l)
	}
	for _, l := range r.Logs {
		for tree := range l.Trees() {
			printArtifact(w, p, &tree)
			fmt.Fprintln(w)
		}
	}
	if len(r.Artifacts)+len(r.Logs) == 0 {
		fmt.Fprint(w, "No benchmarks, inlining trees, assembly, counters or profiles found.\n\n")
	}
	for i := range r.Artifacts {
		printArtifact(w, p, &r.Artifacts[i])
		fmt.Fprintln(w)
	}
	printComparisons(w, p, "Benchmark", r.Comparisons)
	printComparisons(w, p, "Counter", r.CounterComparisons)
	printMentions(w, p, r.Mentions)
}

var mentionTitles = []struct {
	kind  extract.MentionKind
	title string
}{
	{extract.BugMention, "Bugs"}, {extract.GitHubMention, "GitHub"}, {extract.MailMention, "Mail"},
	{extract.JDKMention, "JDKs"}, {extract.FlagMention, "Flags"}, {extract.ArchMention, "CPUs"},
	{extract.OSMention, "Systems"}, {extract.GCMention, "Collectors"},
}

// printMentions leaves out symbols, which a tree or listing has by the hundred.
func printMentions(w io.Writer, p pen, mentions []extract.Mention) {
	var g grid
	for _, m := range mentionTitles {
		var values []string
		for _, mention := range mentions {
			if mention.Kind == m.kind {
				values = append(values, mention.Value)
			}
		}
		if slices.Sort(values); len(values) > 0 {
			g.add(cell{text: m.title, style: dimStyle}, cell{text: strings.Join(slices.Compact(values), " ")})
		}
	}
	g.print(w, p)
}
