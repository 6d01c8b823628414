package extract

import (
	"fmt"
	"strings"
	"testing"

	"github.com/perflore/perflore/extract/extracttest"
)

var longLogs = map[string]func(size int, verdict string) string{"text": extracttest.LongLog, "xml": extracttest.LongXML}

// startUp is the opening of a log: enough compilations to make it a whole one.
func startUp() string {
	var log strings.Builder
	for id := 1; id <= 60; id++ {
		fmt.Fprintf(&log, "%d %4d       3       java.lang.Boot::step%d (20 bytes)\n", 10+id, id, id)
		log.WriteString(calls("@ 4   java.lang.Boot::check (9 bytes)   inline"))
	}
	return log.String()
}

// calls indents as a tiered JVM does.
func calls(lines ...string) string {
	margin := strings.Repeat(" ", 30)
	return margin + strings.Join(lines, "\n"+margin) + "\n"
}

func header(id, tier int, method string) string {
	return fmt.Sprintf("900 %4d       %d       %s\n", id, tier, method)
}

func read(tb testing.TB, text string) Report {
	tb.Helper()
	r, err := Read(strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// outline lists the trees that are not start-up's: "method tier: callee<depth> ...".
func outline(l *Log) string {
	var trees []string
	for tree := range l.Trees() {
		if c := tree.Compilation; !strings.Contains(c.Method, "Boot") {
			line := fmt.Sprintf("%s %d:", c.Method, c.Tier)
			for _, call := range tree.Calls {
				line += fmt.Sprintf(" %s<%d>", call.Method, call.Depth)
			}
			trees = append(trees, line)
		}
	}
	return strings.Join(trees, "; ")
}

func TestTreesFindTheirCompilation(t *testing.T) {
	const total, open = "a.Cart::total (40 bytes)", "a.Till::open (40 bytes)"
	const price, tax = "@ 9   a.Cart::price (8 bytes)   ", "  @ 2   a.Tax::of (8 bytes)   "
	const key = "@ 5   a.Till::key (8 bytes)   "
	for _, c := range []struct{ name, log, want string }{
		{
			"C1 works while C2 does",
			header(70, 4, total) + header(71, 3, open) + calls(key+"inline", price+"inline (hot)", tax+"accessor"),
			"a.Cart::total 4: a.Cart::price<0> a.Tax::of<1>; a.Till::open 3: a.Till::key<0>",
		},
		{
			"C2's tree stands within C1's",
			header(70, 4, total) + header(71, 3, open) + calls(key+"inline", price+"inline (hot)", tax+"inline"),
			"a.Cart::total 4: a.Cart::price<0>; a.Till::open 3: a.Till::key<0> a.Tax::of<1>",
		},
		{
			"two threads of C2 end in the other order",
			header(68, 3, total) + calls(price+"inline") + header(70, 4, total) + header(71, 4, open) +
				calls(key+"inline (hot)", price+"too big"),
			"a.Cart::total 3: a.Cart::price<0>; a.Cart::total 4: a.Cart::price<0>; a.Till::open 4: a.Till::key<0>",
		},
		{
			"words that either compiler uses, after the old code is replaced",
			header(70, 4, total) + header(71, 3, open) + header(68, 3, total+"   made not entrant") +
				calls(price+"disallowed by CompileCommand"),
			"a.Cart::total 4: a.Cart::price<0>",
		},
		{
			"a header between a callee and its verdict",
			header(71, 3, open) + calls(key+"inline", "@ 7   a.Till::shut (99 bytes)"+header(72, 4, total)+"   inline") +
				calls(tax+"inline", price+"inline (hot)"),
			"a.Till::open 3: a.Till::key<0>; a.Cart::total 4: a.Cart::price<0>",
		},
		{
			"a tree that was pasted in with other indentation",
			"    " + header(70, 4, total) + strings.Repeat(" ", 28) + price + "inline (hot)\n" +
				strings.Repeat(" ", 28) + tax + "force inline by annotation\n",
			"a.Cart::total 4: a.Cart::price<0> a.Tax::of<1>",
		},
		{
			"two methods open with a call of one index and name",
			header(70, 4, total) + calls("@ 5   a.Cart::key (8 bytes)   inline (hot)") +
				header(71, 4, open) + calls(key+"inline (hot)"),
			"a.Cart::total 4: a.Cart::key<0>; a.Till::open 4: a.Till::key<0>",
		},
		{
			"so do C1's and C2's, with no header between",
			header(70, 4, total) + header(71, 3, open) + calls("@ 5   a.Cart::key (8 bytes)   virtual call", key+"inline"),
			"a.Cart::total 4: a.Cart::key<0>; a.Till::open 3: a.Till::key<0>",
		},
		{
			"a site with two receivers",
			header(70, 4, total) + calls("@ 5   a.Cart::key (8 bytes)   inline (hot)", key+"inline (hot)", tax+"accessor"),
			"a.Cart::total 4: a.Cart::key<0> a.Till::key<0> a.Tax::of<1>",
		},
		{
			"a header in a call's indentation",
			header(71, 3, open) + calls(key+"inline") + "  " + header(72, 4, total) +
				calls("@ 3   a.Key::turn (8 bytes)   inline"),
			"a.Till::open 3: a.Till::key<0>",
		},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			r := read(t, strings.ReplaceAll(startUp()+c.log, "\n", newline))
			if got := outline(r.Logs[0]); got != c.want || len(r.Logs) != 1 || len(r.Artifacts) > 0 {
				t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
			}
		}
	}
}

// shop is a run with a verdict for each of three calls.
func shop(inJDK, inC1, inC2 string) string {
	const total, price = "org.example.Cart::total (40 bytes)", "@ 9   org.example.Cart::price (95 bytes)   "
	return startUp() +
		header(70, 4, "java.util.Formatter::parse (90 bytes)") +
		calls("@ 3   java.lang.String::charAt (25 bytes)   "+inJDK) +
		header(71, 3, "org.example.Till::open (40 bytes)") + calls("@ 5   org.example.Till::key (8 bytes)   "+inC1) +
		header(72, 3, total) + calls(price+"callee is too large") +
		header(73, 4, total) + calls(price+inC2) +
		header(74, 3, total) + calls(price+"callee is too large")
}

var (
	goodShop = shop("inline (hot)", "inline", "inline (hot)")
	badShop  = shop("hot method too big", "callee is too large", "already compiled into a big method")
)

func methodsOf(d *Difference) (all []string) {
	for _, m := range d.Methods {
		all = append(all, m.Method[strings.LastIndexByte(m.Method, '.')+1:]+" "+m.Compiler())
	}
	return all
}

func TestMethodsAreRanked(t *testing.T) {
	hot := read(t, "Main.main;java/util/Formatter.parse_[j] 90\nMain.main;Main.idle 10\n").Artifacts
	for _, c := range []struct {
		opt  DiffOptions
		want string
	}{
		{DiffOptions{}, "[Cart::total C2 Till::open C1 Formatter::parse C2]"},
		{DiffOptions{Profiles: hot}, "[Formatter::parse C2 Cart::total C2 Till::open C1]"},
		{DiffOptions{Package: "java.lang"}, "[Formatter::parse C2]"},
		{DiffOptions{Package: "org.exam"}, "[]"},
		{DiffOptions{Method: "Till"}, "[Till::open C1]"},
	} {
		if got := fmt.Sprint(methodsOf(DiffReports(read(t, goodShop), read(t, badShop), c.opt))); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.opt, got, c.want)
		}
	}
}

