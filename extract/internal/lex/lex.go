// Package lex has the few ways of cutting and testing words that all parsers share.
package lex

import (
	"slices"
	"strings"
	"unicode"
)

// TrimBlanks drops the spaces and tabs that open s.
func TrimBlanks(s string) string {
	for s != "" && IsBlank(s[0]) {
		s = s[1:]
	}
	return s
}

// TrimEnd drops the spaces and tabs that close s.
func TrimEnd(s string) string {
	for s != "" && IsBlank(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

// IsBlank reports whether b is a space or a tab. Repair leaves no other blank.
func IsBlank(b byte) bool { return b == ' ' || b == '\t' }

// CutWord returns the first word of s, and what follows its blanks.
func CutWord(s string) (word, rest string) {
	s = TrimBlanks(s)
	n := 0
	for n < len(s) && !IsBlank(s[n]) {
		n++
	}
	return s[:n], TrimBlanks(s[n:])
}

// SingleSpaced trims s, and leaves one blank between its words.
func SingleSpaced(s string) string { return strings.Join(strings.Fields(s), " ") }

// HasAnyPrefix reports whether s starts with one of prefixes.
func HasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// HasAnySuffix reports whether s ends with one of suffixes.
func HasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

// ContainsAny reports whether s contains one of parts.
func ContainsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// IsAlphanumeric reports whether s has nothing but ASCII letters and digits.
func IsAlphanumeric(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// Set returns the words of a list that blanks separate.
func Set(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
