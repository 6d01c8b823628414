package classify

import (
	"cmp"
	"slices"

	"github.com/perflore/perflore/index/internal/prose"
)

// Weights of evidence. One piece that is enough settles a question, and so do two that are fair.
const (
	slight = 0.6
	weak   = 1.5
	fair   = 2.0
	enough = 2.5
	strong = 3.0
)

// A sign is one piece of evidence.
type sign struct {
	weight float64
	reason string
	said   *statement // if it is in prose
}

func sortSigns(signs []sign) {
	slices.SortStableFunc(signs, func(a, b sign) int { return cmp.Compare(b.weight, a.weight) })
}

// combined sums the first sorted signs, each counting half as much as the one
// before, so that a long thread cannot pile up weak ones.
func combined(signs []sign) float64 {
	const counted = 3
	total, share := 0.0, 1.0
	for _, s := range signs[:min(len(signs), counted)] {
		total += s.weight * share
		share /= 2
	}
	return total
}

// strongestEach keeps, of sorted signs, the first for each statement.
func strongestEach(signs []sign) []sign {
	seen := map[*statement]bool{}
	return slices.DeleteFunc(signs, func(s sign) bool {
		repeated := s.said != nil && seen[s.said]
		seen[s.said] = true
		return repeated
	})
}

// reasons words the first signs for the user.
func reasons(signs []sign) []string {
	const most = 4
	var list []string
	for _, s := range signs {
		if len(list) == most {
			break
		}
		if reason := s.String(); !slices.Contains(list, reason) {
			list = append(list, reason)
		}
	}
	return list
}

func (s sign) String() string {
	const longestQuote = 160
	switch {
	case s.said == nil:
		return s.reason
	case s.said.place == inTitle:
		return "the title " + s.reason
	}
	speaker := "a reply "
	if s.said.place == inLead {
		speaker = "the opening post "
	}
	return speaker + s.reason + ": “" + prose.Clip(s.said.Text(), longestQuote) + "”"
}

// claimants returns the statements whose claims count for something.
func claimants(claims []sign) map[*statement]bool {
	claimed := map[*statement]bool{}
	for _, c := range claims {
		claimed[c.said] = c.weight >= fair
	}
	return claimed
}
