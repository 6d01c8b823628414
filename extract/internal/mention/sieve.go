package mention

import "strings"

// A shape gives the bytes that may stand in each of up to five places in a row.
// Whatever a rule reads holds one of the shapes, so a new rule may need a new one.
type shape []string

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	inWords = letters + digits + "_$"
)

func shapes() []shape {
	all := []shape{
		{digits, digits, digits, digits, digits},      // 8341127
		{digits, ".", "0", "."},                       // 21.0.2
		{digits, ".", digits, "_"},                    // 1.8.0_271
		{digits, "-", "beiBEI", inWords},              // 24-b25, 25-ea
		{digits, "u+"},                                // 8u271, 23+37
		{"-+", "XDUT"},                                // -Xss1m, +UseZGC
		{inWords, ".:#", letters + digits + "_$:/<~"}, // names, addresses, openjdk/jdk#21283
	}
	for name, k := range keywords {
		if !k.product { // which may have its version attached: "jdk17u"
			name += " "
		}
		all = append(all, wordShape(name))
	}
	return all
}

// wordShape is that of a word that opens with prefix, in which a blank ends it.
func wordShape(prefix string) shape {
	var between []byte
	for b, c := range class {
		if c == 0 {
			between = append(between, byte(b))
		}
	}
	s := shape{string(between)}
	for _, c := range prefix[:min(len(prefix), window-2)] {
		if c == ' ' {
			return append(s, s[0])
		}
		s = append(s, string(c)+strings.ToUpper(string(c)))
	}
	return s
}

// A sieve looks for all shapes at once, two bytes a step, by shift-or matching.
// An entry has a lane of bits for each of the three pairs in a window. A shape
// takes a bit for even offsets and one for odd, and clears it for each pair that
// it allows there. Shapes that share a bit let a few more texts through.
type sieve [1 << 16]uint64

const (
	window = 6
	lane   = 21
	// A state is below this if some bit has come through all three lanes clear.
	missed = 1<<64 - 1<<(2*lane)
)

var wordSieve = newSieve(shapes())

func newSieve(shapes []shape) *sieve {
	t := new(sieve)
	var (
		always        uint64
		first, second [256]uint64 // allowed whatever the other byte is
	)
	for _, s := range shapes {
		for odd := range 2 {
			var places [window]string
			copy(places[window-odd-len(s):], s)
			for pair := range window / 2 {
				bit := uint64(1) << (pair*lane + 2*s.group() + odd)
				switch a, b := []byte(places[2*pair]), []byte(places[2*pair+1]); {
				case len(a)+len(b) == 0:
					always |= bit
				case len(b) == 0:
					mark(first[:], a, bit)
				case len(a) == 0:
					mark(second[:], b, bit)
				default:
					for _, c := range b {
						mark(t[int(c)<<8:], a, bit)
					}
				}
			}
		}
	}
	for i := range t {
		t[i] = ^(t[i] | always | first[byte(i)] | second[i>>8])
	}
	return t
}

func mark(entries []uint64, at []byte, bit uint64) {
	for _, b := range at {
		entries[b] |= bit
	}
}

// group puts together shapes of one length, and spreads the many longest ones.
func (s shape) group() int {
	if len(s) < window-1 {
		return len(s) - 2
	}
	return 3 + int(s[1][0])%(lane/2-3)
}

// next returns the offset of the first pair of bytes from i on in which a shape
// may end, or -1. Blanks are taken to stand before i and after the line.
func (t *sieve) next(line string, i int) int {
	state := t[0]<<lane | t[0]
	for last := len(line) - 8; i <= last; i += 8 {
		s := line[i : i+8]
		if state = state<<lane | t[pairAt(s, 0)]; state < missed {
			return i
		}
		if state = state<<lane | t[pairAt(s, 2)]; state < missed {
			return i + 2
		}
		if state = state<<lane | t[pairAt(s, 4)]; state < missed {
			return i + 4
		}
		if state = state<<lane | t[pairAt(s, 6)]; state < missed {
			return i + 6
		}
	}
	for ; i+1 < len(line); i += 2 {
		if state = state<<lane | t[pairAt(line, i)]; state < missed {
			return i
		}
	}
	odd := byte(0)
	if i < len(line) {
		odd = line[i]
	}
	if state<<lane|t[odd] < missed {
		return i
	}
	return -1
}

func pairAt(s string, i int) uint16 { return uint16(s[i]) | uint16(s[i+1])<<8 }
