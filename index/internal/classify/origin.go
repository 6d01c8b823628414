package classify

import (
	"slices"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/blame"
	"github.com/perflore/perflore/index/internal/prose"
)

const (
	build = "version|release|jdk|jre|image|package|digest|tag"
	cured = "fine|fast|faster|quick|ok|normal|flat|smooth|snappy|fixes|helps|restores|solves|resolves|recovers|away|gone"
)

// These name no cost, which the title or another sentence has done for them.
var (
	blamesJDK = prose.Compile(
		"this|it|that|problem|issue|slowness|slowdown ~6 cause|introduce by|in|with ~5 #jdk",
		"this|it|that|problem|issue|slowness|trouble ~2 start|began|appear|came|new in|with|after ~3 #jdk",
		"this|it|that|problem|issue|slowness ~1 dates from|to #jdk",
	)
	upgraded = prose.Compile(
		"after|since|when ~2 "+upgrade+" ~5 to|from ~2 "+version,
		goes+" ~5 from ~2 "+version+" to ~2 "+version,
		"we|i ~2 upgraded|migrated|switched|moved|updated ~4 to ~1 #jdk",
		"upgraded|updated|bumped ~6 "+version+" to|for "+version,
		"upgrade|update|bump ..10 since then", "we|i replace ~2 #jdk with|by ~1 "+version,
		"after|since|with the ~1 upgrade|update !of", "upgrade|update installed|brought|pulled ~2 "+version,
	)
	// wasBetter has an earlier state without the problem, and needs no number for it.
	wasBetter = prose.Compile(
		"previous|earlier|older|old ~1 "+build+" ..8 "+cured,
		cured+" ~2 in|with|on ~1 previous|earlier|older|old ~1 "+build,
		"downgrade|rollback ..12 "+cured, "roll ~1 back !,|and ..10 "+cured,
		"going|went back to ~1 "+version+" ..8 "+cured,
		"was|were|ran|worked ~1 "+cured+" before|previously !the|we|i|you",
		cured+" before|until ~3 "+upgrade+"|"+version, habit+" ~3 #quantity|fine|fast|quick|flat|smooth|instant|instantly",
		"never|not ~1 had|did|happen|saw|see ~2 before ~1 upgrade|update",
	)
	opensWithChange = prose.Compile("since|after "+change+"|#jdk", change+" rewrote|replaced|changed|removed")
)

// origins finds where a problem began, in a thread that complains of a
// cost: "Sorting is slow", and later "It was fine on JDK 17."
func (r *reading) origins(t *topic) []sign {
	if !r.mayHaveOrigin(t) {
		return nil
	}
	var signs []sign
	named, versions := r.namedReleases(), r.troubledVersions()
	for _, s := range r.statements {
		if s.place == inTitle || s.place == inReply && r.title.Review || s.isQuestion() || s.isElsewhere() {
			continue
		}
		if weight, reason := origin(s, t, named, versions); weight > 0 {
			signs = append(signs, sign{weight, reason, s})
		}
	}
	if t.complaint && !t.proposal && !r.title.Review && len(signs) == 0 {
		signs = append(signs, r.impliedOrigins()...)
	}
	return signs
}

// says reports whether the report says something of a cost, other than beside a rival's or a platform's.
func (r *reading) says(m meaning) bool {
	return slices.ContainsFunc(r.statements, func(s *statement) bool {
		return s.place != inReply && s.asserts(m) && !rivals.In(s.words) && !ofSetting.In(s.words)
	})
}

// ofSetting ties a cost to an option, or sets one platform against another.
var ofSetting = prose.Compile("#flag|#gc", "#os ..8 #os", "#arch ..8 #arch")

