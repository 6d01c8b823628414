package table

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
	"github.com/perflore/perflore/extract/jdk"
)

// These rules say which lines can be a header or a row at all. Without them,
// source code and aligned prose would pass for tables.

var (
	jmhWords  = []string{"±", "avgt", "thrpt"}
	codeSigns = []string{"::", "@", "{", "}", "$", "<-", "()", "==", "&&", "://", "0x"}
)

// mayBeHeader looks for JMH's words, or for columns above numbers.
func (s *scanner) mayBeHeader(i int) bool {
	l := &s.doc.Lines[i]
	if !s.titled || !l.Has("Benchmark", "Unit", "Score", " Cnt ") {
		return s.standsOverNumbers(i)
	}
	return l.Has("|", " Mode") || l.Text == "Benchmark" || jmhComma(l.Text) != 0 ||
		!l.Has(codeSigns...) && mayBeTitles(l.Text) && hasTitleWord(l.Text)
}

// standsOverNumbers reports whether line i is in columns, with a rule or numbers under it.
func (s *scanner) standsOverNumbers(i int) bool {
	lines := s.doc.Lines
	l := &lines[i]
	next := i + 1
	for next < min(i+3, len(lines)-1) && isRule(lines[next].Text) {
		next++
	}
	barred := strings.IndexByte(l.Text, '|') >= 0
	if barred && s.ruleFollows(i) && hasTitleWord(l.Text) {
		return true
	}
	if next >= len(lines) || !lines[next].Digit || numbers(lines[next].Text) == 0 {
		return false
	}
	if barred {
		return lines[next].Has("|") && strings.Count(l.Text, "|") > 1 && (next > i+1 || hasTitleWord(l.Text)) &&
			!l.Has(codeSigns...)
	}
	text := lex.TrimBlanks(l.Text)
	columns := lex.ContainsAny(text, "  ", "\t") || strings.HasPrefix(text, "benchmark ") || commaOf(text) != 0
	return columns && mayBeTitles(text) && hasTitleWord(text) && !l.Has(codeSigns...)
}

// ruleFollows reports whether line i is wrapped, and Markdown's rule stands
// under its rest.
func (s *scanner) ruleFollows(i int) bool {
	lines := s.doc.Lines
	for j := i; j+2 < min(i+4, len(lines)) && s.doc.Wrapped(j) && !isRule(lines[j+1].Text); j++ {
		if rule := &lines[j+2]; rule.Has("|") && isRule(rule.Text) {
			return true
		}
	}
	return false
}

// mayBeTitles is false for a sentence, and for a line with a path, a qualified
// name, an assignment or a measurement in it.
func mayBeTitles(s string) bool {
	s = strings.TrimLeft(s, " \t")
	if len(s) < 2 || figure.IsDigit(s[0]) || s[0] == '[' && (s[1] == ' ' || figure.IsDigit(s[1])) {
		return false
	}
	lower, slashes := 0, 0 // words one blank apart; slashes in this word
	for i := 0; i+1 < len(s) && lower < 6 && slashes < 3; i++ {
		switch next := s[i+1]; s[i] {
		case ' ', '\t':
			if slashes = 0; s[i] == '\t' || next == ' ' {
				lower = 0
			} else if next-'a' < 26 {
				lower++
			}
		case ',', ';':
			slashes = 0
		case ':':
			rest := strings.TrimLeft(s[i+1:], " \t")
			if rest != "" && (figure.IsDigit(rest[0]) || next == ' ' && len(rest) == len(s)-i-2) &&
				!strings.EqualFold(s[max(0, i-5):i], "Param") {
				return false
			}
		case '/':
			slashes++
		case '.', '=':
			if figure.IsLetter(next) {
				return false
			}
		}
	}
	return lower < 6 && slashes < 3
}

// The header of any table of results has one of these, a side's word or a JDK's name.
var titleWords = lex.Set("benchmark score unit units op ops ns us ms msec sec seconds qps without")

func hasTitleWord(s string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(s), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if titleWords[word] || side.IsWord(word) || jdk.IsName(word) {
			return true
		}
	}
	return false
}

func isRule(s string) bool {
	for _, r := range s {
		switch r {
		case ' ', '\t', '-', '=', '|', ':', '+', '_', '.', '…':
		default:
			if r < '─' || r > '╿' { // box drawing
				return false
			}
		}
	}
	return true
}

// mayBeRow reports whether line i has a header above it or JMH's words in it.
// The rest of a wrapped row may hold those.
func (s *scanner) mayBeRow(i int) bool {
	lines := s.doc.Lines
	headed := s.header != nil && s.asides <= mostAsides
	if !headed && (!s.worded || !slices.ContainsFunc(lines[i:min(i+2, len(lines))], hasJMHWord)) {
		return false
	}
	return (lines[i].Digit || !strings.HasSuffix(lines[i].Text, ":")) && !isLogLine(lines[i].Text)
}

func hasJMHWord(l repair.Line) bool {
	return l.Digit && (l.Has(jmhWords...) || hasPerOp(l.Text))
}

// isLogLine reports whether s reports progress, as a run log does, and not a result.
func isLogLine(s string) bool {
	return strings.HasPrefix(s, "Iteration  ") || strings.HasPrefix(s, "# Warmup") || strings.HasPrefix(s, "# Fork") ||
		strings.HasPrefix(s, `Result "`) ||
		strings.HasSuffix(s, " [Average]") && figure.IsDigit(strings.TrimLeft(s, " ")[0])
}

// hasPerOp tells "ns/op" and "ops/s" from "share/opto" and "oops/klass".
func hasPerOp(s string) bool {
	letter := func(i int) bool { return i >= 0 && i < len(s) && figure.IsLetter(s[i]) }
	for i := 0; ; i++ {
		next := strings.IndexByte(s[i:], '/')
		if next < 0 {
			return false
		}
		if i += next; strings.HasPrefix(s[i:], "/op") && !letter(i+3) ||
			strings.HasSuffix(s[:i], "ops") && !letter(i-4) {
			return true
		}
	}
}
