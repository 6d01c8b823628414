// Package draw turns artifacts into HTML and SVG that need no script and no inline style.
package draw

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/route"
	"github.com/perflore/perflore/server/internal/spell"
	"github.com/perflore/perflore/server/present"
)

// A Figure is an artifact in its place on a page.
type Figure struct {
	*extract.Artifact
	Anchor   string // unique within the page
	ID       string // empty unless it is stored
	Original string // its lines as written
	Scale    Scale  // may be nil
}

// HTML draws the figure.
func (f Figure) HTML() template.HTML {
	if f.Scale == nil {
		f.Scale = Scale{}
		f.Scale.Fit(f.Artifact)
	}
	b := new(markup.Builder)
	b.Add(`<figure class="figure {}" id="{}"><figcaption><span class="kind">{}</span>`,
		string(f.Kind), f.Anchor, f.Kind.Title())
	b.AddIf(`<strong>{}</strong>`, f.Label)
	b.Add(`<span class="facts">{}</span>`, Facts(f.Artifact))
	if i := hottest(f.Instructions); i >= 0 {
		b.Add(`<a class="push" href="#{}-{}">Hottest instruction</a>`, f.Anchor, i)
	}
	b.Add(`</figcaption><div class="canvas" tabindex="0" role="group" aria-label="{}">`, f.Kind.Title())
	switch f.Kind {
	case extract.Benchmark:
		benchmarks(b, f.Rows, f.Scale)
	case extract.Inlining:
		tree(b, f.Artifact)
	case extract.Assembly:
		listing(b, f.Artifact, f.Anchor)
	case extract.Counters:
		counters(b, f.Counters, f.Scale)
	case extract.Profile:
		profile(b, f.Hotspots)
	default:
		plainTable(b, f.Artifact)
	}
	b.Add(`</div>`)
	curves(b, f.Rows)
	f.notes(b)
	f.footer(b)
	b.Add(`</figure>`)
	return b.HTML()
}

func (f Figure) notes(b *markup.Builder) {
	if f.Run != nil {
		b.AddIf(`<p class="aside">{}</p>`, present.Joined(f.Run.VMVersion, f.Run.VMOptions))
	}
	b.AddIf(`<p class="aside"><code>{}</code></p>`, f.Command)
	if len(f.Warnings) == 0 {
		return
	}
	b.Add(`<details class="aside warnings"><summary>{} could not be read</summary><ul>`, spell.Count(len(f.Warnings), "line"))
	for _, w := range f.Warnings {
		b.Add(`<li>Line {}: {}</li>`, w.Line, w.Msg)
	}
	b.Add(`</ul></details>`)
}

func (f Figure) footer(b *markup.Builder) {
	b.Add(`<footer>`)
	if f.ID != "" {
		b.Add(`<span class="links"><a href="{}">Permalink</a><a href="{}">JSON</a><a href="{}">CSV</a></span>`,
			route.Artifact(f.ID), route.Download(f.ID, "json"), route.Download(f.ID, "csv"))
	}
	b.Add("<details class=\"original\"><summary>Original text</summary><pre>\n{}</pre></details></footer>", f.Original)
}

// Facts sums an artifact up: "11 calls · 2 not inlined".
func Facts(a *extract.Artifact) string {
	facts := present.Joined(spell.Count(a.Len(), a.Kind.Item()), direction(a.Rows), a.Arch)
	if n := len(failures(a.Calls)); n > 0 {
		facts = present.Joined(facts, spell.Int(n)+" not inlined")
	}
	if a.VectorBits > 0 {
		facts = present.Joined(facts, strconv.Itoa(a.VectorBits)+"-bit vectors")
	}
	if a.QuoteDepth > 0 {
		return present.Joined(facts, "from a quote")
	}
	return facts
}

// Subject names what an artifact is about, for a list of them.
func Subject(a *extract.Artifact) string {
	name := cmp.Or(listingSubject(a), a.Command, firstNames(a))
	if a.Compilation != nil {
		name = a.Compilation.Method
	}
	_, name = spell.Package(name)
	return cmp.Or(spell.Clip(name, 90), a.Kind.Title())
}

// firstNames gives the first text of the first item, whatever its kind: a benchmark, a callee, an event.
// A word such as "real" says little alone, so short ones come with the next.
func firstNames(a *extract.Artifact) string {
	const most, short = 3, 12
	head := a.Head(most)
	_, rows := head.Table()
	var names []string
	for _, row := range rows {
		if name := firstText(row); len(names) == 0 || len(names[0]) < short && len(name) < short {
			names = append(names, name)
		}
	}
	return strings.Trim(strings.Join(slices.Compact(names), ", "), ", ")
}

func firstText(cells []any) string {
	for _, cell := range cells {
		if text, ok := cell.(string); ok {
			return text
		}
	}
	return ""
}

// symbol writes a method with its package shortened, and the whole name as a tip.
func symbol(b *markup.Builder, name string) {
	if initials, rest := spell.Package(name); initials != "" {
		b.Add(`<span class="symbol" title="{}"><span class="dim">{}</span>{}</span>`, name, initials, rest)
	} else {
		b.Add(`<span class="symbol">{}</span>`, name)
	}
}

// plainTable draws a kind that has no drawing of its own.
func plainTable(b *markup.Builder, a *extract.Artifact) {
	columns, rows := a.Table()
	b.Add(`<table class="data"><thead><tr>`)
	for _, column := range columns {
		b.Add(`<th>{}</th>`, column)
	}
	b.Add(`</tr></thead><tbody>`)
	for _, row := range rows {
		b.Add(`<tr>`)
		for _, cell := range row {
			b.Add(`<td>{}</td>`, fmt.Sprint(cmp.Or(cell, any(""))))
		}
		b.Add(`</tr>`)
	}
	b.Add(`</tbody></table>`)
}
