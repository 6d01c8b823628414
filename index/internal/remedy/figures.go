package remedy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

// noise is the share of its cost that a run must come under to count as better.
const noise = 0.95

// A run is a table of results, or one column of it, with the text that says how it was made.
type run struct {
	extract.Artifact
	heading string
	words   prose.Words // of the heading
	post    *thread.Post
	line    int
}

// allRuns is [reader.runs], read once.
func (r *reader) allRuns() []run {
	if r.results == nil {
		r.results = append([]run{}, r.runs()...)
	}
	return r.results
}

// runs returns the thread's first results that are not quoted.
func (r *reader) runs() []run {
	const most = 40
	var runs []run
	for _, p := range r.posts {
		lines, from := strings.Split(p.Body, "\n"), 0
		for _, a := range p.Report.Artifacts {
			if len(a.Rows)+len(a.Counters) > 0 && a.QuoteDepth == 0 && len(runs) < most && a.LastLine <= len(lines) {
				for _, side := range sidesOf(a, headingOf(lines[min(from, a.FirstLine-1):a.FirstLine-1]), lines) {
					side.words, side.post, side.line = prose.Split(side.heading, nil), p.Post, a.FirstLine
					runs = append(runs, side)
				}
			}
			from = a.LastLine
		}
	}
	return runs[:min(len(runs), most)]
}

// headingOf returns the last lines of text above a table: a sentence, a command, or both.
func headingOf(above []string) string {
	const most = 2
	var heading []string
	for _, line := range slices.Backward(above) {
		if line = strings.Trim(line, " \t\r`"); line != "" && len(heading) < most {
			heading = append(heading, line)
		}
	}
	return strings.Join(heading, " ")
}

// sidesOf takes apart a table whose rows or columns are runs of their own.
func sidesOf(a extract.Artifact, heading string, lines []string) []run {
	var runs []run
	if a.Kind == extract.Counters {
		runs = append(runs, run{Artifact: a})
	}
	for _, row := range a.Rows {
		label := row.Label
		if line := lines[row.Line-1]; label == "" && a.Format != "prose" && strings.Contains(line, "-XX:") {
			label = line
		}
		at := slices.IndexFunc(runs, func(r run) bool { return r.Label == label })
		if at < 0 {
			side := extract.Artifact{Kind: a.Kind, Format: a.Format, Label: label}
			at, runs = len(runs), append(runs, run{Artifact: side, heading: label})
		}
		row.Label = ""
		runs[at].Rows = append(runs[at].Rows, row)
	}
	if len(runs) == 1 && a.Format != "prose" {
		runs[0].heading = strings.Join([]string{heading, a.Label, a.Command, runs[0].heading}, " ")
	}
	return runs
}

var (
	lacksFlag = prose.Compile("without|no|remove ~2 #flag|flag|option|workaround|it")
	hasFlag   = prose.Compile("with|using|adding ~1 flag|option|workaround")
)

func (r run) uses(flag string) bool {
	w := r.words
	named := w.Values(prose.Flag)
	return (slices.Contains(named, flag) || len(named) == 0 && hasFlag.In(w)) && !lacksFlag.In(w)
}

func (r run) jdks() []string { return r.words.Values(prose.JDK) }

func (r run) name() string {
	return prose.Clip(cmp.Or(r.Label, strings.TrimSpace(r.heading)), longestRemark)
}

func (r run) flags() []string {
	return distinct(slices.DeleteFunc(r.words.Values(prose.Flag), jdk.IsUnlock))
}

// versions lists whatever in the heading may be one.
func (r run) versions() []string { return distinct(append(r.jdks(), r.words.Values(prose.Version)...)) }

func distinct(all []string) []string { return slices.Compact(slices.Sorted(slices.Values(all))) }

func compare(baseline, candidate run) []extract.Comparison {
	return slices.DeleteFunc(extract.DiffBenchmarks(baseline.Artifact, candidate.Artifact), isSecondary)
}

// figuresDeny reports whether the thread measures a flag, and it beats no run without it.
func (r *reader) figuresDeny(flag string) bool {
	var with, others []run
	for _, run := range r.allRuns() {
		if run.uses(flag) {
			with = append(with, run)
		} else {
			others = append(others, run)
		}
	}
	denied := false
	for _, flagged := range with {
		var controls []run
		for _, other := range others {
			pairs := compare(other, flagged)
			if slices.ContainsFunc(pairs, isGain) {
				return false
			} else if len(pairs) > 0 {
				controls = append(controls, other)
			}
		}
		// A single run of another JDK is the good one, which a workaround need only approach.
		denied = denied || len(controls) > 1 ||
			len(controls) == 1 && (len(controls[0].jdks()) == 0 || slices.Equal(controls[0].jdks(), flagged.jdks()))
	}
	return denied
}

func isSecondary(c extract.Comparison) bool { return c.Role == extract.Secondary }

func isGain(c extract.Comparison) bool {
	return c.Verdict == extract.Faster && c.Slowdown < noise
}
