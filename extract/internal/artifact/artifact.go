// Package artifact is the data model: what the parsers make, and package extract
// hands out under the same names.
package artifact

import (
	"crypto/sha256"
	"encoding/hex"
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
	Samples  int64     `json:"samples,omitempty"` // of the whole profile, if it tells
	Stacks   *Stacks   `json:"-"`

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
	b := a.Kind.spec().appendValues([]byte(a.Kind), a)
	sum := sha256.Sum256(b)
	return hex.EncodeToString(sum[:8])
}

// Len counts the artifact's items: its rows, calls and so on.
func (a *Artifact) Len() int { return a.Kind.spec().count(a) }

// Head returns a copy of the artifact with its first n items.
func (a *Artifact) Head(n int) Artifact {
	head := *a
	a.Kind.spec().truncate(&head, n)
	return head
}

// Table returns the items, a row each, under the names of their columns. A cell
// is a string, an int, a float64, a bool, or nil where the text does not say.
func (a *Artifact) Table() (columns []string, rows [][]any) { return a.Kind.spec().table(a) }

// Symbols returns the methods and functions that the artifact names, as written.
func (a *Artifact) Symbols() []string { return a.Kind.spec().symbols(a) }
