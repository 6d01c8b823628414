package draw

import (
	"html/template"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/spell"
	"github.com/perflore/perflore/server/present"
)

// Log sums up a whole compiler log.
func Log(l *extract.Log) template.HTML {
	b := new(markup.Builder)
	b.Add(`<p><span class="kind">Compiler log</span> {}</p>`, present.Joined(l.Label, present.LogFacts(l)))
	for _, w := range l.Warnings {
		b.Add(`<p class="notice">{}</p>`, spell.Sentence(w.Msg))
	}
	listTable{
		kind: "Made not compilable", titles: []string{"Method", "By", "Reason"},
		rows: len(l.NotCompilable), noun: "method",
	}.draw(b, func(i int) {
		r := l.NotCompilable[i]
		nameCell(b, r.Method)
		b.Add(`<td>{}</td><td>{}</td>`, present.RefusedBy(r), r.Reason)
	})
	listTable{
		kind: "Not inlined by C2", facts: "the likeliest to matter first",
		titles: []string{"Callee", "Reason"}, rows: len(l.Failures), noun: "callee",
	}.draw(b, func(i int) {
		f := l.Failures[i]
		b.Add(`<td class="name">`)
		symbol(b, f.Callee)
		b.AddIf(`<small>in {}</small>`, f.Method)
		b.Add(`</td><td>{}<small>{}</small></td>`, f.Reason, f.Flag)
	})
	listTable{
		kind: "Deoptimisation", titles: []string{"Method", "#Made not entrant", "Reasons"},
		rows: len(l.Deopts), noun: "method",
	}.draw(b, func(i int) {
		d := l.Deopts[i]
		nameCell(b, d.Method)
		b.Add(`<td class="num">{}</td><td class="dim">{}</td>`, d.NotEntrant, present.ReasonCounts(d.Reasons))
	})
	return b.HTML()
}

// Sampled draws the hottest symbols of a profile that has stacks.
func Sampled(a *extract.Artifact) template.HTML {
	b, facts := new(markup.Builder), present.Joined(a.Label, spell.Count(int(a.Samples), "sample"))
	if a.Run != nil {
		facts = present.Joined(facts, a.Run.VMVersion)
	}
	for _, w := range a.Warnings {
		b.Add(`<p class="notice">{}</p>`, spell.Sentence(w.Msg))
	}
	listTable{
		kind: "Profile", facts: facts, titles: []string{"Symbol", "#Self time"}, rows: len(a.Hotspots), noun: "symbol",
	}.draw(b, func(i int) {
		nameCell(b, a.Hotspots[i].Symbol)
		b.Add(`<td class="num">{}</td>`, percent(a.Hotspots[i].Percent))
	})
	return b.HTML()
}

// A listTable is a figure with a table of which the first rows are shown.
type listTable struct {
	kind, facts string
	titles      []string // of the columns; "#" opens that of a number
	rows        int
	noun        string
}

func (t listTable) draw(b *markup.Builder, cells func(row int)) {
	if t.rows == 0 {
		return
	}
	b.Add(`<figure class="figure listed"><figcaption><span class="kind">{}</span>`, t.kind)
	b.Add(`<span class="facts">{}</span></figcaption>`, t.facts)
	b.Add(`<div class="canvas" tabindex="0" role="group" aria-label="{}"><table class="data"><thead><tr>`, t.kind)
	for _, title := range t.titles {
		if number, is := strings.CutPrefix(title, "#"); is {
			b.Add(`<th class="num">{}</th>`, number)
		} else {
			b.Add(`<th>{}</th>`, title)
		}
	}
	b.Add(`</tr></thead><tbody>`)
	for row := range min(t.rows, shownRows) {
		b.Add(`<tr>`)
		cells(row)
		b.Add(`</tr>`)
	}
	b.Add(`</tbody></table></div>`)
	if t.rows > shownRows {
		b.Add(`<p class="aside">and {}</p>`, spell.Count(t.rows-shownRows, "more "+t.noun))
	}
	b.Add(`</figure>`)
}

func nameCell(b *markup.Builder, name string) {
	b.Add(`<td class="name">`)
	symbol(b, name)
	b.Add(`</td>`)
}
