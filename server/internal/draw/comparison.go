package draw

import (
	"cmp"
	"html/template"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/spell"
	"github.com/perflore/perflore/server/present"
)

// Comparisons draws a table for each run of comparisons with the same two labels.
func Comparisons(all []extract.Comparison) template.HTML {
	b := new(markup.Builder)
	for _, table := range present.ComparisonTables(all) {
		comparisons(b, table)
	}
	return b.HTML()
}

func comparisons(b *markup.Builder, table present.ComparisonTable) {
	baseline, candidate := table.Baseline, table.Candidate
	b.Add(`<figure class="figure comparison"><figcaption><span class="kind">Comparison</span><strong>{} → {}</strong><span class="facts">{}</span></figcaption>`,
		baseline, candidate, present.Joined(present.Tally(table.Rows)...))
	b.Add(`<div class="canvas" tabindex="0" role="group" aria-label="Comparison"><table class="data"><thead><tr><th>Measure</th><th>Change</th>`+
		`<th class="chart"><span class="unseen">Chart</span></th><th class="num">{}</th><th class="num">{}</th><th>Units</th></tr></thead><tbody>`,
		spell.Clip(baseline, 18), spell.Clip(candidate, 18))
	for _, c := range table.Rows {
		b.Add(`<tr><td class="name">`)
		symbol(b, cmp.Or(c.Benchmark, "as the text says"))
		b.AddIf(` <span class="dim">{}</span>`, table.Settings(c))
		b.Add(`</td><td class="verdict {}">{}</td>`, string(c.Verdict), present.Change(c))
		before, after := bar{c.Baseline, orZero(c.BaselineError), "baseline"}, bar{c.Candidate, orZero(c.CandidateError), string(c.Verdict)}
		bars(b, max(before.end(), after.end()), before, after)
		b.Add(`<td class="num">{}<small>{}</small></td><td class="num after">{}<small>{}</small></td><td class="dim">{}</td></tr>`,
			spell.Like(c.Baseline, c.Baseline, c.Candidate), margin(c.BaselineError, c.Baseline, c.Candidate),
			spell.Like(c.Candidate, c.Baseline, c.Candidate), margin(c.CandidateError, c.Baseline, c.Candidate), c.Unit)
	}
	b.Add(`</tbody></table></div></figure>`)
}
