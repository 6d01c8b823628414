package extract

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// numbers encodes as a recording does.
func numbers(all ...int) (out []byte) {
	for _, n := range all {
		out = binary.AppendUvarint(out, uint64(n))
	}
	return out
}

func utf8Text(s string) []byte { return append(numbers(3, len(s)), s...) }

// event pads its size to four bytes, as the JVM does.
func event(kind int, fields ...[]byte) []byte {
	body := slices.Concat(numbers(kind), slices.Concat(fields...))
	n := len(body) + 4
	return append([]byte{byte(n) | 0x80, byte(n>>7) | 0x80, byte(n>>14) | 0x80, byte(n >> 21)}, body...)
}

// recordedClasses are "id name", then "field class" with * for a pooled field and [] for an array.
var recordedClasses = []string{
	"2 long", "3 boolean", "4 java.lang.String", "5 jdk.types.Symbol,string 4", "6 java.lang.Class,name 5 *",
	"7 jdk.types.Method,type 6 *,name 5 *,descriptor 5 *", "8 jdk.types.StackFrame,method 7 *,lineNumber 2",
	"9 jdk.types.StackTrace,truncated 3,frames 8 []", "10 jdk.ExecutionSample,startTime 2,stackTrace 9 *",
	"11 jdk.JVMInformation,startTime 2,jvmVersion 4,jvmArguments 4",
}

func metadataEvent() []byte {
	var pool []string
	words := func(all ...string) (out []byte) {
		for _, s := range all {
			pool, out = append(pool, s), append(out, numbers(len(pool))...)
		}
		return out
	}
	element := func(children int, name string, attrs ...string) []byte {
		return slices.Concat(words(name), numbers(len(attrs)/2), words(attrs...), numbers(children))
	}
	tree := element(len(recordedClasses), "root")
	for _, class := range recordedClasses {
		parts := strings.Split(class, ",")
		id, name, _ := strings.Cut(parts[0], " ")
		tree = append(tree, element(len(parts)-1, "class", "id", id, "name", name)...)
		for _, field := range parts[1:] {
			f := append(strings.Fields(field), "")
			more := map[string][]string{"*": {"constantPool", "true"}, "[]": {"dimension", "1"}}[f[2]]
			tree = append(tree, element(0, "field", append([]string{"name", f[0], "class", f[1]}, more...)...)...)
		}
	}
	head := numbers(0, 0, 1, len(pool))
	for _, s := range pool {
		head = append(head, utf8Text(s)...)
	}
	return event(0, head, tree)
}

// recording is an invented chunk with samples in Cart.total, and in Cart.audit below it.
func recording(inTotal, inAudit int) string {
	events := slices.Concat(
		slices.Repeat(event(10, numbers(0, 1)), inTotal), slices.Repeat(event(10, numbers(0, 2)), inAudit),
		event(11, numbers(0), utf8Text("VM (21.0.2+13) for linux-amd64 JRE (21.0.2+13)"), utf8Text("-Xmx1g")),
		event(1, numbers(0, 0, 0, 0, 4),
			numbers(5, 4, 1), utf8Text("org/example/Cart"), numbers(2), utf8Text("total"), numbers(3), utf8Text("audit"),
			numbers(4), utf8Text("([ILjava/util/List;)J"),
			numbers(6, 1, 1, 1), numbers(7, 2, 1, 1, 2, 4, 2, 1, 3, 4), numbers(9, 2, 1, 0, 1, 1, 7, 2, 0, 2, 2, 9, 1, 7)))
	const headerSize = 68
	header, metadata := make([]byte, headerSize), metadataEvent()
	copy(header, "FLR\x00\x00\x02")
	binary.BigEndian.PutUint64(header[8:], uint64(headerSize+len(events)+len(metadata)))
	binary.BigEndian.PutUint64(header[24:], uint64(headerSize+len(events)))
	return string(slices.Concat(header, events, metadata))
}