func TestTwoLogsInOneText(t *testing.T) {
	for text, note := range map[string]bool{
		"Before:\n" + goodShop + "done\n\nAfter:\n" + badShop: false,
		"## JDK 23\n" + badShop + "## JDK 22\n" + goodShop:    false,
		goodShop + badShop: true,
	} {
		d := DiffSides(read(t, text), DiffOptions{})
		c := d.Methods[0].Changes[0]
		if c.Callee != "org.example.Cart::price" || c.Kind != Lost || c.Flag != "InlineSmallCode" ||
			(d.Note != "") != note {
			t.Errorf("%.20q: got %+v, with the note %q", text, c, d.Note)
		}
	}
}

func TestTheSameLogHasNoChange(t *testing.T) {
	d := DiffReports(read(t, goodShop), read(t, goodShop), DiffOptions{})
	if d.Tree != nil || len(d.Methods) > 0 || !strings.Contains(d.Summary[0], "none of the 63 methods") {
		t.Errorf("got %+v", d)
	}
}

func TestADiffSaysWhatItCouldNotCompare(t *testing.T) {
	cut, _, _ := strings.Cut(compilationXML, "</hotspot_log>")
	killed, _, _ := strings.Cut(compilationXML, "</tty>")
	for _, c := range []struct{ baseline, candidate, inPackage, want string }{
		{goodShop, badShop, "org.exmaple", "Neither side has a call from or to org.exmaple."},
		{goodShop, goodShop, "org.example", "Inlining of calls from or to org.example differs in none"},
		{compilationXML, compilationXML, "", "Inlining differs in none"},
		{compilationXML, cut, "", "the log is cut short"},
		{killed, compilationXML, "", "In the baseline, at line 14, the log has no compilations"},
		{recording(3, 4), recording(3, 4) + "FLR", "", "In the candidate, chunk 2 is cut short, and was left out."},
	} {
		all := DiffReports(read(t, c.baseline), read(t, c.candidate), DiffOptions{Package: c.inPackage}).Summary
		if !strings.Contains(all[len(all)-1], c.want) {
			t.Errorf("got %q, want %q last", all, c.want)
		}
	}
}

