package extract

import (
	"fmt"
	"strings"
	"testing"
)

// treeOf parses calls written one to a line, or parted by ";".
func treeOf(tb testing.TB, calls string) Artifact {
	tb.Helper()
	found := All(strings.ReplaceAll(calls, ";", "\n")).Artifacts
	if len(found) != 1 {
		tb.Fatalf("%q holds %d trees", calls, len(found))
	}
	return found[0]
}

func TestDiffTrees(t *testing.T) {
	const run = "@ 1 a.Till::run (90 bytes) inline (hot);"
	for _, c := range []struct{ name, left, right, rows, summary string }{
		{
			"numbers of one run, sizes and indexes",
			"@ 4 a.LambdaForm$MH/1705736037::invoke (8 bytes) accessor;  @ 2 a.Till$$Lambda$14/0x01::get (8 bytes) inline;@ 9 a.Till::lambda$run$3 (5 bytes) disallowed by CompilerOracle",
			"@ 6 a.LambdaForm$MH/0x00007f3e::invoke (9 bytes) inline (hot);  @ 2 a.Till$$Lambda/0x02::get (8 bytes) inline;@ 12 a.Till::lambda$run$0 (5 bytes) disallowed by CompileCommand",
			"same same same", "The two trees make the same inlining decisions.",
		},
		{
			"another path",
			run + "  @ 5 a.Tax::fast (9 bytes) inline (hot);    @ 1 a.Bits::count (9 bytes) (intrinsic)",
			run + "  @ 8 a.Tax::find (9 bytes) inline (hot);    @ 3 a.Tax::slow (99 bytes) failed to inline: too big",
			"same only-left only-left only-right only-right",
			`Under Till::run, the candidate fails to inline Tax::slow ("too big") where the baseline reaches an intrinsic.`,
		},
		{
			"a failure that went away, with another behind it",
			run + "  @ 5 a.Tax::rate (400 bytes) hot method too big",
			run + "  @ 5 a.Tax::rate (300 bytes) inline (hot);    @ 2 a.Log::warn (99 bytes) too big",
			"same changed only-right",
			`Under Till::run, the baseline fails to inline Tax::rate ("hot method too big") where the candidate inlines it.`,
		},
		{
			"a lost intrinsic",
			"@ 5 a.Bits::count (9 bytes) (intrinsic)   late inline succeeded", "@ 5 a.Bits::count (9 bytes) inline (hot)",
			"changed", "At the top level, the candidate inlines Bits::count where the baseline uses an intrinsic for it.",
		},
		{
			"another receiver",
			"@ 5 a.Flat::cents (9 bytes) inline (hot)", "@ 5 a.Price::cents (0 bytes) virtual call", "changed",
			`At the top level, the candidate fails to inline Price::cents ("virtual call") where the baseline inlines Flat::cents.`,
		},
		{
			"a handle resolved late",
			"@ 5 a.Tax::rate (9 bytes) inline (hot)",
			"@ 5 a.MethodHandle::linkToStatic(L)V (0 bytes) failed to inline: member_name not constant   callee changed to a.Tax::rate (9 bytes) inline (hot)",
			"same", "The two trees make the same inlining decisions.",
		},
		{
			"a failure that was retried",
			run + "  @ 5 a.Object::hashCode (0 bytes) (intrinsic)",
			run + "  @ 5 a.Object::hashCode (0 bytes) native method;  @ 5 a.Object::hashCode (0 bytes) (intrinsic)",
			"same same", "The two trees make the same inlining decisions.",
		},
		{
			"a bimorphic site, before and since JDK 25",
			"@ 2 a.Flat::cents (8 bytes) inline (hot);@ 2 a.Bulk::cents (17 bytes) inline (hot);  @ 6 a.Bulk::rate (5 bytes) accessor;  @ 1 a.Flat::unit (5 bytes) accessor",
			`@ 2 a.Flat::cents (8 bytes) inline (hot) callee changed to a.Bulk::cents (17 bytes) inline (hot) \-> TypeProfile (1/2 counts) = a/Bulk \-> TypeProfile (1/2 counts) = a/Flat;` +
				"  @ 1 a.Flat::unit (5 bytes) accessor;  @ 6 a.Bulk::rate (5 bytes) accessor",
			"same same same", "The two trees make the same inlining decisions.",
		},
		{
			"a call removed", run + "  @ 5 a.Tax::rate (9 bytes) accessor", run,
			"same only-left", "Under Till::run, the baseline inlines Tax::rate where the candidate shows no such call.",
		},
		{"unrelated", run, "@ 2 a.Tax::rate (9 bytes) accessor", "only-left only-right", "The two trees have no call site in common."},
	} {
		d := DiffTrees(treeOf(t, c.left), treeOf(t, c.right))
		var rows []string
		for i, row := range d.Rows {
			rows = append(rows, string(row.Status))
			if row.Status != Same && (d.FirstDivergence < 0 || d.FirstDivergence > i) {
				t.Errorf("%s: first divergence is %d, but row %d differs", c.name, d.FirstDivergence, i)
			}
		}
		if got := strings.Join(rows, " "); got != c.rows || d.Summary != c.summary {
			t.Errorf("%s:\n got %s: %s\nwant %s: %s", c.name, got, d.Summary, c.rows, c.summary)
		}
	}
}

