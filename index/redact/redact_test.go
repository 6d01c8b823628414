package redact

import (
	"reflect"
	"strings"
	"testing"
)

func TestAddresses(t *testing.T) {
	for _, c := range [][3]string{
		{"Ada <ada.b+jdk@mail.example.org>.", "Ada <ada.b+jdk@…>.", "Ada <[address]>."},
		{"ada(a)example.org,\nbo at example.co.uk.", "ada(a)…,\nbo at ….", "[address],\n[address]."},
		{"ada at example.org(Ada)", "ada at …(Ada)", "[address](Ada)"},
		{"From: help at example.org", "From: help at …", "From: [address]"},
		{"ask manning at example.edu", "ask manning at …", "ask [address]"},
		{"ada [at] example.org", "ada [at] …", "[address]"},
		{"?to=ada%40example.org&x=1", "?to=ada%40…&x=1", "?to=[address]&x=1"},
		{`ada@example\.org`, "ada@…", "[address]"},
		{"mailto:ADA@EXAMPLE.ORG, a@example.sh", "mailto:ADA@…, a@…", "mailto:[address], [address]"},
		{`"josé@bücher.example" o'neil@example.org`, `"josé@…" o'neil@…`, `"[address]" [address]`},
		{"иван@пример.рф", "иван@…", "[address]"},
		{"ada@xn--bcher-kva.example.org--she knows", "ada@… knows", "[address] knows"},
		{"a@example.org@example.net", "a@…@…", "[address][address]"},
		// Wrapped by a mailer, and then flattened into a snippet.
		{"Bo <bo at\nexample.org> wrote", "Bo <bo at\n…> wrote", "Bo <[address]\n> wrote"},
		{"> ask bo\r\n> at example.org now", "> ask bo\r\n> at … now", "> ask [address]\r\n>  now"},
		{">> bo@ \n>> example.org", ">> bo@ \n>> …", ">> [address]\n>> "},
		{"bo\n@example.org", "bo\n@…", "[address]\n"},
		{"<bo@exam\n> ple.de>", "<bo@…\n> >", "<[address]\n> >"},
		{"bo@example.\norg is his", "bo@…\n is his", "[address]\n is his"},
		{"Bo <bo@ example.org>", "Bo <bo@ …>", "Bo <[address]>"},
		{"Ask bo@example.org.\nnet gain: 3%", "Ask bo@….\nnet gain: 3%", "Ask [address].\nnet gain: 3%"},
	} {
		if cut, whole := Text(c[0]), Whole(c[0]); cut != c[1] || whole != c[2] {
			t.Errorf("%q gives %q and %q, want %q and %q", c[0], cut, whole, c[1], c[2])
		}
	}
}

func TestCodeAndProseStay(t *testing.T) {
	for _, text := range []string{
		"; - A::invoke@23 (line 7)", "Mixer::add at 22", "java.base@25/java.lang.Object", "java.base@25.0.1/java.lang.Thread",
		"java.base@21.0.2.vendor", "java.lang.Object@1b6d3586", "<obj@java.lang.String>", "memcpy@@GLIBC_2.2.5", "call memcpy@plt",
		"libc@libc.so", "icon@2x.png", "(a)list.get(0)", "f(a)b", "git@example.org:vm.git", "@", " at ", "int x;\n@jdk.internal.Stable",
		"inline (hot)\n  @ 12   java.lang.Math::min (11 bytes)", "callee is too large\n@ 3 demo.io::read", "final\n@demo.Setup",
		"https://example.org/archives/list/demo-dev@example.org/thread/X/", "Exception\n\tat java.util.HashMap.get(HashMap.java:5)",
		"Exception at demo.Loop.do(Loop.java:1)", "look at example.org", "a peek at loopnode.cpp", "crashed at libjvm.so",
		"glance at java.io", "more at www.example.org", "webrev at example.org/~ada/1/", "stops at Foo.go()", "format.example.org",
		"no match\n at demo.lib.ir_checks.Matcher.report(Matcher.java:61)",
	} {
		if got := Whole(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestMarkedKeepsItsWords(t *testing.T) {
	text, marks := Marked("ada@example.org is slow", [][2]int{{4, 11}, {19, 23}})
	if len(marks) != 1 || text[marks[0][0]:marks[0][1]] != "slow" {
		t.Errorf("%q, %v", text, marks)
	}
}

func TestFields(t *testing.T) {
	type row struct {
		Params map[string]string
		Note   any
		Rows   []*row
		ID     string
	}
	fill := func(s string) row {
		return row{Rows: []*row{{Params: map[string]string{s: s}, Note: s, ID: "a@example.org"}}}
	}
	got := fill("a@example.org")
	Fields(&got, Text, func(name string, _ reflect.Value) bool { return name == "ID" })
	if !reflect.DeepEqual(got, fill("a@…")) {
		t.Errorf("%+v", got.Rows[0])
	}
}

func TestJSON(t *testing.T) {
	got := JSON(`{"z":"\u003ca@example.org\u003e", "a@example.org":[1.0,"say \"x\""]}`, Whole)
	if want := `{"z":"\u003c[address]\u003e", "[address]":[1.0,"say \"x\""]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzLinesKeepTheirNumbers(f *testing.F) {
	f.Add("> Bo <bo at\n> exam\n> ple.org>, a@b.\ncom@c.de")
	f.Fuzz(func(t *testing.T, s string) {
		for _, hidden := range []string{Text(s), Whole(s)} {
			if strings.Count(hidden, "\n") != strings.Count(s, "\n") {
				t.Errorf("%q became %q", s, hidden)
			}
		}
	})
}
