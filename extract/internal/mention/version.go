package mention

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/jdk"
)

// namedVersion reads a version behind the name of a JDK, or a bug behind "JDK-":
// "JDK 17", "jdk-21.0.2+13", "Liberica 21", `openjdk version "1.8.0_271"`.
func (s *Scanner) namedVersion(start int) int {
	name := s.line[start:span(s.line, start, letter)]
	if strings.EqualFold(name, "jdk") || strings.EqualFold(name, "openjdk") {
		if next := s.keyedBug(start, start+len(name)); next > 0 {
			return next
		}
	}
	v, n := jdk.ScanNamed(s.line[start:])
	if n == 0 || s.isQuantity(start+n) || s.at(start-1) == '.' && strings.EqualFold(name, "java") { // "Foo.java:17"
		return 0
	}
	return s.add(JDK, v.String(), start, start+n)
}

var (
	unitWords = lex.Set(`bit bits ms ns us s sec secs seconds minutes times x threads cores
		bytes kb mb gb k m g percent years tests ops`)
	// Other products number their releases alike ("clang 15.0.7"), so a bare
	// version counts only after a word that is no product's name.
	beforeVersion = lex.Set(`in on to from with for since and or vs than of until before after between
		build builds against using is backport fixed affects`)
)

func (s *Scanner) isQuantity(end int) bool {
	return s.at(end) == '%' || s.at(end) == ',' && isDigit(s.at(end+1)) && span(s.line, end+1, digit) > end+3 ||
		unitWords[s.wordAfter(end)]
}

// hasReleaseShape tells "21.0.2", "8u271" and "24-b25" from HotSpot's own "21.0-b03" and from "6 update 1".
func hasReleaseShape(text string) bool {
	rest := text[span(text, 0, digit):]
	return lex.HasAnyPrefix(rest, ".0.", "-", "u", "+") ||
		len(rest) > 4 && strings.HasPrefix(text, "1.") && rest[4] == '_'
}

// bareVersion reads a version that no product name introduces.
func (s *Scanner) bareVersion(start int) int {
	if c := s.at(start - 1); c == '.' || c == ':' || c == '+' {
		return 0
	}
	if !s.continues(JDK, start) && !hasReleaseShape(s.line[start:]) {
		return 0
	}
	v, n := jdk.Scan(s.line[start:])
	if n == 0 || !s.standsAlone(v, start, start+n) || s.isQuantity(start+n) {
		return 0
	}
	return s.add(JDK, v.String(), start, start+n)
}

const (
	firstPlain  = 6 // no one wrote "5u22" for 1.5.0_22
	firstModern = 9 // numbered 9.0.1, not 8u271
)

// standsAlone reports whether v, written at line[start:end], is a JDK without its name.
func (s *Scanner) standsAlone(v jdk.Version, start, end int) bool {
	text, next := s.line[start:end], s.wordAfter(end)
	updated := v.Update > 0 || v.Patch > 0
	switch {
	case strings.HasPrefix(text, "1."):
		return updated && strings.Contains(text, "_")
	case v.Feature >= firstModern && (lex.ContainsAny(text, "-ea", "-internal", "-b") || v.Build > 0 && updated):
		return true
	case v.Feature >= firstModern && strings.HasSuffix(text, "u") && next == "dev": // the repository of its updates
		return true
	case s.continues(JDK, start):
		// "JDK 17 and 21", but not "on JDK 17, 12 of them fail".
		listed := next == "" || afterBug[next] || next == "are" || next == "vs" || s.at(start-2) != ','
		return v.Feature >= firstPlain && listed
	case v.Feature < firstModern:
		return v.Feature >= firstPlain && updated && strings.Contains(text, "u")
	case !updated && !strings.Contains(text, "+") && !strings.HasSuffix(text, "u"):
		return false
	case v.Update == 0 && updated, v.Bundle > 0: // "10.0.0.1" is an address
		return false
	case !updated && v.Build > 0 && next != "" && !afterBug[next]: // "in 44+16 pages"
		return false
	}
	word, _ := s.wordBefore(start)
	return beforeVersion[word] || word == "" && v.Build == 0
}
