package classify

import (
	"strings"

	"github.com/perflore/perflore/index/internal/prose"
)

var (
	// named says "performance regression" in one way or another.
	named = prose.Compile(
		merit+"|"+cost+"|"+benchmark+"|"+amount+"|time|size|leak ~2 "+regression,
		regression+" ~3 "+amount,
		regression+" in|of|on ~3 "+merit+"|"+cost+"|"+benchmark,
		regression+" ~1 "+merit,
		regression+" from #quantity",
	)
	regressed = prose.Compile(regression)

	// worse says that a cost is higher, but not than what.
	worse = prose.Compile(
		"slower|slowdown|pessimization",
		"slow ~2 down",
		"take|took|run|ran|need|are|is|get|got ~4 longer !than|supported|available|needed|used",
		"take|took|run|ran|need|are|is|get|got ~4 longer than",
		merit+" ~5 "+fall,
		fall+" ~3 "+merit,
		"hurt|harm|kill|impacted|impair ~2 performance|throughput",
		cost+" ~4 "+rise+"|worse|degradation|degrade",
		rise+"|worse ~4 "+cost,
		timed+" time ~5 "+rise+"|worse",
		rise+" ~4 "+timed+" time",
		sized+" size ~3 "+rise,
		rise+" in|of ~2 "+sized+" size",
		"use|consume|allocate|take|need|burn ~3 more ~1 memory|cpu|heap|time|ram",
		cost+" ~3 go|goes|went|gone|shot up",
		merit+" ~3 go|goes|went|gone down",
		cost+"|usage|consumption is|are|was|were up ~1 "+amount,
		merit+" is|are|was|were down ~1 "+amount,
		"perform|run|ran|scale ~2 worse",
		"per second|sec ~2 "+fall,
		benchmark+" ~2 degrade|drop|worse",
		sized+" ~4 "+amount+" ~1 larger|bigger",
		amount+" ~1 worse|degradation",
		"no longer ~2 "+optimized,
		"stop|broke ~1 "+optimized,
	)
	// bad says that a cost is high, which with "since JDK 21" says that it grew.
	bad = prose.Compile(
		"slow|slowly|slowness|sluggish|contention",
		"poor|bad|terrible|low ~1 performance|throughput",
		"high|huge|excessive|heavy ~2 "+cost,
		"memory leak",
	)
	// became says by itself that things were better once.
	became = prose.Compile(
		"got|gotten|become|became|now ~4 slower|slow",
		"got|gotten|become|became ~2 worse in|with|since ~1 "+version,
		"got|gotten|became ~2 expensive|costly|quadratic|inefficient",
		"slower|slow ~1 now",
		"used to ~4 fast|faster|quick|quickly|instant|instantly|#quantity|inline|vectorize",
		"was|were|ran ~3 faster ~3 before|previously|earlier",
	)

	// since ties what is said to a version or a change.
	since = prose.Compile(
		"since|after|post|following !#quantity|#number ..4 "+version+"|"+change,
		"since|after|when|following ..2 "+upgrade+" ..5 "+version+"|version|jdk|java|release",
		"since|after ..2 upgrade|migration",
		"from ..2 "+version+" to ..2 "+version+"|#number",
		"between ..1 "+version+" and ..1 "+version,
		"introduce|cause|due|because|result by|in|with|to|of|from ..5 "+version+"|"+change,
		change+" ~2 cause|introduce|made|result|led|broke !apparent|clear|by",
		change+" ..8 which|that cause|introduce|made",
		regression+" in|from|of|with ..2 "+version+"|"+change,
		"than|compared|versus|vs|relative|against ..1 "+version,
		"than|compared ~2 is|was|did|does|took|takes ~2 "+version,
		"than|compared|versus|vs|relative|against to|with|in|on|the|when|under ..3 "+version,
		"than|compared|versus|vs|relative ..4 previous|earlier|older|prior|old ..1 version|release|build|jdk|java",
		"than before|previously",
		"than it|they used|did|was|were !running|using",
		"in|with|on ~1 recent|newer|latest ..1 version|release|build|jdk|java",
		"in|on|with ..1 trunk|mainline|tip ..6 than|compared|vs",
	)
	// At the head of a sentence "since" is as often "because".
	opensWithSince = prose.Compile("since")
	// at names a version, which may be only where the writer happened to measure.
	at = prose.Compile("in|on|with|under ..1 "+version, version+" is|was|has|run|take")
	// rivals compares two things on one version: "TreeMap is slower than HashMap on JDK 21".
	rivals = prose.Compile("slower|longer|worse|higher ~2 than !expected|it|before")

	denial  = prose.Compile("no|not|never|without|nor|neither|any|avoid|prevent|negligible|rule|nothing|none")
	surmise = prose.Compile("if|whether|unless|would|could|might|may|will|should|can|risk|potential|potentially|possible|" +
		"worried|worry|concern|afraid|ensure|sure|verify|check|detect|catch|expect|otherwise")
	// elsewhere speaks of some other problem, or of a cost that a patch under review would bring.
	elsewhere = prose.Compile(
		"another|unrelated|separate|different|other ~2 "+regression+"|slowdown|issue",
		regression+"|slowdown ~3 reported|tracked|described|addressed|fixed|discussed in|by "+change,
		"fixed|resolved several|many|numerous|various ~2 "+regression,
		"observed|reported "+regression+" in "+change,
		regression+" ..14 been addressed|fixed|resolved",
		"with|by|after|from this|my|your|the|proposed patch|pr|webrev|prototype",
		"this|my|your patch|pr ~2 cause|introduce|make|show|add|slow|regress",
	)
	ownsIt = prose.Compile("this|it|which resulted|led|caused ~4 " + regression + " reported|tracked|described")
	// citedTitle is the title of another bug, pasted after its number.
	citedTitle = prose.Compile("#bug : ..8 "+regression+"|slower|slow", "#bug performance|perf|startup|regression")
)

