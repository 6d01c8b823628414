package classify

import (
	"slices"

	"github.com/perflore/perflore/index/internal/prose"
)

// A tone says whether words speak well or ill of their subject.
type tone int

const (
	ill tone = iota - 1
	neutral
	well
)

var (
	// These judge a release, but name no cost.
	fine = prose.Compile(
		"is|was|are|looks|works|runs|#jdk ~2 ok|okay", "ok|okay on|with|in|:",
		"fine|unaffected|normal|usual|smooth|healthy|unremarkable|flat|steady !state|release", "level off",
		"content|happy|good|well|stable again", "is|are|was|were|stays|remains stable !release|version|branch",
		"is|was|works|worked|runs|ran|performs|looks ~1 good|well",
		"works|performs|behaves as expected",
		"no|without ~1 problem|issue|regression|slowdown",
		"not|never ~1 have|had|has|saw|noticed", "never did",
		"not|never ~3 happen|occur|see|seen|present|reproduce|reproducible|exist|observe|affect",
		"problem|issue|slowdown|regression|it ~1 disappears|vanishes|gone", "go|goes|went away",
		"fixes|resolves|solves|restores it|this|that", "fixes|resolves|solves the problem|issue|slowdown", "helps",
		"last worked|good", "good|fast : #jdk",
	)
	affected = prose.Compile("reproduces|reproducible|affected", "same problem|issue|slowdown", "bad|slow : #jdk",
		"first bad|slow", "is|was|are bad", "broken in|on|with", "have|has|show the|this problem|issue|slowdown|regression")
	// A denied "as good as" is a complaint, whatever the praise.
	notAsGood = prose.Compile(
		"not|longer ~3 as|so fast|quick|quickly|efficient|performant|good|well|healthy|low|smooth|stable|small ..5 as",
	)
)

func toneOf(w prose.Words) tone {
	if asserts(notAsGood, w) {
		return ill
	}
	_, said := meanings(w)
	isIll, isWell := said&(complains|regressed) != 0, said&better != 0
	switch {
	case asserts(fine, w) && said&(worse|became|costly) == 0, isWell && !isIll:
		return well
	case isWell:
		return neutral
	case isIll, asserts(affected, w):
		return ill
	}
	return neutral
}

var (
	turn   = prose.Compile("but|whereas|while|however|although|though|yet|;")
	joiner = prose.Compile(",|and|or", "that|which #jdk")
)

// clauses parts a sentence where it turns, and at a comma or "and" once a release has been judged.
func clauses(w prose.Words) []prose.Words {
	var all []prose.Words
	start := 0
	for i := range w {
		rest := w[i+1:]
		joins := joiner.Opens(w[i:]) && len(rest) > 0 && (i == 0 || !isJDK(w[i-1]) || !isJDK(rest[0]))
		if turn.Opens(w[i:]) || joins && isJudged(w[start:i]) && slices.ContainsFunc(rest, isJDK) {
			all, start = append(all, w[start:i]), i+1
		}
	}
	return append(all, w[start:])
}

func isJudged(w prose.Words) bool { return slices.ContainsFunc(w, isJDK) && toneOf(w) != neutral }
