package remedy

import (
	"math"
	"slices"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/prose"
)

// byTurn makes a post of each speaker's part of a saved discussion, so that it is read as a thread is.
// The parts keep the whole text, in which their lines are counted.
func byTurn(whole post) []post {
	turns := prose.Turns(whole.Post)
	if len(turns) < 2 {
		return []post{whole}
	}
	parts := make([]post, len(turns))
	for i, turn := range turns {
		own := lines{turn.Line, math.MaxInt}
		if i == 0 {
			own.first = 1
		}
		if i+1 < len(turns) {
			own.last = turns[i+1].Line - 1
		}
		spoken := *whole.Post
		spoken.Author, spoken.Source = turn.Speaker, ""
		spoken.Report.Artifacts = among(spoken.Report.Artifacts, own, func(a extract.Artifact) int { return a.FirstLine })
		parts[i] = post{
			Post:      &spoken,
			hunks:     among(whole.hunks, own, func(h hunk) int { return h.first }),
			sentences: among(whole.sentences, own, func(s sentence) int { return s.line }),
		}
	}
	return parts
}

// among returns the items, which are in the order of their lines, that begin within some lines.
func among[T any](all []T, own lines, lineOf func(T) int) []T {
	from, _ := slices.BinarySearchFunc(all, own.first, func(item T, line int) int { return lineOf(item) - line })
	to := from
	for to < len(all) && own.holds(lineOf(all[to])) {
		to++
	}
	return slices.Clone(all[from:to])
}
