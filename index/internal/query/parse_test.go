package query

import (
	"errors"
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
		``:                           `(and)`,
		`the barrier`:                `barrier`,
		`the`:                        `the`,
		`"not inlined"`:              `"not inlin"`,
		`“not inlined”`:              `"not inlin"`,
		`"open quote`:                `(and open quot)`,
		`loop OR barrier peel`:       `(and (or loop barrier) peel)`,
		`OR loop OR`:                 `loop`,
		`loop || barrier && peel`:    `(and (or loop barrier) peel)`,
		`loop | barrier`:             `(or loop barrier)`,
		`loop|"hot peel"|barrier`:    `(or loop "hot peel" barrier)`,
		`loop|-peel`:                 `(or loop (not peel))`,
		`-has:fix|cause peel`:        `(and (not (or has_match:fix has_match:cause)) peel)`,
		`gc:g1||has:fix`:             `(or gc_match:g1 has_match:fix)`,
		`gc:(g1 | zgc)`:              `(or gc_match:g1 gc_match:zgc)`,
		`| loop | peel |`:            `(and loop peel)`,
		`loop |`:                     `loop`,
		`jdk 9900140`:                `(or 9900140 bug_match:jdk-9900140)`,
		`Bug #9900140,`:              `(or 9900140 bug_match:jdk-9900140)`,
		`has:inlining -author:duke`:  `(and has_match:inlining (not author_match:duke))`,
		`(hot loop) OR peel`:         `(or (and hot loop) peel)`,
		`peel AND (gc:g1 OR gc:zgc)`: `(and (or gc_match:g1 gc_match:zgc) peel)`,
		`gc:(g1 or zgc)`:             `(or gc_match:g1 gc_match:zgc)`,
		`(has:fix OR has:cause`:      `(or has_match:fix has_match:cause)`,
		`has:fix) peel`:              `(and has_match:fix peel)`,
		`has:fix or not has:cause`:   `(or has_match:fix (not has_match:cause))`,
		`peel NOT loop`:              `(and (not loop) peel)`,
		`peel NOT(loop OR zgc)`:      `(and (not (or loop zgc)) peel)`,
		`-(loop zgc) peel`:           `(and (not (and loop zgc)) peel)`,
		`not inlined (peel) ()`:      `(and not inlin peel)`,
		`(peel(int) OR loop)`:        `(or (and peel int) loop)`,
		`class: regression peel`:     `(and class_match:regression peel)`,
		`author: "Ada Quill"`:        `author_match:ada quill`,
		`#9900140`:                   `(or 9900140 bug_match:jdk-9900140)`,
		`JDK9900140`:                 `(or 9900140 bug_match:jdk-9900140)`,
		`-9900140`:                   `(not (or 9900140 bug_match:jdk-9900140))`,
		`-12`:                        `12`,
		`bad:18..21`:                 `bad_range:[18.0000.00,22.0000.00)`,
		`fixed:>21.0.2`:              `fixed_range:[21.0003.00,:)`,
		`good:<=jdk8u271`:            `good_range:[0,08.0272.00)`,
		`updated:2024-03`:            `updated_range:[2024-03-01,2024-04-01)`,
		`date:undated`:               `year:undated`,
		`HAS:JMH`:                    `has_match:benchmark`,
		`-XX:+UseZGC`:                `+usezgc`,
		`-Xbatch`:                    `xbatch`,
		`java.util.List::of`:         `"list of"`,
		`JDK 23`:                     `(or jdk23 jdk_match:23)`,
		`JDK-9900140`:                `(or 9900140 bug_match:jdk-9900140)`,
		`fixed:jdk1.8.0_271`:         `fixed_match:8u271`,
		`date:2024/3`:                `day:[2024-03-01,2024-04-01)`,
		`year:2021..2023`:            `year:[2021,2024)`,
		`before:2024`:                `year:[0,2024)`,
		`slower:>20%`:                `slower_range:[000000201,:)`,
		`slower:2x`:                  `slower_range:[000001000,:)`,
		`0x00007f3a5c0812a0`:         `(not (and))`,
	} {
		if _, plan := compile(t, text); plan.Strict().Match.String() != want {
			t.Errorf("%s compiles to %s, want %s", text, plan.Strict().Match, want)
		}
	}
}

