// Package pattern puts a cheap test before a regular expression.
//
// Go's matcher takes hundreds of instructions a byte to refuse a list of words,
// and most labels and titles hold none of them. So a Pattern works out the
// stems of which every match holds one, and looks for those first.
package pattern

import (
	"regexp"
	"regexp/syntax"
)

// A Pattern is a regular expression. Its methods are those of [regexp.Regexp].
type Pattern struct {
	re    *regexp.Regexp
	stems [256][]string // in lower case, by their first byte
}

// MustCompile panics if expr is invalid, or has a match with no stem in it.
func MustCompile(expr string) *Pattern {
	p := &Pattern{re: regexp.MustCompile(expr)}
	tree, _ := syntax.Parse(expr, syntax.Perl) // as it just was
	for _, stem := range stemsOf(tree) {
		p.stems[stem[0]] = append(p.stems[stem[0]], stem)
	}
	return p
}

func (p *Pattern) mayMatch(s string) bool {
	for i := range len(s) {
		for _, stem := range p.stems[lower(s[i])] {
			if end := i + len(stem); end <= len(s) && lower(s[end-1]) == stem[len(stem)-1] && equalFold(s[i:end], stem) {
				return true
			}
		}
	}
	return false
}

// MatchString reports whether s holds a match.
func (p *Pattern) MatchString(s string) bool { return p.mayMatch(s) && p.re.MatchString(s) }

// FindStringSubmatch returns the first match and its groups, or nil.
func (p *Pattern) FindStringSubmatch(s string) []string {
	if !p.mayMatch(s) {
		return nil
	}
	return p.re.FindStringSubmatch(s)
}

// FindAllStringSubmatch returns up to n matches, or all if n is negative.
func (p *Pattern) FindAllStringSubmatch(s string, n int) [][]string {
	if !p.mayMatch(s) {
		return nil
	}
	return p.re.FindAllStringSubmatch(s, n)
}

// ReplaceAllString replaces each match in s.
func (p *Pattern) ReplaceAllString(s, with string) string {
	if !p.mayMatch(s) {
		return s
	}
	return p.re.ReplaceAllString(s, with)
}

func equalFold(s, stem string) bool {
	for i := range len(s) {
		if lower(s[i]) != stem[i] {
			return false
		}
	}
	return true
}

// lower knows only ASCII, so the Kelvin sign does not pass for a "k".
func lower(b byte) byte {
	if b-'A' < 26 {
		return b | 0x20
	}
	return b
}
