package analyze

import (
	"bytes"
	"strings"
)

// With more terms than this, looking for each costs as much as analysing.
const maxSieved = 12

// A Sieve passes every line that may give one of some terms, and few others,
// without stemming a word. It is not safe for concurrent use.
type Sieve struct {
	heads  [][]byte // nil passes all
	folded []byte
}

// NewSieve prepares to look for terms.
func NewSieve(terms map[string]bool) *Sieve {
	s := &Sieve{}
	if len(terms) > maxSieved {
		return s
	}
	for term := range terms {
		head := headOf(term)
		if head == "" {
			return &Sieve{}
		}
		s.heads = append(s.heads, []byte(head))
	}
	return s
}

// headOf returns letters that every spelling of term has, or "" if none are known.
// Stemming only cuts a word's end, but for the last two letters that it leaves.
func headOf(term string) string {
	if len(term) < 3 || strings.Trim(term, "abcdefghijklmnopqrstuvwxyz") != "" || strings.HasPrefix(term, "jdk") {
		return ""
	}
	return term[:len(term)-2]
}

// Passes reports whether line may give one of the terms.
func (s *Sieve) Passes(line string) bool {
	if s.heads == nil {
		return true
	}
	s.folded = s.folded[:0]
	for i := range len(line) {
		switch c := line[i]; {
		case c >= 0x80:
			return true // the Kelvin sign's lower case is "k"
		case c != '_' && c != '$' && !isDigit(c): // a whole identifier drops the first two, and a lambda its numbers
			s.folded = append(s.folded, c|0x20)
		}
	}
	for _, head := range s.heads {
		if bytes.Contains(s.folded, head) {
			return true
		}
	}
	return false
}
