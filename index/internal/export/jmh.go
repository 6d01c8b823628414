package export

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/perflore/perflore/extract"
)

// Benchmarks calls its argument with each benchmark table, until that fails.
type Benchmarks func(func(extract.Artifact) error) error

// jmhResult is an element of what JMH writes for -rf json. What a post does not say is left out.
type jmhResult struct {
	JMHVersion  string               `json:"jmhVersion,omitempty"`
	Benchmark   string               `json:"benchmark"`
	Mode        string               `json:"mode"`
	Forks       int                  `json:"forks,omitempty"`
	JVMArgs     []string             `json:"jvmArgs,omitempty"`
	VMVersion   string               `json:"vmVersion,omitempty"`
	Warmups     int                  `json:"warmupIterations,omitempty"`
	Measured    int                  `json:"measurementIterations,omitempty"`
	Params      map[string]string    `json:"params,omitempty"`
	Primary     jmhMetric            `json:"primaryMetric"`
	Secondaries map[string]jmhMetric `json:"secondaryMetrics"`
}

// The visualizers walk rawData, or in sample mode rawDataHistogram, without looking whether it is there.
type jmhMetric struct {
	Score      float64     `json:"score"`
	Error      orNaN       `json:"scoreError"`
	Confidence [2]orNaN    `json:"scoreConfidence"`
	Unit       string      `json:"scoreUnit"`
	RawData    [][]float64 `json:"rawData"`
	Histogram  []float64   `json:"rawDataHistogram,omitzero"`
}

// orNaN writes an unknown number as JMH does.
type orNaN struct{ value *float64 }

func (n orNaN) MarshalJSON() ([]byte, error) {
	if n.value == nil {
		return []byte(`"NaN"`), nil
	}
	return json.Marshal(*n.value)
}

// JMH writes benchmark tables as one JMH result file. With several tables, or
// several sides in one, a parameter tells the runs apart.
func JMH(w io.Writer, tables Benchmarks) error {
	out := &jmhWriter{w: w, names: runNames{}}
	// A table is held back until it is known whether it is the only one.
	var held *extract.Artifact
	several := false
	err := tables(func(a extract.Artifact) error {
		previous := held
		if held = &a; previous == nil {
			return nil
		}
		several = true
		return out.table(previous, several)
	})
	if err == nil && held != nil {
		err = out.table(held, several)
	}
	if err != nil {
		return err
	}
	if !out.started {
		return errors.New("there are no benchmark results to write as JMH JSON")
	}
	_, err = io.WriteString(w, "\n]\n")
	return err
}

type jmhWriter struct {
	w       io.Writer
	names   runNames
	started bool
}

func (out *jmhWriter) table(a *extract.Artifact, several bool) error {
	for _, result := range jmhResults(a, out.names.of(a, a.Fingerprint()), several) {
		text, err := json.MarshalIndent(result, "  ", "  ")
		if err != nil {
			return err
		}
		before := ","
		if !out.started {
			before, out.started = "[", true
		}
		if _, err := fmt.Fprintf(out.w, "%s\n  %s", before, text); err != nil {
			return err
		}
	}
	return nil
}

func jmhResults(a *extract.Artifact, runs map[string]string, several bool) (results []*jmhResult) {
	latest := map[string]*jmhResult{}
	for _, r := range a.Rows {
		name, metric, _ := strings.Cut(r.Benchmark, ":")
		key := fmt.Sprintln(name, r.Params, r.Mode, r.Label)
		if primary := latest[key]; metric != "" && primary != nil {
			primary.Secondaries[secondaryName(metric)] = metricOf(r)
			continue
		}
		result := resultOf(r, a.Run)
		if several || len(runs) > 1 {
			result.Params[runParam(r.Params)] = runs[rowLabel(a, r)]
		}
		if results = append(results, result); metric == "" {
			latest[key] = result
		}
	}
	return results
}

// secondaryName restores the "·" of JMH before 1.37, which ASCII archives turn into "?".
func secondaryName(metric string) string { return strings.ReplaceAll(metric, "?", "·") }

func resultOf(r extract.Row, run *extract.Run) *jmhResult {
	result := &jmhResult{
		Benchmark: qualified(r.Benchmark), Mode: r.Mode, Forks: len(r.Forks), Params: map[string]string{},
		Primary: metricOf(r), Secondaries: map[string]jmhMetric{},
	}
	maps.Copy(result.Params, r.Params)
	// The visualizers tell which way is better by the mode.
	if r.Mode == "" && r.Better == extract.Higher {
		result.Mode = "thrpt"
	} else if r.Mode == "" {
		result.Mode = "avgt"
	}
	if len(r.Forks) > 0 {
		result.Warmups, result.Measured = len(r.Forks[0].Warmup), len(r.Forks[0].Measured)
	}
	if run != nil {
		result.JMHVersion, result.VMVersion = run.JMHVersion, run.VMVersion
		result.JVMArgs = strings.Fields(strings.TrimPrefix(run.VMOptions, "<none>"))
	}
	return result
}

// qualified makes sure of the Class.method that the visualizers group by.
func qualified(benchmark string) string {
	if strings.Contains(benchmark, ".") {
		return benchmark
	}
	return "Benchmark." + cmp.Or(benchmark, "unnamed")
}

func metricOf(r extract.Row) jmhMetric {
	m := jmhMetric{Score: r.Score, Error: orNaN{r.Error}, Unit: r.Unit, RawData: [][]float64{}}
	if r.Error != nil {
		m.Confidence = [2]orNaN{{new(r.Score - *r.Error)}, {new(r.Score + *r.Error)}}
	}
	for _, f := range r.Forks {
		if len(f.Measured) > 0 {
			m.RawData = append(m.RawData, f.Measured)
		}
	}
	if r.Mode == "sample" {
		m.Histogram = []float64{}
	}
	return m
}

func rowLabel(a *extract.Artifact, r extract.Row) string { return cmp.Or(r.Label, a.Label) }

// runParam is "run", unless the benchmark has a parameter of that name.
func runParam(params map[string]string) string {
	name := "run"
	for params[name] != "" {
		name += "_"
	}
	return name
}

// runNames are the names given so far. No two tables share one, so that no
// tool pools the numbers of two posts that both say "Before".
type runNames map[string]bool

// of names the runs in a table, by their labels.
func (taken runNames) of(a *extract.Artifact, id string) map[string]string {
	runs := map[string]string{}
	for _, r := range a.Rows {
		label := rowLabel(a, r)
		if _, named := runs[label]; named {
			continue
		}
		name := label
		if name == "" || taken[name] {
			name = strings.TrimSpace(label + " " + id)
		}
		runs[label], taken[name] = name, true
	}
	return runs
}
