package classify

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/prose"
)

// versions returns the last good and the first bad JDK, where they are sure.
func (r *reading) versions(claims []sign) (good, bad string) {
	if r.keepsItsJDK() {
		return "", ""
	}
	f, claimed := r.measuredReleases(), claimants(claims)
	f.add(r.listedReleases())
	f.add(r.workedBefore())
	// Under a title that blames another product's version, a move between JDKs may be only a circumstance.
	title := r.headline()
	isOfProduct := title.namesVersion() && !slices.ContainsFunc(title.words, isJDK)
	for _, s := range r.statements {
		if both := equallySlow(s); both != nil {
			f.add(finding{seen: both})
		} else if r.canJudgeReleases(s) {
			f.add(findReleases(s, claimed[s] && !isOfProduct))
			f.add(keepStepBack(lostOptimization(s)))
			f.add(recoveredTo(s))
		}
	}
	f.add(r.timedReleases())
	f.add(r.titleReleases())
	// Where a library's upgrade is the cause, "on JDK 17" is only where it was measured.
	if r.isDatedOtherwise(claims) && !f.isStepBack() {
		f.seen = nil
	}
	f = r.withoutContradictions(f.distinct())
	// The title's own two releases outrank what a table of several vendors' builds suggests of the older one.
	if step := findReleases(title, true); len(step.good) == 1 && len(step.bad) == 1 && number(step.good[0]).Update == 0 {
		f.dropTroubled(func(v string) bool { return strings.HasPrefix(v, step.good[0]+".") })
	}
	if len(f.troubled()) == 0 && !r.isDatedOtherwise(claims) {
		f.seen = append(r.onlyNewerRelease(f.good), r.upgradedTo(claimed)...)
	}
	if len(f.good) == 0 && !r.isDatedOtherwise(claims) {
		f.add(r.onlyStep(f))
	}
	if len(f.good) == 0 && !r.isDatedOtherwise(claims) {
		f.add(r.onlyMove(f.troubled()))
	}
	bad = oldest(f.troubled())
	// Praise says little while no release is known to be bad: it may be of one that has the fix.
	if bad != "" || slices.ContainsFunc(r.statements, comparesWithRelease) {
		good = newestBefore(f.good, bad)
	}
	if r.Issue != nil {
		if _, ok := jdk.ParseRelease(r.Issue.IntroducedIn, ""); ok {
			bad = r.Issue.IntroducedIn
			good = newestBefore(f.good, oldest(append(f.troubled(), bad)))
		}
	}
	return good, withoutBuild(bad)
}

var asSlow = prose.Compile("#jdk|#number is|was just|equally|about as slow|bad as ~1 #jdk|#number",
	"#jdk|#number is|was as slow|bad as ~1 #jdk|#number")

// equallySlow returns the two releases of "17 is just as slow as 21".
func equallySlow(s *statement) []string {
	start, end, ok := asSlow.Find(s.words)
	if !ok || s.isQuestion() || !isFact(s.words, start, end) || qualified.In(s.words) || setAside.In(s.words) {
		return nil
	}
	var both []string
	for _, w := range []prose.Word{s.words[start], s.words[end-1]} {
		if !isJDK(w) && !prose.IsLTS(w.Value) {
			return nil
		}
		both = append(both, w.Value)
	}
	return both
}

var cameWith = prose.Compile("since|after ~2 " + upgrade + " ~4 #jdk")

// upgradedTo reads "Since the update to JDK 21 it is like this" in a report that says no more of versions.
func (r *reading) upgradedTo(claimed map[*statement]bool) (releases []string) {
	for _, s := range r.statements {
		if w := s.words; s.place != inReply && asserts(datesFromJDK, w) && r.canJudgeReleases(s) &&
			(claimed[s] || cameWith.Opens(w)) &&
			len(w.Values(prose.JDK)) == 1 && toneOf(w) != well && !departure.In(w) && !retreat.In(w) {
			releases = append(releases, w.Values(prose.JDK)...)
		}
	}
	return releases
}

// onlyNewerRelease reads "It is fine on JDK 17. We run JDK 21": beside the good ones, the report names just one.
func (r *reading) onlyNewerRelease(goods []string) []string {
	var others []string
	for _, s := range r.statements {
		if w := withoutFixReleases(s.words); s.place == inLead && r.canJudgeReleases(s) &&
			(!s.isLate || slices.ContainsFunc(w, isSpeltJDK)) {
			named := keep(w.Values(prose.JDK), func(v string) bool { return !slices.Contains(goods, v) })
			if len(named) > 0 && (surmise.In(w) && !s.speaksOf(worse) || setAside.In(w) || untried.In(w)) {
				return nil
			}
			others = append(others, named...)
		}
	}
	others = slices.Compact(slices.Sorted(slices.Values(others)))
	if len(goods) == 0 || len(others) != 1 || number(newest(goods)).Feature >= number(others[0]).Feature {
		return nil
	}
	return others
}

