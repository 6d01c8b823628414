package compare

import (
	"cmp"
	"math"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
)

// A Verdict is what a [Comparison] shows.
type Verdict string

// The verdicts. Faster and Slower stand for better and worse in any unit.
const (
	Faster Verdict = "faster"
	Slower Verdict = "slower"
	Noise  Verdict = "noise" // within error
)

// A Role says how much a result has to say about a benchmark's cost.
type Role string

// The roles.
const (
	Primary    Role = "primary"    // the benchmark's own score, or a command's elapsed time
	Allocation Role = "allocation" // bytes allocated for each operation
	// Secondary is any other: gc.time, a percentile, a counter. These can worsen while the benchmark improves.
	Secondary Role = "secondary"
)

// A Comparison sets a candidate against the baseline that the text names.
type Comparison struct {
	Benchmark      string            `json:"benchmark,omitempty"` // or the counter's event; empty for a sentence
	Params         map[string]string `json:"params,omitempty"`
	Mode           string            `json:"mode,omitempty"`
	Threads        int               `json:"threads,omitempty"`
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
	// unit runs: 2 is twice as slow, 0.5 twice as fast. It is 0 where a side is next to nothing.
	Slowdown float64 `json:"slowdown"`
	Verdict  Verdict `json:"verdict"`
	// Inconclusive marks a large change inside a wider error. Its verdict is Noise.
	Inconclusive  bool `json:"inconclusive,omitempty"`
	Role          Role `json:"role"`
	BaselineLine  int  `json:"baseline_line"`
	CandidateLine int  `json:"candidate_line"`
}

// noiseFloor is the change, in percent, under which results that have no error
// count as the same.
const noiseFloor = 2

// newComparison sets next against base, unless neither direction is better or a score is lost.
func newComparison(base, next measurement) (c Comparison, ok bool) {
	if base.Better == "" || base.exponentLost() || next.exponentLost() {
		return c, false
	}
	c = Comparison{
		Benchmark: next.Benchmark, Params: next.Params, Unit: base.Unit, Role: next.role(),
		Mode: next.Mode, Threads: max(base.Threads, next.Threads),
		Baseline: base.Score, BaselineError: base.Error, BaselineLabel: base.label, BaselineLine: base.Line,
		Candidate: next.Score, CandidateError: next.Error, CandidateLabel: next.label, CandidateLine: next.Line,
	}
	if _, unnamed := c.Params["param1"]; unnamed {
		c.Params = base.Params
	}
	if unitRatio(next.Unit, base.Unit) != 1 {
		c.convertCandidate(next.Unit)
	}
	if c.Baseline != 0 {
		c.Change = (c.Candidate - c.Baseline) / c.Baseline * 100
	}
	cost, baseCost := c.Candidate, c.Baseline
	if base.Better == artifact.Higher {
		cost, baseCost = baseCost, cost
	}
	if baseCost != 0 {
		c.Slowdown = cost / baseCost
	}
	switch {
	case cost == baseCost || c.withinError(base, next):
		c.Verdict = Noise
	case cost < baseCost:
		c.Verdict = Faster
	default:
		c.Verdict = Slower
	}
	if c.Role == Allocation {
		c.discountTraces(base, next)
	}
	c.Inconclusive = c.Verdict == Noise && c.Slowdown > 0 && max(c.Slowdown, 1/c.Slowdown) >= largeChange &&
		!base.Approximate && !next.Approximate
	return c, true
}

// largeChange is the ratio from which "within error" would hide what may well be a regression.
const largeChange = 1.1

// discountTraces takes under a byte for each operation as nothing. JMH's own
// allocations leave such a trace, and a ratio to it means nothing.
func (c *Comparison) discountTraces(base, next measurement) {
	if min(base.Normalized, next.Normalized) < 1 {
		c.Slowdown = 0
	}
	if base.Normalized < 1 {
		c.Change = 0
	}
	if max(base.Normalized, next.Normalized) < 1 {
		c.Role = Secondary
	}
}

// unitRatio returns how many of the unit to make one of from, or 1 if they are not of one kind.
func unitRatio(from, to string) float64 {
	a, _ := figure.UnitOf(from)
	if b, known := figure.UnitOf(to); known && a.Base == b.Base {
		return a.Factor / b.Factor
	}
	return 1
}

// convertCandidate restates the candidate, measured in unit, in the baseline's.
func (c *Comparison) convertCandidate(unit string) {
	from, _ := figure.UnitOf(unit)
	to, _ := figure.UnitOf(c.Unit)
	if c.Candidate = c.Candidate * from.Factor / to.Factor; c.CandidateError != nil {
		c.CandidateError = new(*c.CandidateError * from.Factor / to.Factor)
	}
}

func (m measurement) exponentLost() bool {
	return m.Approximate && m.Score == 0 && m.ScoreText != "≈ 0"
}

func (c *Comparison) withinError(base, next measurement) bool {
	distance := math.Abs(c.Candidate - c.Baseline)
	switch {
	case next.Significant != nil && base.source == next.source && base.Line == next.Line:
		return !*next.Significant
	case base.Approximate && next.Approximate:
		return true // both print as 0.000
	case c.BaselineError == nil && c.CandidateError == nil:
		return distance < c.Baseline*noiseFloor/100
	}
	none := new(0.0)
	// Intervals that touch in decimal may not in binary.
	return distance <= (*cmp.Or(c.BaselineError, none)+*cmp.Or(c.CandidateError, none))*(1+1e-9)
}

func (m measurement) role() Role {
	_, secondary := artifact.SplitName(m.Benchmark)
	switch {
	case m.counter && m.Benchmark != "time elapsed" && m.Benchmark != "real":
		return Secondary
	case strings.HasSuffix(m.Benchmark, "gc.alloc.rate.norm"):
		return Allocation
	case secondary != "":
		return Secondary
	case m.NormalizedUnit == "B/op":
		return Allocation
	}
	return Primary
}
