package mention

import "strings"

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

// Names that a JDK's version follows.
var products = setOf("jdk openjdk java jre jvm temurin corretto graalvm oraclejdk sapmachine liberica zulu semeru dragonwell")

// A keyword is all that the tables above say of one word.
type keyword struct {
	platform
	phrases []phrase
	product bool
}

var keywords = func() map[string]keyword {
	all := map[string]keyword{}
	for p, names := range platformNames {
		for name := range strings.FieldsSeq(names) {
			all[name] = keyword{platform: p}
		}
	}
	for name, list := range phrases {
		all[name] = keyword{platform: all[name].platform, phrases: list}
	}
	for name := range products {
		all[name] = keyword{product: true}
	}
	return all
}()

// keywordHashes marks the hash of every keyword, to spare other words a map look-up.
var keywordHashes = func() (t [1 << hashBits]bool) {
	for name := range keywords {
		t[hash(name)] = true
	}
	return t
}()

const hashBits = 14

// hash mixes a word's length with its first, middle and last bytes, ignoring case.
func hash(word string) uint32 {
	n := len(word)
	h := uint32(word[0]&31) | uint32(word[n/2]&31)<<5 | uint32(word[n-1]&31)<<10 | uint32(n&31)<<15
	return h * 0x9e3779b1 >> (32 - hashBits)
}

// mayBeKeyword also passes what may be a product with its version attached:
// "jdk17u", "openjdk8", "temurin21".
func mayBeKeyword(word string) bool {
	n := len(word)
	return keywordHashes[hash(word)] || word[0]|0x20 == 'j' || word[min(len("open"), n-1)]|0x20 == 'j' ||
		n > len("zulu") && (isDigit(word[n-1]) || isDigit(word[n-2]))
}

// keyword reads a word of the tables above, with what belongs to it.
func (s *Scanner) keyword(start, end int) int {
	const longest = 16
	word := make([]byte, 0, longest)
	for _, b := range []byte(s.line[start:min(end, start+longest)]) {
		if class[b] == upper {
			b += 'a' - 'A'
		}
		word = append(word, b)
	}
	k, known := keywords[string(word)]
	if !known { // "jdk17u"
		word = word[:min(span(s.line, start, letter)-start, longest)]
		if k = keywords[string(word)]; !k.product {
			return 0
		}
	}
	if name := string(word); k.product {
		if name == "jdk" || name == "openjdk" {
			if next := s.keyedBug(start, start+len(name)); next > 0 {
				return next
			}
		}
		if name == "java" && s.at(start-1) == '.' { // "Foo.java:17"
			return 0
		}
		return s.namedVersion(start, start+len(name))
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
