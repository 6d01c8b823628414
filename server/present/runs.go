package present

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
)

// Incidental marks a change of inlining that two runs of one build also show.
const Incidental = "varies between runs"

// CompileRemark says why a method is not compilable, and whether its difference may be chance.
func CompileRemark(d extract.CompileDiff) string {
	if d.Incidental {
		return Joined(d.Reason, Incidental)
	}
	return d.Reason
}

// RefusedBy names the compiler that will not compile a method.
func RefusedBy(r extract.Refusal) string {
	if r.ByC2 {
		return "C2"
	}
	return "C1"
}

// ReasonCounts writes "unstable_if ×4, class_check ×1".
func ReasonCounts(counts map[string]int) string {
	reasons := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	})
	for i, reason := range reasons {
		reasons[i] = fmt.Sprintf("%s ×%d", reason, counts[reason])
	}
	return strings.Join(reasons, ", ")
}

// Shift gives the change in a symbol's share, in points, if it is more than noise.
func Shift(d extract.HotspotDiff) string {
	if d.Noise {
		return "noise"
	}
	return fmt.Sprintf("%+.1f", d.CandidatePercent-d.BaselinePercent)
}

// LogFacts counts what a compiler log holds.
func LogFacts(l *extract.Log) string {
	facts := fmt.Sprintf("compilations: %d, by C2: %d, calls: %d", l.Compilations, l.C2Compilations, l.Calls)
	if l.Unplaced > 0 {
		facts += fmt.Sprintf(", left out since other output broke into their lines: %d", l.Unplaced)
	}
	return facts
}