const (
	printedSample = "jdk.ExecutionSample {\n  startTime = 10:14:03.512 (2025-03-01)\n  stackTrace = [\n%s" +
		"    org.example.Cart.total(int[], List) line: 7\n  ]\n}\n\n"
	jsonFrame  = `{"method": {"type": {"name": "org/example/Cart"}, "name": "%s", "descriptor": "([ILjava/util/List;)J"}}`
	jsonSample = `{"type": "jdk.ExecutionSample", "values": {"stackTrace": {"frames": [%s]}}},`
)

// profiles are one run, as each tool would write it.
func profiles(inTotal, inAudit int) map[string]string {
	total, audit := fmt.Sprintf(jsonFrame, "total"), fmt.Sprintf(jsonFrame, "audit")
	share := func(n int) float64 { return 100 * float64(n) / float64(inTotal+inAudit) }
	return map[string]string{
		"recording": recording(inTotal, inAudit),
		"chunks":    recording(inTotal, 0) + recording(0, inAudit),
		"print": strings.Repeat(fmt.Sprintf(printedSample, ""), inTotal) +
			strings.Repeat(fmt.Sprintf(printedSample, "    org.example.Cart.audit(int[], List) line: 9\n"), inAudit),
		"json": `{"recording": {"events": [` + strings.Repeat(fmt.Sprintf(jsonSample, total), inTotal) +
			strings.Repeat(fmt.Sprintf(jsonSample, audit+","+total), inAudit) +
			`{"type": "jdk.Other", "values": {"stackTrace": 1}}]}}`,
		"collapsed": fmt.Sprintf("org/example/Cart.total_[j] %d\r\n\r\n"+
			"org/example/Cart.total_[j];org/example/Cart.audit_[i] %d", inTotal, inAudit),
		"perf": fmt.Sprintf("# Samples: %d  of event 'cycles'\n# Children  Self  Shared Object  Symbol\n"+
			"  100.00%%  %.2f%%  [JIT] tid 7  [.] long org.example.Cart.total(int[])\n"+
			"  %.2[3]f%%  %.2[3]f%%  [JIT] tid 7  [.] long org.example.Cart.audit(int[])\n",
			inTotal+inAudit, share(inTotal), share(inAudit)),
	}
}

func TestAnyTwoProfilesCompare(t *testing.T) {
	const want = "org.example.Cart.audit went from 10.0% to 60.0% of the self time (100 and 200 samples)."
	for left, baseline := range profiles(90, 10) {
		for right, candidate := range profiles(80, 120) {
			d := DiffReports(read(t, baseline), read(t, candidate), DiffOptions{})
			if d == nil || d.Summary[0] != want || len(d.Profile) != 2 ||
				(d.Flame == nil) != (left == "perf" || right == "perf") {
				t.Errorf("%s against %s: %+v", left, right, d)
			}
		}
	}
}

