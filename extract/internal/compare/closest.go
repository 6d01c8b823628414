package compare

import (
	"slices"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// TreeMethod names a tree: by its compiled method or, with no header, its first call.
func TreeMethod(t *artifact.Artifact) string {
	if t.Compilation != nil {
		return t.Compilation.Method
	}
	if len(t.Calls) == 0 {
		return ""
	}
	return t.Calls[0].Method
}

// lastOfEach keeps each method's last tree, which is the code that ran in the end.
func lastOfEach(trees []artifact.Artifact) map[string]artifact.Artifact {
	last := map[string]artifact.Artifact{}
	for _, t := range trees {
		last[TreeMethod(&t)] = t
	}
	return last
}

// ClosestTrees diffs the trees of each method that both sides have, and returns
// the diff that diverges with most calls in common.
func ClosestTrees(baseline, candidate []artifact.Artifact) (best *TreeDiff) {
	if len(baseline) == 0 || len(candidate) == 0 {
		return nil
	}
	bases, bestScore := lastOfEach(baseline), -1
	for _, t := range slices.Backward(candidate) {
		base, ok := bases[TreeMethod(&t)]
		if !ok {
			continue
		}
		delete(bases, TreeMethod(&t))
		d := Trees(base, t)
		score := 0
		for _, row := range d.Rows {
			if d.FirstDivergence >= 0 && row.Left != nil && row.Right != nil {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = &d, score
		}
	}
	if best == nil {
		best = new(Trees(baseline[len(baseline)-1], candidate[len(candidate)-1]))
	}
	return best
}
