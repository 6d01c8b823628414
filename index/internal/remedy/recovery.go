package remedy

import (
	"slices"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/prose"
)

const (
	nearOld   = 1.15 // a cost within this factor of the old one is back
	clearRise = 1.3  // so that a figure in prose cannot be near both the old and the new
)

var patched = prose.Compile("patch|fix|pr|branch|prototype|revert|backout")

// recoveries finds the flags whose run, in a regression's tables, is back at the cost of the good run.
func (r *reader) recoveries() []claim {
	if !r.seeksRemedy || r.review {
		return nil
	}
	var claims []claim
	for _, flagged := range r.allRuns() {
		if len(flagged.words.Values(prose.Flag)) == 0 || patched.In(flagged.words) || lacksFlag.In(flagged.words) {
			continue
		}
		for _, slow := range r.allRuns() {
			if flag := flagged.onlyAdds(slow); flag != "" && r.isBack(flagged, slow, flag) {
				claims = append(claims, claim{flag: flag, strength: tried, post: flagged.post, line: max(1, flagged.line),
					evidence: "The run “" + flagged.name() + "” is back at the earlier figure."})
				break
			}
		}
	}
	return claims
}

// onlyAdds returns the one flag by which a run differs from another of the same version, or "".
func (r run) onlyAdds(other run) string {
	own, others := r.flags(), other.flags()
	added := slices.DeleteFunc(slices.Clone(own), func(flag string) bool { return slices.Contains(others, flag) })
	if len(added) != 1 || len(own) != len(others)+1 || !slices.Equal(r.versions(), other.versions()) {
		return ""
	}
	return added[0]
}

// isBack reports whether flagged beats slow, and is level with a run of another version that does so too.
func (r *reader) isBack(flagged, slow run, flag string) bool {
	if !slices.ContainsFunc(compare(slow, flagged), isGain) {
		return false
	}
	return slices.ContainsFunc(r.allRuns(), func(good run) bool {
		pairs := compare(good, flagged)
		return !good.uses(flag) && !slices.Equal(good.versions(), slow.versions()) && len(pairs) > 0 &&
			slices.ContainsFunc(compare(slow, good), isGain) &&
			!slices.ContainsFunc(pairs, func(c extract.Comparison) bool { return c.Slowdown > nearOld })
	})
}

// outcomeOf knows, beyond the function of that name, what the thread was like before.
func (r *reader) outcomeOf(w prose.Words) outcome {
	result := outcomeOf(w)
	if result == untold && r.regains(w) {
		return relieved
	}
	return result
}

// regains reports whether w says that a regression is undone: in words, or by the old figure of a rise that the thread has told:
// "p99 went from 20 ms to 45 ms", and "with -XX:-Foo it is 21 ms".
func (r *reader) regains(w prose.Words) bool {
	if r.seeksRemedy && prose.AsBefore(w) {
		return true
	}
	figures := costsIn(w)
	if !r.seeksRemedy || len(figures) != 1 || len(w.Values(prose.JDK)) > 0 || denies(w) || patched.In(w) {
		return false
	}
	old, now := r.rise(), figures[0]
	return old.dimension == now.dimension && now.amount <= old.amount*nearOld && now.amount >= old.amount/nearOld
}

// A cost is a figure of which more is worse.
type cost struct {
	amount    float64
	dimension prose.Dimension
}

func costsIn(w prose.Words) []cost {
	var costs []cost
	for _, word := range w {
		if word.Stem != prose.Quantity {
			continue
		}
		amount, dimension := word.Amount()
		if dimension == prose.Rate && amount > 0 {
			amount = 1 / amount
		}
		if amount > 0 {
			costs = append(costs, cost{amount, dimension})
		}
	}
	return costs
}

// rise returns the lower of the report's first two figures, if they tell of a clear rise with a version.
func (r *reader) rise() cost {
	const opening = 20 // sentences
	var costs []cost
	var releases []string
	lead := r.posts[0].sentences
	for _, s := range lead[:min(len(lead), opening)] {
		named := s.words.Values(prose.JDK)
		if found := costsIn(s.words); !s.flags && len(costs) < 2 && len(found) > 0 &&
			(named != nil || fromTo.In(s.words)) {
			costs, releases = append(costs, found...), append(releases, named...)
		}
	}
	if len(costs) != 2 || costs[0].dimension != costs[1].dimension {
		return cost{}
	}
	if len(releases) == 2 && jdk.Compare(releases[0], releases[1]) > 0 {
		slices.Reverse(costs)
	}
	if costs[1].amount < clearRise*costs[0].amount {
		return cost{}
	}
	return costs[0]
}
