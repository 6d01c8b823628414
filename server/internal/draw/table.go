package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/route"
	"github.com/perflore/perflore/server/internal/spell"
	"github.com/perflore/perflore/server/present"
)

func benchmarks(b *markup.Builder, rows []extract.Row, scale Scale) {
	has := func(field func(extract.Row) bool) bool { return slices.ContainsFunc(rows, field) }
	params := has(func(r extract.Row) bool { return len(r.Params) > 0 })
	labels := has(func(r extract.Row) bool { return r.Label != rows[0].Label })
	modes := has(func(r extract.Row) bool { return r.Mode != "" || r.Count > 0 })

	b.Add(`<table class="data"><thead><tr><th>Benchmark</th>`)
	optionalCell(b, params, true, "Params")
	optionalCell(b, labels, true, "Side")
	if modes {
		b.Add(`<th class="wide">Mode</th><th class="wide num">Cnt</th>`)
	}
	b.Add(`<th class="num">Score</th><th class="num">Error</th><th>Units</th>` +
		`<th class="chart"><span class="unseen">Chart</span></th></tr></thead><tbody>`)
	for _, r := range rows {
		b.Add(`<tr>`)
		benchmarkName(b, r.Benchmark)
		if params {
			b.Add(`<td class="params">{}</td>`, present.Params(r.Params))
		}
		optionalCell(b, labels, false, r.Label)
		if modes {
			b.Add(`<td class="wide dim">{}</td><td class="wide num dim">{}</td>`,
				r.Mode, strings.TrimPrefix(spell.Int(r.Count), "0"))
		}
		b.Add(`<td class="num">{}</td><td class="num dim">{}</td><td class="dim">{}</td>`,
			r.ScoreText, margin(r.Error, r.Score, orZero(r.Error)), r.Unit)
		v := rowBar(r)
		if labels && r.Label == rows[0].Label || strings.Contains(r.Benchmark, ":") {
			v.class = "baseline"
		}
		bars(b, scale[rowQuantity(r)], v)
		b.Add(`</tr>`)
	}
	b.Add(`</tbody></table>`)
}

func optionalCell(b *markup.Builder, shown, heading bool, text string) {
	if shown && heading {
		b.Add(`<th>{}</th>`, text)
	} else if shown {
		b.Add(`<td>{}</td>`, text)
	}
}

func benchmarkName(b *markup.Builder, name string) {
	primary, _, _ := strings.Cut(name, ":")
	if primary == "" {
		b.Add(`<td>{}</td>`, name)
		return
	}
	b.Add(`<td class="name"><a class="quiet" href="{}">`, route.With("/artifacts", "benchmark", primary))
	symbol(b, name)
	b.Add(`</a></td>`)
}

// direction says which way is better, if all rows that have one agree.
func direction(rows []extract.Row) string {
	var better extract.Direction
	for _, r := range rows {
		if better = cmp.Or(better, r.Better); r.Better != "" && r.Better != better {
			return ""
		}
	}
	if better == "" {
		return ""
	}
	return string(better) + " is better"
}

func margin(v *float64, like ...float64) string {
	if v == nil {
		return ""
	}
	return "± " + spell.Like(*v, like...)
}

func counters(b *markup.Builder, all []extract.Counter, scale Scale) {
	b.Add(`<table class="data"><thead><tr><th>Event</th><th class="num">Value</th><th>Units</th><th class="num">Spread</th>` +
		`<th class="chart"><span class="unseen">Chart</span></th></tr></thead><tbody>`)
	for _, c := range all {
		var spread string
		if c.Variance != nil {
			spread = margin(c.Variance, 0.01) + "%"
		}
		b.Add(`<tr><td class="name">{}</td><td class="num">{}</td><td class="dim">{}</td><td class="num dim">{}</td>`,
			c.Event, spell.Number(c.Value), c.Unit, spread)
		bars(b, scale[counterQuantity(c)], counterBar(c))
		b.Add(`</tr>`)
	}
	b.Add(`</tbody></table>`)
}

func profile(b *markup.Builder, all []extract.Hotspot) {
	full := 0.0
	for _, h := range all {
		full = max(full, h.Percent)
	}
	b.Add(`<table class="data"><thead><tr><th class="num">Samples</th>` +
		`<th class="chart"><span class="unseen">Chart</span></th>` +
		`<th>Symbol</th><th>Module</th></tr></thead><tbody>`)
	for _, h := range all {
		b.Add(`<tr><td class="num">{}</td>`, percent(h.Percent))
		bars(b, full, bar{value: h.Percent, class: "hot"})
		b.Add(`<td class="name"><a class="quiet" href="{}">`, route.With("/artifacts", "method", h.Symbol))
		symbol(b, h.Symbol)
		b.Add(`</a></td><td class="dim">{}</td></tr>`, h.Module)
	}
	b.Add(`</tbody></table>`)
}

func percent(p float64) string { return fmt.Sprintf("%.2f%%", p) }
