package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/lex"
)

// Results are the benchmarks or counters of two sides, set against each other.
type Results struct {
	Comparisons []Comparison
	Unpaired    []Unpaired
	Repeated    []Repeated
	Options     []OptionsChange
}

// The two sides, as [Unpaired] and [Repeated] name them.
const (
	Baseline  = "baseline"
	Candidate = "candidate"
)

// A Repeated is a benchmark that one side ran more than once. Runs with the same JVM options
// pair first. If the other side has as many runs they are compared in order, and otherwise the last of each is.
type Repeated struct {
	Benchmark string            `json:"benchmark"`
	Params    map[string]string `json:"params,omitempty"`
	Side      string            `json:"side"`
	Scores    []float64         `json:"scores"`
	Unit      string            `json:"unit,omitempty"`
}

// Benchmarks pairs the rows or counters of two sides that the caller has chosen.
func Benchmarks(baseline, candidate artifact.Artifact) (r Results) {
	bases, nexts := keyed(&baseline, &candidate)
	r.Repeated = append(repeated(bases, Baseline), repeated(nexts, Candidate)...)
	keyByOptions(bases, nexts)
	baseRuns, nextRuns := byKey(bases), byKey(nexts)
	var pairs [][2]measurement
	seen := map[string]int{}
	for _, base := range bases {
		n, partners := seen[base.key], nextRuns[base.key]
		seen[base.key]++
		if runs := len(baseRuns[base.key]); runs == len(partners) {
			pairs = append(pairs, [2]measurement{base, partners[n]})
		} else if n == runs-1 && len(partners) > 0 {
			pairs = append(pairs, [2]measurement{base, partners[len(partners)-1]})
		}
	}
	for _, pair := range pairs {
		if c, ok := newComparison(pair[0], pair[1]); ok {
			r.Comparisons = append(r.Comparisons, c)
		}
	}
	leftBases, leftNexts := without(bases, nextRuns), without(nexts, baseRuns)
	r.Unpaired = unpaired(leftBases, leftNexts, bases, nexts)
	r.Options = optionsChanges(append(pairs, namesakes(leftBases, leftNexts)...))
	return r
}

// keyed returns the measurements of each side, with their keys and labels.
func keyed(baseline, candidate *artifact.Artifact) (bases, nexts []measurement) {
	bases = measurements(baseline)
	all := append(bases, measurements(candidate)...)
	identify(all)
	bases, nexts = all[:len(bases)], all[len(bases):]
	// A row's label is its column where a side has several, and else only the side's name.
	columns := hasColumns(bases) || hasColumns(nexts)
	for i := range all {
		m := &all[i]
		if m.label = cmp.Or(m.Label, m.source.Label); columns {
			m.key += m.Label
		}
	}
	return bases, nexts
}

// keyByOptions sets apart the runs of a benchmark whose JVM options both sides have, so that they pair first.
func keyByOptions(bases, nexts []measurement) {
	sides := [2][]measurement{bases, nexts}
	var has [2]map[string]bool
	for side, all := range sides {
		has[side] = map[string]bool{}
		for _, m := range all {
			has[side][m.keyWithOptions()] = true
		}
	}
	for side, all := range sides {
		for i, m := range all {
			if key := m.keyWithOptions(); has[1-side][key] {
				all[i].key = key
			}
		}
	}
}

func (m measurement) keyWithOptions() string {
	if m.VMOptions == nil {
		return m.key
	}
	return m.key + "\x02" + m.options()
}

// options are the JVM's, in a fixed order. They must be known.
func (m measurement) options() string {
	return strings.Join(slices.Sorted(strings.FieldsSeq(*m.VMOptions)), " ")
}

func hasColumns(all []measurement) bool {
	return slices.ContainsFunc(all, func(m measurement) bool { return m.Label != all[0].Label })
}

func keyOf(m measurement) string { return m.key }

func byKey(all []measurement) map[string][]measurement {
	runs := map[string][]measurement{}
	for _, m := range all {
		runs[m.key] = append(runs[m.key], m)
	}
	return runs
}

// without returns the first run of each benchmark that others lacks.
func without(all []measurement, others map[string][]measurement) (left []measurement) {
	for _, runs := range groupBy(all, keyOf) {
		if others[runs[0].key] == nil {
			left = append(left, runs[0])
		}
	}
	return left
}

func repeated(all []measurement, side string) (found []Repeated) {
	for _, runs := range groupBy(all, keyOf) {
		if first := runs[0]; len(runs) > 1 && first.role() == Primary {
			r := Repeated{Benchmark: first.Benchmark, Params: first.Params, Side: side, Unit: first.Unit}
			for _, m := range runs {
				r.Scores = append(r.Scores, m.Score*unitRatio(m.Unit, first.Unit))
			}
			found = append(found, r)
		}
	}
	return found
}

// An OptionsChange is a difference in the JVM's options between the two runs of some benchmarks.
type OptionsChange struct {
	Removed    []string `json:"removed,omitempty"` // the baseline's alone
	Added      []string `json:"added,omitempty"`   // the candidate's alone
	Benchmarks []string `json:"benchmarks"`
}

func optionsChanges(pairs [][2]measurement) (found []OptionsChange) {
	type options struct{ baseline, candidate string }
	place := map[options]int{}
	for _, pair := range pairs {
		base, next := pair[0].VMOptions, pair[1].VMOptions
		if base == nil || next == nil || *base == *next || pair[0].role() != Primary {
			continue
		}
		key := options{*base, *next}
		if _, seen := place[key]; !seen {
			place[key] = len(found)
			found = append(found, OptionsChange{Removed: onlyIn(*base, *next), Added: onlyIn(*next, *base)})
		}
		c := &found[place[key]]
		c.Benchmarks = append(c.Benchmarks, pair[1].Benchmark)
	}
	for i := range found {
		found[i].Benchmarks = slices.Compact(found[i].Benchmarks) // one name stands for all its params
	}
	return slices.DeleteFunc(found, func(c OptionsChange) bool { return len(c.Removed)+len(c.Added) == 0 })
}

func onlyIn(options, others string) []string {
	shared := lex.Set(others)
	return slices.DeleteFunc(strings.Fields(options), func(option string) bool { return shared[option] })
}
