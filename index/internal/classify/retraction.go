package classify

import (
	"slices"

	"github.com/perflore/perflore/index/internal/prose"
)

var (
	takesBack = prose.Compile(
		"false alarm", "not ~1 regression|slowdown after all",
		"was|is a|my|our measurement|measuring|benchmarking error|mistake|artifact",
		"just|equally ~1 slow ..3 my mistake|bad",
	)
	// limits make a sentence true only of a fix, a setting or a part of the problem.
	limits = prose.Compile("fix|patch|pr|workaround|with|without|anymore|now|but|except|other|only|revert|" +
		"#flag|#bug|#thread|#commit|#os|#arch|#gc")
	// where follows "there is no regression" to say of what.
	where   = prose.Compile("regression|slowdown in|on|for|when|at|if|from|between|after|since")
	hearsay = prose.Compile("colleague|coworker|someone|somebody|people|blog|article ~2 claim|say|said|told|report",
		"i|we ~1 heard|read that")
	refutes = prose.Compile("see|saw|find|found|measure no ~1 difference|slowdown|regression",
		"not|cannot ~1 reproduce|confirm it|this|that")
)

// isRetracted reports whether the reporter takes the regression back, or only passes on a rumour
// that they found untrue, and nobody claims it afterwards.
func (r *reading) isRetracted(claims []sign) bool {
	if r.title.Review || r.Issue != nil && r.Issue.Resolution == "Fixed" {
		return false
	}
	claimed := claimants(claims)
	isOwn := func(s *statement) bool { return claimed[s] && s.place == inLead && !hearsay.In(s.words) }
	isRumour := !slices.ContainsFunc(r.statements, isOwn) &&
		slices.ContainsFunc(r.statements, func(s *statement) bool { return s.place == inLead && hearsay.In(s.words) })
	for _, s := range slices.Backward(r.statements) {
		switch {
		case s.post.Author != r.Lead().Author:
		case s.place == inReply && s.retracts() && !r.speaksOfRemedy(s),
			s.place == inLead && isRumour && refutes.In(s.words) && !limits.In(s.words):
			return true
		}
		if claimed[s] {
			return false
		}
	}
	return false
}

func (s *statement) retracts() bool {
	w := s.words
	says := asserts(takesBack, w) || noRegression.Opens(w) && len(w) <= shortRetraction
	return says && !s.isQuestion() && !limits.In(w) && !where.In(w)
}

// noRegression is itself a denial, which [asserts] would discount.
var noRegression = prose.Compile("there is|was|s no ~1 regression|slowdown")

const shortRetraction = 6 // words

var remedyTalk = prose.Compile("fix|patch|workaround|revert|#flag")

// speaksOfRemedy reports whether the post of s does, so that "there is no regression" may tell of its success.
func (r *reading) speaksOfRemedy(s *statement) bool {
	return slices.ContainsFunc(r.statements, func(o *statement) bool { return o.post == s.post && remedyTalk.In(o.words) })
}
