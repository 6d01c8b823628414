package repair

import "strings"

// A byteSet tells which capitals and punctuation a text holds, and whether it
// has any digit, control or foreign byte. Lower case would tell nothing.
type byteSet uint64

const (
	digit byteSet = 1 << iota
	foreign
	escape // starts a terminal's colour, or is a stray carriage return
	firstOwn
)

var byteBits = func() (bits [256]byteSet) {
	own := firstOwn
	for b := range bits {
		switch {
		case b >= 0x80:
			bits[b] = foreign
		case b >= '0' && b <= '9':
			bits[b] = digit
		case b == '\x1b' || b == '\r':
			bits[b] = escape
		case b == '\t' || b > ' ' && b <= '~' && (b < 'a' || b > 'z'):
			bits[b], own = own, own<<1
		}
	}
	return bits
}()

func bytesOf(s string) (set byteSet) {
	for ; len(s) >= 4; s = s[4:] {
		set |= byteBits[s[0]] | byteBits[s[1]] | byteBits[s[2]] | byteBits[s[3]]
	}
	for i := range len(s) {
		set |= byteBits[s[i]]
	}
	return set
}

// A Hint is a text that parsers look for in every line of every post. Most
// lines lack one of its capitals or signs, and are dismissed in one instruction.
type Hint struct {
	text  string
	bytes byteSet
}

// NewHint prepares to look for text.
func NewHint(text string) Hint { return Hint{text, bytesOf(text)} }

// contains is kept out of line so that the tests that guard it can be inlined.
//
//go:noinline
func contains(s, part string) bool { return strings.Contains(s, part) }

// Has reports whether the line contains the hint's text.
func (l *Line) Has(h Hint) bool { return h.bytes&^l.bytes == 0 && contains(l.Text, h.text) }

// HasAny reports whether the line contains any of the hints.
func (l *Line) HasAny(hints []Hint) bool { return anyIn(hints, l.Text, l.bytes) }

// NewHints prepares to look for each of texts.
func NewHints(texts ...string) []Hint {
	hints := make([]Hint, len(texts))
	for i, text := range texts {
		hints[i] = NewHint(text)
	}
	return hints
}

func anyIn(hints []Hint, s string, has byteSet) bool {
	for i := range hints {
		if h := &hints[i]; h.bytes&^has == 0 && contains(s, h.text) {
			return true
		}
	}
	return false
}
