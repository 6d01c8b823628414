package prose

import (
	"slices"
)

// Needs are the plain words without which some phrases cannot match. They are
// worked out from the patterns themselves, so no rule can be left out.
// Looking a sentence's words up costs far less than splitting it, and
// few sentences of an archive have all the words of any pattern.
type Needs struct {
	byWord   map[string][]need
	required []uint8 // for each pattern, a bit for each step that needs a plain word
	needless bool    // some pattern needs none
	// openings marks how the words of byWord begin, which spares most others the stemmer and the map.
	openings [1 << 15]bool
}

type need struct {
	pattern int
	step    uint8 // its bit
}

// needsOf gathers the needs of sets of phrases.
func needsOf(sets ...*Phrases) *Needs {
	n := &Needs{byWord: map[string][]need{}}
	for _, set := range sets {
		for _, steps := range set.whole {
			n.add(steps)
		}
	}
	return n
}

func (n *Needs) add(steps []step) {
	var required uint8
	bit := uint8(1) // it becomes 0 past the eighth step, which then needs nothing
	for _, s := range steps {
		if s.absent || slices.ContainsFunc(s.stems, isMadeUp) {
			continue
		}
		for _, word := range s.stems {
			n.byWord[word] = append(n.byWord[word], need{len(n.required), bit})
			n.openings[opening(word)] = true
		}
		required, bit = required|bit, bit<<1
	}
	n.required, n.needless = append(n.required, required), n.needless || required == 0
}

// isMadeUp reports whether [Split] can give a stem for text that does not spell it.
func isMadeUp(stem string) bool {
	return !isLetter(stem[0]) || slices.Contains(suppliedWords, stem)
}

// MetBy reports whether text has all the words that one of the patterns needs, in any order.
// If it has not, no pattern matches its words.
func (n *Needs) MetBy(text string) bool {
	if n.needless {
		return true
	}
	const longestWord, roomForPatterns = 32, 256
	var room [longestWord]byte
	met := make([]uint8, 0, roomForPatterns) // on the stack
	met = append(met, make([]uint8, len(n.required))...)
	for i := 0; i < len(text); i++ {
		word := room[:0]
		for ; i < len(text) && isAlphanumeric(text[i]); i++ {
			word = append(word, text[i]|lowerCase)
		}
		if len(word) == 0 || !n.openings[opening(word)] {
			continue
		}
		for _, need := range n.byWord[stem(string(word))] {
			if met[need.pattern] |= need.step; met[need.pattern] == n.required[need.pattern] {
				return true
			}
		}
	}
	return false
}

// opening packs the first three letters of a word, which its stem has too.
func opening[T string | []byte](word T) (packed int) {
	for i := range min(len(word), 3) {
		packed = packed<<5 | int(word[i]&31)
	}
	return packed
}

// lowerCase is the bit that makes an ASCII letter small. Digits have it already.
const lowerCase = 0x20
