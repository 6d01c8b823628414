package repair

import (
	"math/bits"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
)

// A byteSet tells which of some telling signs and pairs of bytes a text holds,
// and whether it has any of the classes below.
type byteSet uint64

const (
	anything byteSet = 1 << iota
	digit
	foreign  // is neither ASCII nor "±"
	escape   // starts a terminal's colour, or is a stray carriage return or form feed
	quantity // a digit before what could be a blank and a unit, or a unit
	firstOwn
)

// Each of these has a bit. They are picked so that every hint holds one that is
// rare in prose; a hint that holds none still works, slowly.
const (
	signs = "&;?:*`{}<[~|\t,%@$("
	pairs = `Be Cn Da Pe Sc Ti Un vg hr ys "b :: :/ /o s/ 0x </ <b <c <d <p <s <t <- ** \. \_ () == =C |h {c {n {p {q {{ && ss lt ±`
	gap   = "  "
)

// pairBits gives the bits of two neighbouring bytes, read as one little-endian
// number: those of the pair, and those of the second byte.
var pairBits = func() *[1 << 16]byteSet {
	var single [256]byteSet
	for b := range single {
		switch {
		case b >= '0' && b <= '9':
			single[b] = digit
		case b == '\x1b' || b == '\r' || b == '\f' || b == '\v':
			single[b] = escape
		}
	}
	own := firstOwn
	for _, b := range []byte(signs) {
		single[b], own = own, own<<1
	}
	t := new([1 << 16]byteSet)
	for i := range t {
		t[i] = single[i>>8] | classOfPair(byte(i), byte(i>>8))
	}
	for _, p := range append(strings.Fields(pairs), gap) {
		t[pairAt(p, 0)] |= own
		own <<= 1
	}
	return t
}()

func classOfPair(first, second byte) (set byteSet) {
	// A line of JMH's results has nothing foreign but its "±", which needs no repair.
	if plusMinus := "±"; first == plusMinus[0] && second != plusMinus[1] || first != plusMinus[0] && second >= 0x80 && second != plusMinus[0] {
		set = foreign
	}
	if figure.IsDigit(first) && (figure.IsLetter(second) || second >= 0x80 || strings.IndexByte(" \t+?", second) >= 0) {
		set |= quantity
	}
	return set
}

func pairAt(s string, i int) uint16 { return uint16(s[i]) | uint16(s[i+1])<<8 }

func bytesOf(s string) byteSet {
	const step = 8
	if s == "" {
		return anything
	}
	t := pairBits
	set := anything | t[uint16(s[0])<<8]
	if len(s) <= step {
		for i := range len(s) - 1 {
			set |= t[pairAt(s, i)]
		}
		return set
	}
	// Odd and even pairs come from two strings, or the compiler would share their
	// bytes and load each alone. The end comes first, and may overlap another step.
	even, odd := s[:len(s)-1], s[1:]
	a, b := even[len(even)-step:], odd[len(odd)-step:]
	for end := step; ; end += step {
		set |= t[pairAt(a, 6)] | t[pairAt(a, 4)] | t[pairAt(a, 2)] | t[pairAt(a, 0)] | t[pairAt(b, 6)] | t[pairAt(b, 4)] | t[pairAt(b, 2)] | t[pairAt(b, 0)]
		if end >= len(even) || end >= len(odd) {
			return set
		}
		a, b = even[end-step:end], odd[end-step:end]
	}
}

// A Hint is a text that parsers look for in every line of every post. Most
// lines lack one of its signs or pairs, and are dismissed in one instruction.
type Hint struct {
	text  string
	bytes byteSet
}

// NewHint prepares to look for text.
func NewHint(text string) Hint { return Hint{text, bytesOf(text) &^ foreign} }

// contains is kept out of line so that the tests that guard it can be inlined.
//
//go:noinline
func contains(s, part string) bool { return strings.Contains(s, part) }

// Has reports whether the line contains the hint's text.
func (l *Line) Has(h Hint) bool { return h.bytes&^l.bytes == 0 && contains(l.Text, h.text) }

// MayHave is true if the line contains the hint's text, and rarely if not.
func (l *Line) MayHave(h Hint) bool { return h.bytes&^l.bytes == 0 }

// Next returns the first line from i on that has the hint, or len(t.Lines).
func (t *Text) Next(i int, h Hint) int {
	for h.bytes&^t.bytes == 0 && i < len(t.Lines) {
		if t.Lines[i].Has(h) {
			return i
		}
		i++
	}
	return len(t.Lines)
}

// MayHaveAny is true if the line has one of the hints.
func (l *Line) MayHaveAny(hints *Hints) bool { return hints.rarest&l.bytes != 0 }

// MayHaveQuantity is true if a digit stands before a unit, or blanks and a unit.
func (l *Line) MayHaveQuantity() bool { return l.bytes&quantity != 0 }

func (h *Hint) in(s string, has byteSet) bool { return h.bytes&^has == 0 && contains(s, h.text) }

// Hints are several texts, any of which will do.
type Hints struct {
	each []Hint
	// rarest has a bit of each, so that one test dismisses a line for all.
	rarest byteSet
}

// NewHints prepares to look for each of texts.
func NewHints(texts ...string) *Hints {
	var hints Hints
	for _, text := range texts {
		h := NewHint(text)
		hints.each = append(hints.each, h)
		hints.rarest |= 1 << (bits.Len64(uint64(h.bytes)) - 1) // pairs have the high bits
	}
	return &hints
}

// HasAny reports whether the line contains any of the hints.
func (l *Line) HasAny(hints *Hints) bool { return hints.in(l.Text, l.bytes) }

func (hints *Hints) in(s string, has byteSet) bool {
	return has&hints.rarest != 0 && hints.search(s, has)
}

func (hints *Hints) search(s string, has byteSet) bool {
	for i := range hints.each {
		if hints.each[i].in(s, has) {
			return true
		}
	}
	return false
}
