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
	seen := map[uint64][]int{}
	kept := artifacts[:0]
	for _, a := range artifacts {
		if a.Kind == Benchmark || a.Kind == Counters {
			key := a.digest()
			at := slices.IndexFunc(seen[key], func(i int) bool {
				return side.Order(sides.of(kept[i].Label), sides.of(a.Label)) == 0 && kept[i].Fingerprint() == a.Fingerprint()
			})
			if at >= 0 {
				if first := &kept[seen[key][at]]; !sides.of(first.Label).Known() && sides.of(a.Label).Known() {
					first.Label = a.Label
				}
				continue
			}
			if len(seen[key]) < 4 {
				seen[key] = append(seen[key], len(kept))
			}
		}
		kept = append(kept, a)
	}
	return kept
}
