package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/jitlog"
)

// A DeoptDiff is a method whose C2 code one run threw away far more often than the other.
type DeoptDiff struct {
	Method    string `json:"method"`
	Baseline  int    `json:"baseline"` // times that it was made not entrant
	Candidate int    `json:"candidate"`
	// Reasons counts the traps of the side with more, where the log tells them.
	Reasons map[string]int `json:"reasons,omitempty"`
}

// A healthy method is recompiled a few times as its profile fills.
const (
	leastMoreDeopts  = 4
	leastDeoptFactor = 3
)

// Deopts compares how often each method was made not entrant, the candidate's worst first.
func Deopts(baseline, candidate []*jitlog.Log, sel Selection) (found []DeoptDiff) {
	left, right := mostDeopts(baseline), mostDeopts(candidate)
	add := func(more, fewer jitlog.Deopt) {
		if more.NotEntrant >= max(fewer.NotEntrant+leastMoreDeopts, fewer.NotEntrant*leastDeoptFactor) &&
			sel.covers(more.Method) && strings.Contains(more.Method, sel.Method) {
			m := more.Method
			found = append(found, DeoptDiff{m, left[m].NotEntrant, right[m].NotEntrant, more.Reasons})
		}
	}
	for method, d := range right {
		add(d, left[method])
	}
	for method, d := range left {
		add(d, right[method])
	}
	slices.SortFunc(found, func(a, b DeoptDiff) int {
		return cmp.Or((b.Candidate-b.Baseline)-(a.Candidate-a.Baseline), strings.Compare(a.Method, b.Method))
	})
	return found
}

// mostDeopts takes each method's worst run, so that a side with more forks does not seem worse.
func mostDeopts(logs []*jitlog.Log) map[string]jitlog.Deopt {
	most := map[string]jitlog.Deopt{}
	for _, l := range logs {
		for _, d := range l.Deopts {
			if d.NotEntrant > most[d.Method].NotEntrant {
				most[d.Method] = d
			}
		}
	}
	return most
}
