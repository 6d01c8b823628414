// Package body renders the text of posts: prose reflowed, code kept, quotes
// folded, references linked, and artifacts drawn in place of their lines.
package body

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/draw"
	"github.com/perflore/perflore/server/internal/markup"
)

// A Renderer renders the posts of one page, which it must be given oldest first.
type Renderer struct {
	links   Links
	shown   map[string]bool // items and comparisons
	anchors int
}

// New returns a renderer for a page on which nothing is shown yet.
func New(links Links) *Renderer { return &Renderer{links: links, shown: map[string]bool{}} }

// Post renders a post, and lists the figures in it. The ids are its artifacts', in order.
func (r *Renderer) Post(p *index.Post, ids []string) (template.HTML, []draw.Figure) {
	source := p.Body
	if !p.Markdown {
		source = withFences(source)
	}
	lines := strings.Split(source, "\n")
	unmute(lines)
	found := r.figures(p.Artifacts, ids, lines)
	// A table cannot stand in for sentences, so they stay, and only their comparisons are drawn.
	figures := slices.DeleteFunc(slices.Clone(found), isProse)
	sentences := slices.DeleteFunc(found, func(f draw.Figure) bool { return !isProse(f) })
	after := r.findings(p, figures, sentences)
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

func isProse(f draw.Figure) bool { return f.Format == "prose" }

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
		inText := 1 <= a.FirstLine && a.FirstLine <= a.LastLine && a.LastLine <= len(lines)
		if r.repeats(a) && a.QuoteDepth > 0 || !inText {
			continue
		}
		scale.Fit(a)
		original := strings.Join(lines[a.FirstLine-1:a.LastLine], "\n")
		f := draw.Figure{Artifact: a, Anchor: r.anchor(), Scale: scale, Original: original}
		if i < len(ids) {
			f.ID = ids[i]
		}
		figures = append(figures, f)
	}
	return figures
}
