package draw

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/spell"
)

// A Diff is two inlining trees side by side.
type Diff struct {
	*extract.TreeDiff
	Anchor string // of the first divergence
	Link   string // to its own page, if it has one and this is not it
}

// HTML draws the diff, with what is the same in both folded unless it leads to a difference.
func (d Diff) HTML() template.HTML {
	b := new(markup.Builder)
	left, right := cmp.Or(d.BaselineLabel, "baseline"), cmp.Or(d.CandidateLabel, "candidate")
	b.Add(`<figure class="figure treediff"><figcaption><span class="kind">Tree diff</span><strong>{} → {}</strong>`, left, right)
	if d.Link != "" {
		b.Add(`<a class="push" href="{}">Open the diff</a>`, d.Link)
	}
	b.Add(`</figcaption><p class="lead">{}</p><div class="canvas" tabindex="0" role="group" aria-label="Tree diff">`, d.Summary)
	b.Add(`<div class="pair heads"><div class="left">{}</div><div class="right">{}</div></div>`, left, right)
	shown, explained := leadsToChange(d.Rows), map[string]bool{}
	for i := 0; i < len(d.Rows); {
		same := slices.Index(shown[i:], true)
		if same < 0 {
			same = len(d.Rows) - i
		}
		folded := same > 2
		if folded {
			b.Add(`<details><summary>{} the same in both</summary>`, spell.Count(same, "call"))
		}
		for end := i + max(same, 1); i < end; i++ {
			d.row(b, i, explained)
		}
		if folded {
			b.Add(`</details>`)
		}
	}
	b.Add(`</div></figure>`)
	return b.HTML()
}

func leadsToChange(rows []extract.DiffRow) []bool {
	leads := make([]bool, len(rows))
	depth := 0 // of the nearest row below that does
	for i := len(rows) - 1; i >= 0; i-- {
		if rows[i].Status != extract.Same || rows[i].Depth < depth {
			leads[i], depth = true, rows[i].Depth
		}
	}
	return leads
}

func (d Diff) row(b *markup.Builder, i int, explained map[string]bool) {
	row := d.Rows[i]
	if i == d.FirstDivergence {
		b.Add(`<div class="divergence" id="{}">First divergence</div>`, d.Anchor)
	}
	b.Add(`<div class="pair {}">`, string(row.Status))
	side(b, "left", row.Left, row.Depth)
	side(b, "right", row.Right, row.Depth)
	b.Add(`</div>`)
	if c := row.Right; row.Status != extract.Same && c != nil && failed(c) && !explained[c.Reason] {
		explained[c.Reason] = true
		b.Add(`<div class="pair"><div class="left absent"></div><div class="right">`)
		explain(b, c)
		b.Add(`</div></div>`)
	}
}

func side(b *markup.Builder, class string, c *extract.Call, depth int) {
	const deepest = 24
	if c == nil {
		b.Add(`<div class="{} absent"></div>`, class)
		return
	}
	b.Add(`<div class="{}"><span class="indent">{}</span><span class="call {}">`, class, strings.Repeat(" ", max(0, min(depth, deepest))), outcome(c))
	bare := *c
	bare.Receivers = nil // half a page has no room for them
	call(b, &bare)
	b.Add(`</span></div>`)
}
