package classify

import (
	"slices"

	"github.com/perflore/perflore/index/internal/prose"
)

var (
	measurable = prose.Compile(merit+"|"+cost+"|heap|gc|#quantity|#percent|#times|seconds|minutes|hours|"+benchmark,
		"per second|minute", "of the time")
	// upward are words of a complaint, or of a change for the worse, that say too little by themselves.
	upward = prose.Compile("longer|bigger|larger|added|barely|struggle|lost|lose|exceed|unacceptable|unusable|painful|"+
		"awful|terrible|horrible|thrash|starve|killed",
		"more|higher|extra ~1 gc|#quantity|"+cost, "#quantity more|extra", "half the ~1 per", "cost us|me", "way up")
	// noNews is good news, none, or what somebody set.
	noNews = prose.Compile("less|fewer|lower|shorter|down|save|gain|great|improve|improvement|happy|unchanged|only|" +
		"good|cut|reduce|equal|noise|support|default|timeout|set|allow|#flag")
)

// hints reads a complaint in words that the lexicon lacks. Whoever opens a thread with what a new JDK did to
// something measurable is seldom pleased: "Ever since JDK 21 the export exceeds its 10 minutes."
// It looks at the title and at what the opening post says of JDKs, and any good news or failure ends it.
func (r *reading) hints(t *topic) []sign {
	if t.proposal || t.failure || t.malfunction || r.title.Review || len(r.title.Bugs) > 0 {
		return nil
	}
	var anchor *statement
	var isMeasurable, isUpward bool
	for _, s := range r.statements {
		w := s.words
		switch {
		case s.place == inReply:
		case s.asserts(better), s.speaksOf(complains) && !s.asserts(complains), failureTalk.In(w),
			slices.ContainsFunc(w, isThrowable):
			return nil
		case s.place == inLead && !slices.ContainsFunc(w, isJDK):
		case noNews.In(w), persists.In(w), s.isElsewhere(), s.isQuestion():
			return nil
		default:
			isMeasurable, isUpward = isMeasurable || measurable.In(w), isUpward || asserts(upward, w)
			if slices.ContainsFunc(w, isJDK) && (asserts(datesFromJDK, w) || asserts(movedToJDK, w)) {
				anchor = s
			}
		}
	}
	if !isMeasurable || !isUpward || anchor == nil && !r.onlyStep(finding{}).isStepBack() {
		return nil
	}
	return []sign{{enough, "tells of a cost that came with a JDK", anchor}}
}

var movedToJDK = prose.Compile("the "+upgrade+" to #jdk", "we|i ~1 "+upgrade+" ~3 to #jdk", replaced)
