package mention

import (
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/lex"
)

// A version is a JDK release or build in any of its spellings.
type version struct {
	feature int
	update  string // ".0.2" or "u271"
	build   string
	legacy  bool // written "1.8"
	early   bool // written with "-ea" or "-internal"
}

// String gives the one spelling: "21.0.2", "8u271", "24-b25".
func (v version) String() string {
	name := strconv.Itoa(v.feature) + v.update
	if v.build != "" {
		name += "-b" + v.build
	}
	return name
}

// At two releases a year, the last of these is decades away.
const (
	firstModernFeature = 9
	lastFeature        = 60
)

// readVersion parses the version at text[i:] and returns its end, or 0.
func readVersion(text string, i int) (v version, end int) {
	c := cursor{text, i}
	v.legacy = c.skip("1.")
	feature := c.digits("", 2)
	if feature == "" {
		return v, 0
	}
	v.feature, _ = strconv.Atoi(feature)
	if v.feature > lastFeature || v.legacy && (v.feature < 2 || v.feature > 9) || !v.legacy && v.feature < 5 {
		return v, 0
	}
	v.update = c.update(v)
	v.early = c.skip("-ea") || c.skip("-internal") || c.skip("-beta")
	for _, mark := range [...]string{"+", "-b", " b", "b"} {
		if v.build = strings.TrimLeft(c.digits(mark, 3), "0"); v.build != "" {
			break
		}
	}
	if c.at < len(text) && class[text[c.at]]&(letter|digit) != 0 || c.digits(".", 9) != "" {
		return v, 0
	}
	return v, c.at
}

type cursor struct {
	text string
	at   int
}

func (c *cursor) skip(prefix string) bool {
	ok := strings.HasPrefix(c.text[c.at:], prefix)
	if ok {
		c.at += len(prefix)
	}
	return ok
}

// digits consumes prefix and a number of at most most digits, or nothing.
func (c *cursor) digits(prefix string, most int) string {
	if !strings.HasPrefix(c.text[c.at:], prefix) {
		return ""
	}
	start := c.at + len(prefix)
	end := span(c.text, start, digit)
	if end == start || end-start > most {
		return ""
	}
	c.at = end
	return c.text[start:end]
}

func (c *cursor) update(v version) string {
	if v.feature < firstModernFeature || v.legacy {
		if v.legacy {
			c.digits(".", 1)
		} else if !c.skip(".0") && strings.HasPrefix(c.text[c.at:], ".") {
			return "" // "5.1.3" is no JDK
		}
		for _, mark := range [...]string{"u", "_", ".", " update ", " Update "} {
			if n := strings.TrimLeft(c.digits(mark, 3), "0"); n != "" {
				return "u" + n
			}
		}
	} else if c.skip(".0") {
		start := c.at - len(".0")
		c.digits(".", 2)
		c.digits(".", 1)
		if update := c.text[start:c.at]; update != ".0" && update != ".0.0" {
			return update
		}
	}
	c.skip("u") // "jdk17u", the line of updates
	return ""
}

// namedVersion reads what follows a product name at line[start:end]:
// "JDK 17", "jdk-21.0.2+13", "Java SE 8", `openjdk version "1.8.0_271"`.
func (s *Scanner) namedVersion(start, end int) int {
	c := cursor{s.line, end}
	for _, filler := range [...]string{" SE", " version", ":", " ", "-", "_", `"`} {
		c.skip(filler)
	}
	v, stop := readVersion(s.line, c.at)
	if stop == 0 || s.isQuantity(stop) {
		return 0
	}
	return s.add(JDK, v.String(), start, stop)
}

var (
	unitWords = lex.Set("bit bits ms ns us s sec secs seconds minutes times x threads cores bytes kb mb gb k m g percent years tests ops")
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
	if n := len(s.found); (n == 0 || s.found[n-1].Kind != JDK) && !hasReleaseShape(s.line[start:]) {
		return 0
	}
	v, end := readVersion(s.line, start)
	if end == 0 || !s.standsAlone(v, start, end) || s.isQuantity(end) {
		return 0
	}
	return s.add(JDK, v.String(), start, end)
}

func (s *Scanner) standsAlone(v version, start, end int) bool {
	text := s.line[start:end]
	switch {
	case v.legacy:
		return v.update != "" && strings.Contains(text, "_")
	case v.feature >= firstModernFeature &&
		(v.early || v.build != "" && (v.update != "" || strings.Contains(text, "-b"))):
		return true
	case s.continues(JDK, start):
		// "JDK 17 and 21", but not "on JDK 17, 12 of them fail".
		next := s.wordAfter(end)
		return v.feature >= 6 && (next == "" || afterBug[next] || next == "are" || next == "vs" || s.at(start-2) != ',')
	case v.feature < firstModernFeature:
		return v.feature >= 6 && v.update != "" && strings.Contains(text, "u")
	case v.update == "" && !strings.Contains(text, "+") && !strings.HasSuffix(text, "u"),
		strings.HasPrefix(v.update, ".0.0"):
		return false
	}
	if next := s.wordAfter(end); v.update == "" && v.build != "" && next != "" && !afterBug[next] {
		return false // "in 44+16 pages"
	}
	word, _ := s.wordBefore(start)
	return beforeVersion[word] || word == "" && v.build == ""
}
