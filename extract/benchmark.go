package extract

import "github.com/perflore/perflore/extract/internal/figure"

// A Direction says which way a measurement improves. It is empty where
// neither does, as for gc.alloc.rate.
type Direction string

// The directions.
const (
	Lower  Direction = "lower"
	Higher Direction = "higher"
)

// A Row is one benchmark result.
type Row struct {
	Benchmark string            `json:"benchmark,omitempty"` // as written, ":secondary" included
	Params    map[string]string `json:"params,omitempty"`    // may be shared with other rows: clone it to change it
	Mode      string            `json:"mode,omitempty"`      // "thrpt", "avgt", "sample" or "ss"
	Count     int               `json:"count,omitempty"`     // samples
	Score     float64           `json:"score"`
	ScoreText string            `json:"score_text"` // as written
	Error     *float64          `json:"error,omitempty"`
	Unit      string            `json:"unit,omitempty"` // as written
	// Normalized is Score in NormalizedUnit: times in ns, rates per second.
	Normalized     float64   `json:"normalized"`
	NormalizedUnit string    `json:"normalized_unit,omitempty"`
	Better         Direction `json:"better,omitempty"`
	Label          string    `json:"label,omitempty"` // its column or side, where one artifact has several
	// Approximate marks JMH's "≈ 10⁻⁴". Where mail lost the exponent, Score is 0.
	Approximate bool `json:"approximate,omitempty"`
	// Significant is what the table's own p-value says of this row and its pair.
	Significant *bool `json:"significant,omitempty"`
	// Forks holds the iterations, in Unit, where a run log or JSON gives them.
	Forks []Fork `json:"forks,omitempty"`
	Line  int    `json:"line"`
}

// normalize fills in what follows from the unit or, failing that, the mode.
func (r *Row) normalize() {
	u, known := figure.UnitOf(r.Unit)
	switch {
	case known:
	case r.Unit == "" && r.Mode == "thrpt":
		u = figure.Unit{Factor: 1, Better: +1}
	case r.Unit == "" && r.Mode != "":
		u = figure.Unit{Factor: 1, Better: -1}
	default:
		u = figure.Unit{Base: r.Unit, Factor: 1}
	}
	r.Normalized, r.NormalizedUnit = r.Score*u.Factor, u.Base
	r.Better = [...]Direction{Lower, "", Higher}[u.Better+1]
}

// A Fork is the iterations of one JVM.
type Fork struct {
	Warmup   []float64 `json:"warmup,omitempty"`
	Measured []float64 `json:"measured,omitempty"`
}

// A Run is what the header of a JMH log says.
type Run struct {
	JMHVersion string `json:"jmh_version,omitempty"`
	VMVersion  string `json:"vm_version,omitempty"`
	VMOptions  string `json:"vm_options,omitempty"`
}

// A Verdict is what a [Comparison] shows.
type Verdict string

// The verdicts. Faster and Slower stand for better and worse in any unit.
const (
	Faster Verdict = "faster"
	Slower Verdict = "slower"
	Noise  Verdict = "noise" // within error
)

// A Comparison sets a candidate against the baseline that the text names.
type Comparison struct {
	Benchmark      string            `json:"benchmark,omitempty"` // or the counter's event; empty for a sentence
	Params         map[string]string `json:"params,omitempty"`
	Unit           string            `json:"unit,omitempty"`
	Baseline       float64           `json:"baseline"`
	Candidate      float64           `json:"candidate"`
	BaselineError  *float64          `json:"baseline_error,omitempty"`
	CandidateError *float64          `json:"candidate_error,omitempty"`
	BaselineLabel  string            `json:"baseline_label,omitempty"`
	CandidateLabel string            `json:"candidate_label,omitempty"`
	// Change is the candidate's value against the baseline's, in percent.
	Change float64 `json:"change_percent"`
	// Slowdown is the candidate's cost over the baseline's, whichever way the
	// unit runs: 2 is twice as slow, 0.5 twice as fast, 0 unknown.
	Slowdown      float64 `json:"slowdown"`
	Verdict       Verdict `json:"verdict"`
	BaselineLine  int     `json:"baseline_line"`
	CandidateLine int     `json:"candidate_line"`
}

// A Counter is one line of perf stat or of the shell's time.
type Counter struct {
	Event     string   `json:"event"`
	Value     float64  `json:"value"`
	ValueText string   `json:"value_text"` // as written
	Unit      string   `json:"unit,omitempty"`
	Variance  *float64 `json:"variance_percent,omitempty"` // the "+- 0.26%" of repeated runs
	Line      int      `json:"line"`
}