// wideTree has n calls at the top level, less the one at index gap.
func wideTree(n, gap int) (a Artifact) {
	for i := range n {
		if i != gap {
			a.Calls = append(a.Calls, Call{Parent: -1, BCI: 3 * i, Method: fmt.Sprintf("a.Till::m%d", i), Inlined: true})
		}
	}
	return a
}

func TestDiffWideTrees(t *testing.T) {
	const n, gap = 1024, 263 // siblings are aligned 256 at a time
	d := DiffTrees(wideTree(n, -1), wideTree(n, gap))
	if len(d.Rows) != n || d.FirstDivergence != gap || d.Rows[n-1].Status != Same {
		t.Errorf("%d rows, diverging at %d; want %d and %d", len(d.Rows), d.FirstDivergence, n, gap)
	}
}

func BenchmarkDiffTrees(b *testing.B) {
	left, right := wideTree(10000, -1), wideTree(10000, 77)
	for b.Loop() {
		DiffTrees(left, right)
	}
}

func TestExplain(t *testing.T) {
	for calls, want := range map[string]string{
		"@ 1 a.B::c (9 bytes) inlining too deep":                               "-XX:MaxInlineLevel governs this (default 15; default 9 in JDK 8 to 11.0.1).",
		"@ 1 a.B::c (9 bytes) inline;  @ 1 a.B::d (9 bytes) inlining too deep": "-XX:C1MaxInlineLevel governs this (default 9; not in JDK 8 to 11, where MaxInlineLevel governs C1 too).",
		"@ 1 a.B::c (9 bytes) NodeCountInliningCutoff":                         "(only debug builds can set it).",
		"@ 1 a.B::c (9 bytes) low call site frequency":                         "needs -XX:+UnlockDiagnosticVMOptions; not in JDK 8 to 17).",
		"@ 1 a.B::c (9 bytes) failed initial checks":                           "loaded or initialized when the caller was compiled; no flag governs this.",
		"@ 1 a.B::c (9 bytes) don't inline by annotation":                      "; the @DontInline annotation governs this.",
		"@ 1 a.B::c (9 bytes) disallowed by CompileCommand":                    "; -XX:CompileCommand=dontinline governs this.",
		"@ 1 a.B::c (0 bytes) native method":                                   "; no flag governs this.",
		"@ 1 a.B::c (9 bytes) failed to inline: out of cheese":                 `"out of cheese" as its reason, a message with no known flag.`,
	} {
		tree := treeOf(t, calls)
		if got := tree.Calls[len(tree.Calls)-1].Explain(); !strings.HasSuffix(got, want) {
			t.Errorf("%s: %q does not end in %q", calls, got, want)
		}
	}
	if got := (Call{Inlined: true}).Explain(); got != "" {
		t.Errorf("an inlined call is explained: %q", got)
	}
}
