package analyze

import (
	"strconv"
	"strings"
)

// jdkPrefix returns the length of the name for the JDK that a word starts
// with, if nothing but a number follows.
func jdkPrefix(lower string) int {
	for _, name := range []string{"jdk", "java", "openjdk", "jre"} {
		if rest, ok := strings.CutPrefix(lower, name); ok && (rest == "" || isDigit(rest[0])) {
			return len(name)
		}
	}
	return 0
}

// jdkRelease reads "jdk23", "Java 23", "JDK-21.0.2" or "Java SE 1.8" at
// text[start:], up to the end of the feature release. A bug number is none.
func jdkRelease(text string, start int) (release string, end int) {
	window := strings.ToLower(text[start:min(len(text), start+20)])
	at := 0
	for at < len(window) && 'a' <= window[at] && window[at] <= 'z' {
		at++
	}
	for _, gap := range []string{" se ", " ", "-"} {
		if strings.HasPrefix(window[at:], gap) {
			at += len(gap)
			break
		}
	}
	if strings.HasPrefix(window[at:], "1.") {
		at += 2
	}
	end = at
	for end < len(window) && isDigit(window[end]) {
		end++
	}
	// "java 64-bit" is no release.
	if n, err := strconv.Atoi(window[at:end]); err != nil || n < 4 || n > 59 || strings.HasPrefix(window[end:], "-bit") {
		return "", 0
	}
	return window[at:end], start + end
}

// JDKTerm is the term of a feature release, however it was spelled.
func JDKTerm(release string) string { return "jdk" + release }

func appendJDK(tokens []Token, release string, start, end int) []Token {
	return append(tokens,
		Token{Term: "jdk", Start: start, End: end},
		Token{Term: strings.Clone(release), Start: start, End: end},
		Token{Term: JDKTerm(release), Start: start, End: end, Extra: true})
}

// JDKRelease returns the feature release that text begins with, and the rest of text.
func JDKRelease(text string) (release, rest string) {
	start, end := nextWord(text, 0)
	if start > 0 || jdkPrefix(strings.ToLower(text[:end])) == 0 {
		return "", text
	}
	release, end = jdkRelease(text, 0)
	return release, text[end:]
}
