package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func (a *app) searchCommand() *cobra.Command {
	var req index.Request
	cmd := &cobra.Command{
		Use:   "search [QUERY]",
		Short: "Find threads by words and filters",
		Long: `Search finds mail threads, bugs and pull requests. A query has words, "phrases",
a OR b, -word, (brackets), and filters:

` + filterHelp(),
		Example: `  perflore search MemorySegment jdk23
  perflore search 'class:regression good:17 bad:21 slower:>20%'
  perflore search 'failed:asType reason:"already compiled into a big method"'
  perflore search -XX:+UseParallelGC pause -shenandoah`,
		// A query's words may begin with a minus, so only known flags are flags.
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			words, err := parseKnownFlags(cmd, args)
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("help") {
				return cmd.Help()
			}
			req.Query = strings.Join(words, " ")
			return report(a, cmd, func(ix *index.Index) (*index.Results, error) { return search(cmd.Context(), ix, req) },
				func(w io.Writer, res *index.Results) { printResults(w, res, req) })
		},
	}
	cmd.Flags().IntVar(&req.Limit, "limit", 10, "hits to show")
	cmd.Flags().IntVar(&req.Offset, "offset", 0, "hits to skip")
	cmd.Flags().StringVar(&req.Sort, "sort", "", "the `order`: relevance, date, oldest or updated")
	cmd.Flags().StringVar(&req.Facet, "facet", "", "list many more values of the facet with this `name`, such as author")
	a.jsonFlag(cmd)
	return cmd
}

// search notes an empty index, where no hit would read as "not a known problem".
func search(ctx context.Context, ix *index.Index, req index.Request) (*index.Results, error) {
	res, err := ix.Search(ctx, req)
	if err != nil || res.Total > 0 {
		return res, err
	}
	stats, err := ix.Stats(ctx)
	if err == nil && stats.Threads == 0 && stats.Behind == "" {
		res.Notes = append(res.Notes, "the index is empty; fill it with 'perflore sync' or 'perflore import PATH', or check --data")
	}
	return res, err
}

// parseKnownFlags parses the long flags and -h, and returns all else.
func parseKnownFlags(cmd *cobra.Command, args []string) (words []string, err error) {
	cmd.Flags().AddFlagSet(cmd.InheritedFlags())
	var flags []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			words, i = append(words, args[i+1:]...), len(args)
		case arg == "-h" || strings.HasPrefix(arg, "--") && !strings.Contains(strings.Split(arg, "=")[0], " "):
			flags = append(flags, arg)
			if f := cmd.Flags().Lookup(arg[2:]); f != nil && f.NoOptDefVal == "" && i+1 < len(args) {
				i++
				flags = append(flags, args[i])
			}
		default:
			words = append(words, arg)
		}
	}
	if err := cmd.Flags().Parse(flags); err != nil {
		return nil, usagef("%v; to search for it, put -- before the query", err)
	}
	return words, nil
}

func filterHelp() string {
	var help []string
	for _, f := range index.Fields() {
		help = append(help, fmt.Sprintf("  %-11s%s", f.Name+":", f.Help))
	}
	return strings.Join(help, "\n")
}

func printResults(w io.Writer, res *index.Results, req index.Request) {
	p := newPen(w)
	for _, note := range res.Notes {
		fmt.Fprintln(w, p.dim("Note: "+note))
	}
	if res.Widened {
		fmt.Fprintln(w, p.dim("Widened: close threads that lack some of the words are listed too.\n"))
	}
	for _, group := range res.Groups() {
		printGroup(w, p, group)
	}
	if len(res.Hits) == res.Total || len(res.Hits) == 0 {
		fmt.Fprintf(w, "%s.\n", count(res.Total, "thread"))
	} else {
		fmt.Fprintf(w, "%d-%d of %s.\n", req.Offset+1, req.Offset+len(res.Hits), count(res.Total, "thread"))
	}
	if res.Total > 1 {
		printFacets(w, p, res, req.Facet)
	}
}

// printGroup gives the best hit of a case in full, and a line to each of the others.
func printGroup(w io.Writer, p pen, g index.Group) {
	fmt.Fprintf(w, "%s  %s\n    %s\n", p.bold(g.ID), p.marked(g.Title, g.TitleHighlights), p.dim(describe(g.Summary)))
	if g.Snippet != "" {
		fmt.Fprintf(w, "    %s\n", p.marked(g.Snippet, g.Highlights))
	}
	for _, hit := range g.Rest {
		fmt.Fprintf(w, "    %s %s  %s\n", p.dim("same case:"), p.bold(hit.ID), p.marked(hit.Title, hit.TitleHighlights))
	}
	fmt.Fprintln(w)
}

// printFacets gives the commonest values of each facet, and all that it has of the open one.
func printFacets(w io.Writer, p pen, res *index.Results, open string) {
	const few = 5
	for _, f := range index.Fields() {
		values := slices.Clone(res.Facets[f.Name])
		slices.SortStableFunc(values, func(a, b index.FacetValue) int { return b.Count - a.Count })
		var line []string
		cut := slices.Contains(res.CutFacets, f.Name)
		if len(values) > few && f.Name != open {
			values, cut = values[:few], true
		}
		for _, v := range values {
			line = append(line, present.Printable(v.Value)+" "+p.dim("("+grouped(v.Count)+")"))
		}
		if cut {
			line = append(line, "…")
		}
		if line != nil {
			fmt.Fprintf(w, "  %-11s%s\n", f.Name+":", strings.Join(line, ", "))
		}
	}
}

// describe gives a thread's standing in one line.
func describe(s index.Summary) string {
	var versions, slower, has string
	switch {
	case s.Good != "" && s.Bad != "":
		versions = "JDK " + s.Good + " → " + s.Bad
	case s.Bad != "":
		versions = "since JDK " + s.Bad
	}
	if s.Slowdown >= 2 {
		slower = fmt.Sprintf("%.1f× slower", s.Slowdown)
	} else if s.Slowdown > 1 {
		slower = fmt.Sprintf("%.0f%% slower", 100*(s.Slowdown-1))
	}
	if len(s.Has) > 0 {
		has = "has " + strings.Join(s.Has, ", ")
	}
	state := cmp.Or(present.FixBadge(s, len(s.FixVersions)), s.Resolution, s.Status)
	return present.Joined(s.Class, versions, slower, state, cmp.Or(s.List, s.Source), day(s.Date), s.Author, has)
}