// onlyStep reads a report that names just two releases, and leaves it to the reader that it went from the older to
// the newer: "We rebuilt on JDK 21 (it was 17)." Nothing that it says of either, known or here, may speak against that.
func (r *reading) onlyStep(known finding) finding {
	var named, blamed []string
	figures, isStory := 0, changedState.In(r.headline().words)
	for _, s := range r.statements {
		if w := s.words; s.place != inReply && slices.ContainsFunc(w, isJDK) {
			if s.castsDoubt() && !s.isOnlyOfBad(known) || favoursNewer(w) {
				return finding{}
			}
			for _, release := range w.Values(prose.JDK) {
				named = append(named, withoutBuild(release))
			}
			if alone := w.Values(prose.JDK); len(alone) == 1 && s.asserts(complains) && !yardstick.In(w) && !departure.In(w) {
				blamed = append(blamed, alone[0])
			}
			known.add(findReleases(s, false))
			figures += len(timingsOf(s, 0))
			isStory = isStory || s.place == inTitle || overTime.In(w)
		}
	}
	// "21" beside "21.0.3" is its short name.
	named = keep(named, func(v string) bool {
		return !slices.ContainsFunc(named, func(other string) bool { return strings.HasPrefix(other, v+".") })
	})
	slices.SortFunc(named, jdk.Compare)
	isMeasured := figures > 1 || slices.ContainsFunc(r.measures, measure.isUpgrade) // and so speaks for itself
	if named = slices.Compact(named); len(named) != 2 || !isStory || isMeasured {
		return finding{}
	}
	upTo := func(v string) bool { return jdk.Compare(v, named[0]) <= 0 }
	if slices.ContainsFunc(append(known.troubled(), blamed...), upTo) || len(keep(known.good, upTo)) < len(known.good) {
		return finding{}
	}
	return finding{good: named[:1], bad: named[1:]}
}

// castsDoubt reports whether a statement names a release for another reason than that the program ran on it, and differed.
func (s *statement) castsDoubt() bool {
	w := s.words
	return s.isQuestion() || s.isElsewhere() || noStep.In(w) || persists.In(w) || surmise.In(w) ||
		setAside.In(w) || fixRelease.In(w) || untried.In(w) || againstBaseline.In(w)
}

// isOnlyOfBad reports whether a statement names no older release than the one with the problem.
func (s *statement) isOnlyOfBad(known finding) bool {
	if s.place == inTitle && s.isComplaint() && !namesTwoJDKs(s.words) && !s.isQuestion() {
		return true
	}
	troubled := known.troubled()
	return len(troubled) > 0 && number(oldest(s.words.Values(prose.JDK))).Feature >= number(oldest(troubled)).Feature
}

// onlyMove reads "We went from JDK 17 to 21", whatever else its sentence says,
// if the report tells of no other move, and has found the problem in no other release.
func (r *reading) onlyMove(troubled []string) (f finding) {
	for _, s := range r.statements {
		start, end, ok := movedBetween.Find(s.words)
		if !ok || s.place == inReply || s.isQuestion() || s.isElsewhere() {
			continue
		}
		step := cross(neutral, s.words[start:end].Values(prose.JDK), true)
		if !isFact(s.words, start, end) || inVain.In(s.words) || toneOf(s.words) == well || !step.isStepBack() ||
			f.good != nil && !slices.Equal(f.good, step.good) {
			return finding{}
		}
		f = step
	}
	if f.good == nil || slices.ContainsFunc(troubled, func(v string) bool { return jdk.Compare(v, f.good[0]) <= 0 }) {
		return finding{}
	}
	return f
}

var movedBetween = prose.Compile("from ..3 #jdk ~1 to ..3 #jdk")

// overTime tells a story from a list of what is installed.
var overTime = prose.Compile("was|were|ran|took|did|had|got|before|previous|previously|old|now|new|from|since|after|again|"+
	"vs|instead|only|"+upgrade, "#jdk to #jdk")

// noStep names a release for another reason than that the program ran on it before or after.
var noStep = prose.Compile("#jdk and|or|,|vs #jdk", "build|built|compile|tested ~1 with|for|against|on|using #jdk",
	"our|my other",
	"another|colleague|hear|heard|stuck|target|support|require|minimum|backport|"+
		"introduce|added|deprecated|removed|available|reproduce|#flag|#bug|#change")

var untried = prose.Compile("not|never|yet ~2 try|tried|test|check|run|know", "plan|untested|next")

func (r *reading) canJudgeReleases(s *statement) bool {
	return slices.ContainsFunc(s.words, isJDK) && (s.place == inTitle || !s.isQuestion()) && !s.isElsewhere()
}

func comparesWithRelease(s *statement) bool { return yardstick.In(s.words) || lastWorked.In(s.words) }

func keepStepBack(f finding) finding {
	if f.isStepBack() {
		return f
	}
	return finding{}
}

