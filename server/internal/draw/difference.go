package draw

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/spell"
	"github.com/perflore/perflore/server/present"
)

// How much of each list a page shows.
const (
	shownMethods = 30
	shownChanges = 3
	shownRows    = 12
)

// Difference draws all that two sides differ in. The first divergence of its first tree has the id "divergence".
func Difference(d *extract.Difference) template.HTML {
	b := new(markup.Builder)
	b.AddIf(`<p class="notice">{}</p>`, d.Note)
	for _, sentence := range d.Summary {
		b.Add(`<p class="finding">{}</p>`, sentence)
	}
	jvms(b, d.RunDifference)
	b.Add(`{}`, Comparisons(slices.Concat(d.Comparisons, d.CounterComparisons)))
	mismatches(b, present.Mismatches(d))
	compileDiffs(b, d.Compiled)
	if d.MethodsCompared > 1 && len(d.Methods) > 0 {
		methods(b, d.Methods)
	} else if d.Tree != nil {
		b.Add(`{}`, Diff{TreeDiff: d.Tree, Anchor: "divergence"}.HTML())
	}
	deoptDiffs(b, d.Deopts)
	profileDiff(b, d.Profile)
	flameGraph(b, d.Flame)
	return b.HTML()
}

func mismatches(b *markup.Builder, sentences []string) {
	for _, sentence := range sentences[:min(len(sentences), shownRows)] {
		b.Add(`<p class="dim">{}</p>`, sentence)
	}
	if more := len(sentences) - shownRows; more > 0 {
		b.Add(`<p class="dim">And {} like these.</p>`, spell.Count(more, "more remark"))
	}
}

func jvms(b *markup.Builder, d extract.RunDifference) {
	if d.BaselineJVM == nil || d.CandidateJVM == nil {
		return
	}
	side := func(name string, jvm *extract.Run, only []string) {
		b.Add(`<p><span class="kind">{}</span> {}`, name, jvm.VMVersion)
		b.AddIf(`; only this side has <code>{}</code>`, strings.Join(only, " "))
		b.Add(`</p>`)
	}
	left, right := d.OnlyOptions()
	b.Add(`<div class="jvms">`)
	side("Baseline", d.BaselineJVM, left)
	side("Candidate", d.CandidateJVM, right)
	b.Add(`</div>`)
}

func methods(b *markup.Builder, all []extract.MethodDiff) {
	b.Add(`<section class="methods" aria-label="Methods that inline differently">`)
	for i, m := range all[:min(len(all), shownMethods)] {
		anchor := "divergence"
		if i == 0 {
			b.Add(`<details open><summary>`)
		} else {
			b.Add(`<details><summary>`)
			anchor += "-" + strconv.Itoa(i+1)
		}
		symbol(b, m.Method)
		b.AddIf(` <span class="kind">{}</span>`, m.Compiler())
		changes(b, m.Changes)
		b.Add(`</summary>{}</details>`, Diff{TreeDiff: new(m.Tree()), Anchor: anchor}.HTML())
	}
	if more := len(all) - shownMethods; more > 0 {
		b.Add(`<p class="dim">{} changed too. Name a package to narrow the list.</p>`, spell.Count(more, "more method"))
	}
	b.Add(`</section>`)
}

func changes(b *markup.Builder, all []extract.CallChange) {
	for _, c := range all[:min(len(all), shownChanges)] {
		class, remark := string(c.Kind), c.Flag
		if c.Incidental {
			class, remark = "incidental", present.Incidental
		}
		b.Add(`<span class="call-change {}">`, class)
		symbol(b, c.Callee)
		b.Add(` <span>{} → <strong>{}</strong></span>`, c.Baseline, c.Candidate)
		b.AddIf(` <span class="dim">{}</span>`, remark)
		b.Add(`</span>`)
	}
	if more := len(all) - shownChanges; more > 0 {
		b.Add(`<span class="call-change dim">and {}</span>`, spell.Count(more, "more change"))
	}
}

func compileDiffs(b *markup.Builder, all []extract.CompileDiff) {
	listTable{
		kind: "Compiled differently", facts: "methods that have C2's code in only one run, or are not compilable",
		titles: []string{"Method", "Baseline", "Candidate", "Remark"}, rows: len(all), noun: "method",
	}.draw(b, func(i int) {
		d := all[i]
		nameCell(b, d.Method)
		b.Add(`<td>{}</td><td>{}</td><td class="dim">{}</td>`, d.Baseline, d.Candidate, present.CompileRemark(d))
	})
}

func deoptDiffs(b *markup.Builder, all []extract.DeoptDiff) {
	listTable{
		kind: "Deoptimisation", facts: "methods made not entrant far more often in one run",
		titles: []string{"Method", "#Baseline", "#Candidate", "Reasons"}, rows: len(all), noun: "method",
	}.draw(b, func(i int) {
		d := all[i]
		nameCell(b, d.Method)
		b.Add(`<td class="num from">{}</td><td class="num">{}</td><td class="dim">{}</td>`,
			d.Baseline, d.Candidate, present.ReasonCounts(d.Reasons))
	})
}

func profileDiff(b *markup.Builder, all []extract.HotspotDiff) {
	listTable{
		kind: "Profile diff", facts: "share of self time",
		titles: []string{"Symbol", "#Baseline", "#Candidate", "#Points"}, rows: len(all), noun: "symbol",
	}.draw(b, func(i int) {
		d := all[i]
		b.Add(`<td class="name">`)
		symbol(b, d.Symbol)
		b.AddIf(` <span class="dim">under {}</span>`, d.Under)
		b.Add(`</td>`)
		b.Add(`<td class="num from">{}</td><td class="num">{}</td><td class="num {}">{}</td>`,
			d.Share(d.BaselinePercent), d.Share(d.CandidatePercent),
			shift(d.CandidatePercent-d.BaselinePercent, d.Noise), present.Shift(d))
	})
}

// shift is the class of a change in a share.
func shift(by float64, noise bool) string {
	switch {
	case noise:
		return "level"
	case by > 0:
		return "grown"
	}
	return "shrunk"
}
