// Package mention finds the bugs, links, versions, flags, symbols and platforms
// that a line of text names.
//
// Each word is offered to the rules in turn. No rule looks further than a fixed
// distance from its word, unless it then consumes what it read, so time is linear.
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
	for at := 0; at < len(line); {
		if class[line[at]] == 0 {
			at++
			continue
		}
		letters := span(line, at, letter)
		end := span(line, letters, wordByte)
		at = max(end, s.word(at, letters, end))
	}
	return s.found
}

// word tries each rule on line[start:end], whose opening letters end at letters.
// Like the rules, it returns the offset up to which it consumed the line, or 0.
func (s *Scanner) word(start, letters, end int) (next int) {
	line := s.line
	if isDigit(line[start]) {
		if next = s.bareBug(start, end); next == 0 {
			next = s.bareVersion(start)
		}
		return next
	}
	if class[line[start]] == upper {
		if next = s.icedTeaBug(start, end); next == 0 {
			next = s.flag(start, end)
		}
	}
	if next == 0 && end+1 < len(line) && isJoiner(line[end]) && line[end+1] != ' ' {
		if next = s.link(start, end); next == 0 {
			next = s.symbol(start, end)
		}
	}
	if next == 0 {
		next = s.keyword(start, letters, end)
	}
	return next
}

func (s *Scanner) add(kind Kind, value string, start, end int) int {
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

// isJoiner reports whether c ties a word to the next in a name or a URL.
func isJoiner(c byte) bool { return c == '.' || c == ':' || c == '#' || c == '/' }

func isDigit(c byte) bool { return class[c] == digit }

// span returns the end of the run of bytes of the given classes from i.
func span(s string, i int, classes uint8) int {
	for i < len(s) && class[s[i]]&classes != 0 {
		i++
	}
	return i
}
