package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A candidate is a sign with the word on each side, and the text beyond each word.
type candidate struct {
	before, local, sign, domain, after string
	spacedLeft, spacedRight            bool // a space or a line break is on that side of the sign
}

var (
	genericTops = strings.Fields("com org net edu gov mil int info biz name dev app xyz tech email")
	extensions  = strings.Fields("ad cc class cpp dll dylib exe go gz hpp jar java js log md mk png py sh so txt xml")
	// The first parts of web sites and of Java's packages.
	notMailHosts = strings.Fields("www java javax jdk")
	// Words that come before "at" in a sentence. A suffix will not do: Manning and Ahmed are names.
	proseWords = strings.Fields(`a also and archived are available back be but code crashed crashes docs documented
		failed fails file files filed found help here hosted is it known list listed lists live located look looked
		looking looks me now one online only or out page pointed pointing points posted published report reported
		run running see seen site team that them there this up uploaded us was we were work working works`)
)

// top is the domain's last part, as written.
func (c candidate) top() string { return c.domain[strings.LastIndexByte(c.domain, '.')+1:] }

// isCommon reports whether top is a generic or a country's top-level domain, and no file's extension.
func isCommon(top string) bool {
	top = strings.ToLower(top)
	return slices.Contains(genericTops, top) || len(top) == 2 && isWord(top) && !slices.Contains(extensions, top)
}

func isWord(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

func (c candidate) isAddress() bool {
	top, _, _ := strings.Cut(c.top(), "--") // a dash that follows the address
	switch {
	case c.local == "" || strings.IndexByte(c.domain, '.') <= 0 || utf8.RuneCountInString(top) < 2 || !isWord(top):
		return false
	case c.isBracketed() || strings.HasSuffix(c.before, "mailto:"):
		return true
	case c.isCode():
		return false
	case c.spacedLeft || c.spacedRight:
		return (isCommon(top) || c.isSender()) && !c.isProse()
	}
	return isCommon(top) || c.isRareDomain(top)
}

// <ada@example.org>, also with Outlook's <mailto:…> inside.
func (c candidate) isBracketed() bool {
	closed := strings.HasPrefix(c.after, ">") || strings.HasPrefix(c.after, "<mailto:")
	return strings.HasSuffix(c.before, "<") && closed && !c.isClass()
}

// isClass knows "obj@java.lang.String" by the case of its parts.
func (c candidate) isClass() bool {
	top := c.top()
	return top != strings.ToLower(top) && top != strings.ToUpper(top) && !isCommon(top)
}

// isCode knows a version, a method, a list's own page and a clone URL.
func (c candidate) isCode() bool {
	first, second, _ := strings.Cut(c.domain, ".")
	return strings.Trim(first, "0123456789") == "" && unicode.IsDigit(rune(second[0])) ||
		strings.HasSuffix(c.before, "::") || strings.HasPrefix(c.after, "::") || strings.HasPrefix(c.after, "()") ||
		strings.HasSuffix(c.before, "/list/") || strings.HasSuffix(c.before, "/lists/") ||
		c.local == "git" && c.sign == "@"
}

// isRareDomain tells "ada@example.museum" from "libc@libc.so", "icon@2x.png" and "(a)list.get(0)".
func (c candidate) isRareDomain(top string) bool {
	isCountry := len(top) == 2 && c.sign == "@" && top != "so"
	return !c.isClass() && !strings.HasPrefix(c.after, "(") && (isCountry || !slices.Contains(extensions, top))
}

// isSender knows a header, and the line that opens a quote.
func (c candidate) isSender() bool {
	return strings.HasSuffix(c.before, "From: ") || strings.HasPrefix(c.after, " wrote")
}

// isProse tells "look at example.org" and stack frames from Pipermail's "ada at example.org".
func (c candidate) isProse() bool {
	host, _, _ := strings.Cut(c.domain, ".")
	isCall := strings.HasPrefix(c.after, "(") && !slices.Contains(genericTops, c.top())
	goesOn := c.after != "" && strings.ContainsRune("/_$", rune(c.after[0])) // as a path, or a name in Java
	return slices.Contains(notMailHosts, host) || goesOn || isCall ||
		slices.Contains(proseWords, strings.ToLower(c.local)) && !c.isSender()
}
