package classify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

// A measure is a comparison of a cost, with the JDKs that its labels name.
type measure struct {
	extract.Comparison
	post                      *thread.Post
	baselineJDK, candidateJDK string
}

func (m measure) isSlower() bool { return m.Verdict == extract.Slower }
func (m measure) isFaster() bool { return m.Verdict == extract.Faster }

// isUpgrade reports whether the candidate is a newer JDK than the baseline.
func (m measure) isUpgrade() bool {
	return m.baselineJDK != "" && m.candidateJDK != "" && jdk.Compare(m.baselineJDK, m.candidateJDK) < 0
}

var formerly = prose.Compile("before|previous|previously|earlier|was", "used to")

// isOverTime reports whether the sides are an earlier and a later state, and not two ways to do one thing.
func (m measure) isOverTime() bool {
	return m.isNewerVersion() || m.CandidateLabel == "now" && formerly.In(prose.Split(m.BaselineLabel, nil))
}

// isNewerVersion is [measure.isUpgrade] for another product.
func (m measure) isNewerVersion() bool {
	older := prose.Split("in "+m.BaselineLabel, nil).Values(prose.Version)
	newer := prose.Split("in "+m.CandidateLabel, nil).Values(prose.Version)
	return len(older) == 1 && len(newer) == 1 && isOlder(older[0], newer[0])
}

// readMeasures returns the comparisons that can show a regression: a benchmark's own
// score, its allocation per operation, and elapsed time. A faster benchmark does
// more operations in a run, so its other counts, such as gc.time, grow.
func (r *reading) readMeasures() []measure {
	var all []measure
	releases := map[string]string{} // the rows of a table share their labels
	releaseIn := func(label string) string {
		if _, known := releases[label]; !known {
			releases[label] = r.labelledJDK(label)
		}
		return releases[label]
	}
	for _, p := range r.Posts {
		for _, c := range slices.Concat(p.Report.Comparisons, p.Report.CounterComparisons) {
			if c.Role != extract.Secondary {
				m := measure{c, p, releaseIn(c.BaselineLabel), releaseIn(c.CandidateLabel)}
				if m.baselineJDK+m.candidateJDK == "" && r.areLongTermUpdates(c.BaselineLabel, c.CandidateLabel) {
					m.baselineJDK, m.candidateJDK = c.BaselineLabel, c.CandidateLabel
				}
				all = append(all, m)
			}
		}
	}
	return all
}

func (r *reading) labelledJDK(label string) string {
	if len(r.spelt) > 0 && (isNear(label, r.spelt) || r.spelt[label]) {
		return label
	}
	words := prose.Split(label, nil)
	if releases := words.Values(prose.JDK); len(releases) > 0 {
		return releases[0]
	}
	// "acme-21.0.3" is a JDK if the thread runs its bin/java.
	for _, name := range words.Values(prose.Version) {
		if slices.Contains(r.homes(), name) {
			return prose.ReleaseOf(strings.TrimLeftFunc(name, isNoDigit))
		}
	}
	return ""
}

func (r *reading) isAllNoise() bool {
	decided := func(m measure) bool { return m.Verdict != extract.Noise }
	return len(r.measures) > 0 && !slices.ContainsFunc(r.measures, decided)
}

// worst puts a benchmark's own score before its allocation: going from 40 bytes
// to 160 kB an operation does not make it 4,000 times slower.
func worst(slower []measure) measure {
	if scores := keep(slower, func(m measure) bool { return m.Role == extract.Primary }); len(scores) > 0 {
		slower = scores
	}
	return slices.MaxFunc(slower, func(a, b measure) int { return cmp.Compare(a.Slowdown, b.Slowdown) })
}

// worstSlowdown is 0 if nothing is slower.
func worstSlowdown(all []measure) float64 {
	if slower := keep(all, measure.isSlower); len(slower) > 0 {
		return worst(slower).Slowdown
	}
	return 0
}

// keep returns the items that are wanted, and leaves all as it is.
func keep[T any](all []T, wanted func(T) bool) []T {
	var kept []T
	for _, item := range all {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
