package mention

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/jdk"
)

// A platform is an architecture, operating system or collector.
type platform struct {
	kind  Kind
	value string
}

// platformNames gives the words, in lower case, that name each platform. A
// processor or distribution stands for its architecture or system.
var platformNames = map[platform]string{
	{Arch, "x86-64"}:   "x86_64 amd64 x64 xeon epyc ryzen skylake haswell broadwell icelake avx2 avx512",
	{Arch, "x86"}:      "x86 x86_32 i386 i586 i686 ia32",
	{Arch, "aarch64"}:  "aarch64 arm64 armv8 armv9 neoverse graviton graviton2 graviton3 graviton4",
	{Arch, "arm"}:      "arm arm32 armv7 armhf aarch32",
	{Arch, "riscv"}:    "riscv riscv64 rv64",
	{Arch, "ppc"}:      "ppc ppc64 ppc64le ppc64el powerpc power8 power9 power10",
	{Arch, "s390"}:     "s390 s390x",
	{OS, "linux"}:      "linux ubuntu debian rhel centos fedora sles",
	{OS, "macos"}:      "macos macosx osx darwin",
	{OS, "windows"}:    "windows win32 win64 win10 win11",
	{OS, "aix"}:        "aix",
	{GC, "g1"}:         "g1 g1gc",
	{GC, "zgc"}:        "zgc genzgc",
	{GC, "shenandoah"}: "shenandoah shenandoahgc genshen",
	{GC, "parallel"}:   "parallelgc parallelold",
	{GC, "serial"}:     "serialgc",
	{GC, "cms"}:        "cms concmarksweep",
	{GC, "epsilon"}:    "epsilongc",
}

// A phrase names a platform in two words, of which the first is its key in phrases.
type phrase struct {
	second string
	platform
}

var phrases = map[string][]phrase{
	"x86":      {{"64", platform{Arch, "x86-64"}}},
	"risc":     {{"v", platform{Arch, "riscv"}}},
	"apple":    {{"silicon m1 m2 m3 m4 m5", platform{Arch, "aarch64"}}},
	"mac":      {{"os", platform{OS, "macos"}}},
	"os":       {{"x", platform{OS, "macos"}}},
	"parallel": {{"gc collector", platform{GC, "parallel"}}},
	"serial":   {{"gc collector", platform{GC, "serial"}}},
	"epsilon":  {{"gc collector", platform{GC, "epsilon"}}},
}

// A keyword is all that the tables above say of one word.
type keyword struct {
	name string
	platform
	phrases []phrase
	product bool // a JDK's version may follow
}

const longestKeyword = 15

// keywords are filed by their first letter and their length, which spares most words any comparison.
var keywords = func() (filed [26][longestKeyword + 1][]keyword) {
	all := map[string]keyword{}
	for p, names := range platformNames {
		for name := range strings.FieldsSeq(names) {
			all[name] = keyword{platform: p}
		}
	}
	for name, list := range phrases {
		all[name] = keyword{platform: all[name].platform, phrases: list}
	}
	for _, name := range jdk.Names() {
		all[name] = keyword{product: true}
	}
	for name, k := range all {
		k.name = name
		list := &filed[name[0]-'a'][len(name)]
		*list = append(*list, k)
	}
	return filed
}()

// findKeyword looks up a word in any case.
func findKeyword(word string) *keyword {
	if !figure.IsLetter(word[0]) || len(word) > longestKeyword {
		return nil
	}
	filed := keywords[word[0]|0x20-'a'][len(word)]
	for i := range filed {
		if k := &filed[i]; k.name[1] == word[1]|0x20 && strings.EqualFold(k.name, word) {
			return k
		}
	}
	return nil
}

// keyword reads a word of the tables above, with what belongs to it.
func (s *Scanner) keyword(start, letters, end int) int {
	k := findKeyword(s.line[start:end])
	if k == nil && start < letters && letters < end { // "jdk17u"
		if k = findKeyword(s.line[start:letters]); k != nil && !k.product {
			return 0
		}
	}
	if k == nil {
		return 0
	} else if k.product {
		return s.namedVersion(start)
	}
	for _, p := range k.phrases {
		if next := s.wordAfter(end); next != "" && strings.Contains(" "+p.second+" ", " "+next+" ") {
			return s.add(p.kind, p.value, start, end+1+len(next))
		}
	}
	if k.kind != "" && !s.isPlainWord(start, end) {
		return s.add(k.kind, k.value, start, end)
	}
	return 0
}

// isPlainWord tells "two windows" from "windows-x64", and a variable from G1.
func (s *Scanner) isPlainWord(start, end int) bool {
	switch s.line[start:end] {
	case "windows", "arm":
		word, _ := s.wordBefore(start)
		return word != "on" && word != "linux" && s.at(end) != '-'
	case "g1", "cms":
		return s.wordAfter(end) != "gc"
	}
	return false
}
