package query

import (
	"strings"
	"testing"
)

func compile(t *testing.T, text string) (*Query, *Plan) {
	t.Helper()
	q, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return q, q.Compile(func(string) string { return "" })
}

func TestCompile(t *testing.T) {
	for text, want := range map[string]string{
		``:                          `(and)`,
		`the barrier`:               `barrier`,
		`the`:                       `the`,
		`"not inlined"`:             `"not inlin"`,
		`“not inlined”`:             `"not inlin"`,
		`"open quote`:               `(and open quot)`,
		`loop OR barrier peel`:      `(and (or loop barrier) peel)`,
		`OR loop OR`:                `loop`,
		`has:inlining -author:duke`: `(and has_match:inlining (not author_match:duke))`,
		`HAS:JMH`:                   `has_match:benchmark`,
		`-XX:+UseZGC`:               `+usezgc`,
		`-Xbatch`:                   `xbatch`,
		`java.util.List::of`:        `"list of"`,
		`JDK 23`:                    `(or jdk23 jdk_match:23)`,
		`JDK-9900140`:               `(or 9900140 bug_match:jdk-9900140)`,
		`fixed:jdk1.8.0_271`:        `fixed_match:8u271`,
		`date:2024/3`:               `day:[2024-03-01,2024-04-01)`,
		`year:2021..2023`:           `day:[2021-01-01,2024-01-01)`,
		`before:2024`:               `day:[0,2024-01-01)`,
		`slower:>20%`:               `slower:[000000201,:)`,
		`slower:2x`:                 `slower:[000001000,:)`,
		`0x00007f3a5c0812a0`:        `(not (and))`,
	} {
		if _, plan := compile(t, text); plan.Strict().Match.String() != want {
			t.Errorf("%s compiles to %s, want %s", text, plan.Strict().Match, want)
		}
	}
}

func TestMistypedFilterIsSearchedAndExplained(t *testing.T) {
	for text, want := range map[string]string{
		"has:jhm":         "takes benchmark, inlining",
		"date:03/04/2024": "year first",
		"zgc NOT g1":      "-word",
		"slower:much":     ">20%",
	} {
		if q, plan := compile(t, text); len(q.Notes) != 1 || !strings.Contains(q.Notes[0], want) || plan.Words() == 0 {
			t.Errorf("%s: notes %q, %d words", text, q.Notes, plan.Words())
		}
	}
}

func TestToggleAddsAFilterWhateverWasTyped(t *testing.T) {
	for text, want := range map[string]string{
		``:                        `author:"Ada Quill"`,
		`"not inlined"`:           `"not inlined" author:"Ada Quill"`,
		`"not inlined`:            `author:"Ada Quill" "not inlined`,
		`“not inlined`:            `author:"Ada Quill" “not inlined`,
		`-Dx="a "`:                `author:"Ada Quill" -Dx="a "`,
		"loop\tOR":                "author:\"Ada Quill\" loop\tOR",
		`loop OR sort:date`:       `author:"Ada Quill" loop OR sort:date`,
		`OR loop OR`:              `author:"Ada Quill" or loop OR`,
		`loop author:"ada quill"`: `loop`,
	} {
		q, _ := compile(t, text)
		if got := q.Toggle("author", "Ada Quill"); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`a OR -b "c d" has:jmh`, `-XX:+A=1 JDK 21.0.2 "`, `slower:1..2x date:>=2024 title:"`, `-“x” OR`, "a/b/C.d(I)V \xff", `- bench:( flag:-x`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		q, err := Parse(text)
		if err != nil {
			if len(text) <= MaxTerms {
				t.Fatalf("text within the limits is an error: %v", err)
			}
			return
		}
		plan := q.Compile(func(key string) string { return key })
		_, _ = plan.Strict().Match.String(), plan.Widened().Match.String()

		const value = "Ada Quill"
		if _, had := q.Find("author", value); had {
			return
		}
		if toggled, err := Parse(q.Toggle("author", value)); err == nil {
			if _, has := toggled.Find("author", value); !has {
				t.Fatalf("the filter is lost in %q", toggled.Text)
			}
		}
	})
}
