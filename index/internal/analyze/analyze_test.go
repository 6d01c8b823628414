package analyze

import (
	"slices"
	"strings"
	"testing"
)

// spell prints terms, those without a position in brackets.
func spell(text string) string {
	var terms []string
	for _, t := range Append(nil, text) {
		if t.Extra {
			t.Term = "[" + t.Term + "]"
		}
		terms = append(terms, t.Term)
	}
	return strings.Join(terms, " ")
}

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"MemorySegment":                    "memori segment [memoryseg]",
		"HTTPServer TLABs":                 "http server [httpserver] tlab",
		"itable_stub":                      "itabl stub [itablestub]",
		"Binding$Context":                  "bind context [bindingcontext]",
		"C2 x86 AVX512":                    "c2 x86 avx 512 [avx512]",
		"-XX:+UseZGC":                      "xx use zgc [usezgc] [+usezgc]",
		"jdk23":                            "jdk 23 [jdk23]",
		"Java SE 1.8":                      "java [jdk8] se 1 8",
		"Liberica 21.0.2":                  "liberica [jdk21] 21 0 2",
		"jdk17u":                           "jdk 17 u [jdk17u] [jdk17]",
		"JDK-8341127":                      "jdk 8341127",
		"java 64-bit":                      "java 64 bit",
		"at 0x00007f3a5c0812a0 and 0xff":   "at and 0xff",
		"LambdaForm$MH/1705736037":         "lambda form mh [lambdaformmh]",
		"not inlined":                      "not inlin",
		"generational, general":            "generational general",
		"Größe 性能":                         "größe 性 能",
		"aGVsbG8gd29ybGQhIFRoaXMgaXMgYjY0": "",
	} {
		if got := spell(text); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestSynonymsGoBothWays(t *testing.T) {
	for _, pair := range [][2]string{
		{"EA", "escape analysis"}, {"OSR", "on-stack replacement"}, {"CDS", "class data sharing"}, {"FFM", "foreign function"},
		{"C2", "server compiler"}, {"slower", "slowdown"}, {"arm64", "aarch64"}, {"vthreads", "virtual threads"},
	} {
		for i, name := range pair {
			if !slices.ContainsFunc(Synonyms(Phrase(name)), func(other []string) bool { return slices.Equal(other, Phrase(pair[1-i])) }) {
				t.Errorf("%q does not find %q", name, pair[1-i])
			}
		}
	}
	if slices.ContainsFunc(Synonyms(Phrase("early access")), func(other []string) bool { return other[0] == "escap" }) {
		t.Error("two meanings of one abbreviation became synonyms")
	}
}

func FuzzAppend(f *testing.F) {
	f.Add("-XX:+Foo JDK 21.0.2 a$$Lambda$14/0x0001 İK性")
	f.Add("javaİİİİİİİİ 21 \xff_A")
	f.Fuzz(func(t *testing.T, text string) {
		for _, token := range Append(nil, text) {
			if token.Term == "" || token.Start < 0 || token.Start >= token.End || token.End > len(text) {
				t.Fatalf("%+v", token)
			}
		}
	})
}

func BenchmarkAppend(b *testing.B) {
	text := strings.Repeat("After the upgrade to JDK 23, MemorySegment::get is no longer inlined in our hot loop.\n", 100)
	var tokens []Token
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		tokens = Append(tokens[:0], text)
	}
}
