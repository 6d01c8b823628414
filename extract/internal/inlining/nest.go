package inlining

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// nestCalls sets each call's depth and parent from the column of its "@".
func nestCalls(calls []artifact.Call, columns []int) {
	levels := levelMeasure(columns)
	leftmost := slices.Min(columns)
	children := make([][]int, len(calls))
	var open []int // the chain of callers of the current line
	for i := range calls {
		for len(open) > 0 && columns[open[len(open)-1]] >= columns[i] {
			open = open[:len(open)-1]
		}
		if len(open) == 0 { // an excerpt may start in mid-tree
			calls[i].Parent, calls[i].Depth = -1, levels(columns[i]-leftmost)
		} else {
			p := open[len(open)-1]
			calls[i].Parent, calls[i].Depth = p, calls[p].Depth+max(1, levels(columns[i]-columns[p]))
			children[p] = append(children[p], i)
		}
		open = append(open, i)
	}
	for i := 1; i < len(calls); i++ {
		if columns[i-1] == columns[i] && artifact.IsBimorphic(&calls[i-1], &calls[i]) {
			splitBimorphic(calls, i-1, i, children[i])
		}
	}
	// In a filtered log, the nearest shallower line need not be the caller.
	for i := range calls {
		if p := calls[i].Parent; p >= 0 && (!calls[p].Inlined || calls[i].Depth > calls[p].Depth+1) {
			calls[i].Parent = -1
		}
	}
}

// levelMeasure returns how many levels a step to the right stands for. HotSpot
// indents by two, but once an author has tidied a tree, only the order counts.
func levelMeasure(columns []int) func(step int) int {
	const widestStep = 16 // any wider, and a line has lost its indentation
	byTwo, even := false, true
	for i := 1; i < len(columns); i++ {
		step := columns[i] - columns[i-1]
		byTwo, even = byTwo || step == 2 || step == -2, even && step%2 == 0
	}
	return func(step int) int {
		if !byTwo || !even || step > widestStep {
			return 0
		}
		return step / 2
	}
}

// splitBimorphic shares out what was printed under the second of two receivers.
// C2 lists both callees, then their type profiles and their calls in the
// opposite order, with no mark between one's calls and the other's.
func splitBimorphic(calls []artifact.Call, first, second int, children []int) {
	if r := calls[second].Receivers; len(r) == 2 {
		calls[first].Receivers, calls[second].Receivers = r[1:], r[:1:1]
	}
	// fit is how much better children[:k] suit the second callee than the first.
	split, best, fit := 0, 0, 0
	for k := 1; k <= len(children); k++ {
		child := &calls[children[k-1]]
		fit += callerFit(&calls[second], child) - callerFit(&calls[first], child)
		score := fit
		if k < len(children) && startsOver(child, &calls[children[k]]) {
			score += restartFit
		}
		if score >= best {
			split, best = k, score
		}
	}
	for _, i := range children[split:] {
		calls[i].Parent = first
	}
}

// The weights of the evidence on which callee makes a call.
const (
	sameClassFit  = 2    // methods mostly call their own class
	restartFit    = 3    // a bytecode index that falls is the start of another method
	impossibleFit = -100 // the callee has no body, or too short a one
)

// callerFit scores the evidence that call is made by caller.
func callerFit(caller, call *artifact.Call) int {
	const shortestTail = 4 // an invoke and a return
	class, _, _ := strings.Cut(caller.Method, "::")
	switch {
	case !caller.Inlined, caller.Intrinsic(), caller.Reason == "accessor",
		caller.Bytes != nil && call.BCI+shortestTail > *caller.Bytes:
		return impossibleFit
	case strings.HasPrefix(call.Method, class+"::"):
		return sameClassFit
	}
	return 0
}

// startsOver reports whether next must be in another method than call.
func startsOver(call, next *artifact.Call) bool {
	retried := !call.Inlined && call.Method == next.Method
	return next.BCI < call.BCI || next.BCI == call.BCI && !retried && len(next.Receivers) < 2
}
