package extract

import (
	"math"
	"math/bits"
	"slices"

	"github.com/perflore/perflore/extract/internal/side"
)

// digest mixes the artifact's numbers. It is far cheaper than its fingerprint,
// which is needed only where two digests agree.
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
				return place == 0 || side.Order(sides.of(artifacts[place-1].Label), sides.of(a.Label)) == 0 && artifacts[place-1].Fingerprint() == a.Fingerprint()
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
