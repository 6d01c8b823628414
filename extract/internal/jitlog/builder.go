package jitlog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// The limits on one input. A real log of 400 MB comes near the first.
const (
	MaxCalls     = 5_000_000
	MaxNameBytes = 128 << 20 // of distinct names and messages
	MaxRuns      = 10_000
)

// What other records take in memory, counted in calls or in bytes of names.
const (
	treeCost  = 3
	restCost  = 2
	deoptCost = 8
	nameCost  = 64
)

// A Builder makes the logs of one input. It copies each string that it keeps.
type Builder struct {
	logs     []*Log
	deopts   map[string]*Deopt // of the last log
	refusals map[string]int    // each method's place in the last log's NotCompilable
	own      []*Tree           // the last log's compilations outside the JDK

	names            map[string]*string
	calls, nameBytes int
}

// Start begins the log of another run.
func (b *Builder) Start(format, label string, line int) {
	b.finish()
	b.logs = append(b.logs, &Log{Format: format, Label: strings.Clone(label), FirstLine: line, LastLine: line})
	b.deopts, b.refusals = map[string]*Deopt{}, map[string]int{}
}

// Log returns the log that is being built, or nil.
func (b *Builder) Log() *Log {
	if len(b.logs) == 0 {
		return nil
	}
	return b.logs[len(b.logs)-1]
}

// Err tells of a limit that has been passed.
func (b *Builder) Err() error {
	switch {
	case b.calls > MaxCalls:
		return fmt.Errorf("the log is over the limit of %d million calls", MaxCalls/1_000_000)
	case b.nameBytes > MaxNameBytes:
		return fmt.Errorf("the log is over the limit of %d MB of distinct names", MaxNameBytes>>20)
	case len(b.logs) > MaxRuns:
		return fmt.Errorf("the log is over the limit of %d runs", MaxRuns)
	}
	return nil
}

// Keep returns a copy of s that holds on to no larger text.
func (b *Builder) Keep(s string) string { return *b.intern(s) }

func (b *Builder) intern(s string) *string {
	kept := b.names[s]
	if kept == nil {
		if b.names == nil {
			b.names = map[string]*string{}
		}
		kept = new(strings.Clone(s))
		b.names[*kept] = kept
		b.nameBytes += len(s) + nameCost
	}
	return kept
}

// Compile starts a tree, which joins the log with its first call.
func (b *Builder) Compile(c artifact.Compilation, by artifact.Compiler, line int) *Tree {
	l := b.Log()
	if c.Method = b.Keep(c.Method); c.Method != "" {
		l.Compilations++
		if by == artifact.C2 {
			l.C2Compilations++
		}
	}
	t := &Tree{Compilation: c, Compiler: by, log: l, line: line}
	if c.Method != "" && !InJDK(c.Method) {
		b.own = append(b.own, t)
		b.calls += treeCost
	}
	return t
}

// Finished notes that t's code is in use. Where the log hides some calls, a tree without any then says something.
func (b *Builder) Finished(t *Tree) {
	if t.HidesVirtualCalls() && !InJDK(t.Method) {
		b.join(t)
	}
}

func (b *Builder) join(t *Tree) {
	if t.calls != nil {
		return
	}
	t.calls, t.log.trees = []packedCall{}, append(t.log.trees, t)
	if t.Method == "" || InJDK(t.Method) { // the others are counted already
		b.calls += treeCost
	}
}

// Add appends calls to t. Their parents are indexes in calls.
func (b *Builder) Add(t *Tree, calls []artifact.Call) {
	if len(calls) > 0 {
		b.join(t)
	}
	start := len(t.calls)
	t.calls = slices.Grow(t.calls, len(calls))
	for i := range calls {
		p := b.pack(&calls[i])
		if p.parent >= 0 {
			p.parent += int32(start)
		}
		t.calls = append(t.calls, p)
	}
	t.log.Calls += len(calls)
	b.calls += len(calls)
}

func (b *Builder) pack(c *artifact.Call) packedCall {
	p := packedCall{
		method: b.intern(c.Method), reason: b.intern(c.Reason), inlined: c.Inlined,
		bci: int32(c.BCI), bytes: unloaded, depth: int32(c.Depth), parent: int32(c.Parent), line: int32(c.Line),
	}
	if c.Bytes != nil {
		p.bytes = int32(*c.Bytes)
	}
	if len(c.Receivers)+len(c.Earlier)+len(c.Target) == 0 {
		return p
	}
	p.rest = &callRest{target: b.Keep(c.Target)}
	for _, r := range c.Receivers {
		r.Class = b.Keep(r.Class)
		p.rest.receivers = append(p.rest.receivers, r)
	}
	for _, verdict := range c.Earlier {
		p.rest.earlier = append(p.rest.earlier, b.Keep(verdict))
	}
	b.calls += restCost + len(c.Receivers) + len(c.Earlier)
	return p
}

// NotEntrant notes that a method's C2 code was thrown away.
func (b *Builder) NotEntrant(method string) { b.deopt(method).NotEntrant++ }

// NotCompilable notes that a method will not be compiled at a tier, which is 0 or less for all.
func (b *Builder) NotCompilable(method string, tier int, reason string) {
	l, byC2 := b.Log(), artifact.CompilerOfTier(tier) != artifact.C1
	r := Refusal{Method: b.Keep(method), Reason: b.Keep(reason), ByC2: byC2}
	if at, seen := b.refusals[method]; !seen {
		b.refusals[r.Method], l.NotCompilable = len(l.NotCompilable), append(l.NotCompilable, r)
		b.calls += deoptCost
	} else if byC2 {
		l.NotCompilable[at] = r
	}
}

// Trap notes why a method's C2 code went back to the interpreter.
func (b *Builder) Trap(method, reason string) {
	d := b.deopt(method)
	if d.Reasons == nil {
		d.Reasons = map[string]int{}
	}
	if d.Reasons[reason] == 0 {
		b.calls += deoptCost
	}
	d.Reasons[b.Keep(reason)]++
}

func (b *Builder) deopt(method string) *Deopt {
	method = b.Keep(artifact.StableName(method))
	if b.deopts[method] == nil {
		b.deopts[method] = &Deopt{Method: method}
		b.calls += deoptCost
	}
	return b.deopts[method]
}

// Logs ends the work, and returns the logs.
func (b *Builder) Logs() []*Log {
	b.finish()
	return b.logs
}

func (b *Builder) finish() {
	if l := b.Log(); l != nil {
		slices.SortStableFunc(l.trees, func(a, b *Tree) int { return a.line - b.line })
		l.Failures, l.Deopts = Failures(l.trees), mostDeopts(b.deopts)
		for _, t := range b.own {
			if t.calls == nil {
				l.leaves = append(l.leaves, leaf{b.intern(t.Method), t.Compiler})
			}
		}
		b.own = nil
	}
}
