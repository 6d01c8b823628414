package draw

import (
	"fmt"
	"math"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/spell"
)

const (
	flameRow     = 19    // pixels
	deepestFlame = 200   // rows
	drawnFlame   = 0.004 // a thinner frame is drawn only if it changed, lest one stray sample make the graph deep
	namedFlame   = 0.02  // the least width that has room for a name
	strongShift  = 0.15  // from which a frame has the full colour
)

// flameGraph draws callers above their callees. A frame is as wide as the mean of its
// two shares, so that what only the baseline ran shows too, and coloured by their difference.
func flameGraph(b *markup.Builder, root *extract.Flame) {
	if root == nil {
		return
	}
	frames := new(markup.Builder)
	rows := flames(frames, root.Callees, 0, 0)
	b.Add(`<figure class="figure flames"><figcaption><span class="kind">Flame graph</span>`+
		`<span class="facts">callers above callees; width is the mean of the two shares</span>`+
		`<span class="push legend"><span class="grown">grew</span> <span class="shrunk">shrank</span> `+
		`<span class="level">within noise</span></span></figcaption>`+
		`<div class="canvas" tabindex="0" role="group" aria-label="Flame graph"><svg height="{}">{}</svg></div></figure>`,
		rows*flameRow, frames.HTML())
}

// flames draws siblings from x on, with all beneath them, and returns the rows that the graph then has.
func flames(b *markup.Builder, siblings []*extract.Flame, x float64, row int) (rows int) {
	if rows = row; row == deepestFlame {
		return rows
	}
	for _, f := range siblings {
		width := (f.Baseline + f.Candidate) / 2
		if width >= drawnFlame || !f.Noise {
			flame(b, f, x, width, row)
			rows = max(rows, flames(b, f.Callees, x, row+1))
		}
		x += width
	}
	return rows
}

// flame is an svg of its own, which cuts the name off at its edge.
func flame(b *markup.Builder, f *extract.Flame, x, width float64, row int) {
	share := func(v float64) string { return fmt.Sprintf("%.3f%%", 100*v) }
	class := shift(f.Candidate-f.Baseline, f.Noise)
	if !f.Noise && math.Abs(f.Candidate-f.Baseline) >= strongShift {
		class += " strong"
	}
	b.Add(`<svg class="{}" x="{}" y="{}" width="{}" height="{}"><title>{}: {}% → {}%</title>`+
		`<rect width="100%" height="100%"/>`,
		class, share(x), row*flameRow, share(width), flameRow, f.Symbol, 100*f.Baseline, 100*f.Candidate)
	if width >= namedFlame {
		_, name := spell.Package(f.Symbol)
		b.Add(`<text x="4" y="13">{}</text>`, name)
	}
	b.Add(`</svg>`)
}
