package artifact

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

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
	Params    map[string]string `json:"params,omitempty"`    // may be shared with other rows
	Mode      string            `json:"mode,omitempty"`      // "thrpt", "avgt", "sample" or "ss"
	Threads   int               `json:"threads,omitempty"`   // 0 where the text does not say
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
	// VMOptions are those of its forks, where a run log or JSON gives them. They may be empty.
	VMOptions *string `json:"vm_options,omitempty"`
	Line      int     `json:"line"`
}

// Normalize fills in what follows from the unit or, failing that, the mode.
func Normalize(r *Row) {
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

func rowCells(a *Artifact, r Row) []any {
	var samples any
	if r.Count > 0 {
		samples = r.Count
	}
	params := []byte("{}")
	if len(r.Params) > 0 {
		params, _ = json.Marshal(r.Params) // strings always marshal
	}
	return []any{
		r.Benchmark, string(params), cmp.Or(r.Label, a.Label), r.Mode, samples,
		r.Score, optional(r.Error), r.Unit, r.Normalized, r.NormalizedUnit, r.Line,
	}
}

// SuiteParam is the param that holds a table's title, where a harness's tables share their rows' names.
const SuiteParam = "suite"

// Significance is the p-value under which a difference counts.
const Significance = 0.05

var bareSecondaryRE = regexp.MustCompile(`^(?:gc\.(?:alloc|churn|count|time)\b|p[01]\.\d+$)`)

// SplitName parts JMH's "Pad.fill:·gc.time" into the benchmark and its secondary result,
// which a table cut by hand may show alone. The colons of "a::b" and "step: 2" part nothing.
func SplitName(name string) (primary, secondary string) {
	if bare := strings.TrimLeft(name, ":·?@"); bareSecondaryRE.MatchString(bare) {
		return "", bare
	}
	primary, secondary, _ = strings.Cut(name, ":")
	if strings.Contains(primary, " ") || lex.HasAnyPrefix(secondary, ":", " ", "/") {
		return name, ""
	}
	return primary, strings.TrimLeft(secondary, "·?@")
}

// SplitPackage parts "org.example.Pad.fill" before its class.
func SplitPackage(name string) (pkg, rest string) {
	for rest = name; rest != "" && rest[0] >= 'a'; {
		if _, rest, _ = strings.Cut(rest, "."); rest != "" && rest[0] >= 'A' && rest[0] <= 'Z' {
			return name[:len(name)-len(rest)-1], rest
		}
	}
	return "", name
}

// RowKey is the same for the rows of one benchmark, however each table marks a
// secondary result. It leaves out what a table may not show: the package, the
// names of the params and the count of threads.
func RowKey(r *Row) string {
	name, secondary, _ := strings.Cut(r.Benchmark, ":")
	_, name = SplitPackage(name)
	parts := []string{name, strings.TrimLeft(secondary, "·?@"), r.Mode, r.NormalizedUnit}
	for _, param := range slices.Sorted(maps.Keys(r.Params)) {
		parts = append(parts, r.Params[param])
	}
	return strings.Join(parts, "\x00") + "\x00"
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

// A Counter is one line of perf stat or of the shell's time.
type Counter struct {
	Event     string   `json:"event"`
	Value     float64  `json:"value"`
	ValueText string   `json:"value_text"` // as written
	Unit      string   `json:"unit,omitempty"`
	Variance  *float64 `json:"variance_percent,omitempty"` // the "+- 0.26%" of repeated runs
	Line      int      `json:"line"`
}
