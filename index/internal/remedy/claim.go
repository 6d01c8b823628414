package remedy

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/prose"
)

// claims returns what the thread says of flags, in its order.
func (r *reader) claims() []claim {
	var all []claim
	for i, p := range r.posts {
		var own []claim
		for at, s := range p.sentences {
			if s.flags {
				own = append(own, r.inContext(r.claimsIn(p, s), i, at)...)
				own = append(own, r.claimsByPronoun(i, at)...)
			} else if retraction := r.retracted(all, own, p, s); retraction != nil {
				own = append(own, retraction...)
			}
		}
		all = append(append(all, own...), r.diffClaims(p)...)
		if i == 0 {
			all = append(all, r.titleClaims(p)...)
		}
	}
	return append(all, r.recoveries()...)
}

// titleClaims reads "Drop -XX:+Foo, which hurts throughput". Most titles with a flag name a bug's circumstances.
func (r *reader) titleClaims(lead post) []claim {
	w, groups := folded(r.title.words)
	if len(groups) != 1 || isSetting(w, groups[0].start) || ofDocs.In(w) {
		return nil
	}
	a := actionOn(w, groups[0].start)
	ordersDrop := a == drop && (removes.Opens(w) || removedAfter.Opens(w) || dontUse.Opens(w)) && !retires(w)
	dropsForGain := ordersDrop && !r.isOfJDK() && (r.seeksRemedy || gainsWithout(lead))
	applies := (r.appliesRemedy || r.dropsForHarm(a, lead)) && changesOptions.In(w[:groups[0].start])
	if !dropsForGain && !applies {
		return nil
	}
	return claimsOf(groups[0], a, offered, lead, r.title)
}

// gainsWithout reports whether a post measures a gain from taking the flag out.
func gainsWithout(p post) bool {
	return slices.ContainsFunc(p.sentences, func(s sentence) bool {
		return movement(s.words) == gained && (undoes.In(s.words) || withoutIt.In(s.words))
	})
}

var withoutIt = prose.Compile("without it|this|that|the")

func claimsOf(g group, a action, how strength, p post, s sentence) []claim {
	var claims []claim
	for _, flag := range g.flags {
		claims = append(claims, claim{
			flag: flag, action: a, strength: how, evidence: s.text, post: p.Post, line: max(1, s.line),
		})
	}
	return claims
}

// claimsIn reads one sentence by itself.
func (r *reader) claimsIn(p post, s sentence) []claim {
	parts := clauses(s.words)
	if at := slices.IndexFunc(s.words, is("ilw")); at >= 0 {
		parts, s.headed, s.triage = clauses(triageWorkaround(s.words[at:])), true, true
	}
	var claims []claim
	for i, part := range parts {
		w, groups := folded(part)
		// In "I tried X, but it made no difference" the outcome has a clause of its own.
		if i+1 < len(parts) && len(groupsIn(parts[i+1])) == 0 && outcomeOf(w) == untold && noUse.In(parts[i+1]) {
			w = append(w, parts[i+1]...)
		}
		for _, g := range groups {
			a, how, ok := r.judge(s, w, g)
			if (!ok || how == suggested) && p.Post == r.posts[0].Post && isPlain(s, w, g) && r.adopts(w, g) {
				a, how, ok = add, offered, true
			}
			// Whoever answers a report with a flag is offering it, in whatever words.
			if !ok && p.Author != r.posts[0].Author && r.mayOffer(s, w, g) {
				how, ok = suggested, true
			}
			if ok {
				g.flags = r.withoutCommon(g.flags, s)
				claims = append(claims, claimsOf(g, a, how, p, s)...)
			}
		}
	}
	return claims
}

// mayOffer reports whether the flags of a reply are something to try, and not a circumstance or a way to look.
func (r *reader) mayOffer(s sentence, w prose.Words, g group) bool {
	if !r.seeksRemedy && !r.tuning || r.isOfJDK() || r.review {
		return false
	}
	isCircumstance := isSetting(w, g.start) || runsWith.In(s.words) || asksWhatRuns.In(w)
	return !isCircumstance && !isReproducer(g) && !retires(w) && !otherRemedy.In(w) && !denies(w) && outcomeOf(w) == untold
}

var asksWhatRuns = prose.Compile("do|are|did you ~1 use|run|have|pass|set", "your|default ~1 #flag",
	"you have|are|had", "i ~1 see|notice #flag")

// isPlain reports whether the clause w states something of the flags themselves.
func isPlain(s sentence, w prose.Words, g group) bool {
	return !s.isQuestion() && !supposes.In(w) && !isSetting(w, g.start) && !retires(w)
}

