package extract

import (
	"fmt"
	"strings"
	"testing"
)

// headless is a short run's output without -XX:+PrintCompilation, which ends in the given calls.
func headless(last ...string) string {
	var log strings.Builder
	for i := range 12 {
		log.WriteString(calls(fmt.Sprintf("@ 1   java.lang.Boot::open%d (9 bytes)   inline", i),
			fmt.Sprintf("@ 20   java.lang.Boot::shut%d (90 bytes)   callee is too large", i)))
	}
	return log.String() + calls("@ 13   a.Rule::apply (0 bytes)   no static binding") + calls(last...)
}

func TestAShortLogWithoutHeadersIsWhole(t *testing.T) {
	good := read(t, headless("@ 13   a.Flat::apply (8 bytes)   inline (hot)"))
	bad := read(t, headless("@ 13   a.Rule::apply (0 bytes)   virtual call"))
	const want = `In one, Rule::apply went from "inline (hot)" to "virtual call".`
	if got := DiffReports(good, bad, DiffOptions{}).Summary; len(got) == 0 || !strings.HasSuffix(got[0], want) {
		t.Errorf("got %q", got)
	}
}

func TestExcerptsAreNoWholeLog(t *testing.T) {
	tree := calls("@ 1   a.Cart::open (9 bytes)   inline (hot)", "@ 20   a.Cart::shut (90 bytes)   too big")
	var cases string // of a switch, which C2 takes from the last
	for bci := 400; bci > 100; bci -= 10 {
		cases += calls(fmt.Sprintf("@ %d   a.Cart::step (9 bytes)   inline (hot)", bci))
	}
	for name, text := range map[string]string{
		"trees with words between": strings.Repeat("And then:\n"+tree, 15),
		"trees set apart":          strings.Repeat("\n"+tree, 15),
		"one method's branches":    cases,
		"one compilation":          header(70, 4, "a.Cart::total (40 bytes)") + strings.Repeat(tree, 15),
	} {
		if r := read(t, text); len(r.Logs) > 0 || len(r.Artifacts) == 0 {
			t.Errorf("%s: %d logs and %d artifacts", name, len(r.Logs), len(r.Artifacts))
		}
	}
}

func TestAPackageIsNeverIgnored(t *testing.T) {
	const price = "@ 9   a.Cart::price (95 bytes)   "
	for _, c := range [][4]string{
		{calls(price + "inline (hot)"), calls(price + "too big"), "b", "Neither side has a call from or to b."},
		{calls(price + "inline (hot)"), calls(price + "too big"), "a", "Inlining of calls from or to a differs in 1"},
		{"a.M.main;a.M.go 90\na.M.main 9\n", "a.M.main;a.M.go 9\na.M.main 90\n", "a", "The package a narrows only"},
	} {
		got := DiffReports(read(t, c[0]), read(t, c[1]), DiffOptions{Package: c[2]}).Summary
		if !strings.Contains(strings.Join(got, " "), c[3]) {
			t.Errorf("got %q, want %q", got, c[3])
		}
	}
}

func TestMethodsThatC2NoLongerCompiles(t *testing.T) {
	const tax, refused = "a.Cart::tax (10 bytes)", "made not compilable on "
	const excluded = "  " + tax + "   excluded by CompileCommand\n"
	const leads = `The candidate made Cart::tax not compilable ("excluded by CompileCommand")`
	const same = "Inlining differs in none of the 63 methods that both runs compiled."
	good := read(t, goodShop+header(80, 3, tax)+header(81, 4, tax))
	for _, c := range []struct{ end, want, summary string }{
		{refused + "level 3" + excluded + refused + "level 4" + excluded,
			"[{a.Cart::tax C2 not compilable excluded by CompileCommand false}]", leads},
		{refused + "all levels" + excluded, "[{a.Cart::tax C2 not compilable excluded by CompileCommand false}]", leads},
		{"", "[{a.Cart::tax C2 not compiled  false}]", "C2 compiled Cart::tax in the baseline"},
		{header(80, 3, tax), "[{a.Cart::tax C2 C1 only  true}]", same},
		{refused + "levels 1 2 3" + excluded + header(81, 4, tax), "[]", same},
		{header(81, 4, "java.util.List::each (40 bytes)") + calls("@ 3   "+tax+"   inline (hot)"), "[]", same},
	} {
		d := DiffReports(good, read(t, goodShop+c.end), DiffOptions{})
		summary := strings.Join(d.Summary, " ")
		if got := fmt.Sprint(d.Compiled); got != c.want || !strings.HasPrefix(summary, c.summary) ||
			c.summary == same && summary != same {
			t.Errorf("%q: got %s and %q", c.end, got, summary)
		}
	}
}

func TestNotCompilableInXML(t *testing.T) {
	r := read(t, strings.Replace(compilationXML, "</tty>",
		"<make_not_compilable osr='0' level='4' reason='out of nodes' method='a.Cart box ()J'/>\n</tty>", 1))
	if got := fmt.Sprint(r.Logs[0].NotCompilable); got != "[{a.Cart::box out of nodes true}]" {
		t.Errorf("got %s", got)
	}
	if d := DiffReports(read(t, compilationXML), r, DiffOptions{}); !strings.Contains(d.Summary[0], "Cart::box not compilable") {
		t.Errorf("got %q", d.Summary)
	}
}

func TestARunWithoutC2(t *testing.T) {
	both, c1 := read(t, goodShop), read(t, startUp())
	for side, d := range map[string]*Difference{
		"candidate": DiffReports(both, c1, DiffOptions{}), "baseline": DiffReports(c1, both, DiffOptions{}),
	} {
		if !strings.HasPrefix(d.Summary[0], "The "+side+"'s log has no C2 compilation") || len(d.Compiled) > 0 {
			t.Errorf("got %q and %v", d.Summary, d.Compiled)
		}
	}
}

func TestAHotCallThatXlogHides(t *testing.T) {
	const total = "a.Cart::total (40 bytes)"
	apply, tax := calls("@ 13   a.Flat::apply (8 bytes)   inline (hot)"), calls("@ 19   a.Cart::tax (8 bytes)   inline (hot)")
	replaced := header(60, 3, total+"   made not entrant")
	run := func(prefix, tree string) Report {
		log := startUp() + header(70, 4, total) + tree
		return read(t, prefix+strings.ReplaceAll(log, "\n", "\n"+prefix))
	}
	const xlog, lost = "[0.1s][debug][jit] ", "a.Flat::apply: inline (hot), not in the log;"
	for _, c := range []struct{ name, prefix, baseline, candidate, want string }{
		{"one of two calls", xlog, apply + tax, tax, lost},
		{"the only call", xlog, apply + replaced, replaced, lost},
		{"a compilation that did not end", xlog, apply + replaced, "", ""},
		{"one of two receivers", xlog, apply + strings.Replace(apply, "Flat", "Bulk", 1), apply, ""},
		{"a path not taken, in a format that hides nothing", "", apply + tax, tax, ""},
	} {
		got := ""
		for _, m := range DiffReports(run(c.prefix, c.baseline), run(c.prefix, c.candidate), DiffOptions{}).Methods {
			for _, change := range m.Changes {
				got += fmt.Sprintf("%s: %s, %s;", change.Callee, change.Baseline, change.Candidate)
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
