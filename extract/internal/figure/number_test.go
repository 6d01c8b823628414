package figure

import "testing"

func TestParse(t *testing.T) {
	for _, c := range []struct {
		text string
		mark Mark
		want float64 // negative if it is no number
	}{
		{"1,234", '.', 1234}, {"1,234", ',', 1.234}, {"3.512", ',', 3512},
		{"0,125", '.', 0.125}, {"1.234.567", '.', 1234567}, {"1,204.5", ',', 1204.5},
		{"3’514", 0, 3514}, {"377 267 792", ',', 377267792}, {"12,34,567", '.', 1234567}, {"4.2E-5", 0, 4.2e-5},
		{"1.2.3", 0, -1}, {"12 34", 0, -1}, {"NaN", 0, -1}, {"1e999", 0, -1}, {"", 0, -1},
	} {
		if got, ok := Parse(c.text, c.mark); ok != (c.want >= 0) || ok && got != c.want {
			t.Errorf("Parse(%q, %q) = %v, %v, want %v", c.text, c.mark, got, ok, c.want)
		}
	}
}
