package prose

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Phrases is a set of word patterns, such as
//
//	caused|introduced by|in ..3 #bug
//
// A step is one of the words between its bars, in any inflection. "..3" skips
// up to three words, and "~3" does so within a clause. A step that opens with
// "!" takes no word, and fails if the next is one of its own.
type Phrases struct {
	byFirst map[string][][]step // the rest of each pattern, by its first word
	whole   [][]step
	firsts  sieve
}

type step struct {
	stems    []string
	skip     int
	inClause bool
	absent   bool
}

// Compile builds a set from patterns, each of which opens with a plain step.
func Compile(patterns ...string) *Phrases {
	p := &Phrases{byFirst: map[string][][]step{}}
	for _, pattern := range patterns {
		steps := parse(pattern)
		p.whole = append(p.whole, steps)
		for _, first := range steps[0].stems {
			p.byFirst[first] = append(p.byFirst[first], steps[1:])
			p.firsts.add(first)
		}
	}
	return p
}

func parse(pattern string) []step {
	var steps []step
	var next step
	for field := range strings.FieldsSeq(pattern) {
		if n, err := strconv.Atoi(strings.TrimLeft(field, ".~")); err == nil {
			next.skip, next.inClause = n, field[0] == '~'
			continue
		}
		field, next.absent = strings.CutPrefix(field, "!")
		for word := range strings.SplitSeq(field, "|") {
			if word[0] != '#' {
				word = stem(word)
			}
			if !slices.Contains(next.stems, word) {
				next.stems = append(next.stems, word)
			}
		}
		steps, next = append(steps, next), step{}
	}
	return steps
}

// All yields the start and end of a match for each word at which one starts.
func (p *Phrases) All(w Words) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := range w {
			if end := p.at(w, i); end > 0 && !yield(i, end) {
				return
			}
		}
	}
}

// Find returns the bounds of the first match. Without one, ok is false.
func (p *Phrases) Find(w Words) (start, end int, ok bool) {
	for i := range w {
		if end := p.at(w, i); end > 0 {
			return i, end, true
		}
	}
	return 0, 0, false
}

// In reports whether any of the phrases occurs in w.
func (p *Phrases) In(w Words) bool {
	_, _, ok := p.Find(w)
	return ok
}

// Before reports whether one of the phrases occurs in the n words before w[at], within its clause.
func (p *Phrases) Before(w Words, at, n int) bool {
	start := at
	for start > max(0, at-n) && !endsClause(w[start-1]) {
		start--
	}
	return p.In(w[start:at])
}

// Mask blanks the first word of each match, so that "slow path" no longer says "slow".
func (p *Phrases) Mask(w Words) {
	for start := range p.All(w) {
		w[start] = Word{Stem: Code}
	}
}

// Opens reports whether w starts with one of the phrases.
func (p *Phrases) Opens(w Words) bool { return len(w) > 0 && p.at(w, 0) > 0 }

// at returns the end of the first pattern that matches at w[i], or 0.
func (p *Phrases) at(w Words, i int) int {
	if !p.firsts.mayHave(w[i].Stem) {
		return 0
	}
	return matchAny(p.byFirst[w[i].Stem], w, i+1)
}

// A sieve knows the first letters and lengths of some words, which spares most others a look-up.
type sieve [32]uint32

func (s *sieve) add(word string) { s[word[0]%32] |= 1 << (len(word) % 32) }

func (s *sieve) mayHave(word string) bool {
	return word != "" && s[word[0]%32]&(1<<(len(word)%32)) != 0
}

func matchAny(patterns [][]step, w Words, i int) int {
	for _, steps := range patterns {
		if end := match(steps, w, i); end > 0 {
			return end
		}
	}
	return 0
}

func match(steps []step, w Words, i int) int {
	if len(steps) == 0 {
		return i
	}
	s := &steps[0]
	if s.absent {
		if i < len(w) && slices.Contains(s.stems, w[i].Stem) {
			return 0
		}
		return match(steps[1:], w, i)
	}
	for j := i; j < len(w) && j <= i+s.skip; j++ {
		if slices.Contains(s.stems, w[j].Stem) {
			if end := match(steps[1:], w, j+1); end > 0 {
				return end
			}
		}
		if s.inClause && endsClause(w[j]) {
			break
		}
	}
	return 0
}

func endsClause(w Word) bool {
	return w.Stem == "," || w.Stem == ";" || w.Stem == "=" || w.Stem == "but"
}
