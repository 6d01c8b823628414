// Package mention finds the bugs, links, versions, flags, symbols and platforms
// that a line of text names.
//
// It sees every line of every post, so a sieve first finds the few places worth
// reading. No rule looks further than a fixed distance from its word, unless it
// then consumes what it read.
package mention

import "strings"

// A Kind is the value of an extract.MentionKind.
type Kind string

// The kinds.
const (
	Bug    Kind = "bug"
	GitHub Kind = "github"
	Mail   Kind = "mail"
	JDK    Kind = "jdk"
	Flag   Kind = "flag"
	Symbol Kind = "symbol"
	Arch   Kind = "arch"
	OS     Kind = "os"
	GC     Kind = "gc"
)

// A Match says that line[Start:End] names Value.
type Match struct {
	Kind       Kind
	Value      string
	Start, End int
}

// A Scanner reads the lines of one text, in order. The zero value is ready.
type Scanner struct {
	line, above string
	found       []Match
	plainUntil  int // no symbol starts before this offset
}

// Scan returns the matches in line. They are valid until the next call.
func (s *Scanner) Scan(line string) []Match {
	s.above, s.line, s.found, s.plainUntil = s.line, line, s.found[:0], 0
	var name *[256]bool
	for at := 0; at < len(line); {
		hit := wordSieve.next(line, at)
		if hit < 0 {
			break
		}
		if name == nil {
			if name = &inName; strings.IndexByte(line, '#') >= 0 {
				name = &inRepository
			}
		}
		at = s.readAround(hit, at, name)
	}
	return s.found
}

// readAround reads the words of the shape that ends at hit, from the start of
// the name that holds it but not before floor. It returns where to go on.
func (s *Scanner) readAround(hit, floor int, name *[256]bool) int {
	line := s.line
	start := max(floor, hit-3) // the word of a shape begins here or earlier
	for start > floor && name[line[start]] && name[line[start-1]] {
		start--
	}
	next := s.words(start, min(hit+2, len(line)))
	if next < len(line) && class[line[next-1]] == 0 {
		return next - 1 // it may be the sign of a flag
	}
	return next
}

// EndParagraph stands for the Scan of a blank line, which a third of all are.
func (s *Scanner) EndParagraph() { s.line = "" }

// The bytes of "java.util.List" or "1.8.0", and of "openjdk/jdk#21283".
var inName, inRepository = byteSet(inWords + "."), byteSet(inWords + ".-/#")

func byteSet(members string) (set [256]bool) {
	for _, b := range []byte(members) {
		set[b] = true
	}
	return set
}

// words reads those that start from offset at up to limit, and returns where to go on.
func (s *Scanner) words(at, limit int) int {
	for at < limit {
		if class[s.line[at]] == 0 {
			at++
			continue
		}
		end := span(s.line, at, wordByte)
		next := s.word(at, end)
		if at = max(end, next); next > 0 { // "JDK 17 and 21": a bare number has no shape
			limit = max(limit, min(at+len(", and 2"), len(s.line)))
		}
	}
	return at
}

// word tries each rule on line[start:end]. Like the rules, it returns the
// offset up to which it consumed the line, or 0.
func (s *Scanner) word(start, end int) (next int) {
	line := s.line
	if isDigit(line[start]) {
		if end-start == bugDigits {
			next = s.bareBug(start, end)
		}
		if n := len(s.found); next == 0 && (n > 0 && s.found[n-1].Kind == JDK || mayBeVersion(line[start:])) {
			next = s.bareVersion(start)
		}
		return next
	}
	if class[line[start]] == upper {
		if next = s.icedTeaBug(start, end); next == 0 {
			next = s.flag(start, end)
		}
	}
	if next == 0 && end+1 < len(line) && joiner[line[end]] && line[end+1] != ' ' {
		if next = s.link(start, end); next == 0 {
			next = s.symbol(start, end)
		}
	}
	if next == 0 && mayBeKeyword(line[start:end]) {
		next = s.keyword(start, end)
	}
	return next
}

func (s *Scanner) add(kind Kind, value string, start, end int) int {
	if s.found == nil {
		s.found = make([]Match, 0, 4)
	}
	s.found = append(s.found, Match{kind, value, start, end})
	return end
}

// at returns the byte at i, or 0 outside the line.
func (s *Scanner) at(i int) byte {
	if i < 0 || i >= len(s.line) {
		return 0
	}
	return s.line[i]
}

// continues reports whether only a separator, as in "17, 21 and 25", lies
// between the last match, of the given kind, and start.
func (s *Scanner) continues(kind Kind, start int) bool {
	if len(s.found) == 0 {
		return false
	}
	last := s.found[len(s.found)-1]
	if last.Kind != kind || last.End > start {
		return false
	}
	switch s.line[last.End:start] {
	case ",", ", ", "/", " / ", " and ", ", and ", " or ", ", or ", " & ", " to ", " vs ", " vs. ", " -> ", "->":
		return true
	case " ":
		return kind == Bug
	}
	return false
}

// reach is how far a rule looks for a neighbouring word.
const reach = 24

// wordBefore returns the last word before i, in lower case, and its offset.
func (s *Scanner) wordBefore(i int) (word string, start int) {
	limit := max(0, i-reach)
	for i > limit && class[s.line[i-1]] == 0 {
		i--
	}
	start = i
	for start > limit && class[s.line[start-1]] != 0 {
		start--
	}
	return strings.ToLower(s.line[start:i]), start
}

// wordAfter returns, in lower case, the word one blank or hyphen after i.
func (s *Scanner) wordAfter(i int) string {
	if s.at(i) != ' ' && s.at(i) != '-' {
		return ""
	}
	rest := s.line[i+1 : min(len(s.line), i+reach)]
	return strings.ToLower(rest[:span(rest, 0, wordByte)])
}

// Classes of byte.
const (
	digit = 1 << iota
	lower
	upper
	connector
	letter   = lower | upper
	wordByte = digit | letter | connector
)

var class = func() (t [256]uint8) {
	for c := range byte(26) {
		t['a'+c], t['A'+c], t['0'+c%10] = lower, upper, digit
	}
	t['_'], t['$'] = connector, connector
	return t
}()

// joiner holds the bytes that tie a word to the next in a name or a URL.
var joiner = byteSet(".:#/")

func isDigit(c byte) bool { return class[c] == digit }

// span returns the end of the run of bytes of the given classes from i.
func span(s string, i int, classes uint8) int {
	for i < len(s) && class[s[i]]&classes != 0 {
		i++
	}
	return i
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		set[w] = true
	}
	return set
}
