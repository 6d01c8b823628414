package classify

import (
	"slices"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/blame"
	"github.com/perflore/perflore/index/internal/prose"
)

var (
	// stepped is a change that has happened, where "is lower" may compare two ways to do one thing.
	stepped = prose.Compile("step|stepped|stepping|went|gone ~1 up|down", "got|became ~3 slower|worse", "since|between",
		"dropped|fell|rose|jumped ~3 on|in|at|when|after", "drop|jump|dip|step on")
	charts = prose.Compile("nightly|nightlies|daily|soak", benchmark+" job|run|chart|graph|dashboard", "the charts")
	// namesUpgrade needs no number.
	namesUpgrade = prose.Compile(
		"since|after|with|following ~2 upgrade|update|migration|upgrading|updating|bump !of|statement|query")
)

// events finds a change that the report takes for granted: the one that it reverts, the night
// on which a chart stepped, or the state to which a workaround returns.
func (r *reading) events(t *topic, told []*statement) []sign {
	title := r.headline()
	grew := slices.IndexFunc(told, func(s *statement) bool {
		return s.asserts(worse|named) && !s.isQuestion() && !rivals.In(s.words) && !favoursNewer(s.words)
	})
	takesBack := r.title.Backout || (blame.IsRevert(title.words) || downgrades.Opens(title.words)) && !title.isQuestion()
	isRemedy := worksAround.In(title.words)
	switch {
	case grew >= 0 && takesBack:
		return []sign{{enough, "gives a higher cost as the reason for taking a change back", told[grew]}}
	case blamesChange.In(title.words) && t.isPerformance() && slices.ContainsFunc(told, (*statement).tellsRegression):
		return []sign{{enough, "names a change, in a report that speaks of a regression", title}}
	case t.proposal && !mends.In(title.words) && !isRemedy, r.title.Review, anyAsserts(told, ownDoing):
		return nil
	case grew >= 0 && anyAsserts(told, charts) && slices.ContainsFunc(told, (*statement).tellsStep):
		return []sign{{enough, "tells of a step in a benchmark's history", told[grew]}}
	case title.asserts(worse) && asserts(namesUpgrade, title.words):
		return []sign{{enough, "says that a cost grew with an update", title}}
	case !title.namesVersion() && !namesUpgrade.In(title.words):
		return nil
	case r.says(complains), isRemedy && title.speaksOf(complains):
		return r.recoveries()
	}
	return nil
}

// recoveries finds a sentence that tells of getting back to how things were.
func (r *reading) recoveries() []sign {
	for _, s := range r.statements {
		if s.place != inTitle && !s.isQuestion() && slices.ContainsFunc(clauses(s.words), r.isBackToOlder) &&
			!s.isElsewhere() {
			return []sign{{enough, "tells of getting back to an earlier level", s}}
		}
	}
	return nil
}

var (
	downgrades   = prose.Compile("downgrade|pin")
	worksAround  = prose.Compile("workaround", "work around")
	blamesChange = prose.Compile("after|since "+change, regression+" in|from "+change)
)

func (s *statement) tellsRegression() bool { return s.asserts(regressed) && !s.isQuestion() }

func (s *statement) tellsStep() bool {
	return s.asserts(worse) && stepped.In(s.words) && !rivals.In(s.words)
}

// isBackToOlder reports whether a clause tells of a recovery, to the past or to an older version than the title's.
func (r *reading) isBackToOlder(w prose.Words) bool {
	if !prose.AsBefore(w) {
		return false
	}
	named, titled := keep(w, isVersion), keep(r.headline().words, isVersion)
	if len(named) == 0 || len(titled) == 1 && named[len(named)-1].Value == titled[0].Value {
		return recalled.In(w)
	}
	return len(titled) > 0 && precedes(named[len(named)-1], titled[len(titled)-1]) && !persists.In(w)
}

// recalled is a past that is no mere calm: "back to normal" is said after any spike.
var recalled = prose.Compile("before|previous|old|earlier", "used to", "where|what it|they|we was|were|had")

// recoveredTo returns the JDK that a statement takes as the measure of a recovery: "as fast as it was on 17".
func recoveredTo(s *statement) finding {
	for _, w := range clauses(s.words) {
		if _, end, ok := measureOfRecovery.Find(w); ok && prose.AsBefore(w) && toneOf(w) != ill {
			named := w[:end].Values(prose.JDK)
			if jdk.Compare(named[0], named[len(named)-1]) >= 0 {
				return finding{good: named[len(named)-1:]}
			}
		}
	}
	return finding{}
}

var measureOfRecovery = prose.Compile("back|return ~1 at|to ~1 #jdk level|speed|figure|number",
	"at the level of #jdk again",
	"#jdk is|was|are ~1 level|par with #jdk", "as|where|what it|they|we was|were|had|did on|in|with|under #jdk")
