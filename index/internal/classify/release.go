package classify

import (
	"slices"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/prose"
)

// A finding is what one statement says of JDK releases.
type finding struct {
	good  []string
	bad   []string // in contrast to another, or as the end of an upgrade
	seen  []string // where the problem was seen, which may be only where it was measured
	began []string // where it is said to have begun
}

func (f *finding) add(o finding) {
	f.good, f.bad = append(f.good, o.good...), append(f.bad, o.bad...)
	f.seen, f.began = append(f.seen, o.seen...), append(f.began, o.began...)
}

// distinct lists each release once, which a long thread names many times.
func (f finding) distinct() finding {
	once := func(all []string) []string { return slices.Compact(slices.Sorted(slices.Values(all))) }
	return finding{once(f.good), once(f.bad), once(f.seen), once(f.began)}
}

func (f finding) troubled() []string { return slices.Concat(f.bad, f.seen, f.began) }

// isStepBack reports whether a good release is older than one with the problem.
func (f finding) isStepBack() bool {
	troubled := f.troubled()
	return len(f.good) > 0 && len(troubled) > 0 && jdk.Compare(oldest(f.good), newest(troubled)) < 0
}

// findReleases reads a statement clause by clause.
// One that is known to date the problem need not repeat the complaint: "We moved from 17 to 21."
func findReleases(s *statement, datesProblem bool) finding {
	var f finding
	if !slices.ContainsFunc(s.words, isJDK) || againstBaseline.In(s.words) {
		return f
	}
	if _, end, ok := expectsAsGood.Find(s.words); ok && !namesTwoJDKs(s.words) {
		return finding{good: []string{s.words[end-1].Value}}
	}
	if release := s.blamedRelease(); release != "" {
		return finding{began: []string{release}}
	}
	var last finding
	for _, clause := range clauses(withoutFixReleases(s.words)) {
		if releases := clause.Values(prose.JDK); notThere.Opens(clause) && len(releases) == 1 && !qualified.In(clause) {
			last = last.opposite(releases)
		} else {
			last = judge(clause, datesProblem || s.asserts(complains|regressed))
		}
		f.add(last)
	}
	return f
}

var (
	// againstBaseline measures a patch on each of several releases.
	againstBaseline = prose.Compile("than|vs ~1 baseline|master|main|unpatched")
	// expectsAsGood is what a report's form has under "Expected".
	expectsAsGood = prose.Compile("expect|expected ..3 same|similar|comparable ~2 as|to|like ~1 #jdk")
)

// notThere leaves its verb to the clause before: "It is slow on 21, but not on 17."
var notThere = prose.Compile("not|never on|in|with|under #jdk", "and not|never on|in|with|under #jdk")

// opposite says of some releases the opposite of what f says of its own.
func (f finding) opposite(releases []string) finding {
	switch isGood, isBad := len(f.good) > 0, len(f.troubled()) > 0; {
	case isGood && !isBad:
		return finding{seen: releases}
	case isBad && !isGood:
		return finding{good: releases}
	}
	return finding{}
}

func withoutFixReleases(w prose.Words) prose.Words {
	rest := slices.Clone(w)
	for _, end := range fixRelease.All(w) {
		rest[end-1] = prose.Word{Stem: prose.Version}
	}
	return rest
}

// Each of these phrases ends in the release that it speaks of.
var (
	yardstick = prose.Compile(
		"than ..6 #jdk", "compared|comparison|relative to|with ~4 #jdk", "compared|vs|against !in ~2 #jdk",
		"as ~5 as ..5 #jdk", "outperform|outrun|beats ~2 #jdk", "behind|trails #jdk", "ahead of #jdk",
		"#times the ~1 it|they did|took|used ~1 #jdk",
	)
	transition = prose.Compile("from ..3 #jdk ~1 to|on ..3 #jdk", "between ~1 #jdk and ~1 #jdk", "#jdk to #jdk", replaced)
	retreat    = prose.Compile("revert|downgrade|rollback|pin ~4 to ~2 #jdk",
		"roll|switch|move|go|going|went ~2 back ~2 to ~2 #jdk", "suggest|recommend ~1 stay|staying|remain with|on #jdk",
		"we|i pinned #jdk")
	arrival   = prose.Compile(upgrade+" ~4 to !#gc ~2 #jdk", "went|going to #jdk", "install|pull|picked ~1 #jdk")
	departure = prose.Compile(upgrade + "|coming|came ~4 from ~1 #jdk !on|onward|and")
	onset     = prose.Compile(
		"since ~1 #jdk", "starting|beginning ~1 #jdk", "as of #jdk",
		"introduce|appear|start|began|begin ~2 in|with #jdk",
		"introduce ~1 by|with|in ~2 "+change+" in #jdk",
	)
	// This one opens with it.
	andLater = prose.Compile("#jdk and|or later|newer|above|higher|up", "#jdk onward")
	// And so does this one, whose subject is the problem.
	isWhere = prose.Compile("#jdk is where ~2 start|began|begin", "#jdk introduce it|this|that")
	// problemsOnset needs no cost in its sentence, since its subject is the problem.
	problemsOnset = prose.Compile(
		"issue|problem|regression|slowdown|leak|trouble ~3 introduce|appear|start|began|begin ~2 in|with|since #jdk",
		"this|it ~2 start|began ~4 in|with #jdk", "this|it ~1 came|new with|in #jdk",
		"this|it first show|appear|happen ~1 in|with|on #jdk",
		"this|it|problem|issue|slowdown ~1 dates from|to #jdk",
	)
	bareOnset = prose.Compile("introduced", "seems|likely|probably ~2 introduced")
	// This one ends in the release of a fix, which judges none.
	fixRelease = prose.Compile(
		"fixed|resolved|addressed|landed|integrated ~1 in|into ~1 #jdk",
		"fix|backport|target|defer ~3 into|to ~1 #jdk",
		"backport|target|defer|request ~1 for ~1 #jdk", "redo|tracked|planned|scheduled ~4 for #jdk",
	)
	// setAside speaks of a release with a patch, or of an older problem in it.
	setAside = prose.Compile("with|after|plus ~1 fix|workaround", "patch !from", "already !try|tried|downgrade",
		"been in mainline|tip|master since")
	// Two releases in a complaint are both troubled only if they are listed together.
	listsReleases = prose.Compile("#jdk ~1 and|or|,|through ~1 #jdk", "#jdk #jdk")
	// inVain says that a change of version changed nothing.
	inVain = prose.Compile(stillSo...)
	// persists says so too, or that two versions are alike.
	persists = prose.Compile(append(stillSo, "also|too|alike|either|equally|regardless|always|both", "as well",
		"is|was the same")...)
	// What is fine only with a flag or on some platform is not fine.
	qualified = prose.Compile("#flag|#os|#arch|#gc")
)

