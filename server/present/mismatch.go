package present

import (
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/spell"
)

// Mismatches says where two runs are not like for like, a sentence each: results
// that one side lacks, results that it has several times, and other JVM options.
func Mismatches(d *extract.Difference) (sentences []string) {
	missing := map[string]bool{}
	for _, u := range d.Unpaired {
		// The secondary results of a benchmark that is missing go without saying.
		primary, _, _ := strings.Cut(u.Benchmark, ":")
		key := u.Side + Benchmark(primary, u.Params)
		if u.Role == extract.Primary || !missing[key] {
			sentences = append(sentences, fmt.Sprintf("Not compared: %s, since %s.", unpairedName(u), u.Why))
		}
		missing[key] = missing[key] || u.Role == extract.Primary
	}
	for _, r := range d.Repeated {
		sentences = append(sentences, fmt.Sprintf("The %s has %d runs of %s: %s.",
			r.Side, len(r.Scores), Benchmark(r.Benchmark, r.Params), strings.TrimSpace(scores(r.Scores)+" "+r.Unit)))
	}
	for _, c := range d.OptionsChanges {
		sentences = append(sentences, optionsChange(c))
	}
	return sentences
}

// Benchmark names a result in a sentence: "Pad.fill (size=256)".
func Benchmark(name string, params map[string]string) string {
	return qualified(name, Params(params))
}

func qualified(name string, details ...string) string {
	if details = slices.DeleteFunc(details, func(s string) bool { return s == "" }); len(details) == 0 {
		return name
	}
	return name + " (" + strings.Join(details, ", ") + ")"
}

func unpairedName(u extract.Unpaired) string {
	details := []string{Params(u.Params), u.Mode}
	if u.Threads > 0 {
		details = append(details, spell.Count(u.Threads, "thread"))
	}
	return qualified(u.Benchmark, details...)
}

func scores(all []float64) string {
	const shown = 8
	var list []string
	for _, score := range all[:min(len(all), shown)] {
		list = append(list, spell.Number(score))
	}
	if len(all) > shown {
		list = append(list, "…")
	}
	return strings.Join(list, "; ") // the numbers have commas of their own
}

func optionsChange(c extract.OptionsChange) string {
	var parts []string
	if len(c.Removed) > 0 {
		parts = append(parts, "only the baseline has "+strings.Join(c.Removed, " "))
	}
	if len(c.Added) > 0 {
		parts = append(parts, "only the candidate has "+strings.Join(c.Added, " "))
	}
	subject := c.Benchmarks[0]
	if n := len(c.Benchmarks); n > 1 {
		subject = spell.Count(n, "benchmark")
	}
	return fmt.Sprintf("The JVM options of %s differ: %s.", subject, strings.Join(parts, ", and "))
}
