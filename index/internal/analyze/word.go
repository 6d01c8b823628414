package analyze

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// Past these, a word is encoded data and not a name.
const (
	maxWord  = 200
	maxParts = 20
)

// A word is a run of letters, digits, "_" and "$".
type word struct {
	spelling string
	parts    []part
	whole    string // where there are several parts
	lambda   bool   // a hidden class's number may follow
	jdk      bool   // may begin the name of a JDK release
}

type part struct {
	term       string
	start, end int
}

func newWord(s string) *word {
	lower := strings.ToLower(s)
	w := &word{spelling: s, jdk: startsWithJDKName(s)}
	w.lambda = strings.Contains(lower, "lambda") && strings.Contains(s, "$")
	switch {
	case isAddress(lower):
		return w
	case isHash(lower) || strings.HasPrefix(lower, "0x"):
		w.parts = []part{{lower, 0, len(s)}}
		return w
	}
	parts := slices.DeleteFunc(split(s), func(p part) bool { return w.lambda && isDigit(s[p.start]) })
	if len(parts) > maxParts || isNoise(parts) {
		return w
	}
	whole := ""
	for i, p := range parts {
		text := strings.ToLower(s[p.start:p.end])
		parts[i].term, whole = stem(text), whole+text
	}
	if w.parts = parts; len(parts) > 1 {
		w.whole = stem(whole)
	}
	return w
}

// isNoise recognises base64 and the like, which fall apart into many scraps.
func isNoise(parts []part) bool {
	const manyParts, scrapBytes = 9, 3
	return len(parts) >= manyParts && parts[len(parts)-1].end < scrapBytes*(len(parts)+1)
}

func isHex(s string) bool { return strings.Trim(s, "0123456789abcdef") == "" }

// isAddress knows 64-bit addresses, which differ from run to run. A shorter number may be a constant.
func isAddress(s string) bool {
	if digits, ok := strings.CutPrefix(s, "0x"); ok {
		return len(digits) > 8 && isHex(digits)
	}
	return len(s) >= 12 && len(s) <= 16 && isHex(s) &&
		(strings.HasPrefix(s, "0000") || strings.HasPrefix(s, "7f") || strings.HasPrefix(s, "ffff"))
}

// isHash knows a commit's hash, of which git shows at least seven digits.
func isHash(s string) bool { return len(s) >= 7 && isHex(s) && strings.ContainsAny(s, "0123456789") }

// split cuts an identifier at "_" and "$", at changes of case, and around numbers.
func split(s string) (parts []part) {
	runes, at, start, length := []rune(s), 0, 0, 0
	cut := func(next int) {
		if at > start {
			parts = append(parts, part{start: start, end: at})
		}
		start, length = next, 0
	}
	for i, r := range runes {
		switch {
		case r == '_' || r == '$':
			cut(at + 1)
			at++
			continue
		case length > 0 && startsPart(runes[i-1:], length):
			cut(at)
		}
		at += utf8.RuneLen(r)
		length++
	}
	cut(at)
	return parts
}

// startsPart reports whether r[1] begins a part, after one of the given length.
func startsPart(r []rune, length int) bool {
	switch before, this := r[0], r[1]; {
	case unicode.IsDigit(before):
		return !unicode.IsDigit(this)
	case unicode.IsDigit(this):
		return length > 2 // C2, G1 and x86 stay whole; AVX512 agrees with AVX-512
	case !unicode.IsUpper(this):
		return false
	case !unicode.IsUpper(before):
		return true
	}
	// HTTPServer has two parts, TLABs one.
	plural := len(r) > 2 && r[2] == 's' && (len(r) == 3 || !unicode.IsLower(r[3]))
	return len(r) > 2 && unicode.IsLower(r[2]) && !plural
}

func stem(lower string) string {
	if len(lower) < 3 || isDigit(lower[len(lower)-1]) {
		return lower
	}
	if s, ok := stems[lower]; ok {
		return s
	}
	plain, _ := readPlain(lower, 0)
	if n := plain.stemLength(); n > 0 {
		return lower[:n]
	}
	env := snowballstem.NewEnv(lower)
	english.Stem(env)
	return env.Current()
}

// stems corrects the stemmer where JVM prose needs it.
var stems = map[string]string{
	"generational": "generational", "general": "general", "generally": "general",
	"intern": "intern", "interned": "intern", "interning": "intern",
	"internal": "internal", "internals": "internal", "internally": "internal",
	"cpus": "cpu", "gpus": "gpu", "gcs": "gc", "jvms": "jvm", "vms": "vm", "jdks": "jdk", "apis": "api",
	"mmapped": "mmap", "indices": "index", "alias": "alias", "aliases": "alias", "aliasing": "alias",
}
