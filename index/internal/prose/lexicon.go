package prose

import (
	"iter"
	"maps"
	"slices"
)

// A Lexicon is many sets of phrases, each with a meaning, that are matched in
// one pass. Each word is looked up once, however many sets there are.
type Lexicon[Meaning ~int] struct {
	byFirst map[string][]entry[Meaning]
	*Needs
}

type entry[Meaning ~int] struct {
	meaning Meaning
	rests   [][]step
}

// A Match is a phrase at words [Start, End).
type Match[Meaning ~int] struct {
	Meaning    Meaning
	Start, End int
}

// NewLexicon joins sets of phrases.
func NewLexicon[Meaning ~int](sets map[Meaning]*Phrases) *Lexicon[Meaning] {
	l := &Lexicon[Meaning]{map[string][]entry[Meaning]{}, needsOf(slices.Collect(maps.Values(sets))...)}
	for _, meaning := range slices.Sorted(maps.Keys(sets)) {
		for first, rests := range sets[meaning].byFirst {
			l.byFirst[first] = append(l.byFirst[first], entry[Meaning]{meaning, rests})
		}
	}
	return l
}

// All yields, word by word, what [Phrases.All] would for each set, the lowest meaning first.
func (l *Lexicon[Meaning]) All(w Words) iter.Seq[Match[Meaning]] {
	return func(yield func(Match[Meaning]) bool) {
		for i := range w {
			for _, e := range l.byFirst[w[i].Stem] {
				if end := matchAny(e.rests, w, i+1); end > 0 && !yield(Match[Meaning]{e.meaning, i, end}) {
					return
				}
			}
		}
	}
}
