package draw

import (
	"cmp"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/spell"
)

// Comparisons draws a table for each run of comparisons with the same two labels.
func Comparisons(all []extract.Comparison) template.HTML {
	b := new(markup.Builder)
	for len(all) > 0 {
		n := slices.IndexFunc(all, func(c extract.Comparison) bool {
			return c.BaselineLabel != all[0].BaselineLabel || c.CandidateLabel != all[0].CandidateLabel
		})
		if n < 0 {
			n = len(all)
		}
		comparisons(b, all[:n])
		all = all[n:]
	}
	return b.HTML()
}

func comparisons(b *markup.Builder, all []extract.Comparison) {
	baseline, candidate := cmp.Or(all[0].BaselineLabel, "baseline"), cmp.Or(all[0].CandidateLabel, "candidate")
	b.Add(`<figure class="figure comparison"><figcaption><span class="kind">Comparison</span><strong>{} → {}</strong><span class="facts">{}</span></figcaption>`,
		baseline, candidate, tally(all))
	b.Add(`<div class="canvas" tabindex="0" role="group" aria-label="Comparison"><table class="data"><thead><tr><th>Measure</th><th>Change</th>`+
		`<th class="chart"><span class="unseen">Chart</span></th><th class="num">{}</th><th class="num">{}</th><th>Units</th></tr></thead><tbody>`,
		spell.Clip(baseline, 18), spell.Clip(candidate, 18))
	for _, c := range all {
		b.Add(`<tr><td class="name">`)
		symbol(b, cmp.Or(c.Benchmark, "as the text says"))
		b.AddIf(` <span class="dim">{}</span>`, paramList(c.Params))
		b.Add(`</td><td class="verdict {}">{}</td>`, string(c.Verdict), verdict(c))
		before, after := bar{c.Baseline, orZero(c.BaselineError), "baseline"}, bar{c.Candidate, orZero(c.CandidateError), string(c.Verdict)}
		bars(b, max(before.end(), after.end()), before, after)
		b.Add(`<td class="num">{}<small>{}</small></td><td class="num after">{}<small>{}</small></td><td class="dim">{}</td></tr>`,
			spell.Like(c.Baseline, c.Baseline, c.Candidate), margin(c.BaselineError, c.Baseline, c.Candidate),
			spell.Like(c.Candidate, c.Baseline, c.Candidate), margin(c.CandidateError, c.Baseline, c.Candidate), c.Unit)
	}
	b.Add(`</tbody></table></div></figure>`)
}

func tally(all []extract.Comparison) string {
	counts := map[extract.Verdict]int{}
	for _, c := range all {
		counts[c.Verdict]++
	}
	part := func(v extract.Verdict, words string) string {
		if counts[v] == 0 {
			return ""
		}
		return spell.Int(counts[v]) + " " + words
	}
	return joined(part(extract.Slower, "worse"), part(extract.Faster, "better"), part(extract.Noise, "within error"))
}

// verdict says in words what the colour says. What is not a speed is "more" or "less".
func verdict(c extract.Comparison) string {
	word := string(c.Verdict)
	switch speed := isSpeed(c.Unit); {
	case c.Verdict == extract.Noise:
		return "within error"
	case !speed && c.Candidate > c.Baseline:
		word = "more"
	case !speed:
		word = "less"
	}
	if c.Slowdown == 0 {
		return word
	}
	if factor := max(c.Slowdown, 1/c.Slowdown); factor >= 2 {
		return spell.Ratio(factor) + " " + word
	}
	return spell.Ratio(1+math.Abs(c.Change)/100) + " " + word
}

func isSpeed(unit string) bool {
	amount, _, _ := strings.Cut(unit, "/")
	isSize := (strings.HasSuffix(amount, "B") || amount == "bytes") && !strings.HasSuffix(unit, "/s")
	return !isSize && !slices.Contains([]string{"", "#", "clks", "insns", "Joules"}, amount)
}