var stillSo = []string{
	"still !on", "hope|hoping|prepare|planning", version + " to get|use|try|see",
	"same problem|issue|slowdown|result|thing|behavior|behaviour|there|on",
	"no ~1 difference|change|effect|luck|better|improvement|step|jump", "not|nothing ~1 help|change|fix|improve",
	"change nothing",
}

// judge reads one clause of a sentence, which as a whole may state a problem.
func judge(w prose.Words, statesProblem bool) finding {
	all := w.Values(prose.JDK)
	if len(all) == 0 || setAside.In(w) {
		return finding{}
	}
	t := toneOf(w)
	if start, end, ok := yardstick.Find(w); ok {
		return compare(t, w[start:], end-1-start, all)
	}
	if start, end, ok := transition.Find(w); ok && (t == ill || isFact(w, start, end)) {
		return cross(t, w[start:end].Values(prose.JDK), statesProblem)
	}
	if began := onsets(w, t == ill); len(began) > 0 {
		return finding{began: began}
	}
	switch {
	case asserts(retreat, w) && !persists.In(w):
		return finding{good: ends(retreat, w)}
	case t == well && !qualified.In(w):
		return finding{good: all}
	case t != well && statesProblem && asserts(departure, w):
		left := ends(departure, w)
		return finding{good: left, seen: keep(all, func(v string) bool { return jdk.Compare(v, left[0]) > 0 })}
	case t != well && statesProblem && asserts(arrival, w) && !retreat.In(w):
		return finding{bad: ends(arrival, w)}
	case t == ill && !rivals.In(w) && (!namesTwoJDKs(w) || listsReleases.In(w)):
		return finding{seen: all}
	}
	return finding{}
}

// compare sets the releases listed at w[at] against the others in the clause.
// "JDK 17 is slower than JDK 21" tells of an improvement, and so of neither.
func compare(t tone, w prose.Words, at int, all []string) finding {
	end := at
	for end < len(w) && (isJDK(w[end]) || joiner.Opens(w[end:]) && w[end].Stem != ",") {
		end++
	}
	against := w[at:end].Values(prose.JDK)
	subjects := slices.DeleteFunc(all, func(v string) bool { return slices.Contains(against, v) })
	var f finding
	switch t {
	case ill:
		f = finding{good: against, bad: subjects}
	case well:
		f = finding{good: subjects, bad: against}
	}
	if f.isStepBack() || t == ill && len(subjects) == 0 {
		return f
	}
	return finding{}
}

// cross reads a move between two releases, forth or back.
func cross(t tone, pair []string, statesProblem bool) finding {
	from, to := pair[0], pair[len(pair)-1]
	switch forth := jdk.Compare(from, to) < 0; {
	case forth && (t == ill || t == neutral && statesProblem):
		return finding{good: []string{from}, bad: []string{to}}
	case !forth && t == well:
		return finding{good: []string{to}, bad: []string{from}}
	}
	return finding{}
}

// onsets returns where the problem is said to begin. Features begin too, so the
// clause must complain, or have the problem for its subject, or have no subject.
func onsets(w prose.Words, isComplaint bool) []string {
	if !isComplaint && !bareOnset.Opens(w) {
		if start, end, ok := isWhere.Find(w); ok && isFact(w, start, end) {
			return []string{w[start].Value}
		}
		return ends(problemsOnset, w)
	}
	began := ends(onset, w)
	for start := range andLater.All(w) {
		began = append(began, w[start].Value)
	}
	return began
}

// ends returns the releases in which the asserted phrases end.
func ends(phrases *prose.Phrases, w prose.Words) []string {
	var releases []string
	for start, end := range phrases.All(w) {
		if isFact(w, start, end) {
			releases = append(releases, w[end-1].Value)
		}
	}
	return releases
}

func isJDK(w prose.Word) bool { return w.Stem == prose.JDK }
