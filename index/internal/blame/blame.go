// Package blame reads which changes a sentence holds responsible for a problem,
// and which it clears. The classifier asks whether a problem has an origin at
// all, and package link which change the thread settles on.
package blame

import (
	"slices"

	"github.com/perflore/perflore/index/internal/prose"
)

// A Strength says how firmly a sentence blames a change.
type Strength int

// The strengths, in order.
const (
	Cleared Strength = iota - 1 // "is not caused by"
	None
	Hinted    // "seems related to"
	Described // "JDK-1 replaced the table", which may be only background
	Implied   // "crept in with", which could be said of a feature too
	Dated     // "fails since"
	Stated    // "caused by"
	Titled    // "after", in a title
)

// Sentence returns what a sentence says against each of its words.
func Sentence(w prose.Words) []Strength {
	if !slices.ContainsFunc(w, IsChange) {
		return nil
	}
	r := reading{w, make([]Strength, len(w))}
	if start, _, ok := opensWithBlame.Find(w); ok && isHedging(w[:start]) {
		r.raise(opensWithBlame, Stated)
	}
	if headedCause.Opens(w) {
		r.raise(headedCause, Stated)
	}
	for _, c := range accusations {
		r.raise(c.phrases, c.strength)
	}
	if !guess.In(w) && !unsure.In(w) && !mending.In(w) && !harmless.In(w) {
		r.raise(descriptions, Described)
		if _, isOnly := onlyChange(w); isOnly && causal.In(w) && IsNeutral(w) {
			r.raise(anyChange, Described)
		}
	}
	r.describe()
	if _, isOnly := onlyChange(w); isOnly && givesVerdict(w) {
		r.raise(anyChange, Implied)
	}
	if w[len(w)-1].Stem == "?" {
		r.limit(Hinted)
	} else {
		r.clear()
	}
	return r.against
}

func givesVerdict(w prose.Words) bool {
	start, end, ok := verdict.Find(w)
	return ok && !denial.Before(w, start, denialReach) && !denial.In(w[start:end]) && !surmise.In(w) && !unsure.In(w)
}

// Title is [Sentence] for a title, which needs no symptom before "after": the whole of it is one.
func Title(w prose.Words) []Strength {
	r := reading{w, Sentence(w)}
	if r.against != nil && !chore.In(w[:min(len(w), choreWithin)]) {
		r.raise(inTitle, Titled)
	}
	return r.against
}

// IsRevert reports whether a title, or the first words of a description, take a change back.
func IsRevert(w prose.Words) bool {
	const prefixes = 3 // "fix: Revert"
	start, _, ok := takesBack.Find(w)
	return ok && start <= prefixes && (start == 0 || w[start-1].Stem == ":")
}

// TellsTrouble reports whether a sentence speaks of a problem of any kind.
func TellsTrouble(w prose.Words) bool { return trouble.In(w) && !denial.In(w) }

// IsChange reports whether a word names something that can be blamed.
func IsChange(w prose.Word) bool {
	return w.Stem == prose.Bug || w.Stem == prose.Thread || w.Stem == prose.Commit || w.Stem == prose.Change
}

// IsSearch reports whether a sentence tells of a search for the cause among changes.
func IsSearch(w prose.Words) bool {
	return search.In(w) && !denial.In(w) && !surmise.In(w) && !unsure.In(w)
}

// IsNeutral reports whether nothing in a sentence gives the changes in it another part than a cause's.
func IsNeutral(w prose.Words) bool {
	others := []*prose.Phrases{guess, unsure, mending, harmless, paperwork, pointer, denial, surmise, aside, noBlame}
	return !slices.ContainsFunc(others, func(p *prose.Phrases) bool { return p.In(w) }) && w[len(w)-1].Stem != "?"
}

// IsCauseHeading reports whether the words are only a heading such as "Root cause".
func IsCauseHeading(w prose.Words) bool {
	_, end, _ := causeHeading.Find(w)
	return causeHeading.Opens(w) && end == len(w)
}

// IsConsequence reports whether a sentence blames the problem on what the one before told: "This makes it slow."
func IsConsequence(w prose.Words) bool {
	return consequence.Opens(w) && !denial.In(w) && !surmise.In(w) && !unsure.In(w) && !slices.ContainsFunc(w, IsChange)
}

