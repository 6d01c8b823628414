package extract

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
)

// stems are the cheap test before a pattern that ignores case: each match holds
// one of them. They are kept in lower case, by their first byte.
type stems [256][]string

func newStems(words string) *stems {
	var s stems
	for w := range strings.FieldsSeq(words) {
		s[w[0]] = append(s[w[0]], w)
	}
	return &s
}

// open reports whether text starts with one of the stems.
func (s *stems) open(text string) bool {
	if len(text) < 2 {
		return false
	}
	for _, w := range s[lower(text[0])] {
		if len(w) <= len(text) && w[1] == lower(text[1]) && strings.EqualFold(text[:len(w)], w) {
			return true
		}
	}
	return false
}

// in reports whether text holds one of the stems.
func (s *stems) in(text string) bool {
	for i := range len(text) {
		if s[lower(text[i])] != nil && s.open(text[i:]) {
			return true
		}
	}
	return false
}

// find matches re in text, if that holds one of the stems.
func (s *stems) find(re *regexp.Regexp, text string) []string {
	if !s.in(text) {
		return nil
	}
	return re.FindStringSubmatch(text)
}

func lower(b byte) byte {
	if figure.IsLetter(b) {
		return b | 0x20
	}
	return b
}
