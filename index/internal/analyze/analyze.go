// Package analyze turns text into search terms, the same way for posts and
// queries and for every search engine.
//
// An identifier becomes its parts, in order, so that "MemorySegment" is the
// phrase [memori segment] and is found inside MemorySegmentIndexInput, and
// A::b, A.b and A#b agree. Further terms without a position keep what the parts
// lose: the whole identifier, a flag's sign, and a JDK's version.
package analyze

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"
)

// A Token is a term, and the bytes of the text that it came from.
type Token struct {
	Term       string
	Start, End int
	Extra      bool // takes no position in a phrase
}

// Splitting and stemming cost far more than looking a word up, and words repeat.
// Each spelling has two slots, and a new one pushes the older out.
var (
	cache [1 << 17]atomic.Pointer[word]
	seed  = maphash.MakeSeed()
)

func lookup(spelling string) *word {
	slot := maphash.String(seed, spelling) % uint64(len(cache)) &^ 1
	newer := cache[slot].Load()
	if newer.is(spelling) {
		return newer
	}
	if older := cache[slot+1].Load(); older.is(spelling) {
		return older
	}
	w := newWord(strings.Clone(spelling))
	cache[slot].Store(w)
	cache[slot+1].Store(newer)
	return w
}

// Append appends the tokens of text to tokens. A term may share text's memory.
func Append(tokens []Token, text string) []Token {
	lambdaEnd := -2
	for start, end := 0, 0; ; start = end {
		for start < len(text) && text[start] < utf8.RuneSelf && !asciiWord[text[start]] {
			start++
		}
		plain, plainEnd := readPlain(text, start)
		if n := plain.stemLength(); n > 0 && !isFlag(text, start) {
			end = plainEnd
			tokens = append(tokens, Token{Term: text[start : start+n], Start: start, End: end})
			continue
		}
		if start, end = nextWord(text, start); start == end {
			return tokens
		}
		if end-start > maxWord {
			continue
		}
		w := lookup(text[start:end])
		plain.remember(text[start:end], w)
		if w.lambda {
			lambdaEnd = end
		} else if start == lambdaEnd+1 && text[lambdaEnd] == '/' && isDigit(text[start]) {
			continue // LambdaForm$MH/1705736037
		}
		if w.jdk {
			if release, stop := jdkRelease(text, start); release != "" {
				tokens = appendJDK(tokens, release, start, stop)
				end = stop
				continue
			}
		}
		for _, p := range w.parts {
			tokens = append(tokens, Token{Term: p.term, Start: start + p.start, End: start + p.end})
		}
		if w.whole != "" {
			tokens = append(tokens, Token{Term: w.whole, Start: start, End: end, Extra: true})
		}
		if isFlag(text, start) {
			tokens = append(tokens, Token{Term: strings.ToLower(text[start-1 : end]), Start: start - 1, End: end, Extra: true})
		}
	}
}

// isFlag reports whether the word at start follows "XX:+" or "XX:-".
func isFlag(text string, start int) bool {
	return start >= 4 && text[start-2] == ':' && text[start-4:start-2] == "XX" && (text[start-1] == '+' || text[start-1] == '-')
}

// Phrase returns the terms of text that have a position.
func Phrase(text string) []string {
	var terms []string
	for _, t := range Append(nil, text) {
		if !t.Extra {
			terms = append(terms, t.Term)
		}
	}
	return terms
}

var asciiWord = func() (is [utf8.RuneSelf]bool) {
	for c := range byte(utf8.RuneSelf) {
		is[c] = isDigit(c) || c == '_' || c == '$' || unicode.IsLetter(rune(c))
	}
	return is
}()

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// nextWord finds the first word at or after from; at the end, start equals end.
func nextWord(text string, from int) (start, end int) {
	start = -1
	for end = from; end < len(text); {
		size, inWord := 1, false
		if c := text[end]; c < utf8.RuneSelf {
			inWord = asciiWord[c]
		} else {
			var r rune
			r, size = utf8.DecodeRuneInString(text[end:])
			inWord = unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
			// These scripts put no spaces between words, so each character is one.
			if r >= 0x3040 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
				if start < 0 {
					return end, end + size
				}
				inWord = false
			}
		}
		if start < 0 && inWord {
			start = end
		} else if start >= 0 && !inWord {
			break
		}
		end += size
	}
	if start < 0 {
		return end, end
	}
	return start, end
}