// judge says what the clause w of s claims for one group of flags.
func (r *reader) judge(s sentence, w prose.Words, g group) (a action, how strength, ok bool) {
	a, result := actionOn(w, g.start), r.outcomeOf(w)
	if result == relieved && (levelsDown(w) || r.isOfOlderRelease(w)) {
		return a, how, false
	}
	asked := s.isQuestion()
	supposed := asked || supposes.In(w)
	switch {
	case result == unchanged && !supposed && !covers(setsAside, w, g.start):
		return a, denied, true
	case covers(harms, w, g.start) && a == add:
		return drop, offered, !supposed && (r.seeksRemedy || r.tuning && r.titleChangesRun()) &&
			!slices.ContainsFunc(g.flags, isBasic) && !denies(w)
	case isSetting(w, g.start), otherRemedy.In(w), retires(w), result == unchanged:
		return a, how, false
	case r.counts(result, s, w, g) && !supposed && !isReproducer(g) && !r.onlyLocates(g):
		return a, tried, true
	case isNamed(s, w, g) && !asked && !doubts.In(w):
		return a, offered, true
	case r.seeksRemedy && !r.isOfJDK() && !supposed && covers(takesOut, w, g.start):
		return drop, offered, true
	case averts.In(w) && !supposed && !r.onlyLocates(g) && (a == drop || adds.In(w[:g.start])):
		return a, offered, true
	case r.appliesRemedy && !supposed && (changesOptions.In(w[:min(len(w), 3)]) || covers(installs, w, g.start)) &&
		!tries.In(w):
		return a, offered, true // "Pass X in the launcher", under a title that says why
	}
	return a, suggested, asked && !asksWhatRuns.In(w) || tries.In(w) || isExperiment(w, g) || r.seeksRemedy && proposes.In(w)
}

// isReproducer reports whether the flags are a command line that was made to show the problem.
func isReproducer(g group) bool {
	return slices.ContainsFunc(g.flags, func(flag string) bool { return isDiagnostic(flag) && !jdk.IsUnlock(flag) })
}

var levels = prose.Compile("#jdk ~3 like|match|par|parity|level|same|as ~3 #jdk")

// levelsDown recognises "with X, JDK 17 performs like JDK 21", where the flag gives the good release the problem.
func levelsDown(w prose.Words) bool {
	start, end, ok := levels.Find(w)
	return ok && jdk.Compare(w[start].Value, w[end-1].Value) < 0
}

// isOfOlderRelease recognises "11 with X is as fast as before" under a title about JDK 17.
func (r *reader) isOfOlderRelease(w prose.Words) bool {
	titled := r.title.words.Values(prose.JDK)
	return len(titled) > 0 && len(w) > 1 && (w[0].Stem == prose.JDK || prose.IsLTS(w[0].Value)) && is("with")(w[1]) &&
		jdk.Compare(w[0].Value, slices.MaxFunc(titled, jdk.Compare)) < 0
}

// onlyLocates reports whether the flags choose a compiler tier, which people do to learn where a bug is.
// Nobody cures a slowdown with the interpreter.
func (r *reader) onlyLocates(g group) bool {
	return slices.ContainsFunc(g.flags, func(flag string) bool {
		return flag == "-Xint" || !r.seeksRemedy && hasAnyPrefix(flag, []string{"-Xcomp", "-XX:-TieredCompilation"})
	})
}

// isExperiment reports whether somebody changes the flags, or is told to: "We added X", "Set X".
func isExperiment(w prose.Words, g group) bool {
	const subject = 4 // words before the verb
	start, _, ok := changes.Find(w[:g.start])
	if !ok || start == 0 {
		return ok || advises.Opens(w[:g.start])
	}
	hasSubject := slices.ContainsFunc(w[max(0, start-subject):start], is("i", "we", "you", "after", "pleas"))
	isNextStep := is("and", "then")(w[start-1]) && strings.EqualFold(w[start].Text, "add")
	return hasSubject || isNextStep || advises.Opens(w[:g.start])
}

var (
	ofDocs   = prose.Compile("mention|page|docs|documentation|readme|guide|wiki")
	dontUse  = prose.Compile("do not use|pass|set|specify")
	doubts   = prose.Compile("suspect|guess|wonder|whether|hope", "not ~1 check|test|try|tried|sure")
	takenUp  = prose.Compile("#flag ..1 which", "#flag ..1 and that|this")
	ours     = prose.Compile("our|my|is|are")
	negation = prose.Compile("not|no|never|doubt")
)

func denies(w prose.Words) bool { return negation.In(w) }

