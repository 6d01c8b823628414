package classify

import (
	"slices"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/prose"
)

// clearlyMore is the least ratio of two figures without error bars that is taken for a rise.
const clearlyMore = 1.2

// A timing is the one figure that some words give for one version.
type timing struct {
	version   prose.Word
	cost      float64
	dimension prose.Dimension
	at        int // the place of its statement
}

// timedRises finds a cost that the report gives for each of two versions, side by side, and that is higher for the
// later: "On 21 it is done in 5 seconds. On 25 it needs 45." Nothing says that both are of one workload,
// so they count only in a report that complains.
func (r *reading) timedRises() (rises [][2]prose.Word) {
	var last timing
	for i, s := range r.statements {
		if i > 0 && s.post != r.statements[i-1].post {
			last = timing{}
		}
		for _, t := range timingsOf(s, i) {
			a, b := last, t
			if last = t; a.cost > b.cost {
				a, b = b, a
			}
			isPair := a.cost > 0 && a.dimension == b.dimension && max(a.at-b.at, b.at-a.at) <= 1
			if isPair && b.cost >= clearlyMore*a.cost && precedes(a.version, b.version) {
				rises = append(rises, [2]prose.Word{a.version, b.version})
			}
		}
	}
	return rises
}

func (r *reading) timedReleases() (f finding) {
	for _, rise := range r.timedRises() {
		if isJDK(rise[0]) {
			f.add(finding{good: []string{rise[0].Value}, bad: []string{rise[1].Value}})
		}
	}
	return f
}

// precedes reports whether a is an earlier version than b, of the JDK or else of another product.
func precedes(a, b prose.Word) bool {
	if isJDK(a) {
		return isJDK(b) && jdk.Compare(a.Value, b.Value) < 0
	}
	return !isJDK(b) && isOlder(a.Value, b.Value)
}

func isVersion(w prose.Word) bool { return isJDK(w) || w.Stem == prose.Version }

var (
	partsFigures = prose.Compile(",|;|and|but|while|whereas|vs|against")
	// chosen tells of a figure that somebody set.
	chosen = prose.Compile("timeout|limit|default|goal|interval|set|configured", "with|without|using #flag")
)

// timingsOf reads a statement with one figure as a whole, and one with several part by part.
func timingsOf(s *statement, at int) (all []timing) {
	w := s.words
	if !slices.ContainsFunc(w, isQuantity) || setAside.In(w) || surmise.In(w) || chosen.In(w) {
		return nil
	}
	for start, end := 0, 0; end <= len(w); end++ {
		if end < len(w) && !partsFigures.Opens(w[end:]) {
			continue
		}
		versions, figures := keep(w[start:end], isVersion), keep(w[start:end], isQuantity)
		if len(versions) == 0 || len(figures) == 0 {
			continue
		}
		cost, dimension := figures[0].Amount()
		if dimension == prose.Rate && cost > 0 {
			cost = 1 / cost
		}
		if start = end; len(versions) == 1 && len(figures) == 1 {
			all = append(all, timing{versions[0], cost, dimension, at})
		}
	}
	return all
}
