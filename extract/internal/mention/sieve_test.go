package mention

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// The sieve reads two bytes a step, so every offset and line end is its own case.
func TestSieveMissesNothing(t *testing.T) {
	var pieces []string
	for _, e := range examples {
		pieces = append(pieces, strings.Split(e.text, "\n")...)
		pieces = append(pieces, strings.Fields(e.text)...)
	}
	for name := range keywords {
		pieces = append(pieces, name, strings.ToUpper(name), name+" 17")
	}
	slices.Sort(pieces)
	r := rand.New(rand.NewPCG(5, 0))
	for range 20_000 {
		line := strings.Repeat("a", r.IntN(9))
		for range 1 + r.IntN(3) {
			line += []string{" ", "  ", " (", "; ", "\t", " é"}[r.IntN(6)] + pieces[r.IntN(len(pieces))]
		}
		line = strings.TrimPrefix(line, " ")
		every := Scanner{line: line}
		every.words(0, len(line))
		if got := new(Scanner).Scan(line); !slices.Equal(got, every.found) {
			t.Fatalf("%q:\n    sifted %v\nevery word %v", line, got, every.found)
		}
	}
}
