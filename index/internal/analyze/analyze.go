// Package analyze turns text into search terms, the same way for posts and
// queries and for every search engine.
//
// An identifier becomes its parts, in order, so that "MemorySegment" is the
// phrase [memori segment] and is found inside MemorySegmentIndexInput, and
// A::b, A.b and A#b agree. Further terms without a position keep what the parts
// lose: the whole identifier, a flag's sign, and a JDK's version.
package analyze

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/perflore/perflore/extract/jdk"
)

// A Token is a term, and the bytes of the text that it came from.
type Token struct {
	Term       string
	Start, End int
	Extra      bool // takes no position in a phrase
}

// Append appends the tokens of text to tokens. A term may share text's memory.
func Append(tokens []Token, text string) []Token {
	lambdaEnd := -1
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
		// The number in LambdaForm$MH/1705736037 differs from run to run.
		hidden := lambdaEnd >= 0 && start == lambdaEnd+1 && text[lambdaEnd] == '/' && isDigit(text[start])
		if end-start > maxWord || hidden {
			continue
		}
		w := cachedWord(text[start:end])
		plain.remember(w)
		if w.lambda {
			lambdaEnd = end
		}
		tokens = w.appendTokens(tokens, text, start)
	}
}

// appendTokens appends the tokens of w, which stands at text[start:].
func (w *word) appendTokens(tokens []Token, text string, start int) []Token {
	end := start + len(w.spelling)
	for _, p := range w.parts {
		tokens = append(tokens, Token{Term: p.term, Start: start + p.start, End: start + p.end})
	}
	if w.whole != "" {
		tokens = append(tokens, Token{Term: w.whole, Start: start, End: end, Extra: true})
	}
	if isFlag(text, start) {
		signed := strings.ToLower(text[start-1 : end])
		tokens = append(tokens, Token{Term: signed, Start: start - 1, End: end, Extra: true})
	}
	if w.jdk {
		if v, n := jdk.ScanNamed(text[start:]); n > 0 && JDKTerm(v) != w.whole {
			tokens = append(tokens, Token{Term: JDKTerm(v), Start: start, End: start + n, Extra: true})
		}
	}
	return tokens
}

// isFlag reports whether the word at start follows "XX:+" or "XX:-".
func isFlag(text string, start int) bool {
	return strings.HasSuffix(text[:start], "XX:+") || strings.HasSuffix(text[:start], "XX:-")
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

const firstKana = 0x3040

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
			if r >= firstKana && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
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
