package draw

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/perflore/perflore/extract"
)

// All content here is invented.

func parse(t *testing.T, html template.HTML) *goquery.Document {
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(string(html)))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// want compares an attribute, or with none the text, of each selected element.
func want(t *testing.T, doc *goquery.Document, selector, attribute string, values ...string) {
	t.Helper()
	got := doc.Find(selector).Map(func(_ int, s *goquery.Selection) string { return s.AttrOr(attribute, s.Text()) })
	if !slices.Equal(got, values) {
		t.Errorf("%s = %q, want %q", selector, got, values)
	}
}

func TestBarsCompareAcrossUnits(t *testing.T) {
	a := &extract.Artifact{Kind: extract.Benchmark, Rows: []extract.Row{
		{Score: 500, Normalized: 500, NormalizedUnit: "ns/op"},
		{Score: 1.5, Error: new(0.5), Normalized: 1500, NormalizedUnit: "ns/op", Forks: []extract.Fork{{Warmup: []float64{4}, Measured: []float64{2}}}},
		{Score: 0, NormalizedUnit: "B/op"},
	}}
	doc := parse(t, Figure{Artifact: a}.HTML())
	want(t, doc, ".chart rect", "width", "25.0%", "75.0%", "0.0%")
	want(t, doc, ".whisker line", "x1", "50.0%", "50.0%", "100.0%")
	want(t, doc, "polyline", "points", "82.0,16.0 238.0,54.0 ")
}

func TestListing(t *testing.T) {
	a := &extract.Artifact{Kind: extract.Assembly, Instructions: []extract.Instruction{
		{Address: "0x0000ffff00001000", Mnemonic: "add", Operands: "x0, x0, #0x1", Percent: new(2.0)},
		{Address: "0x0000ffff00001004", Mnemonic: "cbnz", Operands: "x0, 0xffff00001000", Percent: new(40.0),
			Frames: []extract.Frame{{Method: "org.example.Row::get", BCI: 1}, {Method: "org.example.Scan::sum", BCI: 2, SourceLine: 9}}},
		{Address: "0x0000ffff00001008", Mnemonic: "b", Operands: "0x0000ffff00009999"},
	}}
	doc := parse(t, Figure{Artifact: a, Anchor: "a"}.HTML())
	want(t, doc, "tr", "class", "landing heat1", "landing heat4", "heat0")
	want(t, doc, "a", "href", "#a-1", "#a-0")
	want(t, doc, ".frames details:not([open]) div", "", "Scan::sum@2 (line 9)")
}

func TestEveryKindHasASubject(t *testing.T) {
	kinds := map[extract.Kind]bool{}
	for text, want := range map[string]string{
		"org.example.Pad.fillSlowly avgt 5 1.5 ± 0.1 ns/op":                                           "Pad.fillSlowly",
		"@ 9 org.example.Cart::total (95 bytes) too big":                                              "Cart::total",
		"1.20%  0x00007f0000001000:   sub $0x18,%rsp":                                                 "x86-64 code with sub",
		"real 0m7.225s\nuser 0m9.100s\nsys 0m0.100s\n":                                                "real, user, sys",
		"  61.00%  java  libjvm.so  [.] Pad::fill_slowly\n  12.00%  java  libjvm.so  [.] Pad::grow\n": "Pad::fill_slowly",
	} {
		a := &extract.All(text).Artifacts[0]
		if kinds[a.Kind] = true; Subject(a) != want {
			t.Errorf("%q is about %q, want %q", text, Subject(a), want)
		}
	}
	if len(kinds) != len(extract.Kinds()) {
		t.Errorf("only %v were tried", kinds)
	}
}

func calls(n, depth int, method string) (all []extract.Call) {
	for i := range n {
		all = append(all, extract.Call{Depth: depth, BCI: i, Method: fmt.Sprint(method, i), Inlined: true})
	}
	return all
}

func TestLargeTreeOpensOnlyTowardsFailures(t *testing.T) {
	all := slices.Concat(calls(1, 0, "A::root"), calls(1, 1, "A::fine"), calls(smallTree, 2, "A::leaf"), calls(1, 1, "A::troubled"))
	all[0].Parent = -1
	all = append(all, extract.Call{Depth: 2, Parent: len(all) - 1, Method: "A::big", Reason: "too big"})
	doc := parse(t, Figure{Artifact: &extract.Artifact{Kind: extract.Inlining, Calls: all}}.HTML())
	want(t, doc, ".tree [open] > summary .symbol", "", "A::root0", "A::troubled0")
}

func TestDiffFoldsWhatSaysLittle(t *testing.T) {
	var rows []extract.DiffRow
	for _, c := range calls(5, 0, "A::same") {
		rows = append(rows, extract.DiffRow{Status: extract.Same, Left: &c, Right: &c})
	}
	for i, c := range calls(8, 1, "A::added") {
		c.Inlined, c.Reason = i < 7, "too big"
		rows = append(rows, extract.DiffRow{Status: extract.OnlyRight, Depth: 1, Right: &c})
	}
	doc := parse(t, Diff{TreeDiff: &extract.TreeDiff{Rows: rows, FirstDivergence: 5, CandidateLabel: "25"}}.HTML())
	want(t, doc, "summary", "", "4 more calls, the same in both", "4 more calls, only in 25")
	want(t, doc, ".canvas > .pair .right .symbol", "", "A::same4", "A::added0", "A::added1", "A::added2", "A::added7")
}