// IsRetraction reports whether a sentence only takes back the one before: "It is not."
func IsRetraction(w prose.Words) bool {
	const latestStart = 2 // after "No," or "But"
	start, end, found := retraction.Find(w)
	return found && start <= latestStart && (end == len(w) || w[end].Stem == ":")
}

// IsCorrection reports whether what a sentence blames replaces what was blamed before:
// "The real cause is ...", "I bisected it to ...".
func IsCorrection(w prose.Words) bool { return correction.In(w) }

// IsGuess reports whether a sentence offers what it says as an opinion: "I think it is ...".
func IsGuess(w prose.Words) bool { return guess.In(w) }

// IsRecantation reports whether a sentence gives up an earlier guess, without naming it: "Forget what I said."
func IsRecantation(w prose.Words) bool { return recantation.In(w) }

// IsAside reports whether a sentence brings up some other problem than its thread's own.
func IsAside(w prose.Words) bool { return aside.In(w) }

// How many words before a phrase can still govern it.
const (
	denialReach  = 6
	surmiseReach = 8
	asideReach   = 14
	cureReach    = 7
	choreWithin  = 3
)

// Asserted returns the place of the change in each match that is not denied or supposed.
func Asserted(phrases *prose.Phrases, w prose.Words) []int {
	var places []int
	for start, end := range phrases.All(w) {
		if !denial.Before(w, start, denialReach) && !denial.In(w[start:end]) && !isSupposed(w, start, end) {
			places = append(places, changeIn(w, start, end))
		}
	}
	return places
}

func isSupposed(w prose.Words, start, end int) bool {
	// "If I revert it, the regression goes away" reports an experiment.
	isExperiment := experiment.In(w[max(0, start-2) : start+1])
	return surmise.Before(w, start, surmiseReach) && !isExperiment || surmise.In(w[start:end]) && !experiment.In(w[start:end])
}

// changeIn returns the place of the change that a match is about.
func changeIn(w prose.Words, start, end int) int {
	if !IsChange(w[start]) && IsChange(w[end-1]) {
		return end - 1
	}
	return start + slices.IndexFunc(w[start:end], IsChange)
}

type reading struct {
	words   prose.Words
	against []Strength
}

func (r reading) raise(phrases *prose.Phrases, strength Strength) {
	for _, at := range Asserted(phrases, r.words) {
		if !isAboutOwnProblem(r.words, at) {
			continue
		}
		for _, i := range listAt(r.words, at) {
			r.against[i] = max(r.against[i], strength)
		}
	}
}

func (r reading) limit(most Strength) {
	for i := range r.against {
		r.against[i] = min(r.against[i], most)
	}
}

func (r reading) clear() {
	for start, end := range acquittals.All(r.words) {
		if !isSupposed(r.words, start, end) && !unsure.In(r.words[:end]) {
			r.against[changeIn(r.words, start, end)] = Cleared
		}
	}
}

func isHedging(w prose.Words) bool {
	return !slices.ContainsFunc(w, func(x prose.Word) bool { return !hedge.In(prose.Words{x}) })
}

// isAboutOwnProblem reports whether the clause that holds w[at] is about the thread's own problem.
func isAboutOwnProblem(w prose.Words, at int) bool {
	own := w // without a clause on what the change did
	if at+2 < len(w) && w[at+2].Stem == "which" {
		own = w[:at]
	}
	return !aside.Before(w, at, asideReach) && !earlier.In(w[:at]) && !citedTitle.In(w[:at]) &&
		!formerBelief.Before(w, at, asideReach) &&
		!backporting.In(own) && !cure.Before(w, at+1, cureReach)
}

// listAt returns the changes in "JDK-1 and JDK-2". More than three, or several
// from a bisection, are a range of commits, of which most are innocent.
func listAt(w prose.Words, at int) []int {
	const longest = 3
	list := []int{at}
	for i := at + 1; i < len(w) && (IsChange(w[i]) || joiner.Opens(w[i:])); i++ {
		switch {
		case w[i].Stem == "or":
			return nil
		case !IsChange(w[i]):
		case w[i].Stem != w[at].Stem && IsChange(w[i-1]): // one change by two names: a commit and its bug
			return append(list, i)
		default:
			list = append(list, i)
		}
	}
	if len(list) > longest || len(list) > 1 && bisecting.In(w[:at]) {
		return nil
	}
	return list
}
