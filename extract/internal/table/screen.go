package table

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/repair"
)

// These tests see every line of every post, and spare nearly all of them the
// reading of a header or a row.

var (
	titleHints     = repair.NewHints("Benchmark", "Unit", "Score", " Cnt ")
	separatorHints = repair.NewHints("\t", ",", ";", "  ")
	codeHints      = repair.NewHints("::", "@", "{", "}", "$", "<-", "()", "==", "&&", "://", "0x")
	rowHints       = repair.NewHints("±", "avgt", "thrpt")
	rateHints      = repair.NewHints("/op", "ops/")
	pipeHint       = repair.NewHint("|")
	tabHint        = repair.NewHint("\t")
	gapHint        = repair.NewHint("  ")
	commaHint      = repair.NewHint(",")
	semiHint       = repair.NewHint(";")
)

// mayOpenTable passes every line that mayBeHeader does, and reads no text.
func mayOpenTable(lines []repair.Line) bool {
	l := &lines[0]
	if l.MayHaveAny(titleHints) || l.MayHave(pipeHint) {
		return true
	}
	if !l.MayHaveAny(separatorHints) && l.Lead != 'b' {
		return false
	}
	for i := 1; i < min(len(lines), 4); i++ {
		if lines[i].Digit || !mayOpenRule[lines[i].Lead] {
			return lines[i].Digit
		}
	}
	return false
}

// mayBeHeader looks for JMH's words, or for columns above numbers.
func (s *scanner) mayBeHeader(i int) bool {
	lines := s.doc.Lines
	l := &lines[i]
	if l.HasAny(titleHints) {
		return l.Has(pipeHint) || strings.Contains(l.Text, " Mode") || l.Text == "Benchmark" || !l.HasAny(codeHints) && mayBeTitles(l.Text) && hasTitleWord(l.Text)
	}
	next := i + 1
	for next < min(i+3, len(lines)-1) && mayOpenRule[lines[next].Lead] && isRule(lines[next].Text) {
		next++
	}
	if l.Has(pipeHint) && s.ruleFollows(i) && hasTitleWord(l.Text) {
		return true
	}
	if next >= len(lines) || !lines[next].Digit {
		return false
	}
	if l.Has(pipeHint) {
		return lines[next].Has(pipeHint) && strings.Count(l.Text, "|") > 1 && numbers(lines[next].Text) > 0 && (next > i+1 || hasTitleWord(l.Text)) && !l.HasAny(codeHints)
	}
	if figure.IsDigit(l.Lead) || l.HasAny(codeHints) {
		return false
	}
	text := strings.TrimLeft(l.Text, " \t")
	columns := l.MayHave(gapHint) && strings.Contains(text, "  ") || strings.HasPrefix(text, "benchmark ") || l.MayHave(tabHint) && strings.Contains(text, "\t") ||
		(l.MayHave(commaHint) || l.MayHave(semiHint)) && commaOf(text) != 0
	return columns && mayBeTitles(text) && numbers(lines[next].Text) > 0 && hasTitleWord(text) && !headsLuceneutil(text, lines[next].Text)
}

// headsLuceneutil spots a report that has a reader of its own.
func headsLuceneutil(header, row string) bool {
	return strings.Contains(header, "QPS") && strings.Contains(header, "Pct diff") && strings.Count(row, "%)") == 3
}

// ruleFollows reports whether line i is wrapped, and Markdown's rule stands
// under its rest.
func (s *scanner) ruleFollows(i int) bool {
	lines := s.doc.Lines
	for j := i; j+2 < min(i+4, len(lines)) && s.doc.Wrapped(j) && !isRule(lines[j+1].Text); j++ {
		if rule := &lines[j+2]; rule.Has(pipeHint) && isRule(rule.Text) {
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
			if rest != "" && (figure.IsDigit(rest[0]) || next == ' ' && len(rest) == len(s)-i-2) && !strings.EqualFold(s[max(0, i-5):i], "Param") {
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

var mayOpenRule = [256]bool{0: true, '-': true, '=': true, '|': true, ':': true, '+': true, '_': true, '.': true, 0xe2: true} // the last opens box drawing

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
	headed := s.header != nil && s.asides <= mostAsides
	if !headed && s.jmhAt < i {
		s.jmhAt = nextJMHWord(s.doc.Lines, i)
	}
	// The rest of a wrapped row would hold the mode.
	if !headed && s.jmhAt > i+1 {
		return false
	}
	l := &s.doc.Lines[i]
	return (l.Digit || !strings.HasSuffix(l.Text, ":") && s.known[l.Text] == nil) && !isLogLine(l.Text)
}

// isLogLine reports whether s is from a run log, which has a reader of its own.
func isLogLine(s string) bool {
	return strings.HasPrefix(s, "Iteration  ") || strings.HasPrefix(s, "# Warmup") || strings.HasPrefix(s, "# Fork") || strings.HasPrefix(s, `Result "`) ||
		strings.HasSuffix(s, " [Average]") && figure.IsDigit(strings.TrimLeft(s, " ")[0])
}

// hyperfineMean opens a line whose "±" is not JMH's.
const hyperfineMean = "  Time (mean "

// nextJMHWord returns the first line from i on with a number and a word of
// JMH's rows, or a place well past the end.
func nextJMHWord(lines []repair.Line, i int) int {
	for ; i < len(lines); i++ {
		if l := &lines[i]; l.Digit && (l.HasAny(rowHints) || l.MayHaveAny(rateHints) && hasPerOp(l.Text)) && !strings.HasPrefix(l.Text, hyperfineMean) {
			return i
		}
	}
	return len(lines) + 1
}

// hasPerOp tells "ns/op" and "ops/s" from "share/opto" and "oops/klass".
func hasPerOp(s string) bool {
	letter := func(i int) bool { return i >= 0 && i < len(s) && figure.IsLetter(s[i]) }
	for i := 0; ; i++ {
		next := strings.IndexByte(s[i:], '/')
		if next < 0 {
			return false
		}
		if i += next; strings.HasPrefix(s[i:], "/op") && !letter(i+3) || strings.HasSuffix(s[:i], "ops") && !letter(i-4) {
			return true
		}
	}
}
