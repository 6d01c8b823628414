package classify

import (
	"slices"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/blame"
	"github.com/perflore/perflore/index/internal/prose"
)

// These name no cost, which the title or another sentence has done for them.
var (
	blamesJDK = prose.Compile(
		"this|it|that|problem|issue|slowness|slowdown ~6 cause|introduce by|in|with ~5 #jdk",
		"this|it|that|problem|issue|slowness ~2 start|began|appear in|with|after ~3 #jdk",
	)
	upgraded = prose.Compile(
		"after|since|when ~2 "+upgrade+" ~5 to ~2 #jdk",
		upgrade+" ~5 from ~2 #jdk to ~2 #jdk",
		"we|i ~2 upgraded|migrated|switched|moved|updated ~4 to ~1 #jdk",
		"in|with|on previous|earlier|older version|release|jdk ..8 fine|fast|faster|ok",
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
	named := r.namedReleases()
	for _, s := range r.statements {
		if s.place == inTitle || s.place == inReply && r.title.Review || s.isQuestion() || s.isElsewhere() {
			continue
		}
		if weight, reason := origin(s, t, named); weight > 0 {
			signs = append(signs, sign{weight, reason, s})
		}
	}
	return signs
}

// mayHaveOrigin reports whether the thread is about a cost that could have begun somewhere.
// A complaint in passing counts only in a report that names a JDK.
func (r *reading) mayHaveOrigin(t *topic) bool {
	isRelease := func(m extract.Mention) bool { return m.Kind == extract.JDKMention }
	namesJDK := slices.ContainsFunc(r.headline().words, isJDK) ||
		slices.ContainsFunc(r.Lead().Report.Mentions, isRelease)
	return (t.isPerformance() || t.complaint && namesJDK) && !t.failure && !t.malfunction && !t.improvement
}

// origin is given the releases that the report names, which tell "fine on 17"
// from "fine on 25", where the problem has been fixed.
func origin(s *statement, t *topic, named []string) (weight float64, reason string) {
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
	case s.place == inLead && asserts(upgraded, s.words) && !s.asserts(better):
		return weight, "says that the problem came with an upgrade"
	case f.isStepBack():
		return weight, "names an earlier version without the problem"
	}
	if s.place == inLead && t.isPerformance() && opensWithChange.Opens(s.words) {
		return weak, "dates the problem from a version or change"
	}
	return 0, ""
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
