package classify

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/blame"
	"github.com/perflore/perflore/index/internal/prose"
)

// Phrases that several sets have.
const (
	replaced   = "replace|swap|change ~1 #jdk with|by|for ~1 #jdk"
	asSoonAs   = "as soon as ..3 " + version
	theDay     = "the moment|day|week ..4 " + version
	whenItCame = "when|once #jdk went|landed|arrived|came|hit"
)

var (
	// since ties what is said to a version or a change.
	since = prose.Compile(
		"since|after|post|following !#quantity|#number ..4 "+version+"|"+change,
		"since the ~8 "+change, "slowed|regressed|degraded ~1 by "+change,
		"starting|beginning with|from|in ..1 "+version+"|"+change,
		"as of ..1 "+version, "came|arrived|appeared ~1 with ..4 "+change,
		"#jdk and|or later|newer|above|higher|up", "#jdk onward",
		"since|after|when|following|once ..2 "+upgrade+" ..5 "+version+"|version|jdk|java|release",
		"since|after ..2 upgrade|migration|upgrading", "since the ~1 update !of",
		"since|after|with|following ~2 jdk|java|jvm|jre|runtime "+upgrade,
		"lost ~5 to #jdk", "when ..4 "+change+" was added|integrated|merged",
		"now that ..3 "+version, "once|when we|i ~2 "+version, asSoonAs, theDay, whenItCame,
		"since|after ~2 last|latest|recent|new|yesterday ~2 release|version|update|merge|deploy",
		"as|than it did|was on|in|before|last", "half|#times as ~1 as on|in|with|under ..1 "+version,
		"upgrade|migration|migrate|switch|move|bump ~3 to ~1 #jdk", "went|going to #jdk",
		"jdk|java|jvm|jre "+upgrade+" ~1 made|cause|slowed",
		version+" upgrade|update|migration",
		"from ..2 "+version+" to ..2 "+version+"|#number",
		"#jdk to #jdk", replaced,
		"between ..2 "+version+" and ..2 "+version,
		"between build|snapshot|release|version|commit ~1 #code|#number|#commit and",
		"introduce|cause|due|because|result by|in|with|to|of|from ..5 "+version+"|"+change,
		change+"|"+version+" ~2 cause|introduce|made|makes|result|led|broke|brought|cost !apparent|clear|by",
		change+"|"+version+" ~1 double|doubled|tripled|halved|increased|slowed|regressed",
		change+" ..8 which|that cause|introduce|made",
		regression+" in|from|of|with ..2 "+version+"|"+change,
		"than|compared|vs|relative|against ..1 "+version,
		"than|compared ~2 is|was|did|does|took|takes ~2 "+version,
		"than|compared|compare|vs|relative|against to|with|in|on|the|when|under ..3 "+version,
		"than|compared|vs|relative ..4 previous|earlier|older|prior|old|last ..1 version|release|build|jdk|java",
		"than before|previously", "than ~5 before the "+upgrade, "#times what ~2 was|were|used|took|did",
		"than it|they used|did|was|were !running|using",
		"in|with|on ~1 recent|newer|latest|new ..1 version|release|build|jdk|java|jvm|runtime|image",
		"in|on|with ..1 trunk|mainline|tip ..6 than|compared|vs",
	)
	// At the head of a sentence "since" is as often "because".
	opensWithSince = prose.Compile("since")
	// at names a version, which may be only where the writer happened to measure.
	at = prose.Compile(
		"in|on|with|under|using|running ..1 "+version,
		"#jdk slow|slower|high|slowdown|:",
		version+" ~3 is|are|was|were|has|run|take|use|uses|need",
	)
	// rivals compares two things on one version: "TreeMap is slower than HashMap on JDK 21".
	rivals = prose.Compile(
		"slower|longer|worse|higher|lower|more ~3 than !expected|it|before",
		"slower|slow|longer|worse|higher ~2 compared",
	)
	// effect says that some change brought the cost, without naming it by number.
	effect = prose.Compile(
		"rewrite|change|refactoring|commit|upgrade|update ~2 responsible|caused|introduced|led|brought",
	)
	// earlierLevel tells a speed that an earlier version had from one that a setting took away.
	earlierLevel = prose.Compile("pre|previous|earlier|#jdk")
	// mends is how a fix speaks of the regression that it is for.
	mends = prose.Compile("fix|address|resolve|undo|recover|repair|mitigate|mitigation|workaround ~5 " + regression)

	// elsewhere speaks of some other problem, or of a cost that a patch under review would bring.
	elsewhere = prose.Compile(
		"another|unrelated|separate|different|other ~2 "+regression+"|slowdown|issue",
		regression+"|slowdown ~3 reported|tracked|described|addressed|fixed|discussed in|by "+change,
		"fixed|resolved several|many|numerous|various ~2 "+regression,
		"observed|reported "+regression+" in "+change,
		regression+"|slowdown ~4 none",
		"burnt|burned|bitten|had|seen ~4 "+regression+" before|previously", regression+" in the past",
		regression+" ..14 been addressed|fixed|resolved",
		"with|by|after|from this|my|your|the|proposed patch|pr|webrev|prototype",
		"with|from my|your change|branch",
		"i|we ~1 read|heard that", "i|we suspected a "+regression, "fail the ~1 build|ci on|for|when|if",
		"this|my|your patch|pr ~2 cause|introduce|make|show|add|slow|regress",
	)
	ownsIt = prose.Compile("this|it|which resulted|led|caused ~4 "+regression+" reported|tracked|described",
		regression+" was detected", "came|arrived|appeared ~1 with ..4 "+change)
	// citedTitle is the title of another bug, pasted after its number.
	citedTitle = prose.Compile(
		"#bug : ..8 "+regression+"|slower|slow",
		"#bug performance|perf|startup|regression",
	)
)

