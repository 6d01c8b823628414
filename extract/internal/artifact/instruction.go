package artifact

import (
	"fmt"
	"slices"
	"strings"
)

// An Instruction is one line of a listing.
type Instruction struct {
	Address  string   `json:"address,omitempty"` // as written
	Prefix   string   `json:"prefix,omitempty"`  // "lock", "data16"
	Mnemonic string   `json:"mnemonic"`
	Operands string   `json:"operands,omitempty"`
	Percent  *float64 `json:"percent,omitempty"` // share of samples
	Comment  string   `json:"comment,omitempty"` // "*iaload", "{poll}"
	Frames   []Frame  `json:"frames,omitempty"`  // innermost first
	Line     int      `json:"line"`
}

func instructionValues(in Instruction) [][]any {
	lines := [][]any{{in.Address, in.Mnemonic, in.Operands}}
	if in.Percent != nil {
		lines = append(lines, []any{*in.Percent})
	}
	return lines
}

func instructionCells(_ *Artifact, in Instruction) []any {
	frames := strings.Join(each(in.Frames, func(f Frame) string { return fmt.Sprintf("%s@%d", f.Method, f.BCI) }), " ")
	return []any{in.Address, in.Prefix, in.Mnemonic, in.Operands, optional(in.Percent), in.Comment, frames, in.Line}
}

func listingSymbols(a *Artifact) []string {
	names := each(a.Regions, func(r Region) string { return r.Method })
	for _, in := range a.Instructions {
		names = append(names, each(in.Frames, func(f Frame) string { return f.Method })...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// A Frame is a Java method that an instruction was inlined from.
type Frame struct {
	Method     string `json:"method"`
	BCI        int    `json:"bci"`
	SourceLine int    `json:"source_line,omitempty"`
}

// A Region is a run of instructions from one method, such as a perfasm hot region.
type Region struct {
	Name     string   `json:"name,omitempty"`     // "Hottest Region 1"
	Compiler string   `json:"compiler,omitempty"` // "c1", "c2", "interpreter"
	Method   string   `json:"method,omitempty"`
	Percent  *float64 `json:"percent,omitempty"`
	Start    int      `json:"start"` // Instructions[Start:End]
	End      int      `json:"end"`
}

// A Hotspot is one line of a flat profile.
type Hotspot struct {
	Percent float64 `json:"percent"`
	Symbol  string  `json:"symbol"`
	Module  string  `json:"module,omitempty"` // tier or library: "c2, level 4", "libjvm.so"
	// SelfPercent is given where Percent includes the callees, as perf's Children does.
	SelfPercent *float64 `json:"self_percent,omitempty"`
	Samples     int64    `json:"samples,omitempty"`
	Line        int      `json:"line"`
}
