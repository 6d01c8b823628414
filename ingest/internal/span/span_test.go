package span

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestEveryInstantIsEitherDoneOrInOneGap(t *testing.T) {
	at := func(i int) time.Time { return time.Unix(int64(i), 0) }
	rapid.Check(t, func(t *rapid.T) {
		var set Set
		var done [21]bool
		for _, s := range rapid.SliceOf(rapid.SliceOfN(rapid.IntRange(0, 20), 2, 2)).Draw(t, "spans") {
			set.Add(at(s[0]), at(s[1]))
			for i := s[0]; i < s[1]; i++ {
				done[i] = true
			}
		}
		floor := rapid.IntRange(0, 20).Draw(t, "floor")
		gaps := set.Gaps(at(floor))
		if !gaps[0].Open() || !slices.IsSortedFunc(gaps, func(a, b Span) int { return b.From.Compare(a.From) }) {
			t.Fatalf("gaps out of order: %v", gaps)
		}
		for i := range done {
			inGap := slices.ContainsFunc(gaps, func(g Span) bool { return !at(i).Before(g.From) && at(i).Before(g.To) })
			if inGap != (i >= floor && !done[i]) {
				t.Fatalf("instant %d: done = %t, gaps = %v", i, done[i], gaps)
			}
		}
	})
}