// impliedOrigins finds an earlier state and a later, worse one in the report as a whole.
func (r *reading) impliedOrigins() []sign {
	grew := func(m measure) bool {
		return m.isSlower() && m.Slowdown >= clearlyMore && r.isOwnComparison(m) && m.isOverTime()
	}
	if slices.ContainsFunc(r.measures, grew) && !slices.ContainsFunc(r.measures, measure.isFaster) ||
		len(r.timedRises()) > 0 {
		return []sign{{weight: enough, reason: "its figures show that the cost was lower before"}}
	}
	if r.says(complains) && r.onlyStep(finding{}).isStepBack() {
		return []sign{{weight: enough, reason: "it complains of a cost, and names an older and a newer JDK"}}
	}
	for _, s := range r.statements {
		if s.place == inLead && slices.Contains(blame.Sentence(s.words), blame.Described) && r.says(worse|became) {
			return []sign{{enough, "tells what a change did, in a report of a higher cost", s}}
		}
	}
	return nil
}

// mayHaveOrigin reports whether the thread is about a cost that could have begun somewhere.
// In the JDK's own trackers, a complaint in passing counts only in a report that names a JDK.
func (r *reading) mayHaveOrigin(t *topic) bool {
	isRelease := func(m extract.Mention) bool { return m.Kind == extract.JDKMention }
	namesJDK := slices.ContainsFunc(r.headline().words, isJDK) ||
		slices.ContainsFunc(r.Lead().Report.Mentions, isRelease)
	isCandidate := t.isPerformance() || t.complaint && namesJDK ||
		!r.isOfJDK() && (t.complaint || !t.proposal && r.headline().namesCost())
	return isCandidate && !t.failure && !t.malfunction && !t.improvement
}

// origin is given the releases that the report names, which tell "fine on 17"
// from "fine on 25", where the problem has been fixed.
func origin(s *statement, t *topic, named, versions []string) (weight float64, reason string) {
	// A complaint that only the text makes may be an aside, and needs a second sign.
	weight = enough
	if !t.declared && s.place == inReply {
		weight = fair
	}
	f := findReleases(s, false)
	f.seen = append(f.seen, named...)
	switch {
	case !t.complaint:
	case asserts(blamesJDK, s.words), t.isPerformance() && slices.ContainsFunc(blame.Sentence(s.words), isAccusation):
		return weight, "traces the problem to a version or change"
	case s.place == inLead && asserts(upgraded, s.words) && !s.asserts(better) && !persists.In(s.words) &&
		!hasEnded.In(s.words) && !favoursNewer(s.words):
		return weight, "says that the problem came with an upgrade"
	case f.isStepBack(), s.praisesOlder(versions), s.recallsBetter(t):
		return weight, "names an earlier version without the problem"
	}
	if s.place == inLead && t.isPerformance() && opensWithChange.Opens(s.words) {
		return weak, "dates the problem from a version or change"
	}
	return 0, ""
}

func (s *statement) recallsBetter(t *topic) bool {
	return !t.proposal && asserts(wasBetter, s.words) && !persists.In(s.words) && movedFigure(s.words) != better
}

func isAccusation(s blame.Strength) bool { return s >= blame.Implied }

// namedReleases lists those that the title and the opening post name other than in praise, each once.
func (r *reading) namedReleases() []string {
	var named []string
	for _, s := range r.statements {
		if s.place != inReply && (s.asserts(complains) || !s.asserts(better)) {
			named = append(named, withoutFixReleases(s.words).Values(prose.JDK)...)
		}
	}
	slices.Sort(named)
	return slices.Compact(named)
}

// troubledVersions lists the versions of another product that the report names alone in a complaint.
func (r *reading) troubledVersions() []string {
	var troubled []string
	for _, s := range r.statements {
		if named := s.words.Values(prose.Version); s.place != inReply && s.asserts(complains) && len(named) == 1 {
			troubled = append(troubled, named[0])
		}
	}
	return troubled
}

// praisesOlder reads "7.1.3 does not have this problem", of a product whose troubled versions are given.
func (s *statement) praisesOlder(troubled []string) bool {
	named := s.words.Values(prose.Version)
	return len(named) == 1 && len(troubled) > 0 && isOlder(named[0], troubled[0]) &&
		toneOf(s.words) == well && !qualified.In(s.words)
}
