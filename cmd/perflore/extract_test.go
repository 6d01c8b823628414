package main

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/perflore/perflore/extract"
)

const (
	inventedHeader = "Benchmark  (size)  Mode  Cnt   Score   Error  Units\n"
	inventedBefore = inventedHeader + "Pad.fill      256  avgt   30  19.870 ± 0.302  ns/op\n" +
		"Pad.trim      256  avgt   30   4.100 ± 0.200  ns/op\n"
	inventedAfter = inventedHeader + "Pad.fill      256  avgt   30  59.610 ± 0.120  ns/op\n" +
		"Pad.trim      256  avgt   30   4.200 ± 0.100  ns/op\n"
	inventedPair = "JDK 21:\n" + inventedAfter + "\nJDK 17:\n" + inventedBefore
)

func TestExtractAndDiff(t *testing.T) {
	f := folder{t, t.TempDir()}
	before, after := saved(t, "a.txt", inventedBefore), saved(t, "b.txt", inventedAfter)
	pair := saved(t, "pair.txt", inventedPair)
	trees := saved(t, "trees.txt", "JDK 22:\n@ 7 org.example.Till::total (32 bytes) inline (hot)\n"+
		strings.Repeat("  @ 1 org.example.Till::tax (5 bytes) accessor\n", 9)+
		"\nJDK 23:\n@ 7 org.example.Till::total (32 bytes) too big\n")
	printed := saved(t, "jfr.txt", "jdk.ExecutionSample {\n  startTime = 1\n  stackTrace = [\n    Till.tax()\n  ]\n}\n")
	f.output("import", before, after)
	id := func(text string) string { return extract.All(text).Artifacts[0].Fingerprint() }
	for _, c := range []struct{ args, want []string }{
		{[]string{"extract", pair}, []string{"benchmark · JDK 21 (jmh, lines 2-4)", "JDK 17 → JDK 21", "3.0× slower", "within error"}},
		{[]string{"extract", saved(t, "prose.txt", "Nothing here.")}, []string{"No benchmarks"}},
		{[]string{"diff", pair}, []string{"JDK 17 → JDK 21", "3.0× slower"}},
		{[]string{"diff", after, before}, []string{"b.txt → ", "3.0× faster"}},
		{[]string{"diff", id(inventedBefore), id(inventedAfter)}, []string{"3.0× slower"}},
		{[]string{"diff", saved(t, "bare.txt", inventedBefore+"\n"+inventedAfter)}, []string{"The labels do not say", "3.0× slower"}},
		{[]string{"diff", trees}, []string{`JDK 23 fails to inline Till::total ("too big")`, "MaxInlineSize"}},
		{[]string{"diff", trees}, []string{"Not shown: 6 calls only in JDK 22;"}},
		{[]string{"extract", printed}, []string{"profile (jfr-print, 1 sample)"}},
	} {
		out := f.output(c.args...)
		for _, want := range c.want {
			if !strings.Contains(out, want) {
				t.Errorf("perflore %q lacks %q:\n%s", c.args, want, out)
			}
		}
	}
	for want, args := range map[string][]string{
		"give a second file":        {"diff", before},
		"or counter in common":      {"diff", before, trees},
		"only one side":             {"diff", "-", "-"},
		"holds no inlining tree,":   {"diff", saved(t, "empty.txt", "")},
		`no two trees have "other"`: {"diff", "--method", "other", trees},
	} {
		cmd := f.command(args...)
		if err := cmd.Run(); err == nil || !strings.Contains(cmd.Stderr.(*strings.Builder).String(), want) {
			t.Errorf("perflore %q = %v, want %q in\n%s", args, err, want, cmd.Stderr)
		}
	}
}

func TestExtractFilesAsWindowsSavesThem(t *testing.T) {
	f, crlf := folder{t, t.TempDir()}, strings.ReplaceAll(inventedPair, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"BOM":          "\ufeff" + crlf,
		"UTF-16":       utf16,
		"Windows-1252": strings.ReplaceAll(crlf, "±", "\xb1"),
		"title":        "Nightly results\r\n\r\n" + crlf + "\r\n\r\n",
	} {
		var r extract.Report
		if err := json.Unmarshal([]byte(f.output("extract", "--json", saved(t, "run.txt", text))), &r); err != nil {
			t.Fatal(err)
		}
		if c := r.Comparisons; len(c) != 2 || c[0].Baseline != 19.87 || c[0].Candidate != 59.61 || c[1].Verdict != extract.Noise {
			t.Errorf("%s: comparisons = %+v", name, c)
		}
	}
}
