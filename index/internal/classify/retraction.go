package classify

import (
	"regexp"
	"slices"

	"github.com/perflore/perflore/index/internal/prose"
)

var (
	takesBack = prose.Compile(
		"false alarm", "not ~1 regression|slowdown after all",
		"was|is a|my|our measurement|measuring|benchmarking error|mistake|artifact",
		"just|equally ~1 slow ..3 my bad",
		"my|our test|benchmark|measurement|harness|setup|comparison was|is ~1 bad|wrong|flawed|broken|faulty|unfair",
		"sorry|apologies for the noise", "my mistake", "user error", "please ignore|disregard", "never mind",
		"i retract|withdraw", "close|closing as invalid", "never a regression",

		"#jdk|jdk|java|jvm is ~1 innocent",
		"upgrade|update|migration|timing is|was ~2 coincidence|coincidental|unrelated|herring",
		"not ~1 #jdk|jdk|java|jvm at|after all", "not ~1 #jdk|jdk|java|jvm ~1 fault",
		"no ~1 difference between them|both|#jdk", "both are|were|run|perform ~1 same|equal|identical",
	)
	// limits make a sentence true only of a fix, a setting or a part of the problem.
	limits = prose.Compile("fix|patch|pr|workaround|without|anymore|now|but|except|other|only|revert|" +
		"#flag|#bug|#thread|#commit|#os|#arch|#gc")
	// where follows "there is no regression" to say of what.
	where   = prose.Compile("regression|slowdown|difference in|on|for|when|at|if|from|with|since")
	closes  = prose.Compile("thanks ..1 closing", "closing this|it", "i|we ~1 close this|it")
	hearsay = prose.Compile("colleague|coworker|someone|somebody|people|blog|article ~4 claim|say|said|told|report",
		"heard|read that")
	refutes = prose.Compile("see|saw|find|found|measure no ~1 difference|slowdown|regression",
		"not ~1 see|find|measure any|a ~1 difference|slowdown|regression", "not|cannot ~1 reproduce|confirm it|this|that")
)

var answeredNoRE = regexp.MustCompile(`(?i)\?\W*(?:spoiler\W+|(?:short )?answer\W+)?(?:no|nope|not really)\W*$`)

// isRetracted reports whether the reporter takes the regression back, closes the report on another's word
// that there is none, or only passes on a rumour that they doubt or found untrue, and nobody claims it afterwards.
// A title's question is answered by figures within error, or by the title itself.
func (r *reading) isRetracted(claims []sign) bool {
	if r.title.Review || r.Issue != nil && r.Issue.Resolution == "Fixed" {
		return false
	}
	if (r.headline().isQuestion() || surmise.In(r.headline().words)) && r.isAllNoise() || answeredNoRE.MatchString(r.title.Text) {
		return true
	}
	claimed, versions := claimants(claims), r.namedVersions()
	isOwn := func(s *statement) bool { return claimed[s] && s.place == inLead && !hearsay.In(s.words) }
	isRumour := !slices.ContainsFunc(r.statements, isOwn) &&
		slices.ContainsFunc(r.statements, func(s *statement) bool { return s.place == inLead && hearsay.In(s.words) })
	isAnswered := slices.ContainsFunc(r.statements, func(s *statement) bool { return claimed[s] && s.isLate })
	if isRumour && r.headline().isQuestion() && !isAnswered && len(r.measures) == 0 {
		return true
	}
	isClosed := false
	for _, s := range slices.Backward(r.statements) {
		isClosed = isClosed || s.isLate && s.post.Author == r.Lead().Author && closes.In(s.words) && !r.speaksOfRemedy(s)
		switch {
		case s.post.Author != r.Lead().Author && !isClosed:
		case (s.place == inReply || s.place == inLead && prose.MayHoldReplies(s.post)) &&
			s.retracts() && !r.speaksOfRemedy(s), s.findsOldestAsBad(versions),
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
	for leadIn.Opens(w) {
		w = w[1:]
	}
	_, end, _ := noRegression.Find(w)
	isBare := noRegression.Opens(w) && (end == len(w) || closesDenial.Opens(w[end:])) && w[end-1].Text != "regressions"
	return (isBare || (asserts(takesBack, w) || clearsJDK.In(w)) && !where.In(w)) && !s.isQuestion() && !limits.In(w)
}

var (
	// noRegression is itself a denial, which [asserts] would discount.
	noRegression = prose.Compile("there is|was|s no ~1 regression|slowdown", "no ~1 regression", "not a ~1 regression",
		"it|this is|was|s not ~2 regression", "it|this not ~2 regression",
		"it|this ~1 nothing to do with ~1 #jdk|jdk|java|upgrade", "nothing to do with ~1 #jdk|jdk|java|upgrade|update",
		"it|this is|was|s unrelated to ~1 #jdk|jdk|java|upgrade")
	clearsJDK = prose.Compile("#jdk|jdk|java|jvm|upgrade ~1 not ~1 blame|culprit|cause|reason|problem",
		"code ~1 not get|become slower")
	leadIn       = prose.Compile("sorry|so|ok|okay|well|then|conclusion|update|turns|turned|out|that|:|,")
	closesDenial = prose.Compile(",|;|:|here", "at|after all")
)

var alike = prose.Compile("too !slow|high|long|much|many|big|old|late", "also|equally|identical",
	"still #number|#quantity|slow", "as well", "as slow|bad|high",
	"the same !jar|code|machine|host|hardware|flag|option|setting|config|test|benchmark|build|app",
	"same problem|issue|thing|slowness|behavior|behaviour")

// tested makes "also" say only what else was run.
var tested = prose.Compile("try|tried|test|check|ran|run|attach|will|compare|profile|measure|build|built|install|use")

// findsOldestAsBad reports whether s, late in a thread, finds the problem in the oldest version that is
// named, which leaves none without it.
func (s *statement) findsOldestAsBad(versions []prose.Word) bool {
	if !s.isLate || s.isQuestion() || qualified.In(s.words) || setAside.In(s.words) {
		return false
	}
	parts := clauses(s.words)
	at := slices.IndexFunc(parts, func(w prose.Words) bool {
		return len(keep(w, isVersion)) == 1 && asserts(alike, w) && toneOf(w) != well && !prose.AsBefore(w) &&
			(toneOf(w) == ill || !tested.In(w)) && !denial.In(w)
	})
	if at < 0 {
		return false
	}
	found := keep(parts[at], isVersion)[0]
	return !slices.ContainsFunc(versions, func(v prose.Word) bool { return precedes(v, found) }) &&
		slices.ContainsFunc(versions, func(v prose.Word) bool { return precedes(found, v) })
}

// namedVersions lists the thread's first different versions, of any product.
func (r *reading) namedVersions() (all []prose.Word) {
	const most = 100
	for _, s := range r.statements {
		for _, w := range keep(s.words, isVersion) {
			if len(all) < most && !slices.Contains(all, w) {
				all = append(all, w)
			}
		}
	}
	return all
}

var remedyTalk = prose.Compile("fix|patch|workaround|revert|#flag|" + change)

// speaksOfRemedy reports whether the post of s does, so that "there is no regression" may tell of its success.
func (r *reading) speaksOfRemedy(s *statement) bool {
	const remark = 6 // lines, where one post may hold a whole discussion
	return slices.ContainsFunc(r.statements, func(o *statement) bool {
		isNear := !prose.MayHoldReplies(s.post) || max(o.FirstLine-s.LastLine, s.FirstLine-o.LastLine) <= remark
		return o.post == s.post && isNear && remedyTalk.In(o.words)
	})
}
