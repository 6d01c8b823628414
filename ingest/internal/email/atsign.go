package email

import (
	"regexp"
	"strings"
)

// RestoreAtSigns undoes the archives' hiding of addresses, which also hits code:
// Pipermail writes "word@word" as "word at word", and HyperKitty as "word(a)word".
// Both can be what the author wrote, so only known shapes are changed.
func RestoreAtSigns(text string) string {
	return restore(restore(text, " at "), "(a)")
}

func restore(text, disguise string) string {
	var out strings.Builder
	copied := 0
	for at := 0; ; {
		// Searching from the second byte skips the many spaces of a text.
		i := strings.Index(text[at:], disguise[1:])
		if i < 0 {
			break
		}
		start := at + i - 1
		at += i + len(disguise) - 1
		if start >= copied && text[start] == disguise[0] && siteOf(text, start, at).hidesAtSign() {
			if copied == 0 {
				out.Grow(len(text))
			}
			out.WriteString(text[copied:start])
			out.WriteByte('@')
			copied = at
		}
	}
	if copied == 0 {
		return text
	}
	out.WriteString(text[copied:])
	return out.String()
}

// A site is a disguise with the word on each side, and some text beyond each word.
type site struct {
	before, left, right, after string
	prose                      bool // the disguise is " at ", which sentences have too
}

func siteOf(text string, start, end int) site {
	const reach = 200
	text, start, end = text[max(0, start-reach):min(len(text), end+reach)], min(start, reach), min(start, reach)+end-start
	l, r := start, end
	for l > 0 && isWordByte(text[l-1]) {
		l--
	}
	for r < len(text) && isWordByte(text[r]) {
		r++
	}
	return site{text[:l], text[l:start], text[end:r], text[r:], text[start] == ' '}
}

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '.' || c == '-' || c == '_' || c == '+' || c == '$'
}

func (s site) hidesAtSign() bool {
	return s.left != "" && s.right != "" &&
		(s.isBytecodeIndex() || s.isModule() || s.isIdentityHash() || s.isLinkage() || s.isInURL() || s.isAddress())
}

var lineNoteRE = regexp.MustCompile(`^[\s>]*\(line\b`)

// ; - demo.CopyBench::invoke@23 (line 41)
func (s site) isBytecodeIndex() bool {
	if !strings.HasSuffix(s.before, "::") || strings.Trim(strings.TrimPrefix(s.right, "-"), "0123456789") != "" {
		return false
	}
	if !s.prose || lineNoteRE.MatchString(s.after) {
		return true
	}
	// Without a line number, only a frame of its own is safe from "Foo::bar at 23 ns/op".
	rest, _, _ := strings.Cut(s.after, "\n")
	line := s.before[strings.LastIndexByte(s.before, '\n')+1:]
	return strings.TrimSpace(rest) == "" && (strings.Contains(line, "; -") || !strings.Contains(strings.TrimLeft(line, "> \t;-"), " "))
}

var moduleRE = regexp.MustCompile(`^\d+(\.\d+)*([-+][\w.+-]+)?/([a-z]\w*\.[A-Za-z]|[A-Z]\w+[. ])`)

// java.base@25/java.lang.Object
func (s site) isModule() bool {
	return strings.HasPrefix(s.after, "/") && strings.Contains(s.left, ".") && moduleRE.MatchString(s.right+s.after)
}

var classRE = regexp.MustCompile(`^([a-z]\w*\.)+[A-Z][\w$]*$`)

// java.lang.Object@1b6d3586
func (s site) isIdentityHash() bool {
	hash := strings.TrimRight(s.right, ".")
	return len(hash) >= 6 && len(hash) <= 8 && strings.Trim(hash, "0123456789abcdef") == "" &&
		strings.ContainsAny(hash, "abcdef") && strings.ContainsAny(hash, "0123456789") && classRE.MatchString(s.left)
}

// call memcpy@plt
func (s site) isLinkage() bool {
	return s.right == "plt" || s.right == "PLT" || s.right == "GOTPCREL" || strings.HasPrefix(s.right, "plt+0x") || strings.HasPrefix(s.right, "GLIBC_")
}

// https://example.org/list/demo-dev@example.org/thread/
func (s site) isInURL() bool {
	return strings.HasPrefix(s.after, "/") && strings.HasSuffix(s.before, "/") && (s.right[0] > '9' || !s.prose) &&
		strings.Contains(s.before[strings.LastIndexAny(s.before, " \n")+1:], "://")
}

// <ada@example.org>. A bare "look at example.org" stays as it is.
func (s site) isAddress() bool {
	host := strings.TrimRight(s.right, ".")
	dot := strings.LastIndexByte(host, '.')
	if dot <= 0 || len(host)-dot < 3 || strings.ContainsFunc(host[dot+1:], func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }) {
		return false
	}
	if !s.prose {
		return !strings.HasPrefix(s.after, "(")
	}
	return strings.HasSuffix(s.before, "mailto:") || strings.HasSuffix(s.before, "<") && strings.HasPrefix(s.after, ">")
}
