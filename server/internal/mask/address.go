package mask

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// A candidate is a sign with the word on each side, and the text beyond each word.
type candidate struct {
	before, local, sign, domain, after string
}

func candidateAt(s string, start, end int) candidate {
	const longestLocal, longestDomain = 64, 255
	left, right := s[max(0, start-longestLocal):start], s[end:min(len(s), end+longestDomain)]
	l := start - len(left) + len(strings.TrimRightFunc(left, func(r rune) bool { return inDomain(r) || strings.ContainsRune(`_+'="\`, r) }))
	domain := right[:len(right)-len(strings.TrimLeftFunc(right, inDomain))]
	domain, _, _ = strings.Cut(domain, "..")
	domain, _, _ = strings.Cut(domain, "--")
	domain = strings.TrimRight(domain, `.-\`)
	return candidate{s[:l], s[l:start], s[start:end], domain, s[end+len(domain):]}
}

// Mail that is bridged to GitHub has a backslash before each dot.
func inDomain(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' || r == '\\'
}

func (c candidate) isAddress() bool {
	dot := strings.LastIndexByte(c.domain, '.')
	top := strings.ToLower(c.domain[dot+1:])
	switch {
	case strings.Trim(c.local, `"'\`) == "" || dot <= 0 || len(top) < 2 || !unicode.IsLetter([]rune(top)[1]):
		return false
	case strings.HasSuffix(c.before, "/list/") || strings.HasSuffix(c.before, "/lists/"): // a list's own page
		return false
	case c.local == "git" && c.sign == "@":
		return false
	case c.sign == " at ":
		return isCommon(top) && !c.isProse()
	}
	// Code has "obj@java.lang.String", "libc@libc.so" and "(a)list.get(0)".
	return isCommon(top) || c.domain == strings.ToLower(c.domain) && !strings.HasPrefix(c.after, "(") &&
		!slices.Contains(extensions, top) && !strings.ContainsFunc(top, unicode.IsDigit)
}

var (
	generic    = strings.Fields("com org net edu gov mil int info biz name dev")
	extensions = strings.Fields("ad cc cpp dll dylib exe go gz hpp java jar js log md mk py sh so txt xml png")
	// Words that come before "at" in a sentence, apart from those in -ed and -ing.
	proseWords = strings.Fields(`a also and are available back be but code docs file files found help here is it known list lists live
		look looks me now one online only or out page report run see seen site team that them there this up us was we were work works`)
)

func isCommon(top string) bool {
	return slices.Contains(generic, top) || len(top) == 2 && unicode.IsLetter(rune(top[0])) && !slices.Contains(extensions, top)
}

// isProse tells "look at example.org" and stack frames from Pipermail's "ada at example.org".
func (c candidate) isProse() bool {
	if strings.HasSuffix(c.before, "<") || strings.HasSuffix(c.before, "mailto:") {
		return false
	}
	word := strings.ToLower(c.local)
	first, _, _ := strings.Cut(c.domain, ".")
	return slices.Contains(proseWords, word) || slices.Contains([]string{"www", "java", "javax"}, first) ||
		len(word) > 5 && !strings.Contains(word, ".") && (strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing")) ||
		strings.HasPrefix(c.after, "/") || strings.HasPrefix(c.after, "(") && !slices.Contains([]string{".com", ".org", ".net", ".edu"}, path.Ext(c.domain))
}
