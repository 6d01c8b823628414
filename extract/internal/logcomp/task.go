package logcomp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/jitlog"
)

// The limits on one compilation, far above what the compilers' own allow.
const (
	MaxDepth     = 1000
	MaxTaskBytes = 64 << 20
)

// A task is one compilation:
//
//	<task compile_id='338' method='org.example.Cart total ()J' bytes='43'>
//	<parse method='1389'>
//	<bc code='182' bci='32'/>
//	<klass id='1392' name='org.example.Item'/>
//	<method id='1396' holder='1392' name='cost' bytes='13'/>
//	<call method='1396' count='3610303' inline='1'/>
//	<inline_success reason='inline (hot)'/>
//	<parse method='1396'>
type task struct {
	artifact.Compilation
	line, size int

	classes map[int]string
	methods map[int]method
	root    node
	frames  []frame // the methods that are being parsed
	late    []frame // the place of a late inlining, innermost first
	resumed *node   // the callee that the next outermost parse is of
}

type method struct {
	name  string
	bytes *int
}

// A node is a call that was decided on.
type node struct {
	artifact.Call
	id      int // of the callee
	callees []*node
}

// A frame is the compiler's place in one method.
type frame struct {
	*node
	bci, callee int
	receivers   []artifact.Receiver // of the call at bci
}

func newTask(t tag, line int) *task {
	const topTier = 4 // which is not written
	return &task{
		Compilation: artifact.Compilation{
			ID: t.number("compile_id"), Tier: cmp.Or(t.number("level"), topTier), Bytes: t.number("bytes"),
			Method: methodName(t.attr("method")), OSR: t.attr("compile_kind") == "osr",
		},
		line: line, classes: map[int]string{}, methods: map[int]method{},
	}
}

func (k *task) compiler() artifact.Compiler { return artifact.CompilerOfTier(k.Tier) }

func (r *reader) err() error {
	switch k := r.task; {
	case len(r.c2Code) > jitlog.MaxCalls:
		return fmt.Errorf("the log is over the limit of %d million compilations", jitlog.MaxCalls/1_000_000)
	case k == nil:
	case len(k.frames) > MaxDepth || k.resumed != nil && k.resumed.Depth > MaxDepth:
		return fmt.Errorf("line %d: the compilation is over the limit of %d levels of inlining", k.line, MaxDepth)
	case k.size > MaxTaskBytes:
		return fmt.Errorf("line %d: the compilation is over the limit of %d MB", k.line, MaxTaskBytes>>20)
	}
	return nil
}

func (k *task) read(name string, t tag, line int) {
	k.size += len(t)
	switch name {
	case "klass":
		k.classes[t.number("id")] = className(t.attr("name"))
	case "method":
		m := method{name: k.classes[t.number("holder")] + "::" + t.attr("name")}
		if t.attr("bytes") != "" {
			m.bytes = new(t.number("bytes"))
		}
		k.methods[t.number("id")], k.size = m, k.size+len(m.name)
	case "parse":
		k.enter(t.number("method"))
	case "/parse":
		k.frames = k.frames[:max(0, len(k.frames)-1)]
	case "late_inline":
		k.late = []frame{{callee: t.number("method")}}
	case "jvms":
		if k.late != nil {
			k.late = append(k.late, frame{bci: t.number("bci"), callee: t.number("method")})
		}
	case "/late_inline":
		k.resumed, k.late = k.lateCallee(line), nil
	default:
		if len(k.frames) > 0 {
			k.readCall(&k.frames[len(k.frames)-1], name, t, line)
		}
	}
}

// readCall reads the tags that tell of the call at a frame's place.
func (k *task) readCall(f *frame, name string, t tag, line int) {
	switch name {
	case "bc":
		f.bci, f.receivers = t.number("bci"), nil
	case "call":
		f.callee = t.number("method")
		if t.attr("receiver") != "" {
			f.receivers = k.receivers(t)
		}
	case "inline_success", "inline_fail":
		k.decide(f, name == "inline_success", t.attr("reason"), line)
	case "intrinsic":
		k.decide(f, true, "(intrinsic)", line)
	}
}

func (k *task) receivers(t tag) (all []artifact.Receiver) {
	for _, attr := range [...]string{"receiver", "receiver2"} {
		if class := k.classes[t.number(attr)]; class != "" {
			count, total := int64(t.number(attr+"_count")), int64(t.number("count"))
			all = append(all, artifact.Receiver{Class: class, Count: count, Total: total})
		}
	}
	return all
}

func (k *task) decide(f *frame, inlined bool, reason string, line int) *node {
	n := f.find(f.bci, f.callee)
	if n == nil || n != f.callees[len(f.callees)-1] || n.Inlined { // else the compiler has had second thoughts
		m := k.methods[f.callee]
		n = &node{Call: artifact.Call{BCI: f.bci, Method: m.name, Bytes: m.bytes, Depth: f.Depth + 1}, id: f.callee}
		f.callees = append(f.callees, n)
	}
	n.Inlined, n.Reason, n.Line = inlined, reason, line
	if len(f.receivers) > 0 && n.Receivers == nil {
		n.Receivers, f.receivers = f.receivers[:1:1], f.receivers[1:]
	}
	return n
}

// searched bounds the search among a method's calls. No method that is compiled has more.
const searched = 4000

// find returns the last call at an index to a callee, or nil.
func (n *node) find(bci, callee int) *node {
	for _, c := range slices.Backward(n.callees[max(0, len(n.callees)-searched):]) {
		if c.BCI == bci && c.id == callee {
			return c
		}
	}
	return nil
}

// enter starts on a method's body: the compiled method's, or an inlined callee's.
func (k *task) enter(callee int) {
	var n *node
	switch {
	case len(k.frames) > 0:
		f := &k.frames[len(k.frames)-1]
		n = f.find(f.bci, callee)
	case k.resumed != nil:
		n, k.resumed = k.resumed, nil
	case k.root.id == 0 || k.root.id == callee: // C2 starts over after some failures
		k.root = node{id: callee}
		n = &k.root
	}
	k.frames = append(k.frames, frame{node: cmp.Or(n, new(node))})
}

// lateCallee finds a call that C2 put off, by the frames that lead to it, and marks it as inlined.
func (k *task) lateCallee(line int) *node {
	n := &k.root
	for i := len(k.late) - 1; i > 0 && n != nil; i-- {
		f := frame{node: n, bci: k.late[i].bci, callee: k.late[i-1].callee}
		if n = n.find(f.bci, f.callee); i == 1 && n == nil {
			n = k.decide(&f, true, "late inline succeeded", line)
		}
	}
	if n == nil || n == &k.root {
		return new(node)
	}
	if !n.Inlined {
		n.Inlined, n.Reason = true, "late inline succeeded"
	}
	return n
}

// calls lists the tree, each caller before its callees.
func (k *task) calls() (all []artifact.Call) {
	var add func(n *node, parent, depth int)
	add = func(n *node, parent, depth int) {
		for _, c := range n.callees {
			call := c.Call
			call.Parent, call.Depth = parent, depth
			all = append(all, call)
			add(c, len(all)-1, depth+1)
		}
	}
	add(&k.root, -1, 0)
	return all
}
