package mention

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/lex"
)

const bugDigits = 7

var bugKeySeparators = []string{"-", "", " ", "_", "- ", " - ", "#", "\u2010", "\u2011", "\u2013", "?", `\-`}

// keyedBug reads the number of "JDK-8341127", whose "JDK" is line[start:end].
func (s *Scanner) keyedBug(start, end int) int {
	for _, sep := range bugKeySeparators {
		if !strings.HasPrefix(s.line[end:], sep) {
			continue
		}
		if n := bugNumberAt(s.line, end+len(sep)); n != "" {
			return s.add(Bug, "JDK-"+n, start, end+len(sep)+bugDigits)
		}
	}
	return 0
}

// bugNumberAt returns the seven digits at text[i:], or "".
func bugNumberAt(text string, i int) string {
	if span(text, i, digit) != i+bugDigits || text[i] == '0' {
		return ""
	}
	return text[i : i+bugDigits]
}

var (
	// After these, seven digits are a bug whatever follows.
	bugNouns = lex.Set(`bug bugs bugid bug_id sunbug cr crs rfe rfr rfa jbs csr issue issues ticket
		backport backports backporting backported backout integrated withdrawn`)
	// After these, they are one unless they read as a quantity.
	bugVerbs = lex.Set("fix fixes fixed fixing see since revert reverts reverted reverting redo duplicates")
	// "of", "by" and the like say nothing without one of these before them.
	bugPhrases = lex.Set(`backport backports duplicate dup fix fixes fixed caused introduced broken regression regressed
		review approval request patch webrev changeset part followup up related due tracked covered addressed
		filed backout added removed changed resolved blocked`)
	prepositions = lex.Set("of by in for to with from under as after")
	conjunctions = lex.Set("because that what think if when once until before without but like whereas while")
	verbsOfBugs  = lex.Set("which made added removed changed introduced fixed caused landed")
	// These lead up to a quantity: "results in", "fell from", "for n in".
	beforeQuantity = lex.Set(`result results resulted resulting fell rose grew dropped down up increased
		decreased range ranges i n x`)
	// A bug's number is put in brackets after these.
	changeNouns = lex.Set("change changes fix patch pr commit enhancement regression rework refactoring")
	// What may follow a bug's number in a sentence. A unit or a plural may not.
	afterBug = lex.Set(`and or is was has had in to for which that the we i it on as but from with there this
		where will would should can did does made added removed changed introduced fixed caused landed went
		applies adds makes removes introduces causes seems looks alone itself also already still`)
)

// bareBug reads seven digits with no "JDK-" before them. Sizes, pids and
// commits look the same, so only the words around them can make them a bug.
func (s *Scanner) bareBug(start, end int) int {
	if end-start != bugDigits || s.line[start] < '4' || bugNumberAt(s.line, start) == "" {
		return 0
	}
	if c := s.at(end); (c == '.' || c == ',') && isDigit(s.at(end+1)) && bugNumberAt(s.line, end+1) == "" {
		return 0
	}
	wrapped := start == 0 && strings.HasSuffix(s.above, "JDK-")
	if wrapped || s.calledBug(start) || !isRound(s.line[start:end]) && s.readsAsBug(start, end) {
		return s.add(Bug, "JDK-"+s.line[start:end], start, end)
	}
	return 0
}

// calledBug recognises "CR 7046118" and "RFR(S): 8245530".
func (s *Scanner) calledBug(start int) bool {
	if s.at(start-1) == '/' {
		return false
	}
	word, at := s.wordBefore(start)
	if c := s.at(at - 1); c == '(' || c == '[' || word == "id" || word == "number" ||
		word == "add" && strings.HasSuffix(s.line[:at], "/issue ") {
		word, _ = s.wordBefore(at)
	}
	return bugNouns[word]
}

func (s *Scanner) readsAsBug(start, end int) bool {
	if s.titled(start, end) || s.problemListed(start) {
		return true
	}
	if next := s.wordAfter(end); next != "" && !afterBug[next] && bugNumberAt(next, 0) == "" {
		return false
	}
	if s.continues(Bug, start) {
		return true
	}
	earlier, word := s.leadingWords(start)
	if bugVerbs[word] || prepositions[word] && bugPhrases[earlier] {
		return true
	}
	recent := s.line[start] == '8' && s.line[start+1] <= '4' // JBS has counted from 8000000 since 2012
	return recent && (s.glosses(start, end) || s.standsAsNoun(earlier, word, end))
}

