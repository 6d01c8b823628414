package blame

import (
	"slices"

	"github.com/perflore/perflore/index/internal/prose"
)

const changeNoun = "one|change|commit|changeset|pr|patch"

// Each of these ends in the word that stands for a change.
var (
	pointsAhead = prose.Compile("this|following "+changeNoun, "this pull request")
	pointsBack  = prose.Compile("that "+changeNoun, "this one|commit|changeset", undo+" it",
		undo+" that|this !"+changeNoun)
	// mending tells of a fix, which a later "that change" then means.
	mending = prose.Compile("fix|resolve|address|solve|backport|workaround|duplicate")
)

// Resolve returns w with a change in the place of the words that point at it, or nil if none do.
// The change follows a colon, or opens the next sentence after one, or is the only one in the sentence before:
// "This one is to blame: JDK-1", "JDK-1 looks odd. Reverting it restores the speed."
func Resolve(before, w, next prose.Words) prose.Words {
	colon := slices.IndexFunc(w, func(x prose.Word) bool { return x.Stem == ":" })
	if colon >= 0 && !slices.ContainsFunc(w[:colon], IsChange) && !mending.In(w[:colon]) {
		after := w[colon+1:]
		if len(after) == 0 {
			after = next
		}
		if only, ok := onlyChange(after); ok && IsChange(after[0]) {
			return substitute(pointsAhead, w[:colon], only)
		}
	}
	if only, ok := onlyChange(before); ok && !slices.ContainsFunc(w, IsChange) && !mending.In(before) &&
		!aside.In(before) {
		return substitute(pointsBack, w, only)
	}
	return nil
}

func onlyChange(w prose.Words) (only prose.Word, ok bool) {
	for _, word := range w {
		if IsChange(word) {
			if ok && word.Value != only.Value {
				return only, false
			}
			only, ok = word, true
		}
	}
	return only, ok
}

var determiner = prose.Compile("the|this|that|following|pull")

func substitute(pointers *prose.Phrases, w prose.Words, change prose.Word) prose.Words {
	_, end, ok := pointers.Find(w)
	if !ok {
		return nil
	}
	start := end - 1
	for start > 0 && end-start < 3 && determiner.Opens(w[start-1:]) && (start == end-1 || w[start-1].Stem != "that") {
		start--
	}
	return slices.Concat(w[:start], prose.Words{change}, w[end:])
}