func TestEveryTenthTreeOfALongLogDiffers(t *testing.T) {
	for format, log := range longLogs {
		d := DiffReports(read(t, log(200_000, "inline (hot)")), read(t, log(200_000, "too big")), DiffOptions{})
		if d.MethodsCompared < 80 || len(d.Methods) != d.MethodsCompared/10 {
			t.Errorf("%s: %v", format, d.Summary)
		}
	}
}

func TestC1IsNotSetAgainstC2(t *testing.T) {
	const total = "a.Cart::total (40 bytes)"
	c1 := startUp() + header(70, 3, total) + calls("@ 9   a.Cart::price (95 bytes)   callee is too large")
	c2 := startUp() + header(70, 4, total) + calls("@ 9   a.Cart::price (95 bytes)   inline (hot)")
	if d := DiffReports(read(t, c2), read(t, c1), DiffOptions{}); len(d.Methods) > 0 || d.Tree != nil {
		t.Errorf("got %v", methodsOf(d))
	}
}

func TestOverloadsAndOSRStayApart(t *testing.T) {
	const price = "@ 9   a.Cart::price (95 bytes)   "
	small := header(70, 4, "a.Cart::total (40 bytes)") + calls(price+"inline (hot)")
	large := header(71, 4, "a.Cart::total (80 bytes)") + calls(price+"hot method too big")
	osr := "900   72 %     4       a.Cart::total @ 4 (40 bytes)\n" + calls(price+"virtual call")
	d := DiffReports(read(t, startUp()+osr+small+large), read(t, startUp()+large+small+osr), DiffOptions{})
	if len(d.Methods) > 0 {
		t.Errorf("got %+v", d.Methods)
	}
}

func TestFrequentDeoptimisation(t *testing.T) {
	churn := func(tier, times int) string {
		return strings.Repeat(header(80, tier, "a.Cart::total (40 bytes)   made not entrant: uncommon trap"), times)
	}
	d := DiffReports(read(t, goodShop+churn(4, 1)), read(t, goodShop+churn(4, 9)+churn(3, 30)), DiffOptions{})
	if got, want := fmt.Sprint(d.Deopts), "[{a.Cart::total 1 9 map[uncommon trap:9]}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if d := DiffReports(read(t, goodShop), read(t, goodShop+churn(4, 2)), DiffOptions{}); len(d.Deopts) > 0 {
		t.Errorf("warm-up was reported: %v", d.Deopts)
	}
}

