package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/present"
)

// A diffOutput is how a difference is to be written.
type diffOutput struct {
	format string
	whole  bool
}

func (o *diffOutput) choose(json bool) error {
	if o.format = strings.ToLower(o.format); json {
		o.format = "json"
	}
	if !slices.Contains([]string{"text", "markdown", "json"}, o.format) {
		return usagef("unknown format %q (have text, markdown, json)", o.format)
	}
	return nil
}

// write writes d, with the verdict of its gate if there is one.
func (o *diffOutput) write(out io.Writer, d *extract.Difference, verdict *gateVerdict) error {
	w := bufio.NewWriter(out)
	switch o.format {
	case "json":
		return writeJSON(out, struct {
			*extract.Difference
			Gate *gateVerdict `json:"gate,omitempty"`
		}{d, verdict})
	case "markdown":
		o.markdown(w, d, verdict)
	default:
		o.text(w, newPen(out), d, verdict)
	}
	return w.Flush()
}

func (o *diffOutput) text(w io.Writer, p pen, d *extract.Difference, verdict *gateVerdict) {
	if d.Note != "" {
		fmt.Fprintf(w, "%s\n\n", d.Note)
	}
	printRuns(w, p, d, o.whole)
	printComparisons(w, p, "Benchmark", d.Comparisons)
	printComparisons(w, p, "Counter", d.CounterComparisons)
	if sentences := present.Mismatches(d); sentences != nil {
		fmt.Fprintf(w, "%s\n\n", present.Printable(strings.Join(sentences, "\n")))
	}
	if verdict != nil { // last, where the reader of a CI log looks first
		fmt.Fprintln(w, p.bold(verdict.headline()))
		for _, line := range verdict.culprits() {
			fmt.Fprintln(w, " ", p.with(badStyle, line))
		}
	}
}

// markdown suits a comment on a pull request: the verdict first, and what did not change folded away.
func (o *diffOutput) markdown(w io.Writer, d *extract.Difference, verdict *gateVerdict) {
	if verdict != nil {
		fmt.Fprintf(w, "**%s**\n\n", verdict.headline())
		markdownList(w, verdict.culprits())
	}
	if d.Note != "" {
		fmt.Fprintf(w, "%s\n\n", markdownText(d.Note))
	}
	for _, table := range present.ComparisonTables(slices.Concat(d.Comparisons, d.CounterComparisons)) {
		markdownComparisons(w, table)
	}
	markdownList(w, present.Mismatches(d))
	var runs strings.Builder
	printRuns(&runs, pen{}, d, o.whole)
	for line := range strings.Lines(runs.String()) {
		fmt.Fprint(w, "    ", line) // no text can end an indented block, as it can a fenced one
	}
}

func markdownList(w io.Writer, items []string) {
	const shown = 30
	for _, item := range items[:min(len(items), shown)] {
		fmt.Fprintln(w, "-", markdownText(item))
	}
	if len(items) > shown {
		fmt.Fprintf(w, "- and %s more\n", grouped(len(items)-shown))
	}
	if len(items) > 0 {
		fmt.Fprint(w, "\n<!-- -->\n\n") // ends the list, which would take in an indented block
	}
}

func markdownComparisons(w io.Writer, table present.ComparisonTable) {
	fmt.Fprintf(w, "%s → %s: %s.\n\n", markdownText(table.Baseline), markdownText(table.Candidate),
		strings.Join(present.Tally(table.Rows), ", "))
	var changed, same []extract.Comparison
	for _, c := range table.Rows {
		if c.Verdict == extract.Noise && !c.Inconclusive {
			same = append(same, c)
		} else {
			changed = append(changed, c)
		}
	}
	markdownTable(w, table, changed)
	if len(same) > 0 {
		fmt.Fprintf(w, "<details><summary>%s within error</summary>\n\n", count(len(same), "result"))
		markdownTable(w, table, same)
		fmt.Fprint(w, "</details>\n\n")
	}
}

// markdownRows keeps a comment under GitHub's limit of 65,536 characters.
const markdownRows = 120

// markdownTable puts the worst first, so that a cut loses the least.
func markdownTable(w io.Writer, table present.ComparisonTable, rows []extract.Comparison) {
	if len(rows) == 0 {
		return
	}
	weight := map[extract.Verdict]int{extract.Slower: 2, extract.Noise: 1}
	slices.SortStableFunc(rows, func(a, b extract.Comparison) int {
		return cmp.Or(weight[b.Verdict]-weight[a.Verdict], cmp.Compare(b.Slowdown, a.Slowdown))
	})
	fmt.Fprint(w, "| Benchmark | Baseline | Candidate | Units | Change |\n|---|--:|--:|---|---|\n")
	for _, c := range rows[:min(len(rows), markdownRows)] {
		change := present.Change(c)
		if c.Verdict == extract.Slower && c.Role != extract.Secondary {
			change = "**" + change + "**"
		}
		fmt.Fprintf(w, "| %s | %s | %s | %s | %s |\n", markdownText(present.Joined(c.Benchmark, table.Settings(c))),
			withError(c.Baseline, c.BaselineError), withError(c.Candidate, c.CandidateError), markdownText(c.Unit),
			change)
	}
	if len(rows) > markdownRows {
		fmt.Fprintf(w, "| and %s more | | | | |\n", grouped(len(rows)-markdownRows))
	}
	fmt.Fprintln(w)
}

func withError(v float64, e *float64) string {
	return strings.TrimSpace(score(v) + " " + errorCell(e).text)
}
