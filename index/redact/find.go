package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// An address is a byte range, with the offset at which its domain starts.
type address struct{ start, domain, end int }

// The sign as written, in HyperKitty's and Pipermail's disguise, in people's own, inside a URL, and as an entity.
var signs = []string{"@", "(a)", "at", "[at]", "(at)", "%40", "&#64;", "&#x40;"}

// How far the parts of an address reach, by RFC 5321, and the white space and quote marks that wrapping puts in.
const (
	longestLocal  = 64
	longestDomain = 255
	longestGap    = 40
)

// find returns the addresses in s, in order and apart.
func find(s string) (found []address) {
	if !strings.Contains(s, ".") {
		return nil
	}
	for _, sign := range signs {
		for at := 0; ; {
			i := strings.Index(s[at:], sign)
			if i < 0 {
				break
			}
			at += i + len(sign)
			if a, ok := addressAt(s, at-len(sign), at); ok {
				found = append(found, a)
			}
		}
	}
	slices.SortFunc(found, func(a, b address) int { return a.domain - b.domain })
	return apart(found)
}

// apart settles "a@b.org@c.org", where one address's domain is the next one's name.
func apart(all []address) (kept []address) {
	end := 0
	for _, a := range all {
		if a.end > end {
			kept, end = append(kept, address{max(a.start, end), max(a.domain, end), a.end}), a.end
		}
	}
	return kept
}

// addressAt reads the words around the sign at s[start:end].
func addressAt(s string, start, end int) (address, bool) {
	left, right := gapBefore(s[:start]), gapAfter(s[end:])
	c := candidate{sign: s[start:end], spacedLeft: left > 0, spacedRight: right > 0}
	if c.sign == "at" && (left == 0 || right == 0) {
		return address{}, false
	}
	a := address{domain: end + right}
	c.local = localPart(s[:start-left])
	a.start = start - left - len(c.local)
	c.before, c.domain = s[:a.start], domainPart(s[a.domain:])
	a.end = a.domain + len(c.domain)
	c.after = s[a.end:]
	if joined, n := c.unwrapped(); n > 0 && joined.isAddress() {
		a.end += n
		return a, true
	}
	return a, c.isAddress()
}

// gapBefore measures the one space, or the line break with its quote marks, that ends s.
func gapBefore(s string) int {
	tail := s[max(0, len(s)-longestGap):]
	if line, ok := strings.CutSuffix(strings.TrimRight(tail, "> \t"), "\n"); ok {
		return len(tail) - len(strings.TrimRight(line, " \r"))
	}
	return len(tail) - len(strings.TrimSuffix(tail, " "))
}

// gapAfter is [gapBefore] for the start of s.
func gapAfter(s string) int {
	head := s[:min(len(s), longestGap)]
	if line, ok := strings.CutPrefix(strings.TrimLeft(head, " \r"), "\n"); ok {
		return len(head) - len(strings.TrimLeft(line, "> \t"))
	}
	return len(head) - len(strings.TrimPrefix(head, " "))
}

// Mail that is bridged to GitHub has a backslash before each dot.
func inDomain(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '.' || r == '-' || r == '\\'
}

func inLocal(r rune) bool { return inDomain(r) || strings.ContainsRune(`_+%'’"`, r) }

// localPart returns the name that ends s, less any quotation marks that open it.
func localPart(s string) string {
	tail := s[max(0, len(s)-longestLocal):]
	return strings.TrimLeft(tail[len(strings.TrimRightFunc(tail, inLocal)):], `'’"\`)
}

// domainPart returns the domain that starts s, less any punctuation that follows it.
func domainPart(s string) string {
	head := s[:min(len(s), longestDomain)]
	domain := head[:len(head)-len(strings.TrimLeftFunc(head, inDomain))]
	domain, _, _ = strings.Cut(domain, "..")
	return strings.TrimRight(domain, `.-\`)
}

var domainBreakRE = regexp.MustCompile(`^([.-]?) *\r?\n[> \t]*`)

// unwrapped joins a domain that goes on in the next line, and says how many bytes that adds.
// The next line is mostly no part of it, so that needs a closing bracket or a dot that is no full stop.
func (c candidate) unwrapped() (joined candidate, n int) {
	if c.domain == "" || c.after == "" || !strings.ContainsRune(".- \r\n", rune(c.after[0])) {
		return c, 0
	}
	m := domainBreakRE.FindStringSubmatch(c.after[:min(len(c.after), longestGap)])
	if m == nil {
		return c, 0
	}
	rest := domainPart(c.after[len(m[0]):])
	joined, n = c, len(m[0])+len(rest)
	joined.domain, joined.after = c.domain+m[1]+rest, c.after[n:]
	atDot := (m[1] != "" || strings.HasPrefix(rest, ".")) && !isCommon(c.top())
	if rest != "" && (joined.isBracketed() || atDot && slices.Contains(genericTops, joined.top())) {
		return joined, n
	}
	return c, 0
}
