package main

import (
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func gzipped(text string) string {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text) // a Builder never fails
	_ = w.Close()
	return packed.String()
}

func TestGzippedAndBinaryInput(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.output("import", saved(t, "known.txt", "Padding is slow\n\n"+inventedPair))
	packed := gzipped(inventedPair)
	for verb, want := range map[string]string{"extract": "3.0× slower", "diff": "3.0× slower", "similar": "Padding is slow"} {
		if out := f.output(verb, saved(t, "run.log.gz", packed)); !strings.Contains(out, want) {
			t.Errorf("%s of a gzipped file lacks %q:\n%s", verb, want, out)
		}
		for name, c := range map[string]struct{ content, want string }{
			"app.jar":     {"PK\x03\x04\x14\x00\x08\x00" + inventedPair, "app.jar is a binary file"},
			"core.gz":     {gzipped("\x7fELF\x02\x01\x01\x00"), "core.gz is a binary file"},
			"slides.pdf":  {"%PDF-1.7\n" + inventedPair, "slides.pdf is a binary file"},
			"half.log.gz": {packed[:len(packed)/2], "half.log.gz: unexpected EOF"},
		} {
			if out, status := f.outcome(verb, saved(t, name, c.content)); status != 1 || !strings.Contains(out, c.want) {
				t.Errorf("%s %s: want %q; got status %d and\n%s", verb, name, c.want, status, out)
			}
		}
	}
}

func TestDiffReadsWhatCIAndScriptsMakeOfResults(t *testing.T) {
	f, before := folder{t, t.TempDir()}, saved(t, "before.txt", inventedBefore)
	prefixed := func(format string) (text string) {
		for i, line := range slices.Collect(strings.Lines(inventedAfter)) {
			text += fmt.Sprintf(format, 9+i) + line
		}
		return text
	}
	for name, after := range map[string]string{
		"job and step": prefixed("perf\tMeasure\t2031-02-03T08:15:%02d.4410000Z "),
		"container":    prefixed("bench-%d | "),
		"brackets":     prefixed("[08:15:%02d] :\t [Step 2/3] "),
		"CSV":          "Param: size,Unit,Score Error (99.9%),Score,Mode,Benchmark\n256,ns/op,0.12,59.61,avgt,org.example.Pad.fill\n",
		"JSON": `[{"primaryMetric": {
			"scoreUnit": "ns/op",
			"score": 59.61
		},
		"params": {"size": "256"},
		"mode": "avgt",
		"forks": 1,
		"benchmark": "org.example.Pad.fill"}]`,
	} {
		if out := f.output("diff", before, saved(t, "after.log", after)); !strings.Contains(out, "3.0× slower") {
			t.Errorf("%s:\n%s", name, out)
		}
	}
}
