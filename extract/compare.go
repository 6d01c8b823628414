package extract

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/grow"
	"github.com/perflore/perflore/extract/internal/side"
)

// noiseFloor is the change, in percent, under which results that have no error
// count as the same.
const noiseFloor = 2

// DiffBenchmarks compares two benchmark tables, or two runs of counters, whose
// sides the caller has chosen. Rows pair by benchmark, params, mode and kind of
// unit; one with no partner, or with no better direction, gives no comparison.
func DiffBenchmarks(baseline, candidate Artifact) []Comparison {
	partners := map[string][]measurement{}
	for _, m := range measurements(&candidate) {
		key := rowKey(m.Row) + m.Label
		partners[key] = append(partners[key], m)
	}
	var found []Comparison
	for _, base := range measurements(&baseline) {
		key := rowKey(base.Row) + base.Label
		if len(partners[key]) == 0 {
			continue
		}
		next := partners[key][0]
		partners[key] = partners[key][1:]
		base.label, next.label = cmp.Or(base.Label, baseline.Label), cmp.Or(next.Label, candidate.Label)
		if c, ok := compare(base, next); ok {
			found = append(found, c)
		}
	}
	return found
}

// Sides returns the first two of the artifacts that their labels make a baseline
// and its candidate, such as the trees under "JDK 22" and "JDK 23", in either
// order. Of neighbours with one label it takes the last.
func Sides(artifacts []Artifact) (baseline, candidate Artifact, ok bool) {
	var cache sideCache
	var sides []*side.Side
	var at []int
	for i := range artifacts {
		if i+1 == len(artifacts) || artifacts[i].Label != artifacts[i+1].Label {
			sides, at = append(sides, cache.of(artifacts[i].Label)), append(at, i)
		}
	}
	if pairs := side.Pairs(sides); len(pairs) > 0 {
		return artifacts[at[pairs[0].Baseline]], artifacts[at[pairs[0].Candidate]], true
	}
	return baseline, candidate, false
}

// A measurement is a row, or a counter seen as one, with the label of its side.
type measurement struct {
	*Row
	label string
	side  *side.Side // what the label says
	order int        // its place in the text
}

func measurements(a *Artifact) []measurement { return appendMeasurements(nil, a) }

func appendMeasurements(all []measurement, a *Artifact) []measurement {
	for i := range a.Rows {
		all = append(all, measurement{Row: &a.Rows[i]})
	}
	rows := make([]Row, len(a.Counters))
	for i := range a.Counters {
		c, row := &a.Counters[i], &rows[i]
		row.Benchmark, row.Score, row.Unit, row.Line = c.Event, c.Value, c.Unit, c.Line
		if c.Variance != nil {
			row.Error = new(c.Value * *c.Variance / 100)
		}
		row.normalize()
		row.Better = Lower // fewer events are less work
		all = append(all, measurement{Row: row})
	}
	return all
}

// rowKey is the same for the rows of one benchmark, however each table cuts the
// package and marks a secondary result.
func rowKey(r *Row) string { return string(appendRowKey(make([]byte, 0, 128), r)) }

func appendRowKey(key []byte, r *Row) []byte {
	name, secondary, found := strings.Cut(r.Benchmark, ":")
	if found {
		secondary = strings.TrimLeft(secondary, "·?@")
	}
	for rest := name; rest != "" && rest[0] >= 'a'; {
		if _, rest, _ = strings.Cut(rest, "."); rest != "" && rest[0] >= 'A' && rest[0] <= 'Z' {
			name = rest
		}
	}
	for _, part := range [...]string{name, secondary, r.Mode, r.NormalizedUnit} {
		key = append(append(key, part...), 0)
	}
	if len(r.Params) == 0 {
		return key
	}
	type param struct{ name, value string }
	params := make([]param, 0, 8)
	for name, value := range r.Params {
		params = append(params, param{name, value})
	}
	if len(params) > 1 {
		slices.SortFunc(params, func(a, b param) int { return strings.Compare(a.name, b.name) })
	}
	// By value alone, since a table without its header has no names for them.
	for _, p := range params {
		key = append(append(key, p.value...), 0)
	}
	return key
}

// compareAll pairs the measurements of one kind of artifact by their labels.
func compareAll(artifacts []Artifact, kind Kind) []Comparison {
	total := 0
	for i := range artifacts {
		if a := &artifacts[i]; a.Kind == kind {
			total += len(a.Rows) + len(a.Counters)
		}
	}
	if total < 2 {
		return nil
	}
	p := pairing{pairs: make([][2]measurement, 0, total/2)}
	across := make([]measurement, 0, total)
	for i := range artifacts {
		if a := &artifacts[i]; a.Kind == kind {
			if all := appendMeasurements(across, a); !p.within(a, all[len(across):]) {
				across = all
			}
		}
	}
	p.pair(across, func(key []byte, m *measurement) []byte {
		if key = appendRowKey(key, m.Row); m.label != m.Label { // a column that is no side, such as a machine
			return append(key, m.Label...)
		}
		return key
	})
	return p.comparisons()
}

