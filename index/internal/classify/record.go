package classify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
)

// recordedClaims weighs what the tracker's fields and the measurements say.
func (r *reading) recordedClaims(t *topic) []sign {
	signs := r.measuredClaims()
	labels := r.labels()
	if slices.Contains(labels, "perf-regression") || slices.Contains(labels, "performance-regression") {
		signs = append(signs, sign{weight: strong, reason: "labelled as a performance regression"})
	}
	// The other fields are set for regressions of any kind.
	if !t.isClear() || t.failure {
		return signs
	}
	weight := weak
	if t.declared || t.complaint {
		weight = enough
	}
	if slices.ContainsFunc(labels, isRegressionLabel) {
		signs = append(signs, sign{weight: weight, reason: "about speed or size, and labelled regression"})
	}
	if r.Issue == nil {
		return signs
	}
	for _, l := range r.Issue.Links {
		if l.Phrase == "caused by" {
			signs = append(signs, sign{weight: weight, reason: "about speed or size, and linked as caused by " + l.Key})
		}
	}
	// An enhancement has this field too, for the code that it improves.
	if !t.complaint {
		weight = min(weight, fair)
	}
	if r.Issue.IntroducedIn != "" {
		signs = append(signs, sign{weight: weight, reason: "recorded as introduced in " + r.Issue.IntroducedIn})
	}
	return signs
}

func isRegressionLabel(label string) bool {
	return label[strings.LastIndexAny(label, ":/ ")+1:] == "regression" || strings.HasPrefix(label, "regression_")
}

// clearlySlower is the least ratio that is a regression without anybody calling it one.
const clearlySlower = 1.05

// measuredClaims finds the worst result of a newer JDK against an older one.
// Before and after are not enough: they are mostly a patch under review.
func (r *reading) measuredClaims() []sign {
	upgrades := keep(r.measures, measure.isUpgrade)
	slower, faster := keep(upgrades, measure.isSlower), keep(upgrades, measure.isFaster)
	if len(slower) == 0 {
		return nil
	}
	m := worst(slower)
	weight := strong
	title := r.headline()
	isOfRivals := rivals.In(title.words) && !title.namesVersion() // which then differ in more than their JDKs
	// Of three releases, the middle one may have gained what the last lost.
	faster = keep(faster, func(f measure) bool { return jdk.Compare(f.candidateJDK, m.candidateJDK) >= 0 })
	if len(faster) >= len(slower) || m.Slowdown < clearlySlower || isOfRivals {
		weight = weak
	}
	reason := fmt.Sprintf("measured: %s costs %.2f times as much on JDK %s as on JDK %s",
		cmp.Or(m.Benchmark, "the workload"), m.Slowdown, m.candidateJDK, m.baselineJDK)
	return []sign{{weight: weight, reason: reason}}
}
