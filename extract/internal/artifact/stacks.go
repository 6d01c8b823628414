package artifact

import (
	"regexp"
	"slices"
	"strings"
)

// Stacks are a profile's call stacks, merged into a tree.
type Stacks struct {
	Symbols []string
	Frames  []StackFrame // each caller before its callees
}

// A StackFrame is one symbol under one chain of callers.
type StackFrame struct {
	Caller int32 // an index in Frames, or -1
	Symbol int32 // an index in Symbols
	Self   int64 // the samples whose stack ends here
}

// Totals gives for each frame its own samples and those of its callees.
func (s *Stacks) Totals() []int64 {
	totals := make([]int64, len(s.Frames))
	for i, f := range slices.Backward(s.Frames) {
		if totals[i] += f.Self; f.Caller >= 0 {
			totals[f.Caller] += totals[i]
		}
	}
	return totals
}

var (
	// "_[j]" is async-profiler's mark of a frame's tier, and ", version 3" perfasm's of a compilation.
	symbolNoiseRE = regexp.MustCompile(`_\[[a-z01]\]$|, (?:version|compile id) \d+$|\+0x[0-9a-f]+$|:\d+$| \[.*\]$`)
	// A recording spells a hidden class "Main$$Lambda$14+0x0000000800c03000.1705736037".
	hiddenClassRE = regexp.MustCompile(`([.+/]0x[0-9a-f]+)[./]\d+`)
)

// PlainSymbol spells a profile's symbol as any run would: with no signature, tier or number of a lambda.
func PlainSymbol(symbol string) string {
	if open := strings.IndexByte(symbol, '('); open > 0 {
		symbol = symbol[:open]
		// The JVM's map for perf has return types: "long org.example.Cart.total(int)".
		if _, name, typed := strings.Cut(symbol, " "); typed && strings.Contains(name, ".") && !strings.Contains(name, " ") {
			symbol = name
		}
	}
	symbol = hiddenClassRE.ReplaceAllString(symbolNoiseRE.ReplaceAllString(symbol, ""), "$1")
	if strings.HasPrefix(symbol, "/") { // a library's path
		return symbol
	}
	return StableName(strings.TrimSpace(symbol))
}

// SymbolKey is the same for a method in every profiler's and compiler log's spelling.
func SymbolKey(symbol string) string { return strings.ReplaceAll(PlainSymbol(symbol), "::", ".") }
