package inlining

import (
	"slices"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/jitlog"
	"github.com/perflore/perflore/extract/internal/lex"
)

// owners finds the compilation that a branch is part of. Without -Xbatch that
// need not be the header above: C2 prints its header when it starts, and other
// threads may print hundreds of lines before its tree.
type owners struct {
	logs   *jitlog.Builder
	open   [artifact.C2 + 1][]*compilation // each compiler's latest, the newest last
	recent *compilation                    // that the last line was about
	// sites remembers what each method calls, from its earlier trees.
	sites map[site]string
}

type compilation struct {
	*jitlog.Tree
	printed bool // it has a branch
	closed  bool // and its compiler has moved on since
}

type site struct {
	method     string
	bytes, bci int32
}

// mostOpen is more than a JVM has threads of one compiler.
const mostOpen = 24

func newOwners(logs *jitlog.Builder) owners { return owners{logs: logs, sites: map[site]string{}} }

func (o *owners) note(h header, line int) {
	if !h.starts {
		o.noteReplaced(h)
		return
	}
	by := artifact.C1
	if h.isC2() {
		by = artifact.C2
	}
	for _, c := range o.open[by] {
		c.closed = c.printed
	}
	o.recent = &compilation{Tree: o.logs.Compile(h.Compilation, by, line)}
	o.open[by] = append(slices.Delete(o.open[by], 0, max(0, len(o.open[by])+1-mostOpen)), o.recent)
}

// noteReplaced uses that C2's code replaces a method's older code just before C2 prints its tree.
func (o *owners) noteReplaced(h header) {
	for _, c := range o.open[artifact.C2] {
		if !c.printed && c.ID != h.ID && c.Method == h.Method && c.Bytes == h.Bytes {
			if o.recent = c; c.OSR == h.OSR && h.notEntrant && !h.isC2() {
				o.logs.Finished(c.Tree)
			}
		}
	}
}

func (o *owners) place(b *branch) {
	root := &b.calls[0]
	c := o.likeliest(root, b.by)
	switch {
	case c != nil:
		o.logs.Add(c.Tree, b.calls)
		o.sites[c.site(root)] = o.logs.Keep(artifact.MemberName(root.Method))
		c.printed, c.closed, o.recent = true, false, c
	case o.logs.Log().Compilations == 0: // without -XX:+PrintCompilation, a branch stands for itself
		o.logs.Add(o.logs.Compile(artifact.Compilation{}, b.by, root.Line), b.calls)
	default:
		o.logs.Log().Unplaced += len(b.calls)
	}
}

func (c *compilation) site(call *artifact.Call) site {
	return site{c.Method, int32(c.Bytes), int32(call.BCI)}
}

// The weights of the evidence that a compilation makes a call.
const (
	knownSite   = 8  // an earlier tree of the method has that call at that index
	otherSite   = -8 // or has another there
	adjacent    = 4  // the line before was about it
	newest      = 2  // of its compiler
	closed      = -9
	leastLikely = -5
)

// likeliest returns the compilation that fits an outermost call best, or nil.
func (o *owners) likeliest(root *artifact.Call, by artifact.Compiler) (best *compilation) {
	bestFit := leastLikely
	for _, open := range o.open {
		for i, c := range open {
			if by != 0 && by != c.Compiler || root.BCI >= c.Bytes {
				continue
			}
			if fit := o.fit(c, root, i == len(open)-1); fit >= bestFit {
				best, bestFit = c, fit
			}
		}
	}
	return best
}

func (o *owners) fit(c *compilation, root *artifact.Call, isNewest bool) (fit int) {
	if callee, known := o.sites[c.site(root)]; known && callee == artifact.MemberName(root.Method) {
		fit += knownSite
	} else if known && !isHandleCall(callee) && !isHandleCall(artifact.MemberName(root.Method)) {
		fit += otherSite
	}
	if c == o.recent {
		fit += adjacent
	}
	if isNewest {
		fit += newest
	}
	if c.closed {
		fit += closed
	}
	return fit
}

// isHandleCall recognises the calls in whose place a compiler may print a method handle's target.
func isHandleCall(member string) bool { return lex.HasAnyPrefix(member, "invokeBasic", "linkTo") }
