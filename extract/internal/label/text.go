package label

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/side"
	"github.com/perflore/perflore/extract/jdk"
)

// Sentences cuts text where a word of two signs or more and a stop come before a capital.
func Sentences(text string) (all []string) {
	start := 0
	for i := 2; i < len(text); i++ {
		if b := text[i]; b != '.' && b != '!' && b != '?' || !endsWord(text[i-1]) || !endsWord(text[i-2]) ||
			text[i-2:i] == "vs" {
			continue
		}
		if rest := strings.TrimLeft(text[i+1:], " \t\n"); len(rest) < len(text)-i-1 && rest != "" && rest[0] >= 'A' &&
			rest[0] <= 'Z' {
			all, start = append(all, strings.TrimSpace(text[start:i+1])), len(text)-len(rest)
			i = start + 2
		}
	}
	return append(all, strings.TrimSpace(text[start:]))
}

func endsWord(b byte) bool {
	return figure.IsLetter(b) || figure.IsDigit(b) || b == '_' || b == ')' || b == ']' || b == '%'
}

var (
	headingRE      = regexp.MustCompile(`^(?:h[1-6]\.|bq\.|\d\d?[.)]) `)
	markdownLinkRE = regexp.MustCompile(`\[([^][]*)\]\([^() ]*\)`)
)

// Clean strips a label of its decoration: "--Before--", "h3. After:".
func Clean(s string) string {
	const decoration = " \t#*=_:~/^<>|↑"
	if s = strings.Trim(s, decoration); s == "" {
		return ""
	}
	s = markdownLinkRE.ReplaceAllString(headingRE.ReplaceAllString(s, ""), "$1")
	if rule, rest := lex.CutWord(s); isOption(rest) && strings.Trim(rule, "-") == "" { // "--- -Xint ---"
		s = strings.TrimRight(rest, decoration+"-")
	}
	for !isOption(s) && s != strings.Trim(s, decoration+"-") {
		s = strings.Trim(s, decoration+"-")
	}
	s = strings.TrimRight(s, decoration+".,")
	if len(s) > 2 && (s[0] == '(' || s[0] == '[') && strings.IndexAny(s, ")]") == len(s)-1 {
		s = s[1 : len(s)-1]
	}
	return lex.SingleSpaced(s)
}

var leadInWords = lex.Set(`i we you they it this that these here there is are was were be would will get got gives see
	looks prints shows follows following below like into at in as to of for and but then so the a an example`)

// isLeadIn reports whether s only leads a sentence up to an artifact, as "it was" and "For example" do.
func isLeadIn(s string) bool {
	words := strings.Fields(strings.ToLower(s))
	namesSomething := slices.ContainsFunc(words, func(w string) bool { return !leadInWords[w] })
	return !namesSomething && len(s) > len("A") // a lone letter names a run
}

var clauseWords = lex.Set(`i we you they is are was were be will would can like here follows example
	get got gives prints takes`)

// isClause reports whether s is a piece of a sentence, such as "we get code like".
func isClause(s string) bool {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(s, ",", " ")))
	return len(words) > 1 && !strings.Contains(s, " is better") &&
		slices.ContainsFunc(words, func(w string) bool { return clauseWords[w] })
}

// isOption tells "-Xint" and "-UseZbb" from a bullet.
func isOption(s string) bool {
	return lex.HasAnyPrefix(s, "-X", "-D") ||
		len(s) > 2 && s[0] == '-' && figure.IsLetter(s[1]) && !strings.HasSuffix(s, "-") && !side.Read(s[1:]).Ranked()
}

var commandRE = regexp.MustCompile(`^\s*(?:\S*[$%] |\S+@\S+ ?\S*[$#] |(?:sudo|chrt|taskset|numactl|perf stat` +
	`|make test|hyperfine) |time \S*[/j]|\S*\bjava +-|\S*/bin/java )`)

// IsCommand reports whether s is a command line, with or without its prompt.
func IsCommand(s string) bool { return commandRE.MatchString(s[:min(len(s), longestProse)]) }

var (
	commandWordRE = regexp.MustCompile(`[A-Za-z]+`)
	javaHomeRE    = regexp.MustCompile(`([^/\s]+)/(?:Contents/Home/|jre/)?bin/java`)
	switchRE      = regexp.MustCompile(`-XX:[+-]\w+`)
	// In a command these are as often a class, a folder or a verb, unless they hold a JDK.
	ambiguous  = lex.Set("main base patch current")
	holdsJDKRE = regexp.MustCompile(`^/(?:\S*/)?bin/`)
)

// OfCommand picks from a command the word that names its build, as in
// "build/baseline/bin/java" or "/opt/jdk-21/bin/java", or else its one flag.
func OfCommand(command string) string {
	command = command[:min(len(command), longestProse)]
	for _, at := range commandWordRE.FindAllStringIndex(command, -1) {
		word, rest := command[at[0]:at[1]], command[at[1]:]
		// After a blank, the number is an argument: "java 17".
		if _, n := jdk.ScanNamed(command[at[0]:]); n > 0 && !strings.Contains(command[at[0]:at[0]+n], " ") {
			return command[at[0] : at[0]+n]
		}
		numbered := rest != "" && figure.IsDigit(rest[0])
		if side.IsWord(word) && !numbered && (!ambiguous[strings.ToLower(word)] || holdsJDKRE.MatchString(rest)) {
			return word
		}
	}
	if m := javaHomeRE.FindStringSubmatch(command); m != nil && side.Read(m[1]).Ranked() {
		return m[1]
	}
	if flags := switchRE.FindAllString(command, 2); len(flags) == 1 {
		return flags[0]
	}
	return ""
}

var (
	prefixFieldRE = regexp.MustCompile(`[^\t|\[\]<>():,]+`)
	matrixRE      = regexp.MustCompile(`[(,] ?(8|[12]\d)[,)]`)
)

// OfPrefix picks from a log's prefix the words that name a build: "jdk21" or
// "baseline" for a container, and the 21 of a CI matrix's "bench (21, ubuntu)".
func OfPrefix(prefix string) string {
	if prefix == "" {
		return ""
	}
	for _, field := range prefixFieldRE.FindAllString(prefix, -1) {
		// "main" is a logger's thread, and bare numbers are the time.
		if s := side.Read(strings.TrimSpace(field)); s.Ranked() && s.Firm() && s.Phrase != "main" &&
			figure.IsLetter(s.Phrase[0]) {
			return s.Phrase
		}
	}
	if m := matrixRE.FindStringSubmatch(prefix); m != nil {
		return m[1]
	}
	return ""
}

// OfSign returns the side that a diff's sign stands for, or "".
func OfSign(sign byte) string {
	switch sign {
	case '-', '<':
		return "before"
	case '+':
		return "after"
	}
	return ""
}
