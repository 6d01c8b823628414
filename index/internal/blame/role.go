package blame

import (
	"strings"

	"github.com/perflore/perflore/index/internal/prose"
)

// A regression's thread has few reasons to name a change: as its cause, as its fix, or as a place to read more.
// So a change that a sentence tells of is described, unless the words beside it give it one of the other two parts.
var (
	// ties stand before a change that things are set against.
	ties = prose.Compile("since|after|before|until|with|by|in|from|at|that|fits " + change)
	// vehicle is how a change reached the code, and not a cure: "the backport of", "the fix for".
	vehicle = prose.Compile("backport|fix of|for "+change, "we|i backported "+change)
	// These stand before or after a change that has another part.
	otherPart = prose.Compile("fix|resolve|address|solve|close|track|file|open|report|duplicate|see|cf|like|same|way|" +
		"relate|depend|part|split|follow|continue|discuss|discussion|mention|describe|known|workaround|around|plan|review|" +
		"test|benchmark|microbenchmark|reproducer|number|result|comment|attach|detail|propose|handle|do|done|improve|" +
		"optimize|help|as|redo|supersede|work|look|try|start|base|found|noticed|idea|faster|better|rebase|conflict|needs|only|being")
	otherPartAfter = prose.Compile("fixes|resolve|address|solve|track|cover|help|improve|already|will|should|would|for|too|" +
		"applied|also|mitigate|reduce|restore|:")
	// relief makes "with JDK-1" tell of a cure.
	relief      = prose.Compile(cured + "|better|faster|again|back|fixed|same|still|no|not")
	citesRemark = prose.Compile("comment|wrote|says|said|quote")
	advice      = prose.Compile("please|try|newer|retest")
	pastVerb    = prose.Compile("put|made|lost|took|left|broke|brought|cut|set|kept|gave|rewrote")
	cures       = prose.Compile("with|after|since " + change)
)

// How many words beside a change can give it a part.
const (
	partBefore = 4
	partAfter  = 2
)

// describe marks the changes that a sentence tells of, and gives no other part.
func (r reading) describe() {
	const fewestWords = 6
	w := r.words
	if w[len(w)-1].Stem == ":" && citesRemark.In(w) || advice.In(w) || guess.In(w) || unsure.In(w) || surmise.In(w) || aside.In(w) {
		return
	}
	for at := range w {
		if !IsChange(w[at]) || len(listAt(w, at)) != 1 || at > 1 && IsChange(w[at-2]) || !isAboutOwnProblem(w, at) {
			continue
		}
		from := at
		if at >= 2 && vehicle.Opens(w[at-2:]) {
			from = at - 2
		}
		isTied := at > 0 && len(w) >= fewestWords && ties.Opens(w[at-1:]) && !(cures.Opens(w[at-1:]) && relief.In(clauseFrom(w, at)))
		if (isTied || acts(w, at)) && !otherPart.Before(w, from, partBefore) && !denial.Before(w, at, asideReach) &&
			!otherPartAfter.In(w[at+1:min(len(w), at+1+partAfter)]) && !harmless.In(w[at:min(len(w), at+harmlessReach)]) {
			r.against[at] = max(r.against[at], Described)
		}
	}
}

// harmlessReach covers the verb and object of "JDK-1 added a new benchmark".
const harmlessReach = 7

var endsClause = prose.Compile(",|;", "and we|i")

// clauseFrom returns the words from w[at] to the end of the clause that it opens or stands in.
func clauseFrom(w prose.Words, at int) prose.Words {
	rest := w[min(len(w), at+2):]
	if end, _, ok := endsClause.Find(rest); ok {
		rest = rest[:end]
	}
	return append(w[max(0, at-partBefore):at:at], rest...)
}

// acts reports whether the change w[at] is the subject of something that it did: "JDK-1 relaxed the rule."
func acts(w prose.Words, at int) bool {
	return at+2 < len(w) && (strings.HasSuffix(w[at+1].Text, "ed") || pastVerb.Opens(w[at+1:])) &&
		object.Opens(w[at+2:]) && !paperwork.Opens(w[at+1:])
}
