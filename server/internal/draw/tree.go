package draw

import (
	"fmt"
	"strconv"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/route"
	"github.com/perflore/perflore/server/internal/spell"
	"github.com/perflore/perflore/server/present"
)

const (
	// In a tree with more calls than this, only the paths to failures are unfolded.
	smallTree = 60
	// Deeper calls are drawn at this depth, since browsers limit nesting.
	maxNesting = 60
)

// failures lists the calls that were not inlined. One without a reason was cut off by its author.
func failures(calls []extract.Call) (at []int) {
	for i := range calls {
		if failed(&calls[i]) {
			at = append(at, i)
		}
	}
	return at
}

func failed(c *extract.Call) bool { return !c.Inlined && c.Reason != "" }

func tree(b *markup.Builder, a *extract.Artifact) {
	b.Add(`<div class="tree">`)
	if a.Compilation != nil {
		compilation(b, a.Compilation)
	}
	calls, troubled, explained := a.Calls, callersOfFailures(a.Calls), map[string]bool{}
	var open []int // the depths of the callers whose <details> are open
	for i := range calls {
		c := &calls[i]
		for ; len(open) > 0 && open[len(open)-1] >= c.Depth; open = open[:len(open)-1] {
			b.Add(`</div></details>`)
		}
		if i+1 < len(calls) && calls[i+1].Depth > c.Depth && len(open) < maxNesting {
			open = append(open, c.Depth)
			b.Add(`<details{}><summary class="call {}">`,
				openIf(len(calls) <= smallTree || troubled[i] || c.Depth == 0), outcome(c))
			call(b, c)
			b.Add(`</summary><div class="callees">`)
		} else {
			b.Add(`<div class="call {}">`, outcome(c))
			call(b, c)
			b.Add(`</div>`)
		}
		if failed(c) && !explained[c.Reason] {
			explained[c.Reason] = true
			explain(b, c)
		}
	}
	for range open {
		b.Add(`</div></details>`)
	}
	b.Add(`</div>`)
}

func callersOfFailures(calls []extract.Call) []bool {
	marked := make([]bool, len(calls))
	for _, i := range failures(calls) {
		for ; i >= 0 && i < len(calls) && !marked[i]; i = calls[i].Parent {
			marked[i] = true
		}
	}
	return marked
}

func compilation(b *markup.Builder, c *extract.Compilation) {
	var tier, osr, size string
	if c.Tier > 0 {
		tier = "tier " + strconv.Itoa(c.Tier)
	}
	if c.OSR {
		osr = "OSR"
	}
	if c.Bytes > 0 {
		size = spell.Count(c.Bytes, "byte")
	}
	b.Add(`<div class="compilation">`)
	symbol(b, c.Method)
	b.Add(` <span class="dim">{}</span></div>`, present.Joined(size, tier, osr))
}

func outcome(c *extract.Call) string {
	switch {
	case failed(c):
		return "failed"
	case c.Intrinsic():
		return "intrinsic"
	}
	return "inlined"
}

func call(b *markup.Builder, c *extract.Call) {
	if c.BCI >= 0 {
		b.Add(`<span class="dim">@{}</span> `, c.BCI)
	}
	symbol(b, c.Method)
	if c.Bytes != nil {
		b.Add(` <span class="dim size">{} B</span>`, *c.Bytes)
	}
	if failed(c) {
		b.Add(` <span class="reason" title="{}">✕ {}</span>`, c.Explain(), c.Reason)
	} else {
		b.AddIf(` <span class="reason">{}</span>`, c.Reason)
	}
	for _, r := range c.Receivers {
		b.Add(` <span class="receiver" title="Type profile: {}, {} of {} calls">{} {}</span>`,
			r.Class, r.Count, r.Total, fmt.Sprintf("%.0f%%", share(float64(r.Count), float64(r.Total))), simpleName(r.Class))
	}
}

func simpleName(class string) string {
	for i := len(class) - 2; i >= 0; i-- {
		// A hidden class ends in "/0x...", which is not its name.
		if c := class[i]; c == '$' && class[i+1] >= 'A' || (c == '/' || c == '.') && class[i+1] != '0' {
			return class[i+1:]
		}
	}
	return class
}

func explain(b *markup.Builder, c *extract.Call) {
	_, method := spell.Package(c.Method)
	b.Add(`<p class="why">`)
	b.Prose(c.Explain())
	b.Add(` Find <a href="{}">this call</a> or <a href="{}">this reason</a> elsewhere.</p>`,
		route.Filter("failed", method), route.Filter("reason", c.Reason))
}