func TestALogKeepsItsOtherArtifacts(t *testing.T) {
	r := read(t, badShop+"\nBenchmark   Mode  Cnt  Score   Error  Units\nCart.total  avgt   10  7.412 ± 0.127  ms/op\n")
	if len(r.Artifacts) != 1 || r.Artifacts[0].Rows[0].Line != strings.Count(badShop, "\n")+3 {
		t.Errorf("got %+v", r.Artifacts)
	}
	if f := r.Logs[0].Failures; len(f) != 2 || f[0].Callee != "org.example.Cart::price" {
		t.Errorf("got the failures %+v", f)
	}
}

func TestACompilationIsNoLabel(t *testing.T) {
	text := "Before:\n" + header(69, 4, "a.Old::patch (5 bytes)") + header(70, 4, "a.Cart::total (40 bytes)") +
		calls("@ 9   a.Cart::price (95 bytes)   inline (hot)")
	if got := All(text).Artifacts[0].Label; got != "Before" {
		t.Errorf("the label is %q", got)
	}
}

// compilationXML is in the shape that JDK 17 to 25 write.
const compilationXML = `<?xml version='1.0' encoding='UTF-8'?>
<hotspot_log version='160 1' process='7' time_ms='1'>
<release>
21.0.2+13-58
</release>
<args>
-XX:+LogCompilation -Dname=a&amp;b </args>
<tty>
<nmethod compile_id='9' compiler='c2' level='4' method='a.Cart total ()J' bytes='43'/>
<uncommon_trap thread='8' reason='class_check' action='maybe_recompile' compile_id='9' compiler='c2'>
<jvms bci='1' method='a.Item cost ()I' bytes='13'/>
<jvms bci='32' method='a.Cart total ()J' bytes='43'/>
</uncommon_trap>
<make_not_entrant thread='8' compile_id='9' compiler='c2' level='4'/>
</tty>
<task compile_id='9' method='a.Cart total ()J' bytes='43'>
<klass id='1' name='a.Cart'/>
<klass id='2' name='a.Flat'/>
<klass id='3' name='a.Bulk'/>
<method id='10' holder='1' name='total' bytes='43'/>
<method id='11' holder='2' name='cost' bytes='13'/>
<method id='12' holder='3' name='cost' bytes='17'/>
<method id='13' holder='1' name='&lt;init&gt;' bytes='400'/>
<method id='14' holder='1' name='box' bytes='30'/>
<parse method='10'>
<bc code='185' bci='32'/>
<call method='11' count='90' virtual='1' receiver='2' receiver_count='60' receiver2='3' receiver2_count='30'/>
<call method='11' count='90'/>
<inline_success reason='inline (hot)'/>
<call method='12' count='90'/>
<inline_success reason='inline (hot)'/>
<parse method='12'>
</parse>
<parse method='11'>
<bc code='184' bci='2'/>
<call method='14' count='60'/>
<inline_success reason='inline (hot)'/>
</parse>
</parse>
<late_inline method='14'>
<jvms bci='2' method='11'/>
<jvms bci='32' method='10'/>
</late_inline>
<parse method='14'>
<bc code='183' bci='7'/>
<call method='13' count='60'/>
<inline_fail reason='hot method too big'/>
</parse>
<task_done success='1'/>
</task>
</hotspot_log>
`

func TestLogCompilation(t *testing.T) {
	l := read(t, compilationXML).Logs[0]
	for _, c := range [][2]string{
		{outline(l), "a.Cart::total 4: a.Flat::cost<0> a.Cart::box<1> a.Cart::<init><2> a.Bulk::cost<0>"},
		{fmt.Sprint(l.Deopts), "[{a.Cart::total 1 map[class_check:1]}]"},
		{l.Run.VMVersion + " " + l.Run.VMOptions, "JDK 21.0.2+13-58 -XX:+LogCompilation -Dname=a&b"},
		{l.Failures[0].Flag, "FreqInlineSize"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
	killed, _, _ := strings.Cut(compilationXML, "</tty>")
	if l := read(t, killed).Logs[0]; len(l.Warnings) != 1 {
		t.Errorf("a killed JVM's log has the warnings %v", l.Warnings)
	}
}
