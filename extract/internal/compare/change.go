package compare

import (
	"cmp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/jitlog"
)

// A CallChange is a call that two compilations of a method decide differently.
type CallChange struct {
	Kind   ChangeKind `json:"kind"`
	Callee string     `json:"callee"`           // "org.example.Cart::price"
	Caller string     `json:"caller,omitempty"` // where that is not the compiled method
	// Baseline and Candidate are the compiler's words: "inline (hot)", "too big". A side that lacks the call has [NoCall].
	Baseline  string `json:"baseline"`
	Candidate string `json:"candidate"`
	Flag      string `json:"flag,omitempty"` // what governs the failure; the candidate's, if both fail
	Sites     int    `json:"sites"`          // in this method that changed alike
	// Incidental says that two runs of one build often differ so: the call is
	// cold, was compiled at another moment, or fails either way.
	Incidental bool `json:"incidental,omitempty"`

	weight float64
}

// NoCall stands for the decision of a side that took another path.
const NoCall = "no such call"

// A ChangeKind says which way a decision went.
type ChangeKind string

// The kinds of change.
const (
	Lost   ChangeKind = "lost"   // the candidate does not inline the call, or has no intrinsic for it
	Gained ChangeKind = "gained" // the reverse
	Other  ChangeKind = "other"  // both fail, for different reasons
)

// What a change weighs beside a hot call that is lost.
const (
	gainWeight      = 0.3
	otherPathWeight = 0.3 // the call is on a path that only one side has
	otherWeight     = 0.02
)

// callChanges lists the decisions that differ. Beneath a call that one side did
// not inline there is nothing to compare.
func callChanges(p treePair) (changes []CallChange) {
	d := p.diff()
	unlogged := newUnlogged(p, d.Rows)
	place := map[CallChange]int{}
	var callers []string
	hiddenBelow := -1
	for _, row := range d.Rows {
		if hiddenBelow >= 0 && row.Depth > hiddenBelow {
			continue
		}
		if hiddenBelow = -1; isOpaque(row.Left) || isOpaque(row.Right) {
			hiddenBelow = row.Depth
		}
		callers = append(callers[:row.Depth], callee(cmp.Or(row.Right, row.Left)))
		c, ok := unlogged.changeAt(row, callers[:row.Depth])
		if ok {
			hiddenBelow = row.Depth
		} else if c, ok = changeAt(row, p[1].Compiler); !ok {
			continue
		}
		if _, seen := place[c]; !seen {
			place[c], changes = len(changes), append(changes, c)
			if row.Depth > 0 {
				changes[place[c]].Caller = calleeName(callers[row.Depth-1])
			}
		}
		changes[place[c]].Sites++
	}
	return changes
}

// isOpaque reports whether the compiler did not look into a callee.
func isOpaque(c *artifact.Call) bool { return c != nil && (!c.Inlined || c.Intrinsic()) }

func changeAt(row DiffRow, by artifact.Compiler) (c CallChange, ok bool) {
	l, r := row.Left, row.Right
	switch {
	case row.Status == Same:
		return c, false
	case l == nil || r == nil:
		return changeOfPath(l, r, by)
	case !l.Inlined && !r.Inlined && l.Reason != r.Reason:
		c = CallChange{Kind: Other, Flag: r.Flag, Incidental: true, weight: otherWeight * jitlog.ReasonWeight(r.Reason)}
	case l.Inlined && !r.Inlined, l.Intrinsic() && !r.Intrinsic():
		c = setback(Lost, r)
	case r.Inlined && !l.Inlined, r.Intrinsic() && !l.Intrinsic():
		c = setback(Gained, l)
	default: // another receiver, with the same fate
		return c, false
	}
	c.Callee, c.Baseline, c.Candidate = calleeName(callee(r)), decision(l), decision(r)
	return c, true
}

// changeOfPath reports a failure that the other side never came to. C1 compiles
// every path, so there it can only be a torn line or an edit.
func changeOfPath(l, r *artifact.Call, by artifact.Compiler) (c CallChange, ok bool) {
	only, kind := r, Lost
	if r == nil {
		only, kind = l, Gained
	}
	if only.Inlined || by == artifact.C1 || jitlog.IsIncidental(only.Reason) {
		return c, false
	}
	c = setback(kind, only)
	c.Callee, c.Baseline, c.Candidate = calleeName(callee(only)), decision(l), decision(r)
	c.weight *= otherPathWeight
	return c, true
}

// setback weighs the side that does worse.
func setback(kind ChangeKind, worse *artifact.Call) CallChange {
	c := CallChange{Kind: kind, Flag: worse.Flag, weight: jitlog.ReasonWeight(worse.Reason)}
	if c.Incidental = jitlog.IsIncidental(worse.Reason); kind == Gained {
		c.weight *= gainWeight
	}
	return c
}

func decision(c *artifact.Call) string {
	switch {
	case c == nil:
		return NoCall
	case c.Reason != "":
		return c.Reason
	case c.Inlined:
		return "inline"
	}
	return "not inlined"
}

func calleeName(method string) string {
	method, _, _ = strings.Cut(artifact.StableName(method), "(")
	return method
}