// What a claim counts for in some places, as a share of its weight.
const (
	inReview   = 0.4 // reviewers speak of what the patch costs
	offTopic   = 0.6 // the thread is about something else
	asQuestion = 0.5
)

// claims weighs each statement that says a cost grew.
func (r *reading) claims(t *topic) []sign {
	var signs []sign
	for _, s := range r.statements {
		weight, reason := claim(s, t)
		if weight == 0 || t.digest && s.isListed() {
			continue
		}
		switch {
		case s.place == inReply && r.title.Review:
			weight *= inReview
		case s.place == inReply && !t.isPerformance() && !s.asserts(named),
			s.place != inTitle && t.failure && !t.declared:
			weight *= offTopic
		}
		if s.isQuestion() && (s.place == inReply || s.place == inLead && !s.isDated()) {
			weight *= asQuestion
		}
		signs = append(signs, sign{weight, reason, s})
	}
	return signs
}

// isElsewhere reports whether the statement is about another problem than the thread's own.
func (s *statement) isElsewhere() bool {
	w := s.words
	return elsewhere.In(w) && !ownsIt.In(w) || statistics.In(w) || s.place != inTitle && citedTitle.In(w)
}

// isDated reports whether the statement ties what it says to an earlier version or to a change.
func (s *statement) isDated() bool {
	return since.In(s.words) && !favoursNewer(s.words) || s.blamedRelease() != "" ||
		slices.ContainsFunc(blame.Sentence(s.words), isAccusation)
}

func claim(s *statement, t *topic) (weight float64, reason string) {
	switch {
	case prefersOlder(s) && !s.isElsewhere():
		return strong, "says that an older JDK did better"
	case s.asserts(restores) && (s.place == inTitle || earlierLevel.In(s.words)) && !s.isQuestion():
		return enough, "speaks of getting back to an earlier speed"
	case !s.asserts(complains) && !t.meansCost(s):
		return titleClaim(s, t)
	case s.isElsewhere():
		return 0, ""
	case s.asserts(named):
		return namedClaim(s, t)
	}
	return describedClaim(s, t)
}

// meansCost reports whether the statement says "regression", and must mean one of performance.
func (t *topic) meansCost(s *statement) bool {
	if !s.asserts(regressed) {
		return false
	}
	// A title as bare as "Regression in X" leaves it to any talk of speed to tell which kind it is.
	const mostWords = 4
	isBare := s.place == inTitle && len(s.words) <= mostWords
	return t.isClear() || (t.charted || t.measured && s.isDated()) && s.place == inTitle ||
		isBare && !t.failure && !t.malfunction && (combined(t.signs) >= weak || t.ofCompiler)
}

// isPlaced reports whether the statement says on which version the cost is high, and compares no rivals there.
func (s *statement) isPlaced() bool {
	return at.In(s.words) && !favoursNewer(s.words) && !rivals.In(s.words)
}

// ofOption sets one way to run a JVM against another.
var ofOption = prose.Compile(regression + " ~5 for|with|from ~1 #flag|#gc")