func TestMistypedFilterIsSearchedAndExplained(t *testing.T) {
	for text, want := range map[string]string{
		"has:jhm":           "takes benchmark, inlining",
		"date:03/04/2024":   "year first",
		"clasz:regression":  "the nearest is class:regression",
		"is:open":           "the nearest is status:open",
		"is:regression":     "the nearest is class:regression",
		"version:21":        "the nearest is jdk:21",
		"benchmark:Foo":     "the nearest is bench:Foo",
		"wombat:1":          "the nearest is",
		"class: has:fix":    "needs a value",
		"Bug: slow startup": "takes a JDK bug",
		"bad:21..18":        "lower end",
		"a AND b OR c peel": "add brackets",
		"g1 or zgc":         "write OR",
		"pause !zgc":        "write - or NOT",
		"slower:much":       ">20%",
	} {
		if q, plan := compile(t, text); len(q.Notes) != 1 || !strings.Contains(q.Notes[0], want) || len(plan.words) == 0 {
			t.Errorf("%s: notes %q, %d words", text, q.Notes, len(plan.words))
		}
	}
}

func TestPastedTextGetsNoNoteOnFilters(t *testing.T) {
	for _, text := range []string{"https://example.org/a", "os::malloc", "-Xlog:gc", "XX:+UseZGC", "mail:0a1b", "Problem: it stalls"} {
		if q, _ := compile(t, text); q.Notes != nil {
			t.Errorf("%s: notes %q", text, q.Notes)
		}
	}
}

func TestDeepBracketsAreRefused(t *testing.T) {
	if _, err := Parse(strings.Repeat("(", 4000)); !errors.Is(err, errTooDeep) {
		t.Error(err)
	}
}

func TestToggleAddsAFilterWhateverWasTyped(t *testing.T) {
	for text, want := range map[string]string{
		``:                            `author:"Ada Quill"`,
		`"not inlined"`:               `"not inlined" author:"Ada Quill"`,
		`"not inlined`:                `author:"Ada Quill" "not inlined`,
		`“not inlined`:                `author:"Ada Quill" “not inlined`,
		`-Dx="a "`:                    `author:"Ada Quill" -Dx="a "`,
		"loop\tOR":                    "author:\"Ada Quill\" loop\tOR",
		`loop OR sort:date`:           `loop OR sort:date author:"Ada Quill"`,
		`OR loop OR`:                  `author:"Ada Quill" (OR loop OR)`,
		`loop AND`:                    `author:"Ada Quill" loop AND`,
		`loop ||`:                     `author:"Ada Quill" loop ||`,
		`loop && author:"ada quill"`:  `loop`,
		`loop NOT`:                    `author:"Ada Quill" loop NOT`,
		`-(loop peel`:                 `author:"Ada Quill" -(loop peel`,
		`loop AND author:"ada quill"`: `loop`,
		`loop author:"ada quill"`:     `loop`,
	} {
		q, _ := compile(t, text)
		if got := q.Toggle("author", "Ada Quill"); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`a OR -b "c d" has:jmh`, `| gc:a|b || -c|| &&"`, `-XX:+A=1 JDK 21.0.2 "`, `slower:1..2x date:>=2024 title:"`, `-“x” OR`,
		"a/b/C.d(I)V \xff", `- bench:( flag:-x`, `) OR NOT(a gc: (g1) AND`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		q, err := Parse(text)
		if err != nil {
			if len(text) <= MaxTerms && !errors.Is(err, errTooDeep) {
				t.Fatalf("text within the limits is an error: %v", err)
			}
			return
		}
		plan := q.Compile(func(key string) string { return key })
		_, _ = plan.Strict().Match.String(), plan.someWords().String()
		_ = Last(text)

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
