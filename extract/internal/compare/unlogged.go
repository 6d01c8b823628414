package compare

import (
	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/jitlog"
)

// noLine stands for the decision of a side whose log may hide the call.
const noLine = "not in the log"

// noLineWeight is half that of a call that is known to have become virtual.
const noLineWeight = 0.25

// unlogged finds the hot calls that one tree inlines and the other has no line for, where that may hide a virtual call.
type unlogged struct {
	method string
	shown  [2]map[callSite]bool // nil for a side that hides nothing
}

// A callSite is the same for all receivers of a call.
type callSite struct {
	depth, bci int
	member     string
}

func siteOf(depth int, c *artifact.Call) callSite {
	return callSite{depth, c.BCI, artifact.MemberName(c.Method)}
}

func newUnlogged(p treePair, rows []DiffRow) unlogged {
	u := unlogged{method: p[1].Name()}
	for side, t := range p {
		if !t.HidesVirtualCalls() {
			continue
		}
		u.shown[side] = map[callSite]bool{}
		for _, row := range rows {
			if c := [...]*artifact.Call{row.Left, row.Right}[side]; c != nil {
				u.shown[side][siteOf(row.Depth, c)] = true
			}
		}
	}
	return u
}

// changeAt leaves out calls within the JDK, whose paths differ from run to run.
func (u unlogged) changeAt(row DiffRow, callers []string) (c CallChange, ok bool) {
	only, shown := row.Left, u.shown[1]
	if row.Status == OnlyRight {
		only, shown = row.Right, u.shown[0]
	}
	if shown == nil || row.Left != nil && row.Right != nil || only.Reason != "inline (hot)" ||
		shown[siteOf(row.Depth, only)] {
		return c, false
	}
	caller := u.method
	if len(callers) > 0 {
		caller = callers[len(callers)-1]
	}
	c = CallChange{Kind: Lost, Callee: calleeName(callee(only)), Baseline: only.Reason, Candidate: noLine}
	if c.weight = noLineWeight; row.Status == OnlyRight {
		c.Kind, c.Baseline, c.Candidate, c.weight = Gained, noLine, only.Reason, noLineWeight*gainWeight
	}
	return c, !jitlog.InJDK(caller) || !jitlog.InJDK(c.Callee)
}
