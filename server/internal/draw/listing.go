package draw

import (
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/spell"
	"github.com/perflore/perflore/server/present"
)

// hottest is the index of the instruction with most samples, or -1.
func hottest(code []extract.Instruction) int {
	at, most := -1, 0.0
	for i := range code {
		if p := orZero(code[i].Percent); p > most {
			at, most = i, p
		}
	}
	return at
}

func listing(b *markup.Builder, a *extract.Artifact, anchor string) {
	code, regions := a.Instructions, map[int]extract.Region{}
	for _, r := range a.Regions {
		regions[r.Start] = r
	}
	jumps, peak := jumpTargets(code), 0.0
	landed := map[int]bool{}
	for _, j := range jumps {
		landed[j.to] = true
	}
	if i := hottest(code); i >= 0 {
		peak, landed[i] = *code[i].Percent, true
	}
	b.Add(`<table class="listing"><tbody>`)
	for i := range code {
		in := &code[i]
		if r, ok := regions[i]; ok {
			region(b, r)
		}
		if landed[i] {
			b.Add(`<tr id="{}-{}" class="landing heat{}">`, anchor, i, heat(in, peak))
		} else {
			b.Add(`<tr class="heat{}">`, heat(in, peak))
		}
		b.Add(`<td class="share">`)
		if in.Percent != nil {
			b.Text(percent(*in.Percent))
		}
		b.Add(`</td><td class="address" title="{}">{}</td><td class="mnemonic">{}</td><td class="operands">`,
			in.Address, shortAddress(in.Address), strings.TrimSpace(in.Prefix+" "+in.Mnemonic))
		if j, ok := jumps[i]; ok {
			b.Add(`{}<a href="#{}-{}">{} {}</a>{}`,
				j.before, anchor, j.to, shortAddress(code[j.to].Address), arrow(j.to <= i), j.after)
		} else {
			b.Text(in.Operands)
		}
		b.Add(`</td><td class="frames">`)
		frames(b, in)
		b.Add(`</td></tr>`)
	}
	b.Add(`</tbody></table>`)
}

func region(b *markup.Builder, r extract.Region) {
	var samples string
	if r.Percent != nil {
		samples = percent(*r.Percent) + " of samples"
	}
	if facts := present.Joined(r.Name, r.Compiler, samples); facts+r.Method != "" {
		b.Add(`<tr class="region"><th colspan="5">`)
		symbol(b, r.Method)
		b.Add(` <span class="dim">{}</span></th></tr>`, facts)
	}
}

// heat grades an instruction from 0 to 4, against the listing's hottest.
func heat(in *extract.Instruction, peak float64) (grade int) {
	for _, threshold := range []float64{3, 15, 40, 75} {
		if share(orZero(in.Percent), peak) >= threshold {
			grade++
		}
	}
	return grade
}

// shortAddress keeps the digits that differ within a method.
func shortAddress(address string) string {
	const kept = 5
	if len(address) <= kept+3 {
		return address
	}
	return "…" + address[len(address)-kept:]
}

func arrow(back bool) string {
	if back {
		return "↑"
	}
	return "↓"
}

// A jump is an operand that names an instruction of the listing, with the text around it.
type jump struct {
	to            int
	before, after string
}

func jumpTargets(code []extract.Instruction) map[int]jump {
	byAddress, jumps := make(map[uint64]int, len(code)), map[int]jump{}
	for i := range code {
		if address, ok := hexadecimal(code[i].Address); ok {
			byAddress[address] = i
		}
	}
	for i := range code {
		if !isBranch(code[i].Mnemonic) {
			continue
		}
		operands := code[i].Operands
		for word := range strings.FieldsFuncSeq(operands, func(r rune) bool { return strings.ContainsRune(" \t,#", r) }) {
			address, isNumber := hexadecimal(word)
			if to, ok := byAddress[address]; ok && isNumber {
				at := strings.LastIndex(operands, word)
				jumps[i] = jump{to, operands[:at], operands[at+len(word):]}
			}
		}
	}
	return jumps
}

// isBranch errs towards yes: an operand must also be an address in the listing.
func isBranch(mnemonic string) bool {
	for _, prefix := range []string{"j", "b", "cb", "tb", "call", "loop"} {
		if strings.HasPrefix(mnemonic, prefix) {
			return true
		}
	}
	return false
}

func hexadecimal(word string) (uint64, bool) {
	n, err := strconv.ParseUint(strings.TrimPrefix(word, "0x"), 16, 64)
	return n, err == nil
}

// frames shows the innermost Java method, and folds those that it was inlined into.
func frames(b *markup.Builder, in *extract.Instruction) {
	if len(in.Frames) < 2 {
		b.AddIf(`{} `, in.Comment)
		for _, f := range in.Frames {
			frame(b, f)
		}
		return
	}
	b.Add(`<details><summary>{} `, in.Comment)
	frame(b, in.Frames[0])
	b.Add(`</summary>`)
	for _, f := range in.Frames[1:] {
		b.Add(`<div>`)
		frame(b, f)
		b.Add(`</div>`)
	}
	b.Add(`</details>`)
}

func frame(b *markup.Builder, f extract.Frame) {
	_, method := spell.Package(f.Method)
	b.Add(`{}@{}`, method, f.BCI)
	if f.SourceLine > 0 {
		b.Add(` (line {})`, f.SourceLine)
	}
}

// listingSubject names the compiled method, if a has code.
// Where a listing does not say, its commonest instructions tell it from others.
func listingSubject(a *extract.Artifact) string {
	if len(a.Instructions) == 0 {
		return ""
	}
	if len(a.Regions) > 0 && a.Regions[0].Method != "" {
		return a.Regions[0].Method
	}
	uses, mnemonics := map[string]int{}, []string{}
	for _, in := range a.Instructions {
		if n := len(in.Frames); n > 0 {
			return in.Frames[n-1].Method // the others were inlined into it
		}
		if uses[in.Mnemonic]++; uses[in.Mnemonic] == 1 {
			mnemonics = append(mnemonics, in.Mnemonic)
		}
	}
	const named = 3
	slices.SortStableFunc(mnemonics, func(a, b string) int { return uses[b] - uses[a] })
	return strings.TrimSpace(a.Arch+" code with ") + " " + strings.Join(mnemonics[:min(named, len(mnemonics))], ", ")
}
