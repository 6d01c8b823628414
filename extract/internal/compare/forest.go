package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// A callNode is a call with its callees.
type callNode struct {
	*artifact.Call
	name    string // stable across runs
	callees []*callNode
}

// callForest returns the outermost calls of a tree, in a form that is the same
// for all releases: callees in bytecode order, and if joined is set, one node
// for both receivers of a bimorphic site.
func callForest(tree artifact.Artifact, joined bool) (roots []*callNode) {
	calls := tree.Calls
	nodes := make([]*callNode, len(calls))
	for i, p := range nearestCallers(calls) {
		switch call := &calls[i]; {
		case i+1 < len(calls) && artifact.IsRetry(call, &calls[i+1]):
		case joined && i > 0 && nodes[i-1] != nil && calls[i-1].Depth == call.Depth &&
			artifact.IsBimorphic(&calls[i-1], call):
			nodes[i] = nodes[i-1]
		case p >= 0 && nodes[p] != nil:
			nodes[i] = newCallNode(call)
			nodes[p].callees = append(nodes[p].callees, nodes[i])
		default:
			nodes[i] = newCallNode(call)
			roots = append(roots, nodes[i])
		}
	}
	byIndex := func(a, b *callNode) int { return cmp.Or(cmp.Compare(a.BCI, b.BCI), cmp.Compare(a.name, b.name)) }
	for _, n := range nodes {
		if n != nil {
			slices.SortStableFunc(n.callees, byIndex)
		}
	}
	if tree.Compilation != nil { // with no header, the roots may be several methods' calls
		slices.SortStableFunc(roots, byIndex)
	}
	return roots
}

func newCallNode(c *artifact.Call) *callNode {
	return &callNode{Call: c, name: artifact.StableName(callee(c))}
}

// nearestCallers gives each call's parent or, where lines were left out, its
// nearest ancestor; else -1.
func nearestCallers(calls []artifact.Call) []int {
	callers := make([]int, len(calls))
	var open []int
	for i, call := range calls {
		for len(open) > 0 && calls[open[len(open)-1]].Depth >= call.Depth {
			open = open[:len(open)-1]
		}
		switch {
		case call.Depth > 0 && call.Parent >= 0 && call.Parent < i:
			callers[i] = call.Parent
		case len(open) > 0 && calls[open[len(open)-1]].Inlined:
			callers[i] = open[len(open)-1]
		default:
			callers[i] = -1
		}
		open = append(open, i)
	}
	return callers
}

// isJoinedSite recognises JDK 25's one line for a bimorphic site.
func isJoinedSite(c artifact.Call) bool { return len(c.Receivers) == 2 && c.Target != "" }

// callee looks through a method handle that JDK 25 resolved late, since
// earlier releases print the target in its place.
func callee(c *artifact.Call) string {
	if c.Target != "" && strings.Contains(c.Method, "MethodHandle::") {
		return c.Target
	}
	return c.Method
}
