package compare

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// A TreeDiff sets two inlining trees side by side, the baseline on the left.
type TreeDiff struct {
	BaselineLabel  string    `json:"baseline_label,omitempty"`
	CandidateLabel string    `json:"candidate_label,omitempty"`
	Rows           []DiffRow `json:"rows"` // each caller before its callees
	// FirstDivergence is the index of the first row that is not [Same], or -1.
	FirstDivergence int `json:"first_divergence"`
	// Summary tells of the difference most likely to matter, in one sentence.
	Summary string `json:"summary"`
}

// A DiffRow is one call site, as either tree or both have it.
type DiffRow struct {
	Status DiffStatus     `json:"status"`
	Depth  int            `json:"depth"`
	Left   *artifact.Call `json:"left,omitempty"`  // nil if OnlyRight
	Right  *artifact.Call `json:"right,omitempty"` // nil if OnlyLeft
}

// A DiffStatus says how the sides of a [DiffRow] compare.
type DiffStatus string

// The statuses. Sizes and bytecode indexes move with any edit of the source,
// so they alone do not make a row Changed.
const (
	Same      DiffStatus = "same"
	Changed   DiffStatus = "changed" // another callee, or another decision about it
	OnlyLeft  DiffStatus = "only-left"
	OnlyRight DiffStatus = "only-right"
)

// Trees aligns the calls of two inlining artifacts.
func Trees(baseline, candidate artifact.Artifact) TreeDiff {
	d := TreeDiff{BaselineLabel: baseline.Label, CandidateLabel: candidate.Label, FirstDivergence: -1}
	joined := slices.ContainsFunc(baseline.Calls, isJoinedSite) || slices.ContainsFunc(candidate.Calls, isJoinedSite)
	d.align(callForest(baseline, joined), callForest(candidate, joined), 0)
	for i, row := range d.Rows {
		if row.Status != Same {
			d.FirstDivergence = i
			break
		}
	}
	d.Summary = d.summarize()
	return d
}

// align adds the rows of two lists of siblings, and of all beneath them.
func (d *TreeDiff) align(left, right []*callNode, depth int) {
	for _, p := range pairSiblings(left, right) {
		l, r := p[0], p[1]
		switch {
		case r == nil:
			d.Rows = append(d.Rows, DiffRow{OnlyLeft, depth, l.Call, nil})
			d.align(l.callees, nil, depth+1)
		case l == nil:
			d.Rows = append(d.Rows, DiffRow{OnlyRight, depth, nil, r.Call})
			d.align(nil, r.callees, depth+1)
		default:
			status := Changed
			if l.name == r.name && sameDecision(l.Call, r.Call) {
				status = Same
			}
			d.Rows = append(d.Rows, DiffRow{status, depth, l.Call, r.Call})
			d.align(l.callees, r.callees, depth+1)
		}
	}
}

// sameDecision ignores the ways of saying "inlined", and reworded failures.
func sameDecision(l, r *artifact.Call) bool {
	if l.Inlined || r.Inlined {
		return l.Inlined == r.Inlined && l.Intrinsic() == r.Intrinsic()
	}
	failure, known := artifact.InlineFailures[l.Reason]
	return l.Reason == r.Reason || known && failure == artifact.InlineFailures[r.Reason]
}

// How surely two calls are one site. A callee's name says more than its index,
// which moves with any edit.
const (
	sameSite       = 8
	movedSite      = 5
	otherReceiver  = 3
	resolvedHandle = 2 // a method handle's target, found on one side only
)

// siteAffinity scores two calls as views of one call site; 0 means they are not.
func siteAffinity(l, r *callNode) int32 {
	switch {
	case l.name == r.name && l.BCI == r.BCI:
		return sameSite
	case l.name == r.name:
		return movedSite
	case l.BCI != r.BCI:
		return 0
	case artifact.MemberName(l.name) == artifact.MemberName(r.name):
		return otherReceiver
	case strings.Contains(l.name, "MethodHandle::") || strings.Contains(r.name, "MethodHandle::"):
		return resolvedHandle
	}
	return 0
}

// siblingWindow bounds the quadratic table of pairWindow.
const siblingWindow = 256

// pairSiblings pairs two lists in order; a call with no partner is paired with
// nil. Long lists are taken a window at a time, of which the first half is kept.
func pairSiblings(left, right []*callNode) [][2]*callNode {
	var pairs [][2]*callNode
	for len(left) > siblingWindow || len(right) > siblingWindow {
		window := pairWindow(left[:min(len(left), siblingWindow)], right[:min(len(right), siblingWindow)])
		for _, p := range window[:siblingWindow/2] {
			pairs = append(pairs, p)
			if p[0] != nil {
				left = left[1:]
			}
			if p[1] != nil {
				right = right[1:]
			}
		}
	}
	return append(pairs, pairWindow(left, right)...)
}

// pairWindow finds the order-keeping pairing of greatest total affinity.
func pairWindow(left, right []*callNode) [][2]*callNode {
	width := len(right) + 1
	best := make([]int32, (len(left)+1)*width) // for left[i:] and right[j:], at i*width+j
	for i := len(left) - 1; i >= 0; i-- {
		for j := len(right) - 1; j >= 0; j-- {
			at := i*width + j
			best[at] = max(best[at+1], best[at+width], best[at+width+1]+siteAffinity(left[i], right[j]))
		}
	}
	var pairs [][2]*callNode
	for i, j := 0, 0; i < len(left) || j < len(right); {
		at, both := i*width+j, i < len(left) && j < len(right)
		switch {
		case both && best[at] > best[at+width+1] && best[at] == best[at+width+1]+siteAffinity(left[i], right[j]):
			pairs = append(pairs, [2]*callNode{left[i], right[j]})
			i, j = i+1, j+1
		case j == len(right) || both && best[at] == best[at+width]:
			pairs = append(pairs, [2]*callNode{left[i], nil})
			i++
		default:
			pairs = append(pairs, [2]*callNode{nil, right[j]})
			j++
		}
	}
	return pairs
}