// claims weighs each remark that says a cost grew.
func (r *reading) claims(t topic) []sign {
	var signs []sign
	for _, m := range r.remarks {
		s := claim(m, t)
		if s.weight == 0 {
			continue
		}
		switch {
		case m.place == inReply && r.title.Review:
			s.weight *= 0.4 // reviewers speak of what the patch costs
		case m.place == inReply && !t.isPerformance(), m.place != inTitle && t.failure && !t.declared:
			s.weight *= 0.6
		}
		signs = append(signs, s)
	}
	return signs
}

func claim(m *remark, t topic) sign {
	w := m.words
	if _, _, ok := contrast(w); ok && !elsewhere.In(w) {
		return sign{strong, "says that an older JDK did better", m}
	}
	isNamed, isWorse := asserts(named, w), asserts(worse, w)
	hasBecome, isBad := asserts(became, w), asserts(bad, w)
	isRegressed := t.isClear() && asserts(regressed, w)
	if !isNamed && !isWorse && !hasBecome && !isBad && !isRegressed {
		return titleClaim(m, t)
	}
	if elsewhere.In(w) && !ownsIt.In(w) || statistics.In(w) || m.place != inTitle && citedTitle.In(w) {
		return sign{}
	}
	dated := since.In(w) && !favoursNewer(w)
	placed := at.In(w) && !favoursNewer(w) && (dated || !rivals.In(w))
	s := sign{remark: m}
	switch {
	case isNamed && (dated || ownsIt.In(w) || placed || !t.improvement && m.place != inReply):
		s.weight, s.reason = strong, "reports a performance regression"
	case (isWorse || hasBecome) && dated, hasBecome && placed, isWorse && placed && m.place == inTitle:
		s.weight, s.reason = strong, "says that a cost grew with a version or change"
	case isBad && dated && (m.place == inTitle || t.declared && !opensWithSince.In(w[:1])):
		s.weight, s.reason = enough, "says that a cost is high since a version or change"
	case isRegressed && (dated || placed || m.place == inTitle) && !t.failure:
		s.weight, s.reason = enough, "calls it a regression"
	case isNamed && !t.improvement, isRegressed && t.declared && !t.improvement, isWorse && placed, hasBecome:
		s.weight, s.reason = fair, "suggests that things were better before"
	case isNamed, isRegressed:
		s.weight, s.reason = weak, "speaks of a regression"
	case isWorse:
		s.weight, s.reason = slight, "says that a cost is higher"
	}
	if m.isQuestion() && m.place == inReply {
		s.weight /= 2
	}
	return s
}

func (m *remark) isQuestion() bool { return strings.HasSuffix(m.text, "?") }

// titleClaim reads "... copies twice after JDK-8310929" in a thread that is otherwise known to be about speed.
func titleClaim(m *remark, t topic) sign {
	if m.place == inTitle && t.isClear() && !t.failure && !t.improvement && since.In(m.words) {
		return sign{enough, "dates the problem from a version or change", m}
	}
	return sign{}
}

// asserts reports whether one of the phrases is said as a fact: not denied, and not supposed.
func asserts(phrases *prose.Phrases, w prose.Words) bool {
	for start, end := range phrases.All(w) {
		inner := w[start:end]
		noLonger := w[start].Stem == "no"
		if denial.Before(w, start, 6) || surmise.Before(w, start, 8) || !noLonger && (denial.In(inner) || surmise.In(inner)) {
			continue
		}
		return true
	}
	return false
}