func TestFewSamplesMeanNothing(t *testing.T) {
	for _, c := range []struct{ baseline, candidate, want string }{
		{recording(9, 1), recording(4, 6), "too small"},
		{recording(45, 5), recording(41, 9), "more than chance"},
		{recording(4500, 500), recording(4100, 900), "audit went from 10.0% to 18.0%"},
		{recording(100, 900), recording(100, 20), "audit went from 90.0% to 16.7%"},
	} {
		got := DiffReports(read(t, c.baseline), read(t, c.candidate), DiffOptions{}).Summary[0]
		if !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAMethodOfTheJDKNamesItsCaller(t *testing.T) {
	const rotate = "java/lang/Long.rotateLeft_[i]"
	const calm = "a/Calc.main 90\na/Calc.main;a/Calc.parse;" + rotate + " 10\n"
	for stacks, want := range map[string]string{
		"a/Calc.main;a/Calc.seal;java/util/List.forEach;a/Calc$$Lambda/0x01.accept;" + rotate + " 90\n": "a.Calc.seal",
		"a/Calc.seal;" + rotate + " 45\na/Calc.sign;" + rotate + " 45\n":                                "",
		"[pool.1 tid=7];/lib/libc.so.6;JavaCalls::call;java/lang/Thread.run;" + rotate + " 90\n":        "",
	} {
		busy := "a/Calc.main 10\n" + stacks
		d := DiffReports(read(t, calm), read(t, busy), DiffOptions{})
		if top := d.Profile[0]; top.Symbol != "java.lang.Long.rotateLeft" || top.Under != want ||
			strings.Contains(d.Summary[0], "rotateLeft, mostly under a.Calc.seal, went") != (want != "") {
			t.Errorf("%s: got %+v and %q, want the caller %q", stacks, top, d.Summary, want)
		}
	}
}

func TestASymbolMayBeCutOffATable(t *testing.T) {
	const text = "Before:\n30% a.Cart::total\n20% a.Cart::tax\n\nAfter:\n30% a.Cart::total\n19% a.Cart::fee\n"
	d := DiffSides(read(t, text), DiffOptions{})
	i := slices.IndexFunc(d.Profile, func(h HotspotDiff) bool { return h.Symbol == "a.Cart::fee" })
	if !d.Profile[i].Unlisted || !d.Profile[i].Noise {
		t.Errorf("got %+v", d.Profile)
	}
}

func TestFlamesKeepWhatOneSideLacks(t *testing.T) {
	d := DiffSides(read(t, "JDK 21\nmain;Gen$$Lambda/0x01.get;old 50\nmain 50\n"+
		"JDK 25\nmain;Gen$$Lambda/0x02.get;new 300\nmain 100\n"), DiffOptions{})
	lambda := d.Flame.Callees[0].Callees[0]
	got := fmt.Sprint(lambda.Baseline, lambda.Candidate, *lambda.Callees[0], *lambda.Callees[1])
	if got != "0.5 0.75 {new 0 0.75 false []} {old 0.5 0 false []}" {
		t.Errorf("got %s", got)
	}
}

func TestARecordingTellsItsJVM(t *testing.T) {
	r := read(t, recording(1, 2))
	if jvm, top := r.JVM(), r.Artifacts[0].Hotspots[0]; jvm.VMVersion != "JDK 21.0.2+13" || jvm.VMOptions != "-Xmx1g" ||
		top.Symbol != "org.example.Cart.audit(int[], List)" || top.Samples != 2 {
		t.Errorf("got %+v and %+v", jvm, top)
	}
}

func TestEachChunkHasItsOwnTypes(t *testing.T) {
	renamed := strings.Replace(recording(5, 0), "jdk.ExecutionSample", "jdk.ExecutionSimple", 1)
	if a := read(t, recording(1, 0)+renamed+recording(0, 2)).Artifacts[0]; a.Samples != 3 {
		t.Errorf("got %d samples, want 3", a.Samples)
	}
}

func TestDamagedRecordings(t *testing.T) {
	whole := recording(3, 4)
	if a := read(t, whole+whole[:100]).Artifacts[0]; a.Samples != 7 || len(a.Warnings) != 1 {
		t.Errorf("with its last chunk cut short: %+v", a)
	}
	for data, want := range map[string]string{
		whole[:100]: "cut short", recording(0, 0): "no jdk.ExecutionSample",
		whole[:8] + "\x7f" + whole[9:]: "limit of 256 MB", whole[:68] + "\x00" + whole[69:]: "damaged",
	} {
		if _, err := Read(strings.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestProseIsNoStack(t *testing.T) {
	for _, text := range []string{
		"It is slow;I use JDK 21\nand it was not.\nAny idea?\n", "for (i = 0; i < n; i++) x += 2\n",
		"mov eax, 1 ; count 2\n",
	} {
		if r := read(t, text); len(r.Artifacts) > 0 && r.Artifacts[0].Kind == Profile {
			t.Errorf("%q was read as %+v", text, r.Artifacts[0])
		}
	}
}
