package jitlog

import "github.com/perflore/perflore/extract/internal/artifact"

// A Refusal is a method that the JVM made not compilable.
type Refusal struct {
	Method string `json:"method"`
	Reason string `json:"reason,omitempty"` // as written: "excluded by CompileCommand"
	ByC2   bool   `json:"by_c2"`            // else by C1 alone, which leaves C2 free to compile it
}

// A Fate is the best that the compilers made of a method in a run.
type Fate int

// The fates, the worst first.
const (
	NotCompiled Fate = iota
	ByC1
	InlinedByC2
	ByC2
)

type leaf struct {
	method *string
	by     artifact.Compiler
}

func fateOf(by artifact.Compiler) Fate {
	if by == artifact.C2 {
		return ByC2
	}
	return ByC1
}

// Compiled yields each compilation's method and fate. Of the JDK's methods, it lacks those that make no call.
func (l *Log) Compiled(yield func(string, Fate) bool) {
	for _, t := range l.trees {
		if !yield(t.Method, fateOf(t.Compiler)) {
			return
		}
	}
	for _, c := range l.leaves {
		if !yield(*c.method, fateOf(c.by)) {
			return
		}
	}
}

// Inlined yields each callee that was inlined, and its fate.
func (l *Log) Inlined(yield func(string, Fate) bool) {
	for _, t := range l.trees {
		fate := min(fateOf(t.Compiler), InlinedByC2)
		for _, c := range t.calls {
			if c.inlined && (!yield(*c.method, fate) || c.rest != nil && !yield(c.rest.target, fate)) {
				return
			}
		}
	}
}

// HasC2 reports whether C2 compiled anything, which a log without headers shows by its wording.
func (l *Log) HasC2() bool {
	for _, t := range l.trees {
		if t.Compiler == artifact.C2 {
			return true
		}
	}
	return l.C2Compilations > 0
}
