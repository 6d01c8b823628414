package extract

import (
	"strings"
	"testing"
)

// fuzzRead reads an opening, which chooses the reader, and whatever follows it.
func fuzzRead(f *testing.F, opening string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(strings.TrimPrefix(seed, opening))
	}
	other := read(f, opening+strings.TrimPrefix(seeds[0], opening))
	f.Fuzz(func(t *testing.T, data string) {
		r, err := Read(strings.NewReader(opening + data))
		if err != nil {
			return
		}
		DiffSides(r, DiffOptions{})
		DiffReports(other, r, DiffOptions{})
		if d := DiffReports(r, r, DiffOptions{}); d != nil && len(d.Methods)+len(d.Deopts) > 0 {
			t.Errorf("it differs from itself: %+v", d)
		}
		for _, l := range r.Logs {
			for tree := range l.Trees() {
				wantCallersFirst(t, tree.Calls)
			}
		}
	})
}

func wantCallersFirst(t *testing.T, calls []Call) {
	for i, c := range calls {
		if c.Parent >= i || c.Parent >= 0 && calls[c.Parent].Depth >= c.Depth {
			t.Fatalf("call %d is not beneath its caller: %+v", i, calls)
		}
	}
}

func FuzzLog(f *testing.F) {
	const total = "a.Cart::total (40 bytes)"
	opening := header(20, 3, total) + calls("@ 5   a.Flat::cost (8 bytes)   inline") +
		strings.Repeat("21 a::b (1 bytes)\n", 50)
	fuzzRead(f, opening, strings.TrimPrefix(badShop, startUp()),
		header(70, 4, total)+calls(
			"@ 5   a.Flat::cost (8 bytes)   inline (hot)", "@ 5   a.Bulk::cost (9 bytes)   inline (hot)",
			` \-> TypeProfile (60/90 counts) = a/Bulk`, ` \-> TypeProfile (30/90 counts) = a/Flat`,
			"  @ 2   a.Tax::of (not loaded)   failed to inline: never executed"),
		"900   72 % !   4       a.Cart::total @ 4 (40 bytes)\n"+calls(
			"@ 9   java.lang.invoke.MethodHandle::invokeBasic(L)L (0 bytes)   failed to inline: receiver not constant"+
				"   callee changed to  a.Gen$$Lambda/0x01::get (5 bytes)   late inline succeeded (method handle)")+
			header(72, 4, total+"   made not entrant: uncommon trap"),
		header(71, 3, total)+calls("@ 7   a.Till::shut (99 bytes)"+header(72, 4, total)+"   inline"),
		"After:\n[0.1s][debug][jit,compilation]    1       4       "+total+"\n"+
			"[0.1s][debug][jit,inlining   ]    @ 9   a.Cart::price (8 bytes)   too big\n")
}

func FuzzLogCompilation(f *testing.F) {
	opening, rest, _ := strings.Cut(compilationXML, "<release>")
	fuzzRead(f, opening, "<release>"+rest, "<release>"+rest+"After:\n"+compilationXML)
}

func FuzzRecording(f *testing.F) {
	fuzzRead(f, "FLR\x00", recording(2, 1), recording(1, 0)+recording(0, 1))
}

func FuzzPrintedRecording(f *testing.F) {
	const jvm = "jdk.JVMInformation {\n  jvmVersion = \"VM JRE (21.0.2+13)\"\n  jvmArguments = \"-Xmx1g\"\n}\n"
	printed := profiles(1, 1)["print"]
	fuzzRead(f, "jdk.ExecutionSample {\n  startTime = ", printed, strings.Replace(printed, "  ]", "    ...\n  ]", 1)+jvm)
}

func FuzzRecordingJSON(f *testing.F) {
	fuzzRead(f, `{"recording": {"events": [`, profiles(1, 1)["json"])
}

func FuzzCollapsedStacks(f *testing.F) {
	fuzzRead(f, "main;idle 9\nmain;work 3\n", profiles(1, 1)["collapsed"],
		"After:\n[main tid=7];Gen$$Lambda/0x01.get_[j];/lib/libc.so.6;read+0x1f_[k] 9223372036\n# note\nmain 1\n")
}
