package index

import (
	"cmp"
	"flag"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index/internal/likeness"
)

var (
	fitData       = flag.String("fit-data", "", "a data folder of bug reports, for TestFitLikeness")
	fitDuplicates = flag.String("fit-duplicates", "", "a table with a heading, and a report and its duplicate on each line")
)

// A trial is a report's candidates.
type trial []pair

type pair struct {
	inputs    [3]float64
	duplicate bool
}

// TestFitLikeness fits [likeness.Fitted] anew, and measures it on folds that it was not fitted to.
func TestFitLikeness(t *testing.T) {
	if *fitData == "" {
		t.Skip("needs -fit-data and -fit-duplicates")
	}
	const folds = 5
	trials, found := readTrials(t), 0
	limits := []float64{CloseEnough, 0.1, 0.3, 0.5, 1}
	bins := make([]struct{ pairs, said, true float64 }, len(limits))
	for fold := range folds {
		// Neighbouring reports may be of one problem, so a fold is a run of them.
		start, end := fold*len(trials)/folds, (fold+1)*len(trials)/folds
		model := fit(slices.Concat(trials[:start], trials[end:]))
		for _, held := range trials[start:end] {
			slices.SortStableFunc(held, func(a, b pair) int { return cmp.Compare(model.Probability(b.inputs), model.Probability(a.inputs)) })
			if slices.ContainsFunc(held[:min(len(held), 10)], func(p pair) bool { return p.duplicate }) {
				found++
			}
			for _, p := range held.fittable() {
				i, _ := slices.BinarySearch(limits, model.Probability(p.inputs))
				bins[i].pairs, bins[i].said, bins[i].true = bins[i].pairs+1, bins[i].said+model.Probability(p.inputs), bins[i].true+p.outcome()
			}
		}
	}
	for i, b := range bins {
		t.Logf("up to %.2f: %.0f pairs, mean confidence %.3f, duplicates %.3f", limits[i], b.pairs, b.said/b.pairs, b.true/b.pairs)
	}
	recall, model := float64(found)/float64(len(trials)), fit(trials)
	t.Logf("recall@10 %.3f of %d reports; fitted to all: %.2f", recall, len(trials), model)
	if recall < 0.73 || !slices.EqualFunc(model[:], likeness.Fitted[:], func(a, b float64) bool { return math.Abs(a-b) < 0.2 }) {
		t.Errorf("the recall has fallen, or the weights in use are out of date: %v", likeness.Fitted)
	}
}

func readTrials(t *testing.T) (trials []trial) {
	table, err := os.ReadFile(*fitDuplicates)
	if err != nil {
		t.Fatal(err)
	}
	ix, err := Open(t.Context(), *fitData, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	duplicates := map[string][]string{}
	for keys := range slices.Chunk(strings.Fields(string(table))[2:], 2) {
		duplicates[keys[0]] = append(duplicates[keys[0]], keys[1])
	}
	for _, key := range slices.Sorted(maps.Keys(duplicates)) {
		ranked, err := ix.likest(t.Context(), SimilarRequest{Ref: key})
		if err != nil {
			t.Fatal(err)
		}
		var own trial
		for _, c := range ranked {
			own = append(own, pair{c.Inputs, slices.Contains(duplicates[key], c.ID)})
		}
		trials = append(trials, own)
	}
	return trials
}

func (p pair) outcome() float64 {
	if p.duplicate {
		return 1
	}
	return 0
}

// fittable leaves out a report that was filed many times over. Each copy is linked
// to only one other, so the rest would pass for pairs of different problems.
func (t trial) fittable() trial {
	const sameText, mostCopies = 0.92, 3
	copies := 0
	for _, p := range t {
		if p.inputs[1] > math.Log(sameText) {
			copies++
		}
	}
	if copies > mostCopies {
		return nil
	}
	return t
}

// fit maximises the likelihood, by Newton's step on one weight at a time.
func fit(trials []trial) (model likeness.Model) {
	const rounds, longestStep = 1500, 1
	var pairs []pair
	for _, t := range trials {
		pairs = append(pairs, t.fittable()...)
	}
	for step := range rounds {
		i, slope, curve := step%len(model), 0.0, 0.0
		for _, p := range pairs {
			q := model.Probability(p.inputs)
			slope, curve = slope+(p.outcome()-q)*p.inputs[i], curve+q*(1-q)*p.inputs[i]*p.inputs[i]
		}
		model[i] += max(-longestStep, min(longestStep, slope/curve))
	}
	return model
}
