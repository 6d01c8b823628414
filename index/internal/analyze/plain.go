package analyze

import (
	"strings"
	"sync/atomic"
)

// Most words are plain: a few letters in lower case, whose stem is their start.
// A word and its stem's length then fit one integer, and the term is a piece of
// the text, so that finding it costs one cache miss and not three. That is 4% of an import.
type plainWord uint64

const (
	plainLetters = 12 // of five bits each
	stemBits     = 4
	plainBits    = 16
)

var plainWords [1 << plainBits]atomic.Uint64

// readPlain reads the word at text[start:] if it may be plain, and returns 0 if not.
func readPlain(text string, start int) (w plainWord, end int) {
	for end = start; end < len(text) && text[end]-'a' < 26; end++ {
		w = w<<5 | plainWord(text[end]&31)
	}
	if end-start > plainLetters || end < len(text) && (text[end] >= 0x80 || asciiWord[text[end]]) {
		return 0, end
	}
	return w, end
}

func (w plainWord) slot() *atomic.Uint64 {
	return &plainWords[uint64(w)*0x9e3779b97f4a7c15>>(64-plainBits)]
}

// stemLength is 0 unless w has been remembered.
func (w plainWord) stemLength() int {
	if entry := w.slot().Load(); entry>>stemBits == uint64(w) {
		return int(entry & (1<<stemBits - 1))
	}
	return 0
}

// remember takes w's analysis, if that shows it to be plain.
func (w plainWord) remember(analysis *word) {
	if w == 0 || analysis.jdk || len(analysis.parts) != 1 {
		return
	}
	if term := analysis.parts[0].term; strings.HasPrefix(analysis.spelling, term) {
		w.slot().Store(uint64(w)<<stemBits | uint64(len(term)))
	}
}