// measuredReleases takes a pair of releases only if the newer lost more comparisons than it won.
func (r *reading) measuredReleases() finding {
	type pair struct{ older, newer string }
	losses := map[pair]int{}
	for _, m := range keep(r.measures, measure.isUpgrade) {
		if p := (pair{m.baselineJDK, m.candidateJDK}); m.isSlower() && m.Slowdown >= clearlySlower {
			losses[p]++
		} else if m.isFaster() {
			losses[p]--
		}
	}
	var f finding
	var between []string
	for p, n := range losses {
		if n > 0 {
			f.add(finding{good: []string{p.older}, bad: []string{p.newer}})
		}
	}
	// A release that beats a good one is good too, if it is older than a bad one.
	for p, n := range losses {
		if n < 0 && slices.Contains(f.good, p.older) && jdk.Compare(p.newer, oldest(f.bad)) < 0 {
			between = append(between, p.newer)
		}
	}
	f.good = append(f.good, between...)
	return f
}

// titleReleases reads a title that names releases without judging them. A
// regression's title names the one that has it, or that one and a better before it.
func (r *reading) titleReleases() finding {
	s := r.headline()
	all := s.words.Values(prose.JDK)
	if all == nil && !r.isOfJDK() && len(r.title.Bugs) == 0 { // there "[jdk21]" is the branch of a fix
		all = prose.Split(strings.Join(r.title.Tags, " "), nil).Values(prose.JDK)
	}
	slices.SortFunc(all, jdk.Compare)
	switch f := findReleases(s, false); {
	case len(f.good)+len(f.troubled()) > 0, setAside.In(s.words), fixRelease.In(s.words), favoursNewer(s.words):
	case len(all) == 1 && !yardstick.In(s.words):
		return finding{seen: all}
	case len(all) == 2 && (yardstick.In(s.words) || transition.In(s.words)):
		return finding{good: all[:1], bad: all[1:]}
	}
	return finding{}
}

// isDatedOtherwise reports whether the regression is tied to a change or version of another project.
func (r *reading) isDatedOtherwise(claims []sign) bool {
	isForeign := func(w prose.Word) bool {
		return w.Stem == prose.Version || w.Stem == prose.Thread && !strings.HasPrefix(w.Value, "openjdk/")
	}
	if fact.IsJDKBug(r.ID) {
		return false
	}
	for _, c := range claims {
		if c.said == nil || c.weight < enough {
			continue
		}
		for start, end := range since.All(c.said.words) {
			if slices.ContainsFunc(c.said.words[start:end], isForeign) {
				return true
			}
		}
	}
	return slices.ContainsFunc(r.headline().words, isForeign)
}

var lastWorked = prose.Compile("last worked|good ..3 #jdk")

// withoutContradictions drops what the thread says both ways of one release.
func (r *reading) withoutContradictions(f finding) finding {
	// The report's form outranks an aside on some older slowdown.
	for _, s := range r.statements {
		if worked := ends(lastWorked, s.words); s.place == inLead && len(worked) == 1 {
			f.dropTroubled(func(v string) bool { return jdk.Compare(v, worked[0]) <= 0 })
		}
	}
	f.dropTroubled(f.namesOnlyALine)
	good := f.good
	f.good = keep(good, func(v string) bool { return !slices.Contains(f.troubled(), v) })
	f.seen = keep(f.seen, func(v string) bool { return !slices.Contains(good, v) })
	return f
}

// namesOnlyALine recognises the plain "17" beside "17.0.9 is fine and 17.0.10 is not".
func (f finding) namesOnlyALine(release string) bool {
	inLine := func(v string) bool { return number(v).Feature == number(release).Feature && number(v).Update > 0 }
	updates := finding{good: keep(f.good, inLine), bad: keep(f.troubled(), inLine)}
	return number(release).Update == 0 && updates.isStepBack()
}

func (f *finding) dropTroubled(drop func(string) bool) {
	stays := func(v string) bool { return !drop(v) }
	f.bad, f.seen, f.began = keep(f.bad, stays), keep(f.seen, stays), keep(f.began, stays)
}

// newestBefore picks the last good release. A good early build says nothing of its own release.
func newestBefore(goods []string, bad string) string {
	return withoutBuild(newest(keep(goods, func(good string) bool {
		if bad == "" {
			return number(good).Build == 0 || number(good).Update > 0
		}
		return number(good).CompareRelease(number(bad)) < 0
	})))
}

func number(release string) jdk.Version {
	v, _ := jdk.Scan(release)
	return v
}

func withoutBuild(release string) string {
	release, _, _ = strings.Cut(release, "-b")
	return release
}

func oldest(releases []string) string {
	if len(releases) == 0 {
		return ""
	}
	return slices.MinFunc(releases, jdk.Compare)
}

func newest(releases []string) string {
	if len(releases) == 0 {
		return ""
	}
	return slices.MaxFunc(releases, jdk.Compare)
}
