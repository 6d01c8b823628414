package classify

import "github.com/perflore/perflore/index/internal/prose"

// timedReleases reads a cost that is given for each of two JDKs in neighbouring
// sentences: "On 21 it is done in 5 seconds. On 25 it needs 45." Nothing says that
// both are of one workload, so they only give the versions of a known regression.
func (r *reading) timedReleases() finding {
	const clearRatio = 1.5
	var f finding
	for i := 1; i < len(r.statements); i++ {
		a, b := timingOf(r.statements[i-1]), timingOf(r.statements[i])
		if a.cost == 0 || b.cost == 0 || a.dimension != b.dimension || r.statements[i-1].post != r.statements[i].post {
			continue
		}
		if a.cost > b.cost {
			a, b = b, a
		}
		if b.cost >= clearRatio*a.cost {
			f.add(keepStepBack(finding{good: []string{a.release}, bad: []string{b.release}}))
		}
	}
	return f
}

// A timing is the one figure that a sentence gives for one JDK.
type timing struct {
	release   string
	cost      float64 // 0 if there is none
	dimension prose.Dimension
}

func timingOf(s *statement) timing {
	releases, figures := s.words.Values(prose.JDK), keep(s.words, isQuantity)
	if len(releases) != 1 || len(figures) != 1 || setAside.In(s.words) || surmise.In(s.words) {
		return timing{}
	}
	cost, dimension := figures[0].Amount()
	if dimension == prose.Rate && cost > 0 {
		cost = 1 / cost
	}
	return timing{releases[0], cost, dimension}
}
