package jdk

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// A wordLine is a line with its continuations, in words.
type wordLine struct {
	number int
	words  []string
}

// wholeLineRE matches a line of jvm.options whose one option has spaces, which need no quotes there.
var wholeLineRE = regexp.MustCompile(`^(?:[\d-]+:)?(?:-XX:On\w+=[^\s"']+ (?:[^-]|-[^XD-])*|-D[\w.-]+=[^"'#]*?\w [^-"'#\\^][^-"'#\\]*|` +
	`-X[^\s"']*[/\\][^\s"']*(?: [^-\s"'#\\^][^\s"']*)*? [^-\s"'#\\^][^\s"']*[/\\][^\s"']+)$`)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "“", `"`, "”", `"`)

// splitWords cuts text as a shell would, and drops comments and empty lines. A backslash
// stays where it escapes nothing, as in a path of Windows.
func splitWords(text string) ([]wordLine, error) {
	var s wordSplitter
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		line = strings.TrimSpace(line)
		if !s.continued && s.quote == 0 {
			s.line = wordLine{number: i + 1}
			if wholeLineRE.MatchString(line) {
				s.lines = append(s.lines, wordLine{i + 1, []string{line}})
				continue
			}
		}
		s.read(line)
	}
	if s.quote != 0 {
		return nil, fmt.Errorf("line %d: a quote (%c) is never closed", s.line.number, s.quote)
	}
	s.endLine()
	return s.lines, nil
}

type wordSplitter struct {
	lines     []wordLine
	line      wordLine
	word      []rune
	quote     rune // that is open
	continued bool
}

func (s *wordSplitter) read(line string) {
	line, s.continued = cutContinuation(line)
	runes := []rune(line)
	for i := 0; i < len(runes); i++ {
		switch c := runes[i]; {
		case c == '\\' && s.quote != '\'' && i+1 < len(runes) && strings.ContainsRune(`"' $`, runes[i+1]):
			i++
			s.word = append(s.word, runes[i])
		case c == s.quote && c != 0:
			s.quote = 0
		case s.quote != 0:
			s.word = append(s.word, c)
		case c == '"', c == '\'' && strings.Count(line, "'") > 1:
			s.quote = c
		case c == '#' && len(s.word) == 0:
			i, s.continued = len(runes), false
		case unicode.IsSpace(c):
			s.endWord()
		default:
			s.word = append(s.word, c)
		}
	}
	switch {
	case s.quote != 0:
		s.word = append(s.word, ' ')
	case s.continued:
		s.endWord()
	default:
		s.endLine()
	}
}

// cutContinuation removes the mark by which a shell or cmd.exe joins the next line.
func cutContinuation(line string) (string, bool) {
	if strings.HasSuffix(line, `\`) && !strings.Contains(line[strings.LastIndex(line, " ")+1:], `:\`) ||
		strings.HasSuffix(line, " ^") {
		return line[:len(line)-1], true
	}
	return line, false
}

// severalRE matches options that were quoted together.
var severalRE = regexp.MustCompile(`^-\S+(?:\s+-(?:X|D\w|-?[a-z]{2})\S*)+\s*$`)

func (s *wordSplitter) endWord() {
	// Lists in JSON, YAML or prose have brackets and commas around their options.
	word := strings.TrimRight(strings.TrimPrefix(string(s.word), "["), ",;")
	if !strings.Contains(word, "[") {
		word = strings.TrimSuffix(word, "]")
	}
	s.word = s.word[:0]
	if severalRE.MatchString(word) && !hasAnyPrefix(word, "-XX:On", "-D") {
		s.line.words = append(s.line.words, strings.Fields(word)...)
	} else if word != "" {
		s.line.words = append(s.line.words, word)
	}
}

func (s *wordSplitter) endLine() {
	if s.endWord(); len(s.line.words) > 0 {
		s.lines = append(s.lines, s.line)
	}
	s.line.words = nil
}
