package filter

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/fulltext"
)

// LambdaForm$MH/0x00007f3a, $$Lambda$14/1705736037
var hiddenRE = regexp.MustCompile(`(\$\d+)?[/.](0x[0-9a-f]+|\d{6,})`)

// Symbol drops what differs between runs or tools from a method's name: its
// signature, a hidden class's number, and a benchmark's secondary metric.
func Symbol(s string) string {
	if i := strings.IndexByte(s, '('); i > 0 {
		s = s[:i]
	}
	if strings.Contains(s, "$") {
		s = hiddenRE.ReplaceAllString(s, "")
	}
	if i := strings.LastIndexByte(s, ':'); i > 0 && s[i-1] != ':' {
		s = s[:i]
	}
	return strings.TrimSpace(s)
}

func normalSymbol(s string) string {
	s = Symbol(s)
	for _, separator := range [...]string{"::", "#", "/"} {
		s = strings.ReplaceAll(s, separator, ".")
	}
	return strings.TrimSuffix(s, ".*")
}

// ShortSymbol drops the package from a qualified name.
func ShortSymbol(s string) string {
	for i := 0; i < len(s); {
		if unicode.IsUpper(rune(s[i])) {
			return s[i:]
		}
		n := strings.IndexAny(s[i:], "./")
		if n < 0 || strings.Contains(s[i:i+n], ":") {
			break
		}
		i += n + 1
	}
	return s
}

// symbolSpellings lets a method be found by its name, its class, or both, with or without the package,
// and by the package or any that holds it.
func symbolSpellings(symbol string) []string {
	names := strings.Split(symbol, ".")
	method := names[len(names)-1]
	all := []string{symbol, method}
	if len(names) > 1 {
		class := names[len(names)-2]
		for n := min(2, len(names)-1); n < len(names); n++ {
			all = append(all, strings.Join(names[:n], "."))
		}
		for _, c := range slices.Compact(append(strings.Split(class, "$"), class)) {
			if c != "" {
				all = append(all, c, c+"."+method)
			}
		}
	}
	return all
}

// methodOrName also finds a name of several parts, such as ConcurrentHashMap or
// java.util.zip, in the words of a thread. A name of one part, such as Thread, is too often plain English.
func methodOrName(typed string) (fulltext.Node, error) {
	known := fulltext.HasKeyword(matchField("method"), normalSymbol(Fold(typed)))
	name := ShortSymbol(Symbol(typed))
	terms := analyze.Phrase(name)
	if len(terms) < 2 {
		return known, nil
	}
	// The whole name's term tells HashMap from "hash map" and from ConcurrentHashMap.
	all := []fulltext.Node{{Op: fulltext.Text, Terms: terms}}
	for _, t := range analyze.Append(nil, name) {
		if t.Extra {
			all = append(all, fulltext.Node{Op: fulltext.Text, Terms: []string{t.Term}})
		}
	}
	return fulltext.Node{Op: fulltext.Or, Kids: []fulltext.Node{known, {Op: fulltext.And, Kids: all}}}, nil
}

// FindsSymbol reports whether what was typed is a part of a name, or any spelling by which method: finds it.
func FindsSymbol(typed, name string) bool {
	typed, name = normalSymbol(Fold(typed)), Fold(name)
	return strings.Contains(name, typed) || strings.Contains(normalSymbol(name), typed) ||
		slices.Contains(symbolSpellings(normalSymbol(name)), typed)
}

// SymbolCore returns letters that every name has which [FindsSymbol] finds: the longest of the typed parts.
func SymbolCore(typed string) string {
	parts := strings.Split(strings.ReplaceAll(normalSymbol(Fold(typed)), "$", "."), ".")
	return slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) })
}
