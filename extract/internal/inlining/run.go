package inlining

import (
	"slices"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/jitlog"
)

// A run sorts the lines of one JVM into branches. C1 prints each call as it
// comes to it, and C2 its whole tree at the end, so one's lines may stand
// between the other's.
type run struct {
	logs   *jitlog.Builder
	owners owners
	// pending are the latest events. They wait, since a branch may get more
	// lines after others have come between.
	pending []event
	last    *branch // that got the last call

	margins  map[int]int // how often each column was that of the first call after a header
	margin   int         // the commonest: the column of outermost calls
	headed   bool        // the last line was a header
	shift    int         // for a tree that was added from a JVM without tiers
	firstIDs [earlyIDs]bool

	usualStart headerStart
	shortened  bool // a header has taken some of the next call's indentation
	verbose    bool // C1 says "inline" of a success, as it does after JDK 8
}

// An event is a branch, or else a header.
type event struct {
	*branch
	header header
	line   int
}

// A branch is an outermost call with all beneath it.
type branch struct {
	calls   []artifact.Call
	columns []int
	by      artifact.Compiler
	torn    bool // it takes no more calls
}

const (
	mostPending = 16
	earlyIDs    = 16
	levelWidth  = 2
	tierWidth   = 2
	// longestBranch is far more than either compiler's limits on inlining allow.
	longestBranch = 50_000
)

func newRun(logs *jitlog.Builder) *run {
	return &run{logs: logs, owners: newOwners(logs), margins: map[int]int{}, margin: -1}
}

// restartsAt reports whether a compilation's id shows that another JVM has begun, as in JMH's next fork.
func (r *run) restartsAt(id int) bool { return id < earlyIDs && r.firstIDs[id] }

func (r *run) addHeader(h header, line int) {
	if h.starts && h.ID < earlyIDs {
		r.firstIDs[h.ID] = true
	}
	if r.headed = h.starts; h.starts {
		r.shift = 0
	}
	r.push(event{header: h, line: line})
}

// addCall takes a call whose "@" is in the given column, unless other output stood before it.
func (r *run) addCall(call artifact.Call, column int, intact bool) {
	by := artifact.CompilerOfCall(&call)
	intact = !r.isTorn(&call, by) && intact
	if r.headed && intact && column == r.margin-tierWidth {
		r.shift = tierWidth
	}
	if intact {
		r.learnMargin(column)
	}
	column += r.shift
	var b *branch
	switch {
	case !intact || column < r.margin || (column-r.margin)%levelWidth != 0:
	case column > r.margin:
		b = r.branchFor(column, by)
	case r.isSecondReceiver(&call, by):
		b = r.last
	default:
		b = new(branch)
		r.push(event{branch: b})
	}
	if r.last = b; b == nil {
		r.leaveOut()
		return
	}
	b.calls, b.columns = append(b.calls, call), append(b.columns, column)
	if b.by == 0 {
		b.by = by
	}
}

// isSecondReceiver tells the other half of C2's bimorphic site from the next
// method's call, which may well have the same index and name: "@ 1 Cart::<init>".
func (r *run) isSecondReceiver(call *artifact.Call, by artifact.Compiler) bool {
	b := r.last
	return b != nil && b == r.pending[len(r.pending)-1].branch && by != artifact.C1 && b.by != artifact.C1 &&
		len(b.calls) == 1 && artifact.IsBimorphic(&b.calls[0], call)
}

func (r *run) learnMargin(column int) {
	switch {
	case r.headed:
		if r.margins[column]++; r.margins[column] > r.margins[r.margin] {
			r.margin, r.shift = column, 0
		}
	case r.margin < 0, len(r.margins) == 0 && column < r.margin && r.margin-column <= levelWidth:
		r.margin = column
	}
	r.headed = false
}

// branchFor returns the latest branch that a nested call can belong to, or nil.
func (r *run) branchFor(column int, by artifact.Compiler) *branch {
	if r.last != nil && r.last.admits(column, by) {
		return r.last
	}
	for _, e := range slices.Backward(r.pending) {
		if e.branch == nil {
			continue
		}
		if e.admits(column, by) {
			return e.branch
		}
		if by != 0 && e.by == by { // its caller's line was torn, and an older branch is not its own
			break
		}
	}
	return nil
}

func (b *branch) admits(column int, by artifact.Compiler) bool {
	n := len(b.calls)
	return !b.torn && n < longestBranch && (by == 0 || b.by == 0 || by == b.by) &&
		column <= b.columns[n-1]+levelWidth
}

func (r *run) addReceiver(receiver artifact.Receiver) {
	const mostReceivers = 8
	if b := r.last; b != nil && b.by != artifact.C1 && len(b.calls[len(b.calls)-1].Receivers) < mostReceivers {
		call := &b.calls[len(b.calls)-1]
		call.Receivers = append(call.Receivers, receiver)
	}
}

func (r *run) push(e event) {
	r.settle(mostPending - 1)
	r.pending = append(r.pending, e)
}

// settle hands all but the latest events on, in order.
func (r *run) settle(keep int) {
	done := max(0, len(r.pending)-keep)
	for _, e := range r.pending[:done] {
		if e.branch == nil {
			r.owners.note(e.header, e.line)
			continue
		}
		if e.branch == r.last {
			r.last = nil
		}
		nestCalls(e.calls, e.columns)
		r.owners.place(e.branch)
	}
	r.pending = slices.Delete(r.pending, 0, done)
}
