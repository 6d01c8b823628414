package extract

import (
	"math/rand/v2"
	"testing"

	"github.com/perflore/perflore/extract/internal/repair"
)

func TestCheapTestsMissNoTiming(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 0))
	timings := 0
	for range 50_000 {
		text := ""
		for range 2 + r.IntN(5) {
			text += oneOf(r, "1", "204", "1", " ", " ", "\t", ".", ",", "’", "e-", "E", "ms", "µs", "ops/s", "k ", "m", "±", "+-", "(", "~", "é", "x")
		}
		for _, l := range repair.New(text).Lines {
			if _, ok := nextTiming(l.Text, 0); ok {
				if timings++; !l.MayHaveQuantity() || !mayHoldTiming(l.Text) {
					t.Fatalf("%q holds a timing, and is passed over", l.Text)
				}
			}
		}
	}
	if timings < 500 {
		t.Errorf("only %d texts held a timing, which proves little", timings)
	}
}
