package classify

import (
	"github.com/perflore/perflore/index/internal/prose"
)

// "It is gone on JDK 17" and "it goes away if ..." leave the complaint standing.
const unqualified = "!when|if|with|after|on|in"

var (
	denial = prose.Compile("no|not|never|without|nor|neither|any|avoid|prevent|negligible|nothing|none|guard",
		"rule ~1 out")
	// hasEnded follows a complaint that no longer holds.
	hasEnded = prose.Compile("is|are|was|were ~1 gone "+unqualified, "went|goes away "+unqualified, "disappeared "+unqualified)
	anymore  = prose.Compile("anymore")
	surmise  = prose.Compile(
		"if|whether|unless|would|could|might|may|will|should|can|risk|potential|potentially|possible|" +
			"worried|worry|concern|afraid|ensure|sure|verify|check|detect|catch|expect|otherwise|fear",
	)
)

// How many words before a phrase can still deny or suppose it.
const (
	denialReach  = 6
	surmiseReach = 8
)

// asserts reports whether one of the phrases is said as a fact.
func asserts(phrases *prose.Phrases, w prose.Words) bool {
	for start, end := range phrases.All(w) {
		if isFact(w, start, end) {
			return true
		}
	}
	return false
}

// isFact reports whether w[start:end] is neither denied nor supposed.
// A phrase that is itself a denial, as "no longer inlined" is, does not deny itself.
func isFact(w prose.Words, start, end int) bool {
	if anymore.Opens(w[end-1:]) {
		return !surmise.Before(w, start, surmiseReach)
	}
	if hasEnded.Opens(w[end:]) {
		return false
	}
	inner := w[start+1 : end]
	return !isDenied(w[:start]) && !surmise.Before(w, start, surmiseReach) &&
		!denial.In(inner) && !surmise.In(inner)
}

// endsDenial opens a new statement, which an earlier "not" is not about: "No test fails, and it got slower."
var endsDenial = prose.Compile(":|because", "and it|we|now|yet")

// isDenied reports whether the words deny what comes next.
func isDenied(before prose.Words) bool {
	before = before[max(0, len(before)-denialReach):]
	from := 0
	for _, end := range endsDenial.All(before) {
		from = end
	}
	return denial.Before(before[from:], len(before)-from, denialReach)
}
