package extract

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/perflore/perflore/extract/extracttest"
)

func readFile(tb testing.TB, path string) Report {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return read(tb, string(data))
}

func TestRealLogsLeadWithThePlantedChange(t *testing.T) {
	jvm := extracttest.NewJVM(t)
	for name, run := range map[string]func(string, ...string) string{"log": jvm.Inlining, "xml": jvm.LogCompilation} {
		d := DiffReports(readFile(t, run("a."+name)), readFile(t, run("b."+name, extracttest.NoInlining)), DiffOptions{})
		if len(d.Methods) == 0 {
			t.Fatalf("%s: %v", name, d.Summary)
		}
		if c := d.Methods[0].Changes[0]; c.Callee != extracttest.HotCallee || c.Flag != "CompileCommand=dontinline" {
			t.Errorf("%s: the first change is %+v", name, c)
		}
	}
}

func hotMethods(jvm extracttest.JVM, recording string) string {
	return string(jvm.Tool("jfr", "view", "--width", "400", "hot-methods", recording))
}

// wantHotMethods checks that the JDK's own list has the same samples of each method, and leaves out none hotter.
func wantHotMethods(tb testing.TB, ours Artifact, view string) {
	tb.Helper()
	for i, theirs := range read(tb, view).Artifacts[0].Hotspots {
		same := func(h Hotspot) bool { return h.Symbol == theirs.Symbol && h.Samples == theirs.Samples }
		if !slices.ContainsFunc(ours.Hotspots, same) || ours.Hotspots[i].Samples != theirs.Samples {
			tb.Errorf("jfr view has %+v, where perflore has %+v", theirs, ours.Hotspots[i])
		}
	}
}

func TestRealRecordingAgreesWithTheJDK(t *testing.T) {
	jvm := extracttest.NewJVM(t)
	path := jvm.Record("a.jfr", extracttest.Heavy)
	r := readFile(t, path)
	wantHotMethods(t, r.Artifacts[0], hotMethods(jvm, path))
	printed := read(t, string(jvm.Tool("jfr", "print", "--events", "ExecutionSample,JVMInformation", path)))
	if *printed.JVM() != *r.JVM() || printed.Artifacts[0].Samples != r.Artifacts[0].Samples {
		t.Errorf("jfr print gives %+v, and the recording %+v", printed.JVM(), r.JVM())
	}
}

// BenchmarkHotMethods sets perflore against "jfr view hot-methods", on one
// recording and on that joined to itself, which makes a recording of many chunks.
func BenchmarkHotMethods(b *testing.B) {
	jvm := extracttest.NewJVM(b)
	path := jvm.Record("a.jfr", extracttest.Heavy)
	chunk, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	for _, chunks := range []int{1, 100} {
		if err := os.WriteFile(path, slices.Repeat(chunk, chunks), 0o600); err != nil {
			b.Fatal(err)
		}
		wantHotMethods(b, readFile(b, path).Artifacts[0], hotMethods(jvm, path))
		for name, run := range map[string]func(){
			"perflore": func() { readFile(b, path) }, "jfr": func() { hotMethods(jvm, path) },
		} {
			b.Run(fmt.Sprintf("chunks=%d/by=%s", chunks, name), func(b *testing.B) {
				b.SetBytes(int64(chunks * len(chunk)))
				for b.Loop() {
					run()
				}
			})
		}
	}
}

func BenchmarkLongLogs(b *testing.B) {
	for format, log := range longLogs {
		for _, megabytes := range []int{20, 200} {
			b.Run(fmt.Sprintf("format=%s/MB=%d", format, megabytes), func(b *testing.B) {
				good, bad := log(megabytes*1e6, "inline (hot)"), log(megabytes*1e6, "hot method too big")
				b.SetBytes(int64(len(good) + len(bad)))
				for b.Loop() {
					d := DiffReports(read(b, good), read(b, bad), DiffOptions{})
					if len(d.Methods) != d.MethodsCompared/10 {
						b.Fatal(d.Summary)
					}
				}
			})
		}
	}
}
