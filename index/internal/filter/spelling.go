package filter

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract"
)

// The functions here take folded text: lower case, single spaces, no quotes.

func renamer(names map[string]string) func(string) string {
	return func(s string) string { return cmp.Or(names[s], s) }
}

var (
	normalSource    = renamer(map[string]string{"jbs": "jira", "gh": "github", "email": "mail"})
	normalCollector = renamer(map[string]string{
		"g1gc": "g1", "z": "zgc", "parallelgc": "parallel", "serialgc": "serial", "shenandoahgc": "shenandoah",
	})
	normalArch = renamer(map[string]string{"x86_64": "x86-64", "x64": "x86-64", "amd64": "x86-64", "arm64": "aarch64",
		"risc-v": "riscv", "riscv64": "riscv", "ppc64": "ppc", "ppc64le": "ppc", "powerpc": "ppc", "s390x": "s390"})
)

func normalKind(s string) string {
	kind, _ := extract.ParseKind(s)
	return cmp.Or(string(kind), s)
}

var bugRE = regexp.MustCompile(`^(?:#|jdk[-#_ ]?)?(\d+)$`)

// normalBug gives "jdk-8317692" for its number, "#8317692", "jdk8317692" and its URL.
func normalBug(s string) string {
	return bugRE.ReplaceAllString(s[strings.LastIndexByte(s, '/')+1:], "jdk-$1")
}

func nameSpellings(name string) []string { return append(strings.Fields(name), name) }

func pathSpellings(path string) []string { return append(strings.Split(path, "/"), path) }

// Reason folds a reason as typed, or as pasted from a tree with what later JDKs print before it.
func Reason(typed string) string { return strings.TrimPrefix(Fold(typed), "failed to inline: ") }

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
	if StartsWithOption(s) || strings.HasPrefix(s, "-x") || strings.HasPrefix(s, "--") ||
		strings.HasPrefix(s, "-d") && strings.Contains(s, ".") {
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
