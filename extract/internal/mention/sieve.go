package mention

import (
	"math/bits"
	"strings"
)

// A block is up to 64 bytes of a line and the few that follow them. Its fixed
// size spares every look-up a bounds check.
type block [blockSize + 8]byte

const blockSize = 64

// A sieve dismisses the words that no rule reads, by their first four bytes.
// It works on bit masks, since a branch for each byte would be mispredicted
// twice a word.
type sieve struct {
	// opening gives each shape of word a bit, which is set under every byte that
	// the shape allows in that place. Names that share a bit let a few more through.
	opening [4][256]uint64
	// marks has, for each place in a group of eight bytes, that bit for a word's
	// byte, and that bit of the next eight for a joiner.
	marks [8][256]uint32
}

// masks sets bit i of words or joiners if b[i] is one, for the first n bytes.
func (t *sieve) masks(b *block, n int) (words, joiners uint64) {
	for i := (n - 1) & (blockSize - 8); i >= 0; i -= 8 {
		e, m := (*[8]byte)(b[i&(blockSize-1):]), &t.marks
		both := m[0][e[0]] | m[1][e[1]] | m[2][e[2]] | m[3][e[3]] | m[4][e[4]] | m[5][e[5]] | m[6][e[6]] | m[7][e[7]]
		words, joiners = words<<8|uint64(uint8(both)), joiners<<8|uint64(both>>8)
	}
	return words, joiners
}

// sift marks the start of each word in the first n bytes that a rule may read.
func (t *sieve) sift(b *block, n int) (passed uint64) {
	words, joiners := t.masks(b, n)
	starts := words &^ (words << 1)
	for rest := starts; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest) % blockSize
		if t.opening[0][b[i]]&t.opening[1][b[i+1]]&t.opening[2][b[i+2]]&t.opening[3][b[i+3]] != 0 {
			passed |= rest & -rest
		}
	}
	if words>>(blockSize-1) != 0 { // it may be joined to a word beyond the block
		passed |= highest(starts)
	}
	// A slash matters only in "openjdk/jdk#21283".
	slashed, hashed := uint64(0), n == blockSize
	for ends := words & (joiners >> 1); ends != 0; ends &= ends - 1 {
		switch i := bits.TrailingZeros64(ends) % blockSize; {
		case b[i+2] <= ' ':
		case b[i+1] == '/':
			slashed |= highest(starts & (ends ^ (ends - 1)))
		default:
			passed, hashed = passed|highest(starts&(ends^(ends-1))), hashed || b[i+1] == '#'
		}
	}
	if hashed {
		passed |= slashed
	}
	return passed
}

func highest(mask uint64) uint64 { return 1 << ((bits.Len64(mask) - 1) & 63) }

var wordSieve = func() *sieve {
	t := new(sieve)
	for i := range t.marks {
		for b, c := range class {
			if t.marks[i][b] = uint32(min(c, 1)) << i; joiner[b] {
				t.marks[i][b] = 1 << (8 + i)
			}
		}
	}
	for word := range platforms {
		t.allow(1<<(word[0]-'a'), word+" ", true)
	}
	for word := range phrases {
		t.allow(1<<(word[0]-'a'), word+" ", true)
	}
	own := uint64(1) << 26
	for word := range products { // "jdk17u"
		t.allow(own, word, true)
		own <<= 1
	}
	for prefix := range strings.FieldsSeq("0 S000 X Da UseA Tier") { // numbers, IcedTea's bugs, flags
		t.allow(own, prefix, false)
		own <<= 1
	}
	return t
}()

// allow admits the words that open with prefix, in which a blank ends the word.
// "0" stands for any digit and, where case matters, "a" and "A" for any letter.
func (t *sieve) allow(bit uint64, prefix string, anyCase bool) {
	for i := range t.opening {
		for b := range 256 {
			if i >= len(prefix) || fits(byte(b), prefix[i], anyCase) {
				t.opening[i][b] |= bit
			}
		}
	}
}

func fits(b, pattern byte, anyCase bool) bool {
	if pattern == ' ' || pattern == '0' || !anyCase && pattern|0x20 == 'a' {
		return class[b] == class[pattern]
	}
	return b == pattern || anyCase && class[b] == upper && b|0x20 == pattern
}
