package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// A diffSide is the baseline's or the candidate's half of a diff.
type diffSide struct {
	name string
	call func(DiffRow) *artifact.Call
}

func (d *TreeDiff) sides() (baseline, candidate diffSide) {
	baseline = diffSide{d.BaselineLabel, func(r DiffRow) *artifact.Call { return r.Left }}
	candidate = diffSide{d.CandidateLabel, func(r DiffRow) *artifact.Call { return r.Right }}
	if baseline.name == "" || candidate.name == "" || baseline.name == candidate.name {
		baseline.name, candidate.name = "the baseline", "the candidate"
	}
	return baseline, candidate
}

// summarize prefers a new failure, which is what a regression looks like, then
// a failure that went away, then whatever differs first.
func (d *TreeDiff) summarize() string {
	baseline, candidate := d.sides()
	switch {
	case len(d.Rows) == 0:
		return "Neither tree has any calls."
	case d.FirstDivergence < 0:
		return "The two trees make the same inlining decisions."
	case !slices.ContainsFunc(d.Rows, func(r DiffRow) bool { return r.Left != nil && r.Right != nil }):
		return "The two trees have no call site in common."
	}
	if i := d.firstSetback(candidate, baseline); i >= 0 {
		return d.contrast(i, candidate, baseline)
	}
	if i := d.firstSetback(baseline, candidate); i >= 0 {
		return d.contrast(i, baseline, candidate)
	}
	if d.Rows[d.FirstDivergence].Right == nil {
		return d.contrast(d.FirstDivergence, baseline, candidate)
	}
	return d.contrast(d.FirstDivergence, candidate, baseline)
}

// firstSetback returns the first row where side does worse than other, or -1.
func (d *TreeDiff) firstSetback(side, other diffSide) int {
	hiddenBelow := -1 // the depth of a call that other did not inline, and so never looked into
	for i, row := range d.Rows {
		if hiddenBelow >= 0 && row.Depth > hiddenBelow {
			continue
		}
		hiddenBelow = -1
		mine, theirs := side.call(row), other.call(row)
		switch {
		case theirs != nil && !theirs.Inlined:
			hiddenBelow = row.Depth
		case mine == nil:
		case !mine.Inlined, theirs != nil && theirs.Intrinsic() && !mine.Intrinsic():
			return i
		}
	}
	return -1
}

// contrast tells what side does at row i, and what other does there.
func (d *TreeDiff) contrast(i int, side, other diffSide) string {
	mine, theirs := side.call(d.Rows[i]), other.call(d.Rows[i])
	caller := d.sharedCaller(i)
	var instead string
	switch {
	case theirs == nil:
		instead = d.otherPath(caller, other)
	case artifact.StableName(theirs.Method) == artifact.StableName(mine.Method):
		instead = describeDecision(theirs, "it")
	default:
		instead = describeDecision(theirs, shortMethodName(theirs.Method))
	}
	clause := fmt.Sprintf("%s %s where %s %s.", side.name, describeDecision(mine, shortMethodName(mine.Method)),
		other.name, instead)
	if caller >= 0 {
		return fmt.Sprintf("Under %s, %s", shortMethodName(side.call(d.Rows[caller]).Method), clause)
	}
	return "At the top level, " + clause
}

// sharedCaller returns the nearest row above row i that both trees have, or -1.
func (d *TreeDiff) sharedCaller(i int) int {
	for depth := d.Rows[i].Depth; i >= 0; i-- {
		if row := d.Rows[i]; row.Depth < depth {
			if row.Left != nil && row.Right != nil {
				return i
			}
			depth = row.Depth
		}
	}
	return -1
}

// otherPath describes the calls that side alone makes under the row caller.
func (d *TreeDiff) otherPath(caller int, side diffSide) string {
	var first *artifact.Call
	for _, row := range d.Rows[caller+1:] {
		if caller >= 0 && row.Depth <= d.Rows[caller].Depth {
			break
		}
		c := side.call(row)
		if c == nil || row.Left != nil && row.Right != nil {
			continue
		}
		if c.Intrinsic() {
			return "reaches an intrinsic"
		}
		if first == nil {
			first = c
		}
	}
	if first == nil {
		return "shows no such call"
	}
	return describeDecision(first, shortMethodName(first.Method))
}

func describeDecision(c *artifact.Call, callee string) string {
	switch {
	case c.Intrinsic():
		return "uses an intrinsic for " + callee
	case c.Inlined:
		return "inlines " + callee
	case c.Reason == "":
		return "fails to inline " + callee
	}
	return fmt.Sprintf(`fails to inline %s ("%s")`, callee, c.Reason)
}

// shortMethodName drops the package, the signature and run-specific numbers.
func shortMethodName(method string) string {
	method, _, _ = strings.Cut(artifact.StableName(method), "(")
	class, _, _ := strings.Cut(method, "::")
	return method[strings.LastIndexByte(class, '.')+1:]
}
