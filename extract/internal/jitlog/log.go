// Package jitlog holds what the JIT compilers did in one run of a JVM, whether
// PrintInlining or LogCompilation told of it. A log has millions of calls, so
// they are kept packed, and a tree becomes an artifact only while it is looked at.
package jitlog

import (
	"iter"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// A Log is one run. Its exported fields sum it up.
type Log struct {
	Format    string        `json:"format"` // "print-inlining", "xlog" or "log-compilation"
	Label     string        `json:"label,omitempty"`
	FirstLine int           `json:"first_line"`
	LastLine  int           `json:"last_line"`
	Run       *artifact.Run `json:"run,omitempty"`

	Compilations   int `json:"compilations"`
	C2Compilations int `json:"c2_compilations"`
	Calls          int `json:"calls"`
	// Unplaced counts the calls that were left out, since other output had torn their lines.
	Unplaced int `json:"unplaced,omitempty"`

	// Failures are the calls that each method's last C2 code does not inline, the likeliest to matter first.
	Failures []Failure `json:"failures"`
	// Deopts are the methods whose C2 code trapped or was thrown away, the most often first.
	Deopts []Deopt `json:"deopts"`
	// NotCompilable are the methods that a compiler gave up on, or was told to leave alone.
	NotCompilable []Refusal          `json:"not_compilable,omitempty"`
	Warnings      []artifact.Warning `json:"warnings,omitempty"`

	trees []*Tree
	// leaves are the compilations outside the JDK that have no tree.
	leaves []leaf
}

// Trees yields the tree of each compilation that makes a call, in the order of the log.
func (l *Log) Trees() iter.Seq[artifact.Artifact] {
	return func(yield func(artifact.Artifact) bool) {
		for _, t := range l.trees {
			if len(t.calls) > 0 && !yield(t.Artifact()) {
				return
			}
		}
	}
}

// Packed returns the trees of several runs as those of one.
func Packed(logs []*Log) (trees []*Tree) {
	for _, l := range logs {
		trees = append(trees, l.trees...)
	}
	return trees
}

// A Deopt tells how often a method's C2 code failed it.
type Deopt struct {
	Method     string `json:"method"`
	NotEntrant int    `json:"not_entrant"` // times that its code was thrown away
	// Reasons counts its uncommon traps by reason. PrintCompilation names no
	// trap, and only since JDK 25 why code was thrown away.
	Reasons map[string]int `json:"reasons,omitempty"`
}

// A Failure is a callee that C2 did not inline, for one reason.
type Failure struct {
	Callee string `json:"callee"`
	Reason string `json:"reason"`
	Flag   string `json:"flag,omitempty"`
	Method string `json:"method,omitempty"` // the weightiest of the compiled methods that it happened in
	Sites  int    `json:"sites"`
	// Incidental says that the reason goes with a cold call, or with when the method was compiled.
	Incidental bool `json:"incidental,omitempty"`
	InJDK      bool `json:"in_jdk,omitempty"` // both the callee and the method are the JDK's

	weight float64
}
