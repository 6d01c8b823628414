package draw

import (
	"math"
	"slices"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/spell"
	"github.com/perflore/perflore/server/present"
)

// A bar starts at zero, so that lengths compare as the values do.
type bar struct {
	value, margin float64
	class         string
}

func (v bar) end() float64 { return v.value + v.margin }

// bars writes a table cell of bars with their error bars. Full is the value at the right edge.
func bars(b *markup.Builder, full float64, all ...bar) {
	const cellHeight, gap = 16.0, 2.0
	height := min(10, cellHeight/float64(len(all))-gap/2)
	top := (cellHeight - float64(len(all))*(height+gap) + gap) / 2
	b.Add(`<td class="chart"><svg height="16" aria-hidden="true">`)
	for _, v := range all {
		b.Add(`<rect class="{}" y="{}" width="{}%" height="{}" rx="1"/>`, v.class, top, share(v.value, full), height)
		if v.margin > 0 {
			low, high, middle := share(v.value-v.margin, full), share(v.end(), full), top+height/2
			b.Add(`<g class="whisker"><line x1="{}%" x2="{}%" y1="{}" y2="{}"/>`, low, high, middle, middle)
			for _, x := range []float64{low, high} {
				b.Add(`<line x1="{}%" x2="{}%" y1="{}" y2="{}"/>`, x, x, middle-2.5, middle+2.5)
			}
			b.Add(`</g>`)
		}
		top += height + gap
	}
	b.Add(`</svg></td>`)
}

// share is a percentage from 0 to 100, whatever the numbers.
func share(value, full float64) float64 {
	if p := 100 * value / full; full > 0 && !math.IsNaN(p) {
		return max(0, min(100, p))
	}
	return 0
}

func orZero(v *float64) float64 {
	if v == nil {
		return 0
	}
	return *v
}

// curves draws the iterations of the rows that have them, a line for each fork.
func curves(b *markup.Builder, rows []extract.Row) {
	const unfolded = 6
	rows = slices.DeleteFunc(slices.Clone(rows), func(r extract.Row) bool {
		return !slices.ContainsFunc(r.Forks, func(f extract.Fork) bool { return len(f.Warmup)+len(f.Measured) > 1 })
	})
	if len(rows) == 0 {
		return
	}
	b.Add(`<details class="aside"{}><summary>Iterations</summary><div class="curves">`, openIf(len(rows) <= unfolded))
	for _, r := range rows {
		curve(b, r)
	}
	b.Add(`</div></details>`)
}

func curve(b *markup.Builder, r extract.Row) {
	const left, top, width, height = 4.0, 16.0, 312.0, 76.0
	warmups, measured, peak := 0, 0, 0.0
	for _, f := range r.Forks {
		warmups, measured = max(warmups, len(f.Warmup)), max(measured, len(f.Measured))
		peak = max(peak, slices.Max(slices.Concat(f.Warmup, f.Measured, []float64{0})))
	}
	step := width / float64(warmups+measured)
	_, name := spell.Package(r.Benchmark)
	name = present.Joined(name, present.Params(r.Params), r.Label)
	b.Add(`<div><p>{}</p><svg viewBox="0 0 320 108" role="img" aria-label="Iterations of {}">`, name, name)
	if warmups > 0 {
		b.Add(`<rect class="warmup" x="{}" y="{}" width="{}" height="{}"/><text x="{}" y="105">{}</text>`,
			left, top, step*float64(warmups), height, left, spell.Count(warmups, "warm-up"))
	}
	b.Add(`<path class="axis" d="M4 16H316M4 92H316"/><text x="4" y="11">0 to {} {}</text>`, spell.Number(peak), r.Unit)
	b.Add(`<text x="316" y="105" text-anchor="end">{} measured, {}</text>`, measured, spell.Count(len(r.Forks), "fork"))
	for _, f := range r.Forks {
		b.Add(`<polyline points="`)
		for i, v := range slices.Concat(f.Warmup, f.Measured) {
			b.Add(`{},{} `, left+step*(float64(i+warmups-len(f.Warmup))+0.5), top+height*(1-share(v, peak)/100))
		}
		b.Add(`"/>`)
	}
	b.Add(`</svg></div>`)
}

func openIf(open bool) string {
	if open {
		return " open"
	}
	return ""
}
