package extract

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A mailFault is something that mail does to each line of pasted output.
type mailFault struct {
	apply       func(line string) string
	keepsIndent bool
}

var (
	blankRunRE    = regexp.MustCompile(` +`)
	mailAddressRE = regexp.MustCompile(`([\w.]+)@([-\w.]+)`)
	nonASCIIRE    = regexp.MustCompile(`[^\x00-\x7f]`)
)

var mailFaults = map[string]mailFault{
	"none":          {func(l string) string { return l }, true},
	"quoted":        {func(l string) string { return "> > " + l }, true},
	"CRLF":          {func(l string) string { return l + "\r" }, true},
	"double-spaced": {func(l string) string { return l + "\n" }, true},
	"wrapped":       {func(l string) string { return breakAtMargin(l, "\n") }, true},
	"flowed quote":  {func(l string) string { return "> " + breakAtMargin(l, " \n> ") }, true},
	"squeezed":      {func(l string) string { return strings.TrimSpace(blankRunRE.ReplaceAllString(l, " ")) }, false},
	"archived": {func(l string) string {
		text := strings.TrimLeft(l, " ")
		return strings.Repeat("?", len(l)-len(text)) + nonASCIIRE.ReplaceAllString(mailAddressRE.ReplaceAllString(text, "$1 at $2"), "?")
	}, true},
}

func breakAtMargin(line, lineBreak string) string {
	const margin = 72
	if len(line) <= margin {
		return line
	}
	at := strings.LastIndexByte(line[:margin], ' ')
	if at < 0 || strings.TrimSpace(line[:at]) == "" {
		return line
	}
	return strings.TrimRight(line[:at], " ") + lineBreak + breakAtMargin(strings.TrimLeft(line[at:], " "), lineBreak)
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomMethod(r *rand.Rand) string {
	return oneOf(r, "Till", "org.example.shop.Till$Drawer", "org.example.shop.checkout.internal.PriceListBuilder") +
		oneOf(r, "::total", "::<init>", "::lambda$open$1")
}

// A compiledRenderer makes up output, and the values that it shows.
type compiledRenderer func(r *rand.Rand, indented bool) (lines, values []string)

func renderTree(r *rand.Rand, indented bool) (lines, values []string) {
	lines = []string{"    310   52    b  4       org.example.shop.Till::run (900 bytes)"}
	for i, depth := 0, 0; i < 12; i++ {
		method, size, inlined := randomMethod(r), 9+r.IntN(400), r.IntN(3) > 0
		reason, written := oneOf(r, "inline (hot)", "force inline by annotation"), ""
		if !inlined {
			reason = oneOf(r, "too big", "already compiled into a big method", "failed to inline (intrinsic)", "size > DesiredMethodLimit")
			written = oneOf(r, "", "failed to inline: ")
		}
		lines = append(lines, fmt.Sprintf("%17s%*s@ %d   %s (%d bytes)   %s", oneOf(r, "", "", "s  ", " !m"), 13+2*depth, "", 3*i, method, size, written+reason))
		if r.IntN(4) == 0 {
			lines = append(lines, fmt.Sprintf(`%*s\-> TypeProfile (50/60 counts) = org/example/shop/Till$Drawer`, 31+2*depth, ""))
		}
		values = append(values, callValues(Call{Depth: depth, BCI: 3 * i, Method: method, Bytes: &size, Inlined: inlined, Reason: reason}, indented))
		if inlined {
			depth++
		}
		depth = max(0, depth-r.IntN(2))
	}
	return lines, values
}

func callValues(c Call, indented bool) string {
	if !indented {
		c.Depth = 0
	}
	return fmt.Sprintln(c.Depth, c.BCI, c.Method, *c.Bytes, c.Inlined, c.Reason)
}

func renderListing(r *rand.Rand, _ bool) (lines, values []string) {
	for i := range 12 {
		in := oneOf(r,
			Instruction{Mnemonic: "vpaddd", Operands: "0x10(%rsi,%r9,4),%ymm2,%ymm2"},
			Instruction{Mnemonic: "add", Operands: "DWORD PTR [rsp-0x40],0x0", Prefix: "lock"},
			Instruction{Mnemonic: "fadd", Operands: "d1, d0, d0"},
			Instruction{Mnemonic: "ret"})
		in.Address, in.Percent = fmt.Sprintf("0x%016x", 0x7f3be81c6100+4*i), new(float64(r.IntN(9999))/100)
		line := fmt.Sprintf("%6.2f%%  %s  %s:   %s %s %s", *in.Percent, oneOf(r, " ", "│", "↗"), in.Address, in.Prefix, in.Mnemonic, in.Operands)
		if r.IntN(2) == 0 {
			lines = append(lines, strings.TrimRight(line, " "))
		} else {
			in.Frames = []Frame{{Method: "org.example.shop.Till::total", BCI: r.IntN(99), SourceLine: 1 + r.IntN(99)}}
			lines = append(lines, line+"  ;*iadd {reexecute=0 rethrow=0 return_oop=0}",
				fmt.Sprintf("%60s; - %s%s@%d (line %d)", "", []string{"", "(reexecute) "}[in.Frames[0].BCI%2],
					in.Frames[0].Method, in.Frames[0].BCI, in.Frames[0].SourceLine))
		}
		values = append(values, instructionValues(in))
	}
	return lines, values
}

func instructionValues(in Instruction) string {
	return fmt.Sprintln(*in.Percent, in.Address, in.Prefix, in.Mnemonic, in.Operands, in.Frames)
}

func renderProfile(r *rand.Rand, _ bool) (lines, values []string) {
	lines = []string{"....[Hottest Regions]" + strings.Repeat(".", 79)}
	for range 8 {
		h := Hotspot{Percent: float64(r.IntN(9999)) / 100, Symbol: randomMethod(r), Module: oneOf(r, "c2, level 4", "libjvm.so")}
		lines = append(lines, fmt.Sprintf("%6.2f%% %20s  %s, version %d (%d bytes)", h.Percent, h.Module, h.Symbol, r.IntN(999), r.IntN(999)))
		values = append(values, fmt.Sprintln(h.Percent, h.Symbol, h.Module))
	}
	return lines, values
}

func compiledValues(artifacts []Artifact, indented bool) (values []string) {
	for _, a := range artifacts {
		for _, c := range a.Calls {
			values = append(values, callValues(c, indented))
		}
		for _, in := range a.Instructions {
			values = append(values, instructionValues(in))
		}
		for _, h := range a.Hotspots {
			values = append(values, fmt.Sprintln(h.Percent, h.Symbol, h.Module))
		}
	}
	return values
}

func TestCompiledSurvivesMail(t *testing.T) {
	for kind, render := range map[string]compiledRenderer{"tree": renderTree, "listing": renderListing, "profile": renderProfile} {
		for name, fault := range mailFaults {
			t.Run(kind+"/"+name, func(t *testing.T) {
				for seed := range uint64(40) {
					lines, want := render(rand.New(rand.NewPCG(seed, 0)), fault.keepsIndent)
					var text strings.Builder
					for _, line := range lines {
						text.WriteString(fault.apply(line) + "\n")
					}
					found := All(text.String()).Artifacts
					if got := compiledValues(found, fault.keepsIndent); len(found) != 1 || !slices.Equal(got, want) {
						t.Fatalf("seed %d:\n%s\ngave %d artifacts with\n%v\nwant one with\n%v", seed, &text, len(found), got, want)
					}
				}
			})
		}
	}
}
