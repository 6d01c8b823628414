package blame

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/prose"
)

// A regression's thread has few reasons to name a change: as its cause, as its fix, or as a place to read more.
// So a change is described where a sentence tells how things are since it, or what was done in it,
// unless the words around it give it one of the other two parts.
var (
	// divides sets a time before the change against one after it.
	divides = prose.Compile("since|after|before|until|with|by|fits "+change, "contains|includes "+change+" , so|after")
	// locates is as often said of a report, so its sentence must tell of work on the code.
	locates = prose.Compile("in|from|at|that "+change, "picked up "+change)
	worked  = prose.Compile(work + "|bisect|first|grew|ended|extra|" + altered)
	// vehicle is how a change reached the code, and not a cure: "the backport of", "the fix for".
	vehicle  = prose.Compile("backport|fix of|for "+change, "we|i backported "+change)
	pastVerb = prose.Compile("put|made|lost|took|left|broke|brought|cut|set|kept|gave|rewrote")

	// These give it another part: before it, just after it, and anywhere in its sentence.
	otherPart = prose.Compile("fix|resolve|address|solve|close|track|file|open|report|duplicate|see|cf|like|same|way|"+
		"relate|depend|part|split|follow|continue|discuss|discussion|mention|describe|known|workaround|around|plan|review|"+
		"benchmark|microbenchmark|reproducer|number|result|comment|attach|detail|propose|handle|do|done|improve|"+
		"optimize|help|as|redo|supersede|work|look|start|base|found|noticed|faster|better|rebase|conflict|needs|only|being",
		"test !that")
	otherPartAfter = prose.Compile("fixes|resolve|address|solve|track|cover|help|improve|already|will|should|would|for|" +
		"applied|also|mitigate|reduce|restore|:")
	noBlame = prose.Compile("please|try|newer|retest|next|gone|idea", "fast|good|fine again", "we|you can", "as well",
		"was|is there before", "comment|wrote|says|said :")
	// relief makes "with JDK-1" tell of a cure, or of no change.
	relief = prose.Compile(cured+"|better|faster|again|back|fixed|same|still", "no|not !longer|moved|more")
	cures  = prose.Compile("with|after|since " + change)
)

// How many words beside a change can give it a part.
const (
	partBefore    = 4
	partAfter     = 2
	harmlessReach = 7 // the verb and object of "JDK-1 added a new benchmark"
)

// describe marks the changes that a sentence tells of, and gives no other part.
func (r reading) describe() {
	w := r.words
	if slices.ContainsFunc([]*prose.Phrases{noBlame, guess, unsure, aside}, func(p *prose.Phrases) bool { return p.In(w) }) {
		return
	}
	for at := range w {
		isAlone := IsChange(w[at]) && len(listAt(w, at)) == 1 && (at < 2 || !IsChange(w[at-2]))
		if isAlone && (isTied(w, at) || acts(w, at)) && !hasOtherPart(w, at) && isAboutOwnProblem(w, at) {
			r.against[at] = max(r.against[at], Described)
		}
	}
}

// isTied reports whether the word before the change w[at] ties what the sentence says to it.
func isTied(w prose.Words, at int) bool {
	const fewestWords = 5
	if at == 0 || len(w) < fewestWords {
		return false
	}
	if locates.Opens(w[at-1:]) || at > 1 && locates.Opens(w[at-2:]) {
		return worked.In(w)
	}
	isCure := cures.Opens(w[at-1:]) && relief.In(clauseAround(w, at))
	return divides.Opens(w[at-1:]) && !isCure
}

// acts reports whether the change w[at] is the subject of something that it did: "JDK-1 relaxed the rule."
func acts(w prose.Words, at int) bool {
	const longestSubject = 5 // "The size class rework in"
	return at <= longestSubject && at+2 < len(w) && (strings.HasSuffix(w[at+1].Text, "ed") || pastVerb.Opens(w[at+1:])) &&
		object.Opens(w[at+2:]) && !paperwork.Opens(w[at+1:])
}

func hasOtherPart(w prose.Words, at int) bool {
	from := at
	if at >= 2 && vehicle.Opens(w[at-2:]) {
		from = at - 2
	}
	return otherPart.Before(w, from, partBefore) || denial.Before(w, at, asideReach) || surmise.In(w[:at]) ||
		otherPartAfter.In(w[at+1:min(len(w), at+1+partAfter)]) || harmless.In(w[at:min(len(w), at+harmlessReach)])
}

var endsClause = prose.Compile(",|;", "and we|i")

// clauseAround returns the words just before w[at], and those up to the end of the clause that it opens or stands in.
func clauseAround(w prose.Words, at int) prose.Words {
	rest := w[min(len(w), at+2):]
	if end, _, ok := endsClause.Find(rest); ok {
		rest = rest[:end]
	}
	return slices.Concat(w[max(0, at-partBefore):at], rest)
}