// counts reports whether an outcome is owed to the flags, and makes them a remedy.
func (r *reader) counts(result outcome, s sentence, w prose.Words, g group) bool {
	const subject = 2 // words that may stand before a flag that is the clause's subject
	if !r.troubled && actionOn(w, g.start) == add || noNewTrouble.In(w) {
		return false
	}
	if g.start > subject && !covers(takenUp, w, g.start) && !adds.In(w[:g.start]) &&
		actionOn(w, g.start) != drop && !helps.In(w) &&
		!slices.ContainsFunc(w[:g.start], is(":", "when", "onc")) && !is(",", "that", "is", "was")(w[g.start-1]) {
		return false
	}
	switch result {
	case relieved:
		if !absent.In(w) {
			return !r.review || r.seeksRemedy || r.tuning && movement(w) == gained
		}
		// "No crash with X" may tell how a patch was tested, and "it does not happen without ZGC" whom it hits.
		return !r.review && !tellsTesting.In(s.words) && !slices.ContainsFunc(g.flags, isBasic) &&
			(r.seeksRemedy || actionOn(w, g.start) == drop || slices.ContainsFunc(g.flags, restricts))
	case passed:
		return !r.review && !tellsTesting.In(s.words) && !slices.ContainsFunc(g.flags, isBasic) &&
			(fails.In(s.words) && !namesOpposite(s, g) || slices.ContainsFunc(g.flags, restricts))
	case gained:
		isTuned := r.isTuned(w) && !slices.ContainsFunc(g.flags, isOwnProperty)
		return (r.seeksRemedy && (!r.review || r.appliesRemedy) || isTuned) && !comparesReleases.In(w)
	}
	return false
}

// isTuned reports whether the gain in w counts in a program's tuning: it was measured, or answers a complaint.
func (r *reader) isTuned(w prose.Words) bool {
	isMeasured := movement(w) == gained || !r.review && slices.ContainsFunc(w, is(prose.Percent))
	return r.tuning && (isMeasured || !r.review && complaint.In(r.title.words))
}

// namesOpposite recognises "it fails with -XX:-Foo and passes with -XX:+Foo", where the second is just the default.
func namesOpposite(s sentence, g group) bool {
	return slices.ContainsFunc(g.flags, func(flag string) bool {
		return slices.Contains(s.words.Values(prose.Flag), signed(jdk.FlagName(flag), false))
	})
}

var (
	tellsTesting     = prose.Compile("tier|jtreg|gha|backport|verify|verified|patch|even", "all ~2 test", "i|we ~3 test")
	comparesReleases = prose.Compile("#jdk ~3 is|was|run ~3 faster|quicker|better",
		"faster|quicker|better ~2 than|on|in ~2 #jdk")
)

// isNamed reports whether the flags are called a workaround, by the clause or by its heading.
func isNamed(s sentence, w prose.Words, g group) bool {
	start, _, ok := namesWorkaround.Find(w)
	if !ok {
		// Under a heading, the flags stand alone, in a command or after a verb.
		const heading = 4 // words
		before := w[:g.start]
		told := g.start <= heading && !ours.In(before) || adds.In(before) || commandRE.MatchString(s.text) ||
			strings.Contains(s.text, "java ") || s.triage
		return s.headed && (actionOn(w, g.start) == drop || told && (!fails.In(w) || averts.In(w)) && !denies(before))
	}
	// In "under X the workaround is Y", X is a circumstance.
	return g.start > start || len(groupsIn(w[start:])) == 0 && (g.start > 1 || !is("with", "under")(w[0]) || helps.In(w))
}

// triageWorkaround returns the last part of HotSpot's triage line, which gives
// impact, likelihood and workaround:
//
//	ILW = Slow compilation, with -Xcomp, -XX:-SplitIfBlocks or exclude the method = HLM = P3
func triageWorkaround(w prose.Words) prose.Words {
	w = w[min(len(w), 2):]
	if end := slices.IndexFunc(w, is("=")); end >= 0 {
		w = w[:end]
	}
	separator := is(",")
	if slices.ContainsFunc(w, is(";")) {
		separator = is(";")
	}
	for i, word := range slices.Backward(w) {
		if separator(word) {
			return w[i+1:]
		}
	}
	return nil
}

// withoutCommon leaves, of a whole command line, the flags that the thread's other commands lack.
func (r *reader) withoutCommon(flags []string, s sentence) []string {
	if len(flags) == 1 {
		return flags
	}
	own := slices.Clone(flags)
	for _, other := range r.commands() {
		lacksSome := slices.ContainsFunc(flags, func(flag string) bool { return !slices.Contains(other, flag) })
		if lacksSome {
			own = slices.DeleteFunc(own, func(flag string) bool { return slices.Contains(other, flag) })
		}
	}
	if strings.Contains(s.text, "java ") && slices.ContainsFunc(own, restricts) {
		own = slices.DeleteFunc(own, isBasic)
	}
	return own
}
