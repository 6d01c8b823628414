// Package artifact is the data model: what the parsers make, and package extract
// hands out under the same names.
package artifact

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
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

// An Artifact is one table, tree or listing. Line numbers, here and in its
// items, count from 1 in the text as it was given.
type Artifact struct {
	Kind       Kind   `json:"kind"`
	Format     string `json:"format"`          // the tool or layout: "jmh", "perfasm", "perf-stat"
	Label      string `json:"label,omitempty"` // what the author called it: "Before", "JDK 23"
	FirstLine  int    `json:"first_line"`
	LastLine   int    `json:"last_line"`
	QuoteDepth int    `json:"quote_depth"`

	Rows []Row `json:"rows,omitempty"`
	Run  *Run  `json:"run,omitempty"`

	Calls       []Call       `json:"calls,omitempty"`
	Compilation *Compilation `json:"compilation,omitempty"`

	Instructions []Instruction `json:"instructions,omitempty"`
	Regions      []Region      `json:"regions,omitempty"`
	Arch         string        `json:"arch,omitempty"`        // "x86-64", "x86", "aarch64", "riscv", "ppc" or "s390"
	VectorBits   int           `json:"vector_bits,omitempty"` // the widest vector used
	// ScalableVectors is set for SVE and RVV, whose width the code does not tell.
	ScalableVectors bool `json:"scalable_vectors,omitempty"`

	Counters []Counter `json:"counters,omitempty"`
	Command  string    `json:"command,omitempty"` // what was measured

	Hotspots []Hotspot `json:"hotspots,omitempty"`

	Warnings []Warning `json:"warnings,omitempty"`
}

// A Warning tells of a line that looked like part of an artifact and did not parse.
type Warning struct {
	Line int    `json:"line"`
	Msg  string `json:"message"`
}

// Fingerprint identifies the artifact by its values, as 16 hex digits. It
// leaves out label, position and layout, so a quoted copy has the same one.
func (a *Artifact) Fingerprint() string {
	b := []byte(a.Kind)
	for _, r := range a.Rows {
		b = fmt.Appendln(b, r.Benchmark, r.Params, r.Mode, r.Score, r.Unit)
	}
	for _, c := range a.Calls {
		b = fmt.Appendln(b, c.Depth, c.BCI, c.Method, c.Inlined, c.Reason)
	}
	for _, in := range a.Instructions {
		b = fmt.Appendln(b, in.Address, in.Mnemonic, in.Operands)
		if in.Percent != nil {
			b = fmt.Appendln(b, *in.Percent)
		}
	}
	for _, c := range a.Counters {
		b = fmt.Appendln(b, c.Event, c.Value)
	}
	for _, h := range a.Hotspots {
		b = fmt.Appendln(b, h.Percent, h.Symbol)
	}
	sum := sha256.Sum256(b)
	return hex.EncodeToString(sum[:8])
}
