package extract

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/pattern"
)

// sentences cuts text where a word of two signs or more and a stop come before a capital.
func sentences(text string) (all []string) {
	start := 0
	for i := 2; i < len(text); i++ {
		if b := text[i]; b != '.' && b != '!' && b != '?' || !endsWord(text[i-1]) || !endsWord(text[i-2]) || text[i-2:i] == "vs" {
			continue
		}
		if rest := strings.TrimLeft(text[i+1:], " \t\n"); len(rest) < len(text)-i-1 && rest != "" && rest[0] >= 'A' && rest[0] <= 'Z' {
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

// cleanLabel strips a label of its decoration: "--Before--", "h3. After:".
func cleanLabel(s string) string {
	decoration := " \t#*=_:~/^<>|"
	if strings.Contains(s, "↑") { // trimming is much faster with ASCII alone
		decoration += "↑"
	}
	if word := strings.TrimSuffix(s, ":"); isWord(word) { // most labels
		return word
	}
	if s = strings.Trim(s, decoration); s == "" {
		return ""
	}
	if s[0] == 'h' || s[0] == 'b' || figure.IsDigit(s[0]) {
		s = s[len(headingRE.FindString(s)):]
	}
	if strings.Contains(s, "](") {
		s = markdownLinkRE.ReplaceAllString(s, "$1")
	}
	if rule, rest := nextWord(s); isOption(rest) && strings.Trim(rule, "-") == "" { // "--- -Xint ---"
		s = strings.TrimRight(rest, decoration+"-")
	}
	for !isOption(s) && s != strings.Trim(s, decoration+"-") {
		s = strings.Trim(s, decoration+"-")
	}
	s = strings.TrimRight(s, decoration+".,")
	if len(s) > 2 && (s[0] == '(' || s[0] == '[') && strings.IndexAny(s, ")]") == len(s)-1 {
		s = s[1 : len(s)-1]
	}
	return singleSpaced(s)
}

// singleSpaced trims s, and leaves one blank between its words.
func singleSpaced(s string) string {
	last := byte(' ')
	for i, b := range []byte(s) {
		if b < ' ' || b >= 0x80 || b == ' ' && (last == ' ' || i == len(s)-1) {
			return strings.Join(strings.Fields(s), " ")
		}
		last = b
	}
	return s
}

func isWord(s string) bool {
	for _, b := range []byte(s) {
		if !figure.IsLetter(b) && !figure.IsDigit(b) {
			return false
		}
	}
	return true
}

// isOption tells "-Xint" and "-UseZbb" from a bullet.
func isOption(s string) bool {
	return hasAnyPrefix(s, "-X", "-D") || len(s) > 2 && s[0] == '-' && figure.IsLetter(s[1]) && !strings.HasSuffix(s, "-") && !sideOf(s[1:]).Ranked()
}

var commandRE = regexp.MustCompile(`^\s*(?:\S*[$%] |\S+@\S+ ?\S*[$#] |(?:sudo|chrt|taskset|numactl|perf stat|make test|hyperfine) |time \S*[/j]|\S*\bjava +-|\S*/bin/java )`)

func isCommand(s string) bool {
	s = skipBlanks(s[:min(len(s), longestProse)])
	first, rest := nextWord(s)
	worded := rest != "" && (strings.ContainsAny(first, "$%@") || strings.HasSuffix(first, "java") || hasAnyPrefix(s, "sudo", "chrt", "taskset", "numactl", "perf ", "make ", "hyperfine", "time "))
	return worded && commandRE.MatchString(s)
}

var commandSideRE = pattern.MustCompile(`(?i)(?:^|[^a-z])(baseline|unpatched|patched|before|after|old|new|orig|master|mainline|(?:open)?(?:jdk|java|temurin|corretto|zulu)[-_]?\d\d?(?:[.u_+]\d+)*)(?:$|[^a-z\d])|(?:^|[ /'"])(base|patch)/(?:\S*/)?bin/|(-XX:[+-]\w+)`)

// The launcher is in every command and names no build, yet would pass the pattern's cheap test.
var dropLauncher = strings.NewReplacer(" java ", " ", "/java ", "/ ")

// commandLabel picks from a command the word that names its build, as in
// "build/baseline/bin/java" or "/opt/jdk-21/bin/java", or else its one flag.
func commandLabel(command string) string {
	var flags []string
	for _, m := range commandSideRE.FindAllStringSubmatch(dropLauncher.Replace(" "+command[:min(len(command), longestProse)]), -1) {
		if build := m[1] + m[2]; build != "" {
			return build
		}
		flags = append(flags, m[3])
	}
	if len(flags) == 1 {
		return flags[0]
	}
	return ""
}
