// Package body renders the text of posts: prose reflowed, code kept, quotes
// folded, references linked, and artifacts drawn in place of their lines.
package body

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/draw"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/route"
)

// A Renderer renders the posts of one page, which it must be given oldest first.
type Renderer struct {
	links   Links
	shown   map[item]bool
	anchors int
}

// New returns a renderer for a page on which nothing is shown yet.
func New(links Links) *Renderer { return &Renderer{links: links, shown: map[item]bool{}} }

// Post renders a post, and lists the figures in it. The ids are its artifacts', in order.
func (r *Renderer) Post(p *index.Post, ids []string) (template.HTML, []draw.Figure) {
	lines := strings.Split(p.Body, "\n")
	figures := r.figures(p.Artifacts, ids, lines)
	after := r.findings(p, figures)
	t := &text{Builder: new(markup.Builder), links: r.links.in(p.Mentions), markdown: p.Markdown}
	if p.Markdown {
		t.definitions = linkDefinitions(p.Body)
	}
	at := 0
	for i, f := range figures {
		t.write(withoutLabel(lines[at:max(at, f.FirstLine-1)], f.Label))
		t.skip(lines[max(at, f.FirstLine-1):max(at, f.LastLine)])
		t.Add("{}{}", f.HTML(), after[i])
		at = max(at, f.LastLine)
	}
	t.write(lines[at:])
	t.Add("{}", after[len(figures)])
	return t.HTML(), figures
}

// Artifacts renders what was found in a text that is not stored, without its prose.
func (r *Renderer) Artifacts(text string, found []extract.Artifact) template.HTML {
	b := new(markup.Builder)
	for _, f := range r.figures(found, nil, strings.Split(text, "\n")) {
		b.Add("{}", f.HTML())
	}
	return b.HTML()
}

// Plain renders boilerplate, which has no artifacts.
func (r *Renderer) Plain(boilerplate string, markdown bool) template.HTML {
	t := &text{Builder: new(markup.Builder), links: r.links.in(nil), markdown: markdown}
	t.write(strings.Split(boilerplate, "\n"))
	return t.HTML()
}

func (r *Renderer) anchor() string {
	r.anchors++
	return "a" + strconv.Itoa(r.anchors)
}

// figures leaves out quotes of what the page shows already; they stay folded with their quote.
func (r *Renderer) figures(artifacts []extract.Artifact, ids, lines []string) (figures []draw.Figure) {
	scale := draw.Scale{}
	for i := range artifacts {
		a := &artifacts[i]
		if r.repeats(a) && a.QuoteDepth > 0 || a.FirstLine < 1 || a.FirstLine > a.LastLine || a.LastLine > len(lines) {
			continue
		}
		scale.Fit(a)
		f := draw.Figure{Artifact: a, Anchor: r.anchor(), Scale: scale, Original: strings.Join(lines[a.FirstLine-1:a.LastLine], "\n")}
		if i < len(ids) {
			f.ID = ids[i]
		}
		figures = append(figures, f)
	}
	return figures
}

// An item is a row, call or instruction. A quote is often cut short, so a fingerprint would not find its original.
type item struct {
	name  string
	value float64
}

// repeats reports whether all of a's items have been shown, and notes that they now have.
func (r *Renderer) repeats(a *extract.Artifact) bool {
	var items []item
	for _, row := range a.Rows {
		items = append(items, item{row.Benchmark, row.Score})
	}
	for _, c := range a.Calls {
		items = append(items, item{c.Method + c.Reason, float64(c.BCI)})
	}
	for _, in := range a.Instructions {
		items = append(items, item{name: in.Address + in.Mnemonic})
	}
	for _, c := range a.Counters {
		items = append(items, item{c.Event, c.Value})
	}
	for _, h := range a.Hotspots {
		items = append(items, item{h.Symbol, h.Percent})
	}
	all := true
	for _, it := range items {
		all, r.shown[it] = all && r.shown[it], true
	}
	return all
}

// findings draws a post's comparisons and tree diff. Entry i follows figure i, and the last ends the post.
func (r *Renderer) findings(p *index.Post, figures []draw.Figure) []template.HTML {
	holder := func(line int) int {
		i, _ := slices.BinarySearchFunc(figures, line, func(f draw.Figure, line int) int { return cmp.Compare(f.LastLine, line) })
		if i < len(figures) && figures[i].FirstLine <= line {
			return i
		}
		return -1
	}
	groups := make([][]extract.Comparison, len(figures)+1)
	for _, c := range slices.Concat(p.Comparisons, p.CounterComparisons) {
		if i := max(holder(c.BaselineLine), holder(c.CandidateLine)); i >= 0 {
			groups[i] = append(groups[i], c)
		} else if c.Benchmark == "" && !r.shown[item{c.Unit, c.Change}] { // from prose, and not a quote of it
			groups[len(figures)] = append(groups[len(figures)], c)
			r.shown[item{c.Unit, c.Change}] = true
		}
	}
	after := make([]template.HTML, len(groups))
	for i, group := range groups {
		after[i] = draw.Comparisons(group)
	}
	if left, right, ok := treePair(figures); ok {
		d := draw.Diff{TreeDiff: new(extract.DiffTrees(*figures[left].Artifact, *figures[right].Artifact)), Anchor: r.anchor()}
		if figures[left].ID != "" {
			d.Link = route.Diff(figures[left].ID, figures[right].ID) + "#divergence"
		}
		after[max(left, right)] += d.HTML()
	}
	return after
}

// treePair finds the trees that their labels make a baseline and a candidate,
// or else a post's only two, if they are of one method.
func treePair(figures []draw.Figure) (left, right int, ok bool) {
	var trees []extract.Artifact
	at := map[int]int{} // by first line
	for i, f := range figures {
		if f.Kind == extract.Inlining {
			trees, at[f.FirstLine] = append(trees, *f.Artifact), i
		}
	}
	baseline, candidate, ok := extract.Sides(trees)
	if !ok && len(trees) == 2 && draw.Subject(&trees[0]) == draw.Subject(&trees[1]) {
		baseline, candidate, ok = trees[0], trees[1], true
	}
	return at[baseline.FirstLine], at[candidate.FirstLine], ok
}
