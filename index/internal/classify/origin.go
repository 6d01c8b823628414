package classify

import (
	"slices"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/release"
)

const (
	wasFine       = "fine|ok|okay|good|fast|well|quick in|on|with|under #jdk"
	wasAbsent     = "not ~3 happen|occur|see|seen|present|reproduce|reproducible|exist|observe|affect ~3 in|on|with|under #jdk"
	releaseIsFine = "#jdk is|was|works|runs|performs ~1 fine|ok|good|fast|well|unaffected"
)

var (
	originCues = prose.NewCues("caus introduc bisect start began culprit blame upgrad migrat mov switch updat fine ok good fast well quick not revert previous since after")
	// blames and contrasts name no cost, which the title has done for them.
	blames = prose.Compile(
		"this|it|that|problem|issue|slowness|slowdown ~6 cause|introduce by|in|with ~5 "+change+"|#jdk",
		"this|it|that|problem|issue|slowness ~2 start|began in|with|after ~3 "+change+"|#jdk",
		"bisect|bisection ~4 to|at ~3 "+change,
		"culprit is|was ~3 "+change,
		change+" is|was to blame",
		"revert ~4 "+change+" ~3 fix|restore|help|resolve",
	)
	contrasts = prose.Compile(
		"after|since|when ~2 "+upgrade+" ~5 to ~1 #jdk",
		upgrade+" ~5 from ~1 #jdk to ~1 #jdk",
		"in|with|on previous|earlier|older version|release|jdk ..8 fine|fast|faster|ok",
	)
	opensWithChange = prose.Compile("since|after " + change + "|#jdk")
	fineBefore      = prose.Compile(wasFine, wasAbsent, releaseIsFine)
)

// origins finds where a problem began, in a thread that complains of a
// cost: "Sorting is slow", and later "It was fine on JDK 17."
func (r *reading) origins(t topic) []sign {
	if !t.isPerformance() || t.failure || t.malfunction || t.improvement || r.title.Review {
		return nil
	}
	var signs []sign
	for _, m := range r.gather(r.Posts, originCues) {
		switch {
		case elsewhere.In(m.words), m.isQuestion():
		case m.place == inLead && opensWithChange.In(m.words[:min(len(m.words), 2)]):
			signs = append(signs, sign{weak, "dates the problem from a version or change", m})
		case !t.complaint:
		case asserts(blames, m.words):
			signs = append(signs, sign{enough, "traces the problem to a version or change", m})
		case asserts(contrasts, m.words) && m.place == inLead:
			signs = append(signs, sign{enough, "says that the problem came with an upgrade", m})
		case fineBefore.In(m.words) && r.isBeforeTheTrouble(m):
			signs = append(signs, sign{enough, "names an earlier version without the problem", m})
		}
	}
	return signs
}

// isBeforeTheTrouble tells "fine on 17" from "fine on 25", where it has been fixed.
func (r *reading) isBeforeTheTrouble(m *remark) bool {
	goods, _ := releasesIn(m.words)
	named := append(prose.Split(r.title.Text, nil).Values(prose.JDK), m.words.Values(prose.JDK)...)
	for _, mention := range r.Lead().Report.Mentions {
		if mention.Kind == extract.JDKMention {
			named = append(named, mention.Value)
		}
	}
	return len(goods) > 0 && slices.ContainsFunc(named, func(v string) bool { return release.Compare(goods[0], v) < 0 })
}
