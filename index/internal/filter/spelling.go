package filter

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/perflore/perflore/extract"
)

// The functions here take folded text: lower case, single spaces, no quotes.

func renamer(names map[string]string) func(string) string {
	return func(s string) string { return cmp.Or(names[s], s) }
}

var (
	normalSource    = renamer(map[string]string{"jbs": "jira", "gh": "github", "email": "mail"})
	normalCollector = renamer(map[string]string{"g1gc": "g1", "z": "zgc", "parallelgc": "parallel", "serialgc": "serial", "shenandoahgc": "shenandoah"})
	normalArch      = renamer(map[string]string{"x86_64": "x86-64", "x64": "x86-64", "amd64": "x86-64", "arm64": "aarch64",
		"risc-v": "riscv", "riscv64": "riscv", "ppc64": "ppc", "ppc64le": "ppc", "powerpc": "ppc", "s390x": "s390"})
)

func normalKind(s string) string {
	kind, _ := extract.ParseKind(s)
	return cmp.Or(string(kind), s)
}

func normalBug(s string) string {
	if s != "" && strings.Trim(s, "0123456789") == "" {
		return "jdk-" + s
	}
	return s[strings.LastIndexByte(s, '/')+1:]
}

func nameSpellings(name string) []string { return append(strings.Fields(name), name) }

func pathSpellings(path string) []string { return append(strings.Split(path, "/"), path) }

// reasonSpellings lets any run of a message's words find it, except a run that
// is itself a message of HotSpot's.
func reasonSpellings(reason string) []string {
	all, words := []string{reason}, strings.Fields(reason)
	for i := range min(len(words), 12) {
		for j := i + 1; j <= min(len(words), 12); j++ {
			if run := strings.Join(words[i:j], " "); run != "too big" && run != "inlining too deep" {
				all = append(all, run)
			}
		}
	}
	return all
}

var optionRE = regexp.MustCompile(`^-(?:(?i:xx:)|X[a-z]|D[a-z][\w-]*[.=]|(?:javaagent|agentlib|agentpath|verbose):|O\d)`)

// StartsWithOption reports whether text, as typed, begins with an option such as
// -XX:+Foo, -Xmx1g, -Dsun.zip.disable=true, -javaagent:x or -O2. Its minus negates nothing.
func StartsWithOption(text string) bool { return optionRE.MatchString(text) }

// normalFlag gives "+usezgc" for -XX:+UseZGC and "xmx1g" for -Xmx1g.
func normalFlag(s string) string {
	if rest, ok := strings.CutPrefix(strings.TrimPrefix(s, "-"), "xx:"); ok {
		return rest
	}
	if StartsWithOption(s) || strings.HasPrefix(s, "-x") || strings.HasPrefix(s, "--") || strings.HasPrefix(s, "-d") && strings.Contains(s, ".") {
		return strings.TrimLeft(s, "-")
	}
	return s
}

func flagSpellings(flag string) []string {
	name, _, _ := strings.Cut(flag, "=")
	all := []string{flag, name, strings.TrimLeft(name, "+-")}
	if strings.HasPrefix(name, "x") { // -Xmx1g, -Xshare:off
		all = append(all, name[:strings.IndexAny(name+":", ":0123456789")])
	} else if property, ok := strings.CutPrefix(name, "d"); ok && strings.Contains(name, ".") {
		all = append(all, property)
	}
	return all
}

var (
	separators = strings.NewReplacer("::", ".", "#", ".", "/", ".")
	// LambdaForm$MH/0x00007f3a, $$Lambda$14/1705736037
	hiddenRE = regexp.MustCompile(`(\$\d+)?[/.](0x[0-9a-f]+|\d{6,})`)
)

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

func normalSymbol(s string) string { return separators.Replace(Symbol(s)) }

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

// symbolSpellings lets a method be found by its name, its class, or both, with or without the package.
func symbolSpellings(symbol string) []string {
	names := strings.Split(symbol, ".")
	method := names[len(names)-1]
	all := []string{symbol, method}
	if len(names) > 1 {
		class := names[len(names)-2]
		all = append(all, strings.Join(names[:len(names)-1], "."))
		for _, c := range slices.Compact(append(strings.Split(class, "$"), class)) {
			if c != "" {
				all = append(all, c, c+"."+method)
			}
		}
	}
	return all
}
