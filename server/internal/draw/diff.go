package draw

import (
	"cmp"
	"html/template"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/spell"
	"github.com/perflore/perflore/server/present"
)

// A Diff is two inlining trees side by side.
type Diff struct {
	*extract.TreeDiff
	Anchor string // of the first divergence
	Link   string // to its own page, if it has one and this is not it
}

// HTML draws the diff, with long runs of rows that say little folded.
func (d Diff) HTML() template.HTML {
	b := new(markup.Builder)
	left, right := cmp.Or(d.BaselineLabel, "baseline"), cmp.Or(d.CandidateLabel, "candidate")
	b.Add(`<figure class="figure treediff"><figcaption><span class="kind">Tree diff</span><strong>{} → {}</strong>`,
		left, right)
	if d.Link != "" {
		b.Add(`<a class="push" href="{}">Open the diff</a>`, d.Link)
	}
	b.Add(`</figcaption><p class="lead">{}</p><div class="canvas" tabindex="0" role="group" aria-label="Tree diff">`,
		d.Summary)
	b.Add(`<div class="pair heads"><div class="left">{}</div><div class="right">{}</div></div>`, left, right)
	shown, explained := present.TellingRows(d.Rows), map[string]bool{}
	for i := 0; i < len(d.Rows); {
		end := i + 1
		for !shown[i] && end < len(d.Rows) && !shown[end] && d.Rows[end].Status == d.Rows[i].Status {
			end++
		}
		folded := end-i > 2
		if folded {
			status := d.Rows[i].Status
			b.Add(`<details class="{}"><summary>{} more calls, {}</summary>`,
				string(status), spell.Int(end-i), present.WhereCalled(status, left, right))
		}
		for ; i < end; i++ {
			d.row(b, i, explained)
		}
		if folded {
			b.Add(`</details>`)
		}
	}
	b.Add(`</div></figure>`)
	return b.HTML()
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
	b.Add(`<div class="{}"><span class="indent">{}</span>`, class, strings.Repeat(" ", max(0, min(depth, deepest))))
	b.Add(`<span class="call {}" title="{}">`, outcome(c), c.Reason)
	bare := *c
	bare.Receivers = nil // half a page has no room for them
	call(b, &bare)
	b.Add(`</span></div>`)
}
