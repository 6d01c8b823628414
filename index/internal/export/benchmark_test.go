package export

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/perflore/perflore/extract"
)

func tablesOf(all ...extract.Artifact) Benchmarks {
	return func(write func(extract.Artifact) error) error {
		for _, a := range all {
			if err := write(a); err != nil {
				return err
			}
		}
		return nil
	}
}

func table(label string, score float64) extract.Artifact {
	params := map[string]string{"charset": "UTF-8"}
	return extract.Artifact{Kind: extract.Benchmark, Label: label, Rows: []extract.Row{
		{
			Benchmark: "org.example.Codec.decode", Params: params, Mode: "avgt", Count: 2, Score: score, Error: new(0.5), Unit: "us/op",
			Normalized: score * 1000, NormalizedUnit: "ns/op", Better: extract.Lower, Line: 2,
			Forks: []extract.Fork{{Warmup: []float64{90}, Measured: []float64{score - 0.25, score + 0.25}}},
		},
		{Benchmark: "org.example.Codec.decode:?gc.count", Params: params, Mode: "avgt", Score: 3, Unit: "counts", Line: 3},
	}}
}

func compact(t *testing.T, text string) string {
	t.Helper()
	var b bytes.Buffer
	if err := json.Compact(&b, []byte(text)); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestJMH(t *testing.T) {
	got := written(t, func(w io.Writer) error { return JMH(w, tablesOf(table("Before", 2))) })
	want := `[{"benchmark": "org.example.Codec.decode", "mode": "avgt", "forks": 1, "warmupIterations": 1, "measurementIterations": 2,
		"params": {"charset": "UTF-8"},
		"primaryMetric": {"score": 2, "scoreError": 0.5, "scoreConfidence": [1.5, 2.5], "scoreUnit": "us/op", "rawData": [[1.75, 2.25]]},
		"secondaryMetrics": {"·gc.count": {"score": 3, "scoreError": "NaN", "scoreConfidence": ["NaN", "NaN"], "scoreUnit": "counts", "rawData": []}}}]`
	if compact(t, got) != compact(t, want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestJMHTellsSidesApart(t *testing.T) {
	sides := extract.Artifact{Kind: extract.Benchmark, Rows: []extract.Row{
		{Benchmark: "Wildcard", Label: "base", Params: map[string]string{"run": "7"}, Score: 210, Unit: "QPS", Better: extract.Higher},
		{Benchmark: "Wildcard", Label: "patch", Mode: "sample", Score: 181, Unit: "QPS"},
	}}
	got := compact(t, written(t, func(w io.Writer) error { return JMH(w, tablesOf(sides)) }))
	for _, want := range []string{`"benchmark":"Benchmark.Wildcard","mode":"thrpt","params":{"run":"7","run_":"base"}`, `{"run":"patch"}`, `"rawDataHistogram":[]`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
	if len(sides.Rows[0].Params) != 1 {
		t.Error("the artifact was changed")
	}
}

func TestGoBench(t *testing.T) {
	other := table("Before", 4)
	got := written(t, func(w io.Writer) error { return GoBench(w, tablesOf(table("Before", 2), other)) })
	want := `Unit ns/op better=lower
run: Before
BenchmarkCodec.decode/charset=UTF-8-1 1 1750 ns/op
BenchmarkCodec.decode/charset=UTF-8-1 1 2250 ns/op
run: Before ` + other.Fingerprint() + `
BenchmarkCodec.decode/charset=UTF-8-1 1 3750 ns/op
BenchmarkCodec.decode/charset=UTF-8-1 1 4250 ns/op
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestNothingToWrite(t *testing.T) {
	summary := table("", 2)
	summary.Rows[0].Forks = nil
	var b strings.Builder
	if err := GoBench(&b, tablesOf(summary)); err == nil || !strings.Contains(err.Error(), "no iterations") {
		t.Errorf("a summary as Go benchmarks: %v", err)
	}
	if err := JMH(&b, tablesOf(extract.Artifact{Kind: extract.Inlining})); err == nil {
		t.Error("a tree was written as JMH JSON")
	}
	if b.Len() > 0 {
		t.Errorf("wrote %q", b.String())
	}
}

func TestArtifactCSV(t *testing.T) {
	for want, a := range map[string]extract.Artifact{
		`org.example.Codec.decode,"{""charset"":""UTF-8""}",'=A1,avgt,2,2.0,0.5,us/op,2000.0,ns/op,2`: table("=A1", 2),
		"1,7,A::b,,false,too big,,4":   {Kind: extract.Inlining, Calls: []extract.Call{{Depth: 1, BCI: 7, Method: "A::b", Reason: "too big", Line: 4}}},
		",,inc,'-0x8(%rbp),,,A::b@3,5": {Kind: extract.Assembly, Instructions: []extract.Instruction{{Mnemonic: "inc", Operands: "-0x8(%rbp)", Frames: []extract.Frame{{Method: "A::b", BCI: 3}}, Line: 5}}},
		"cycles,12.0,,0.3,6":           {Kind: extract.Counters, Counters: []extract.Counter{{Event: "cycles", Value: 12, Variance: new(0.3), Line: 6}}},
		"SpinPause,1.5,libjvm.so,7":    {Kind: extract.Profile, Hotspots: []extract.Hotspot{{Symbol: "SpinPause", Percent: 1.5, Module: "libjvm.so", Line: 7}}},
	} {
		if got := strings.Split(written(t, func(w io.Writer) error { return ArtifactCSV(w, a) }), "\n")[1]; got != want {
			t.Errorf("%s: got %s, want %s", a.Kind, got, want)
		}
	}
}
