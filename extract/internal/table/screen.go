package table

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/repair"
)

// These tests see every line of every post, and spare nearly all of them the
// reading of a header or a row.

var (
	titleHints = repair.NewHints("Benchmark", "Unit", "Score")
	codeHints  = repair.NewHints("::", "@", "{", "}", "$", "<-", "()", "==", "&&", "://", "0x")
	unitHints  = repair.NewHints("/op", "ops/", "±")
	pipeHint   = repair.NewHint("|")
	tabHint    = repair.NewHint("\t")
	commaHint  = repair.NewHint(",")
	semiHint   = repair.NewHint(";")
)

// mayBeHeader looks for JMH's words, or for columns above numbers.
func (s *scanner) mayBeHeader(i int) bool {
	lines := s.doc.Lines
	l := &lines[i]
	if l.HasAny(titleHints) {
		return l.Has(pipeHint) || !isSentence(l.Text) && (!l.HasAny(codeHints) || strings.Contains(l.Text, "Error"))
	}
	next := i + 1
	for next < min(i+3, len(lines)-1) && !lines[next].Digit && isRule(lines[next].Text) {
		next++
	}
	if next >= len(lines) || !lines[next].Digit {
		return false
	}
	if l.Has(pipeHint) {
		return lines[next].Has(pipeHint) && numbers(lines[next].Text) > 0 && (next > i+1 || hasTitleWord(l.Text)) && !l.HasAny(codeHints)
	}
	text := strings.TrimLeft(l.Text, " \t")
	columns := strings.Contains(text, "  ") || l.Has(tabHint) && strings.Contains(text, "\t") || (l.Has(commaHint) || l.Has(semiHint)) && commaOf(text) != 0
	return columns && !l.HasAny(codeHints) && !isSentence(text) && numbers(lines[next].Text) > 0 && hasTitleWord(text)
}

// isSentence reports whether s runs to more words in lower case, one blank
// apart, than any title has.
func isSentence(s string) bool {
	run := 0
	for i := 1; i+1 < len(s) && run < 6; i++ {
		if s[i] == '\t' || s[i] == ' ' && s[i+1] == ' ' {
			run = 0
		} else if s[i] == ' ' && s[i+1]-'a' < 26 {
			run++
		}
	}
	return run == 6
}

// hasTitleWord reports whether s has a word without which it heads no results.
func hasTitleWord(s string) bool {
	for i := 0; i < len(s); i++ {
		var buf [12]byte
		w := buf[:0]
		for ; i < len(s) && figure.IsLetter(s[i]); i++ {
			if len(w) < len(buf) {
				w = append(w, s[i]|0x20)
			}
		}
		switch string(w) {
		case "before", "after", "base", "baseline", "old", "new", "patch", "patched", "master", "main", "mainline", "trunk", "original", "current",
			"without", "jdk", "java", "openjdk", "benchmark", "score", "unit", "units", "op", "ops", "ns", "us", "ms", "msec", "sec", "seconds", "qps":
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

func (s *scanner) mayBeRow(i int) bool {
	if s.header != nil && s.asides <= mostAsides {
		return true
	}
	// The rest of a wrapped row would hold the mode.
	return s.hasJMHWord(i) || i+1 < len(s.doc.Lines) && s.hasJMHWord(i+1)
}

// hasJMHWord remembers its last answer, since each line is asked about twice.
func (s *scanner) hasJMHWord(i int) bool {
	if l := &s.doc.Lines[i]; s.screened != l {
		s.screened, s.passed = l, l.Digit && (l.HasAny(unitHints) || hasMode(l.Text))
	}
	return s.passed
}

// hasMode looks for "avgt" and "thrpt" from their rarer letters, which is faster.
func hasMode(s string) bool {
	return strings.Contains(s, "vgt") || strings.Contains(s, "hrpt")
}
