package present

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/spell"
)

// Change words a comparison: "3.9% faster", "3.3× slower", "within error". Time and
// throughput are worded alike, by the ratio of costs: at 80% of the rate, each
// operation takes 25% longer. What is no speed, such as bytes, is "more" or "less".
func Change(c extract.Comparison) string {
	switch {
	case c.Inconclusive:
		return "inconclusive: " + Difference(c) + ", within error"
	case c.Verdict == extract.Noise:
		return "within error"
	}
	return Difference(c)
}

// Difference is [Change] without regard to the error.
func Difference(c extract.Comparison) string {
	if !isSpeed(c) {
		return amount(c)
	}
	switch {
	case c.Slowdown == 0:
		return string(c.Verdict)
	case c.Slowdown < 1:
		return spell.Ratio(1/c.Slowdown) + " faster"
	}
	return spell.Ratio(c.Slowdown) + " slower"
}

func amount(c extract.Comparison) string {
	// Past this ratio, the smaller side is a rounding error or a stray event.
	const incomparable = 10_000
	low, high := min(c.Baseline, c.Candidate), max(c.Baseline, c.Candidate)
	switch grew := c.Candidate > c.Baseline; {
	case c.Slowdown == 0 && c.Role == extract.Secondary && high < 1:
		return "next to none in both"
	case (c.Slowdown == 0 || high > incomparable*low) && grew:
		return "up from next to none"
	case c.Slowdown == 0 || high > incomparable*low:
		return "down to next to none"
	case grew:
		return spell.Ratio(high/low) + " more"
	case high >= 2*low:
		return spell.Ratio(high/low) + " less"
	}
	return spell.Ratio(1+(high-low)/high) + " less"
}

// isSpeed tells how fast the work goes from how much of something it uses, as bytes and gc.time do.
func isSpeed(c extract.Comparison) bool {
	what, per, _ := strings.Cut(c.Unit, "/")
	switch {
	case c.Unit == "":
		return c.Role != extract.Secondary
	case c.Role == extract.Secondary && per == "":
		return false
	case strings.HasSuffix(what, "B") || what == "bytes":
		return per == "s"
	}
	return !slices.Contains([]string{"#", "clks", "insns", "classes", "Joules"}, what)
}

// Tally sums comparisons up: "2 worse", "1 inconclusive", "5 within error".
func Tally(all []extract.Comparison) (parts []string) {
	words := map[extract.Verdict]string{extract.Slower: "worse", extract.Faster: "better",
		extract.Noise: "within error"}
	counts := map[string]int{}
	for _, c := range all {
		if c.Inconclusive {
			counts["inconclusive"]++
		} else {
			counts[words[c.Verdict]]++
		}
	}
	for _, word := range []string{"worse", "better", "inconclusive", "within error"} {
		if counts[word] > 0 {
			parts = append(parts, spell.Int(counts[word])+" "+word)
		}
	}
	return parts
}

// A ComparisonTable is a run of comparisons between the same two sides.
type ComparisonTable struct {
	Baseline, Candidate string
	Rows                []extract.Comparison

	modes, threads bool // its rows differ in them
}

// ComparisonTables cuts comparisons where their labels change.
func ComparisonTables(all []extract.Comparison) (tables []ComparisonTable) {
	for i, c := range all {
		if i == 0 || c.BaselineLabel != all[i-1].BaselineLabel || c.CandidateLabel != all[i-1].CandidateLabel {
			tables = append(tables, ComparisonTable{
				Baseline: cmp.Or(c.BaselineLabel, "baseline"), Candidate: cmp.Or(c.CandidateLabel, "candidate"),
			})
		}
		t := &tables[len(tables)-1]
		t.Rows = append(t.Rows, c)
		t.modes, t.threads = t.modes || c.Mode != t.Rows[0].Mode, t.threads || c.Threads != t.Rows[0].Threads
	}
	return tables
}

// Settings gives a row's params, and its mode and threads where the table has several.
func (t ComparisonTable) Settings(c extract.Comparison) string {
	parts := []string{Params(c.Params)}
	if t.modes {
		parts = append(parts, c.Mode)
	}
	if t.threads && c.Threads > 0 {
		parts = append(parts, spell.Count(c.Threads, "thread"))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// Params gives a benchmark's params in the order of their names: "kind=small size=256".
func Params(params map[string]string) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(params)) {
		pairs = append(pairs, name+"="+params[name])
	}
	return strings.Join(pairs, " ")
}
