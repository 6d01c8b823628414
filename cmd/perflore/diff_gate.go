package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/present"
)

// A threshold is the value of --fail-slower.
type threshold struct {
	percent float64
	set     bool
}

func (t *threshold) Type() string { return "percentage" }

func (t *threshold) String() string {
	if !t.set {
		return ""
	}
	return rounded(t.percent) + "%"
}

func (t *threshold) Set(text string) error {
	number, signed := strings.CutSuffix(strings.TrimSpace(text), "%")
	percent, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(number), ",", ".", 1), 64)
	switch {
	case err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0):
		return errors.New("write a percentage, such as 10%")
	case !signed && percent != math.Trunc(percent):
		return errors.New("a fraction could be a percentage or a ratio; write it with its sign, such as 2.5%")
	}
	t.percent, t.set = percent, true
	return nil
}

// A gateVerdict says whether a candidate may go in. Only primary results count,
// since gc.time or a single worst sample can worsen while a benchmark improves.
type gateVerdict struct {
	Threshold float64              `json:"threshold_percent"`
	Passed    bool                 `json:"passed"`
	Slower    []extract.Comparison `json:"slower"`
	Missing   []extract.Unpaired   `json:"missing"`
	// Inconclusive are past the threshold but within error. They do not fail the gate.
	Inconclusive []extract.Comparison `json:"inconclusive"`
}

// judge returns nil if no gate was asked for, and an error if it has nothing to judge.
func (t *threshold) judge(d *extract.Difference) (*gateVerdict, error) {
	if !t.set {
		return nil, nil
	}
	v := &gateVerdict{t.percent, false, []extract.Comparison{}, []extract.Unpaired{}, []extract.Comparison{}}
	primary := slices.DeleteFunc(slices.Concat(d.Comparisons, d.CounterComparisons), func(c extract.Comparison) bool {
		return c.Role != extract.Primary
	})
	for _, c := range primary {
		if t.isPassedBy(c) && c.Verdict == extract.Slower {
			v.Slower = append(v.Slower, c)
		} else if t.isPassedBy(c) {
			v.Inconclusive = append(v.Inconclusive, c)
		}
	}
	for _, u := range d.Unpaired {
		if u.Side == extract.Baseline && u.Role == extract.Primary {
			v.Missing = append(v.Missing, u)
		}
	}
	if len(primary)+len(v.Missing) == 0 {
		return nil, errors.New("--fail-slower has nothing to judge: no score or elapsed time was compared")
	}
	v.Passed = len(v.Slower)+len(v.Missing) == 0
	return v, nil
}

func (t *threshold) isPassedBy(c extract.Comparison) bool {
	const rounding = 1e-9                                     // 110 over 100 is a little more than 1.1 in binary
	stalled := c.Slowdown == 0 && c.Verdict == extract.Slower // a throughput of 0 has no ratio
	return stalled || c.Slowdown > 1+t.percent/100+rounding
}

// headline is "Failed: 2 results are more than 10% slower, and the candidate lacks 1 result."
func (v *gateVerdict) headline() string {
	text := "Passed: no result is surely more than " + rounded(v.Threshold) + "% slower"
	if !v.Passed {
		text = "Failed: " + v.faults()
	}
	if n := len(v.Inconclusive); n > 0 {
		text += fmt.Sprintf("; %s past the threshold but within error", results(n))
	}
	return text + "."
}

func (v *gateVerdict) faults() string {
	var faults []string
	if n := len(v.Slower); n > 0 {
		faults = append(faults, fmt.Sprintf("%s more than %s%% slower", results(n), rounded(v.Threshold)))
	}
	if n := len(v.Missing); n > 0 {
		faults = append(faults, "the candidate lacks "+count(n, "result"))
	}
	return strings.Join(faults, ", and ")
}

func results(n int) string {
	if n == 1 {
		return "1 result is"
	}
	return count(n, "result") + " are"
}

// culprits names what failed the gate, a line each.
func (v *gateVerdict) culprits() (lines []string) {
	for _, c := range v.Slower {
		lines = append(lines, present.Benchmark(cmp.Or(c.Benchmark, "the timing"), c.Params)+": "+present.Change(c))
	}
	for _, u := range v.Missing {
		lines = append(lines, present.Benchmark(u.Benchmark, u.Params)+": "+u.Why)
	}
	return lines
}

func (v *gateVerdict) failure() error {
	if v == nil || v.Passed {
		return nil
	}
	return gateError{errors.New(v.faults())}
}
