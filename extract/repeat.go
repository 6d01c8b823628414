package extract

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/perflore/perflore/extract/internal/side"
)

// digest mixes the artifact's numbers, so that few need comparing in full.
func (a *Artifact) digest() (sum uint64) {
	mix := func(v float64) { sum = bits.RotateLeft64(sum, 17)*31 + math.Float64bits(v) }
	for i := range a.Rows {
		mix(a.Rows[i].Score)
	}
	for _, c := range a.Counters {
		mix(c.Value)
	}
	return sum
}

// sameValues reports whether two tables or runs have one fingerprint.
func sameValues(a, b *Artifact) bool {
	return slices.EqualFunc(a.Rows, b.Rows, func(x, y Row) bool {
		return x.Score == y.Score && x.Benchmark == y.Benchmark && x.Mode == y.Mode && x.Unit == y.Unit && maps.Equal(x.Params, y.Params)
	}) && slices.EqualFunc(a.Counters, b.Counters, func(x, y Counter) bool { return x.Value == y.Value && x.Event == y.Event })
}

// dropRepeats keeps the first of tables and counter runs that are the same
// value for value, as when a reply quotes one or a page shows it twice. Two
// sides of a comparison are both kept, however equal.
func dropRepeats(artifacts []Artifact) []Artifact {
	if len(artifacts) < 2 {
		return artifacts
	}
	var sides sideCache
	// Up to four kept artifacts of each digest, as their places plus one.
	seen := make(map[uint64][4]int32, len(artifacts))
	n := 0
	for i := range artifacts {
		if a := &artifacts[i]; a.Kind == Benchmark || a.Kind == Counters {
			key := a.digest()
			alike := seen[key]
			at := slices.IndexFunc(alike[:], func(place int32) bool {
				return place == 0 || side.Order(sides.of(artifacts[place-1].Label), sides.of(a.Label)) == 0 && sameValues(&artifacts[place-1], a)
			})
			if at >= 0 && alike[at] != 0 {
				if first := &artifacts[alike[at]-1]; !sides.of(first.Label).Known() && sides.of(a.Label).Known() {
					first.Label = a.Label
				}
				continue
			}
			if at >= 0 {
				alike[at] = int32(n + 1)
				seen[key] = alike
			}
		}
		if n < i {
			artifacts[n] = artifacts[i]
		}
		n++
	}
	return artifacts[:n]
}