// namedClaim weighs "a performance regression". Unless it is tied to something,
// in a proposal or a reply it may well be one that the proposal would bring.
func namedClaim(s *statement, t *topic) (weight float64, reason string) {
	isOwn := s.place == inTitle || s.place == inLead && !s.Quoted && (!t.proposal || mends.In(s.words))
	switch {
	case s.place != inTitle && (ofOption.In(s.words) || t.ofFlag) && !s.namesVersion() && !s.isDated():
		return weak, "speaks of what an option costs"
	case isOwn, s.isDated(), s.isPlaced() && !t.proposal, ownsIt.In(s.words):
		return strong, "reports a performance regression"
	case t.proposal:
		return weak, "speaks of a regression"
	}
	return fair, "suggests that things were better before"
}

// describedClaim weighs a complaint by what ties it to an earlier time.
func describedClaim(s *statement, t *topic) (weight float64, reason string) {
	dated, placed, titled := s.isDated(), s.isPlaced() && !t.ofOldest, s.place == inTitle
	isRegressed := t.meansCost(s)
	isOfVersion := titled && ofVersion.In(s.words) && !rivals.In(s.words) && !t.proposal && !t.ofOldest
	isFirm := t.declared && !t.proposal && !opensWithSince.Opens(s.words) || datesFromJDK.In(s.words)
	switch {
	case s.asserts(worse|became) && dated, s.asserts(became) && placed,
		s.asserts(worse) && titled && (placed || isOfVersion):
		return strong, "says that a cost grew with a version or change"
	case s.asserts(worse) && placed && s.place == inLead && !t.proposal && at.Opens(s.words) && isEvent(s.words):
		return enough, "says that a cost grew with a version or change"
	case s.asserts(worse) && titled && !t.proposal && !t.failure && isEvent(s.words):
		return enough, "says that a cost grew"
	case s.asserts(costly|stalls) && dated && (titled || isFirm):
		return enough, "says that a cost is high since a version or change"
	case isRegressed && (dated || placed || titled) && !t.failure:
		return enough, "calls it a regression"
	case isRegressed && t.declared && !t.proposal, s.asserts(became),
		s.asserts(worse) && (placed || effect.In(s.words)):
		return fair, "suggests that things were better before"
	case isRegressed:
		return weak, "speaks of a regression"
	case titled && placed:
		return weak, "complains of a cost on one version"
	case s.asserts(worse):
		return slight, "says that a cost is higher"
	}
	return 0, ""
}

// ofVersion blames a release or a part of it: "with the new allocator of 4.0".
var ofVersion = prose.Compile("with|in|on ..5 " + version)

// datesFromJDK is what cannot mean "because", nor be only where somebody measured.
var datesFromJDK = prose.Compile("since|after ..2 "+upgrade+" ..5 #jdk", "since #jdk", "ever since ..5 #jdk|"+change,
	"since|after|once we|i ..1 "+adopted+" ..2 #jdk|"+change, "since|after the #jdk "+upgrade,
	asSoonAs, theDay, whenItCame, "now that ..3 #jdk", "when we|i "+upgrade+" ..6 to #jdk ..6 start|began")

var (
	pastChanges = strings.Fields(
		"dropped fell halved doubled tripled grew rose jumped tanked collapsed plummeted went lost got")
	// occasion gives an event another reason than a version.
	occasion = prose.Compile("when|during|while|because|if|after|once|under", "by the|a|our !factor|"+fraction)
)

// isEvent tells "throughput dropped" from "throughput drops under load", which is a trait.
func isEvent(w prose.Words) bool {
	isPast := func(x prose.Word) bool { return slices.Contains(pastChanges, x.Text) }
	return slices.ContainsFunc(w, isPast) && !occasion.In(w)
}

// titleClaim reads "... copies twice after JDK-8310929" in a thread that is otherwise known to be about speed.
func titleClaim(s *statement, t *topic) (weight float64, reason string) {
	if s.place != inTitle || !t.isClear() || t.failure || t.proposal {
		return 0, ""
	}
	if datesTitle.In(s.words) && !s.asserts(better) && !opportunity.In(s.words) {
		return enough, "dates the problem from a version or change"
	}
	return 0, ""
}

// "JDK 17 vs JDK 21" and "Upgrade to JDK 21" date nothing by themselves.
var datesTitle = prose.Compile(
	"since|after|post|following !#quantity|#number ..4 "+version+"|"+change,
	"since|after ..2 upgrade|migration",
	"introduce|cause|due by|in|with|to ..3 "+version+"|"+change,
	change+" ~1 cause|introduce|broke",
)

// opportunity tells of work that a change has made needless.
var opportunity = prose.Compile("is|are|became ~1 unnecessary|redundant|obsolete|unused|unneeded|useless")
