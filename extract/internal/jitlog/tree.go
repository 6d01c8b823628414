package jitlog

import (
	"cmp"
	"slices"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// A Tree is one compilation with its calls.
type Tree struct {
	artifact.Compilation // with no Method, if the log has no headers
	Compiler             artifact.Compiler

	log   *Log
	line  int
	calls []packedCall
	whole *artifact.Artifact // stands in for log and calls
}

// A packedCall is an [artifact.Call] in a third of the room.
type packedCall struct {
	method, reason                  *string
	rest                            *callRest
	bci, bytes, depth, parent, line int32
	inlined                         bool
}

// A callRest is what few calls have.
type callRest struct {
	receivers []artifact.Receiver
	earlier   []string
	target    string
}

const unloaded = -1 // as a callee's size

// Of makes a Tree of one that was found in a text.
func Of(a *artifact.Artifact) *Tree {
	t := &Tree{Compiler: artifact.CompilerOf(a.Calls), whole: a}
	if a.Compilation != nil {
		t.Compilation = *a.Compilation
		t.Compiler = cmp.Or(artifact.CompilerOfTier(t.Tier), t.Compiler)
	}
	return t
}

// Name is the compiled method or, with no header, the first callee.
func (t *Tree) Name() string {
	if t.Method != "" {
		return t.Method
	}
	return t.First().Method
}

// First returns the first call, if there is one.
func (t *Tree) First() artifact.Call {
	switch {
	case len(t.calls) > 0:
		return t.unpack(t.calls[0])
	case t.whole != nil && len(t.whole.Calls) > 0:
		return t.whole.Calls[0]
	}
	return artifact.Call{}
}

// HidesVirtualCalls reports whether a call that stayed virtual has no line, as in C2's trees under -Xlog.
func (t *Tree) HidesVirtualCalls() bool {
	if t.whole != nil {
		return t.Compiler == artifact.C2 && t.whole.Format == "xlog"
	}
	return t.Compiler == artifact.C2 && t.log.Format == "xlog"
}

// Artifact unpacks the tree.
func (t *Tree) Artifact() artifact.Artifact {
	if t.whole != nil {
		return *t.whole
	}
	a := artifact.Artifact{Kind: artifact.Inlining, Format: t.log.Format, Label: t.log.Label, FirstLine: t.line}
	if t.Method != "" {
		a.Compilation = new(t.Compilation)
	}
	a.Calls = make([]artifact.Call, len(t.calls))
	for i, p := range t.calls {
		a.Calls[i], a.LastLine = t.unpack(p), max(a.LastLine, int(p.line))
	}
	return a
}

func (t *Tree) unpack(p packedCall) artifact.Call {
	c := artifact.Call{
		Depth: int(p.depth), Parent: int(p.parent), BCI: int(p.bci), Line: int(p.line),
		Method: *p.method, Reason: *p.reason, Inlined: p.inlined,
	}
	if p.bytes != unloaded {
		c.Bytes = new(int(p.bytes))
	}
	if p.rest != nil {
		c.Receivers, c.Earlier, c.Target = p.rest.receivers, p.rest.earlier, p.rest.target
	}
	c.NameFlag(t.Compiler)
	return c
}

// DecidesAs reports whether two trees of logs have the very same calls and verdicts, as most of two runs do.
func (t *Tree) DecidesAs(other *Tree) bool {
	return t.whole == nil && other.whole == nil && slices.EqualFunc(t.calls, other.calls, func(a, b packedCall) bool {
		return *a.method == *b.method && *a.reason == *b.reason && a.inlined == b.inlined &&
			a.bci == b.bci && a.depth == b.depth && a.parent == b.parent && a.rest.decidesAs(b.rest)
	})
}

func (r *callRest) decidesAs(other *callRest) bool {
	if r == nil || other == nil {
		return r == other
	}
	return r.target == other.target && len(r.receivers) == len(other.receivers) && slices.Equal(r.earlier, other.earlier)
}

// An Identity tells a compiled method from all others, and is the same in every run.
type Identity struct {
	Name string
	OSR  bool
	// Logs print no signatures, so size tells overloads apart. Lambdas that
	// differ only in a run's own numbers are told apart by what they call.
	Size   int
	Callee string
}

// Identity identifies the compiled method or, with no header, the first call site.
func (t *Tree) Identity() Identity {
	id := Identity{Name: artifact.StableName(t.Name()), OSR: t.OSR, Size: t.Bytes}
	if t.Method == "" {
		id.Size = t.First().BCI
	} else if id.Name != t.Method {
		id.Callee = artifact.StableName(t.First().Method)
	}
	return id
}