// A pairing collects the pairs of measurements in a text.
type pairing struct {
	sides sideCache
	pairs [][2]measurement
	count int
	key   []byte
}

// within labels the measurements of one artifact, and pairs the sides that it
// holds. If it has none, they are left to be paired with those of others.
func (p *pairing) within(a *Artifact, all []measurement) (paired bool) {
	sided := slices.ContainsFunc(all, func(m measurement) bool { return p.sides.of(m.Label).Known() })
	for i := range all {
		m := &all[i]
		if m.label, m.order = a.Label, p.count; sided && m.Label != "" {
			m.label = m.Label
		}
		m.side = p.sides.of(m.label)
		p.count++
	}
	before := len(p.pairs)
	if sided {
		p.pair(all, func(key []byte, m *measurement) []byte {
			if a.Format == "hyperfine" { // the commands are the sides of one benchmark
				return key
			}
			return appendRowKey(key, m.Row)
		})
	}
	return len(p.pairs) > before
}

func (p *pairing) pair(all []measurement, appendKey func([]byte, *measurement) []byte) {
	if !slices.ContainsFunc(all, func(m measurement) bool { return m.side.Known() }) {
		return
	}
	// In the order of the text, so that the pairs come nearly sorted.
	var groups [][]int
	groupOf := map[string]int{}
	for i := range all {
		p.key = appendKey(p.key[:0], &all[i])
		g, ok := groupOf[string(p.key)]
		if !ok {
			g, groupOf[string(p.key)] = len(groups), len(groups)
			groups = grow.Append(groups, make([]int, 0, 2))
		}
		groups[g] = append(groups[g], i)
	}
	var sides []*side.Side
	for _, group := range groups {
		sides = slices.Grow(sides[:0], len(group))
		for _, i := range group {
			sides = append(sides, all[i].side)
		}
		for _, pair := range side.Pairs(sides) {
			p.pairs = append(p.pairs, [2]measurement{all[group[pair.Baseline]], all[group[pair.Candidate]]})
		}
	}
}

// comparisons returns the pairs in the order of their candidates.
func (p *pairing) comparisons() (found []Comparison) {
	order := make([]uint64, len(p.pairs)) // numbers sort faster than pairs
	for i := range p.pairs {
		order[i] = uint64(p.pairs[i][1].order)<<32 | uint64(i)
	}
	slices.Sort(order)
	found = slices.Grow(found, len(p.pairs))
	for _, place := range order {
		pair := &p.pairs[uint32(place)]
		if c, ok := compare(pair[0], pair[1]); ok {
			found = append(found, c)
		}
	}
	return found
}

func compare(base, next measurement) (c Comparison, ok bool) {
	if base.Better == "" || base.exponentLost() || next.exponentLost() {
		return c, false
	}
	c = Comparison{
		Benchmark: next.Benchmark, Params: next.Params, Unit: base.Unit,
		Baseline: base.Score, BaselineError: base.Error, BaselineLabel: base.label, BaselineLine: base.Line,
		Candidate: next.Score, CandidateError: next.Error, CandidateLabel: next.label, CandidateLine: next.Line,
	}
	if _, unnamed := c.Params["param1"]; unnamed {
		c.Params = base.Params
	}
	if next.Unit != base.Unit {
		c.convertCandidate(next.Unit)
	}
	if c.Baseline != 0 {
		c.Change = (c.Candidate - c.Baseline) / c.Baseline * 100
	}
	cost, baseCost := c.Candidate, c.Baseline
	if base.Better == Higher {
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
	return c, true
}

// convertCandidate restates the candidate, measured in unit, in the baseline's.
func (c *Comparison) convertCandidate(unit string) {
	from, _ := figure.UnitOf(unit)
	if to, known := figure.UnitOf(c.Unit); known && from.Base == to.Base && from.Factor != to.Factor {
		if c.Candidate = c.Candidate * from.Factor / to.Factor; c.CandidateError != nil {
			c.CandidateError = new(*c.CandidateError * from.Factor / to.Factor)
		}
	}
}

func (r *Row) exponentLost() bool { return r.Approximate && r.Score == 0 && r.ScoreText != "≈ 0" }

func (c *Comparison) withinError(base, next measurement) bool {
	distance := math.Abs(c.Candidate - c.Baseline)
	switch {
	case next.Significant != nil && base.Line == next.Line:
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
