package figure

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Arrows are the heads of what people draw from one score to the next.
var Arrows = []string{"->", "=>", "→"}

// IsArrow reports whether s is one of Arrows, with a shaft of any length.
func IsArrow(s string) bool {
	return slices.ContainsFunc(Arrows, func(head string) bool {
		shaft, ok := strings.CutSuffix(s, head)
		return ok && strings.Trim(shaft, "-=") == ""
	})
}

// Successive reports whether two bare numbers read as scores, as in "120 -> 95",
// and not as a setting and its result, as in "64 -> 70" or "0.75 -> 19.8".
func Successive(from, to string) bool {
	a, _ := Parse(from, '.')
	b, _ := Parse(to, '.')
	if decimals(from) == 0 {
		fraction, _ := math.Frexp(a)
		return fraction != 0.5 && decimals(to) == 0 && Near(a, b) // sizes are powers of two
	}
	return Near(a, b) || a > 1 && decimals(from) == decimals(to)
}

func decimals(s string) int {
	if at := strings.LastIndexByte(s, byte(cmp.Or(MarkOf(s), '.'))); at >= 0 {
		return len(s) - at - 1
	}
	return 0
}
