package artifact

import (
	"slices"
	"strings"
)

// A Kind says which of an [Artifact]'s item lists is filled.
type Kind string

// The kinds of artifact.
const (
	Benchmark Kind = "benchmark" // Rows
	Inlining  Kind = "inlining"  // Calls
	Assembly  Kind = "assembly"  // Instructions
	Counters  Kind = "counters"  // Counters
	Profile   Kind = "profile"   // Hotspots
)

// specs is the one list of kinds. Filters, exports and front ends take theirs from it.
var specs = []spec{
	{Benchmark, "Benchmark", "result", "jmh bench benchmarks", list[Row]{
		of:      func(a *Artifact) *[]Row { return &a.Rows },
		values:  func(r Row) [][]any { return [][]any{{r.Benchmark, r.Params, r.Mode, r.Score, r.Unit}} },
		columns: "benchmark params label mode samples score error unit normalized normalized_unit line",
		cells:   rowCells,
	}},
	{Inlining, "Inlining tree", "call", "tree inline", list[Call]{
		of:      func(a *Artifact) *[]Call { return &a.Calls },
		values:  func(c Call) [][]any { return [][]any{{c.Depth, c.BCI, c.Method, c.Inlined, c.Reason}} },
		columns: "depth bci method bytes inlined reason flag line",
		cells: func(_ *Artifact, c Call) []any {
			return []any{c.Depth, c.BCI, c.Method, optional(c.Bytes), c.Inlined, c.Reason, c.Flag, c.Line}
		},
		names: func(a *Artifact) []string { return each(a.Calls, func(c Call) string { return c.Method }) },
	}},
	{Assembly, "Assembly", "instruction", "asm perfasm", list[Instruction]{
		of:      func(a *Artifact) *[]Instruction { return &a.Instructions },
		values:  instructionValues,
		columns: "address prefix mnemonic operands percent comment frames line",
		cells:   instructionCells,
		names:   listingSymbols,
	}},
	{Counters, "Counters", "counter", "perf counter", list[Counter]{
		of:      func(a *Artifact) *[]Counter { return &a.Counters },
		values:  func(c Counter) [][]any { return [][]any{{c.Event, c.Value}} },
		columns: "event value unit variance_percent line",
		cells: func(_ *Artifact, c Counter) []any {
			return []any{c.Event, c.Value, c.Unit, optional(c.Variance), c.Line}
		},
	}},
	{Profile, "Profile", "symbol", "", list[Hotspot]{
		of:      func(a *Artifact) *[]Hotspot { return &a.Hotspots },
		values:  func(h Hotspot) [][]any { return [][]any{{h.Percent, h.Symbol}} },
		columns: "symbol percent module line",
		cells:   func(_ *Artifact, h Hotspot) []any { return []any{h.Symbol, h.Percent, h.Module, h.Line} },
		names:   func(a *Artifact) []string { return each(a.Hotspots, func(h Hotspot) string { return h.Symbol }) },
	}},
}

// Kinds lists the kinds, in the order in which to show them.
func Kinds() []Kind { return each(specs, func(s spec) Kind { return s.kind }) }

// ParseKind reads the name of a kind, or a usual word for it such as "jmh" or "asm".
func ParseKind(name string) (Kind, bool) {
	for _, s := range specs {
		if name == string(s.kind) || slices.Contains(strings.Fields(s.aliases), name) {
			return s.kind, true
		}
	}
	return "", false
}

// Title is the kind as a heading: "Inlining tree".
func (k Kind) Title() string { return k.spec().title }

// Item is the noun for one item of the kind: "call".
func (k Kind) Item() string { return k.spec().item }

// spec treats an unknown kind as one that has no items.
func (k Kind) spec() spec {
	if i := slices.IndexFunc(specs, func(s spec) bool { return s.kind == k }); i >= 0 {
		return specs[i]
	}
	return spec{items: list[Row]{of: func(*Artifact) *[]Row { return new([]Row) }}}
}