// glosses recognises "the barrier change (8322735)" and "#22410 (8343871)".
func (s *Scanner) glosses(start, end int) bool {
	word, at := s.wordBefore(start)
	return s.at(start-1) == '(' && s.at(end) == ')' &&
		(changeNouns[word] || s.at(at-1) == '#' && span(word, 0, digit) == len(word))
}

// standsAsNoun reports whether the number that follows the two given words is
// the name of something in a sentence: "it is slow after 8322735".
func (s *Scanner) standsAsNoun(earlier, word string, end int) bool {
	next, rest := s.wordAfter(end), strings.TrimLeft(s.line[end:min(len(s.line), end+reach)], " ,")
	if earlier == "" && rest == "" || strings.HasPrefix(rest, "±") {
		return false // a score under its label
	}
	switch word {
	case "after", "without":
		return true
	case "before":
		return !strings.HasPrefix(rest, "after ")
	case "in":
		return !beforeQuantity[earlier]
	case "from":
		return !beforeQuantity[earlier] && next != "to"
	case "but":
		return next != "" && !strings.Contains(s.line[max(0, end-2*reach):end], "xpected")
	}
	return prepositions[word] && verbsOfBugs[next] || conjunctions[word] && next != ""
}

// leadingWords returns the two words that lead up to start, one blank before it
// or at the end of the line above.
func (s *Scanner) leadingWords(start int) (earlier, word string) {
	from := s
	if start == 0 {
		from = &Scanner{line: s.above[max(0, len(s.above)-2*reach):] + " "}
		start = len(from.line)
	}
	word, at := from.wordBefore(start)
	if at+len(word)+1 != start || from.at(start-1) != ' ' {
		return "", ""
	}
	earlier, _ = from.wordBefore(at)
	return earlier, word
}

// icedTeaBug reads "S8176294", as IcedTea's release notes spell Sun's bugs.
func (s *Scanner) icedTeaBug(start, end int) int {
	if s.line[start] != 'S' || end-start != 1+bugDigits {
		return 0
	}
	if n := bugNumberAt(s.line, start+1); n >= "4" && (s.at(end) == ':' || s.at(end) == ',') &&
		(s.continues(Bug, start) || start < reach && strings.Trim(s.line[:start], " \t-*+") == "") {
		return s.add(Bug, "JDK-"+n, start, end)
	}
	return 0
}

// problemListed recognises jtreg's "compiler/c2/TestPad.java 8271865 generic-all".
func (s *Scanner) problemListed(start int) bool {
	const longest = 300
	if len(s.line) > longest {
		return false
	}
	fields := strings.Fields(s.line[:start+1])
	return len(fields) == 2 && strings.Contains(fields[0], "/") && strings.Contains(fields[0], ".java") &&
		platformListRE.MatchString(s.line[start:])
}

var platformListRE = regexp.MustCompile(`^[\d,]+\s+(?:generic|linux|macosx|windows|aix|solaris)-`)

// titled recognises a commit subject, "8341902: Cache the descriptor string".
func (s *Scanner) titled(start, end int) bool {
	title, ok := strings.CutPrefix(s.line[end:min(len(s.line), end+60)], ": ")
	if !ok || start > 0 && !strings.ContainsRune(" \t\"'([`*", rune(s.line[start-1])) {
		return false
	}
	// A listing's line has the same shape: "8048400: c3   ret".
	first, rest, _ := strings.Cut(title, " ")
	if first == "" || isDigit(first[0]) || rest == "" || rest[0] == ' ' || strings.ContainsAny(title, "\t%") {
		return false
	}
	if class[first[0]] == lower && strings.Trim(first, "0123456789abcdef") == "" && len(first)%2 == 0 {
		return false
	}
	word, _ := s.wordBefore(start)
	return !notBugs[word] &&
		(class[first[0]] != lower || strings.Contains(rest, " ") || strings.HasPrefix(first, "assert("))
}

var notBugs = lex.Set("pid tid process thread line commit offset size iteration row id job build at")

// isRound reports whether a number looks chosen, as sizes and counts do.
func isRound(number string) bool {
	n, _ := strconv.Atoi(number)
	return n%10000 == 0 || n%4096 == 0 || (n+1)%4096 == 0
}
