package classify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

// size returns the headline ratio of a regression's costs, or 0 where it is unclear.
// In order, it takes the title's figure, one said to be a product build's, what was measured between
// the two JDKs, what people state, and what else the reporter measured. A debug build's figure counts
// only if nothing else is known, and it is set against an older JDK.
func (r *reading) size(good, bad string) float64 {
	debug := r.debugPosts()
	product := keep(r.measures, func(m measure) bool { return !debug[m.post] })
	spans := func(m measure) bool {
		return m.isUpgrade() && (good == "" || number(m.baselineJDK).Feature == number(good).Feature) &&
			(bad == "" || number(m.candidateJDK).Feature >= number(bad).Feature)
	}
	return cmp.Or(
		statedRatio(r.headline(), false),
		r.firstStatedRatio(func(*thread.Post) bool { return true }),
		worstSlowdown(keep(product, spans)),
		r.firstStatedRatio(func(p *thread.Post) bool { return debug[p] }),
		worstSlowdown(keep(product, r.isOwnComparison)),
		worstSlowdown(keep(r.measures, func(m measure) bool { return m.baselineJDK != "" && r.isOwnComparison(m) })),
	)
}

var debugBuilds = []string{"fastdebug", "fast debug", "slowdebug", "slow debug", "debug build", "debug vm", "debug jvm"}

// debugPosts finds the posts that speak of a debug build, whose figures say little of what users run.
func (r *reading) debugPosts() map[*thread.Post]bool {
	debug := map[*thread.Post]bool{}
	for _, p := range r.Posts {
		text := strings.ToLower(p.Body)
		debug[p] = slices.ContainsFunc(debugBuilds, func(name string) bool { return strings.Contains(text, name) })
	}
	return debug
}

// isOwnComparison reports whether m can only be of the regression itself: it is
// the reporter's, and its sides differ in neither a flag nor, the wrong way, a JDK.
func (r *reading) isOwnComparison(m measure) bool {
	sides := prose.Split(m.BaselineLabel+" , "+m.CandidateLabel, nil)
	return m.post == r.Lead() && !r.title.Review && !qualified.In(sides) && !patched.In(sides) &&
		(m.baselineJDK == "" || m.candidateJDK == "")
}

var patched = prose.Compile("patch|patched|fix|pr|prototype")

// firstStatedRatio takes the reporter's figure, or else a reply's that says since when.
func (r *reading) firstStatedRatio(needsProduct func(*thread.Post) bool) float64 {
	for _, s := range r.statements {
		if !figure.In(s.words) && !s.asserts(worse) {
			continue
		}
		isOwn := s.place == inLead || !r.title.Review && (s.isDated() || s.isTriage())
		if !isOwn || s.isQuestion() || s.isElsewhere() || sideIssue.In(s.words) {
			continue
		}
		if ratio := statedRatio(s, needsProduct(s.post)); ratio > 0 {
			return ratio
		}
	}
	return 0
}

const grown = "slower|slow|slowdown|longer|worse|more|higher|larger|bigger|increase|growth|degradation|" + regression

var (
	// Each of these holds the amount of a change. "CPU rose to 95%" is none.
	grewBy = prose.Compile(
		amount+" ~2 "+grown,
		"#times as long|expensive|costly|much",
		"#times lower|less",
		regression+"|slowdown|slower|degradation ~3 "+amount,
		rise+"|up|degrade ~3 by|of ~2 "+amount,
		rise+"|up "+amount,
	)
	// Of a merit, a fall by half is a cost of two.
	fellBy = prose.Compile(
		merit+" ~5 "+fall+"|down !to|from ~3 "+amount,
		merit+" ~4 "+amount+" lower|less|worse",
		fall+" ~2 "+merit+" by ~2 "+amount,
		amount+" ~1 "+merit+" "+fall,
		amount+" drop|decrease|loss|decline|lower|less ~2 "+merit,
	)
	twofold   = prose.Compile("doubled|halved", "half as fast", "by half")
	inProduct = prose.Compile("product", "release build")
	// sideIssue gives a figure of something else than the regression.
	sideIssue = prose.Compile("already", "adding|setting|passing ~2 #flag")
	apart     = prose.Compile(", and", "but|whereas|while|;")
)

// statedRatio reads "16x slower", "a 30-110% regression" and "throughput fell by 40%".
// In a post on debug builds, a figure counts only if it is said to be a product build's.
func statedRatio(s *statement, needsProduct bool) float64 {
	if favoursNewer(s.words) {
		return 0
	}
	ratio, start := 0.0, 0
	read := func(part prose.Words) {
		isOfRivals := rivals.In(part) && !since.In(part)
		if !isOfRivals && (!needsProduct || inProduct.In(part)) {
			ratio = max(ratio, ratioIn(part))
		}
	}
	if s.asserts(complains | regressed) {
		for at := range apart.All(s.words) {
			read(s.words[start:at])
			start = at
		}
		read(s.words[start:])
	}
	// "On JDK 21 it does 70K a second, and on JDK 8 162K (2.3x more)."
	if times := keep(s.words, isAmount); ratio == 0 && !needsProduct && len(times) == 1 && namesTwoJDKs(s.words) {
		if n, _ := times[0].Amount(); times[0].Stem == prose.Times && n > 1 {
			return n
		}
	}
	return ratio
}

func namesTwoJDKs(w prose.Words) bool { return len(slices.Compact(w.Values(prose.JDK))) > 1 }

func ratioIn(w prose.Words) float64 {
	if ratio := worstAmount(fellBy, w, func(share float64) float64 { return 1 / (1 - share) }); ratio > 0 {
		return ratio
	}
	if ratio := worstAmount(grewBy, w, func(share float64) float64 { return 1 + share }); ratio > 0 {
		return ratio
	}
	if ratio := movedRatio(w); ratio > 1 {
		return ratio
	}
	if asserts(twofold, w) && !moreThan.In(w) {
		return 2
	}
	return 0
}

var moreThan = prose.Compile("more than doubled|halved")

// worstAmount returns the largest amount in the phrases as a ratio, or 0.
func worstAmount(phrases *prose.Phrases, w prose.Words, ofShare func(float64) float64) float64 {
	const beyondBelief = 1e9 // a fall by 100% is no ratio
	worst := 0.0
	for start, end := range phrases.All(w) {
		for _, word := range keep(w[start:end], isAmount) {
			n, _ := word.Amount()
			if word.Stem == prose.Percent {
				n = ofShare(n / 100)
			}
			if n > 1 && n < beyondBelief && isFact(w, start, end) {
				worst = max(worst, n)
			}
		}
	}
	return worst
}
