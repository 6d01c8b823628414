package classify

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/release"
)

// recordedClaims weighs what the tracker's fields and the measurements say.
func (r *reading) recordedClaims(t topic) []sign {
	signs := r.measuredClaims()
	if r.Issue == nil {
		return signs
	}
	labels := r.labels()
	if slices.Contains(labels, "perf-regression") || slices.Contains(labels, "performance-regression") {
		signs = append(signs, sign{weight: strong, reason: "labelled as a performance regression"})
	}
	// These fields are set for regressions of any kind.
	if !t.isClear() || t.failure {
		return signs
	}
	weight := weak
	if t.declared {
		weight = enough
	}
	if slices.ContainsFunc(labels, func(l string) bool { return l == "regression" || strings.HasPrefix(l, "regression_") }) {
		signs = append(signs, sign{weight: weight, reason: "about speed or size, and labelled regression"})
	}
	for _, l := range r.Issue.Links {
		if l.Phrase == "caused by" {
			signs = append(signs, sign{weight: weight, reason: "about speed or size, and linked as caused by " + l.Key})
		}
	}
	if r.Issue.IntroducedIn != "" {
		signs = append(signs, sign{weight: min(weight, fair), reason: "recorded as introduced in " + r.Issue.IntroducedIn})
	}
	return signs
}

// measuredClaims finds the worst result of a newer JDK against an older one.
// Before and after are not enough: they are mostly a patch under review.
func (r *reading) measuredClaims() []sign {
	var worst extract.Comparison
	slower, faster := 0, 0
	for c := range r.comparisons() {
		if _, _, ok := releasesOf(c); !ok {
			continue
		}
		switch c.Verdict {
		case extract.Slower:
			if slower++; outweighs(c, worst) {
				worst = c
			}
		case extract.Faster:
			faster++
		}
	}
	if slower == 0 {
		return nil
	}
	const clearly = 1.05
	weight := strong
	if faster > slower || worst.Slowdown < clearly {
		weight = weak
	}
	older, newer, _ := releasesOf(worst)
	return []sign{{weight: weight, reason: fmt.Sprintf("measured: %s costs %.2f times as much on JDK %s as on JDK %s",
		cmp.Or(worst.Benchmark, "the workload"), worst.Slowdown, newer, older)}}
}

// comparisons yields those of benchmarks, and of counters that measure time.
func (r *reading) comparisons() iter.Seq[extract.Comparison] {
	return func(yield func(extract.Comparison) bool) {
		for _, p := range r.Posts {
			for _, c := range p.Report.Comparisons {
				if !yield(c) {
					return
				}
			}
			for _, c := range p.Report.CounterComparisons {
				if (strings.Contains(c.Benchmark, "elapsed") || c.Benchmark == "real") && !yield(c) {
					return
				}
			}
		}
	}
}

// releasesOf returns the JDKs that c compares, if its candidate is the newer.
func releasesOf(c extract.Comparison) (older, newer string, ok bool) {
	a := prose.Split(c.BaselineLabel, nil).Values(prose.JDK)
	b := prose.Split(c.CandidateLabel, nil).Values(prose.JDK)
	if len(a) == 0 || len(b) == 0 {
		return "", "", false
	}
	return a[0], b[0], release.Compare(a[0], b[0]) < 0
}

func (r *reading) measuredSlowdown() float64 {
	var worst extract.Comparison
	for c := range r.comparisons() {
		if c.Verdict == extract.Slower && outweighs(c, worst) {
			worst = c
		}
	}
	return worst.Slowdown
}

// outweighs puts a benchmark's own score before its secondary results: going
// from 40 bytes to 160 kB an operation does not make it 4,000 times slower.
func outweighs(c, other extract.Comparison) bool {
	if a, b := isSecondary(c), isSecondary(other); a != b && other.Slowdown > 0 {
		return b
	}
	return c.Slowdown > other.Slowdown
}

func isSecondary(c extract.Comparison) bool {
	return strings.Contains(strings.ReplaceAll(c.Benchmark, "::", ""), ":")
}
