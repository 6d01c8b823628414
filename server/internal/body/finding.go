package body

import (
	"cmp"
	"html/template"
	"slices"
	"sort"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/draw"
	"github.com/perflore/perflore/server/internal/route"
)

// findings draws a post's comparisons and tree diff. Entry i follows figure i, and the last ends the post.
func (r *Renderer) findings(p *index.Post, figures, sentences []draw.Figure) []template.HTML {
	after := make([]template.HTML, len(figures)+1)
	for i, group := range r.comparisons(p, figures, sentences) {
		after[i] = draw.Comparisons(group)
	}
	if left, right, ok := treePair(figures); ok {
		diff := extract.DiffTrees(*figures[left].Artifact, *figures[right].Artifact)
		d := draw.Diff{TreeDiff: &diff, Anchor: r.anchor()}
		if figures[left].ID != "" {
			d.Link = route.Diff(figures[left].ID, figures[right].ID) + "#divergence"
		}
		after[max(left, right)] += d.HTML()
	}
	return after
}

// comparisons puts each with the later of its figures, and those that were read from prose last.
func (r *Renderer) comparisons(p *index.Post, figures, sentences []draw.Figure) [][]extract.Comparison {
	inProse := map[int]bool{} // by line
	for _, f := range sentences {
		for _, row := range f.Rows {
			inProse[row.Line] = true
		}
	}
	groups := make([][]extract.Comparison, len(figures)+1)
	for _, c := range slices.Concat(p.Comparisons, p.CounterComparisons) {
		prose := c.Benchmark == "" || inProse[c.CandidateLine]
		if i := max(holder(figures, c.BaselineLine), holder(figures, c.CandidateLine)); i >= 0 {
			groups[i] = append(groups[i], c)
		} else if prose && !r.show(c.Benchmark, c.Unit, c.Change) { // and not a quote of it
			groups[len(figures)] = append(groups[len(figures)], c)
		}
	}
	// Prose goes measure by measure, which would take a table for each row.
	slices.SortStableFunc(groups[len(figures)], func(a, b extract.Comparison) int {
		return cmp.Or(cmp.Compare(a.BaselineLabel, b.BaselineLabel), cmp.Compare(a.CandidateLabel, b.CandidateLabel))
	})
	return groups
}

// holder returns the index of the figure that has a line, or -1.
func holder(figures []draw.Figure, line int) int {
	i := sort.Search(len(figures), func(i int) bool { return figures[i].LastLine >= line })
	if i < len(figures) && figures[i].FirstLine <= line {
		return i
	}
	return -1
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
