package compare

import (
	"slices"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/jitlog"
)

// A treePair is the baseline's and the candidate's compilation of a method.
type treePair [2]*jitlog.Tree

func (p treePair) diff() TreeDiff { return Trees(p[0].Artifact(), p[1].Artifact()) }

// A history is the trees of one method on either side, in the order of the logs.
type history [2][]*jitlog.Tree

// pairTrees pairs the compilations of each method that both sides have.
func pairTrees(baseline, candidate []*jitlog.Tree) (pairs []treePair) {
	sides := [2][]*jitlog.Tree{baseline, candidate}
	var edited, headless [2][]*jitlog.Tree
	for _, h := range histories(sides, (*jitlog.Tree).Identity) {
		if side, t := h.loneC2(); t != nil && t.Method == "" {
			headless[side] = append(headless[side], t)
		}
		if p, ok := h.pair(); ok {
			pairs = append(pairs, p)
		} else if len(h[0]) == 0 || len(h[1]) == 0 {
			edited = [2][]*jitlog.Tree{append(edited[0], h[0]...), append(edited[1], h[1]...)}
		}
	}
	// A method that was edited has another size. It pairs if no overload could be meant instead.
	sizeless := func(t *jitlog.Tree) jitlog.Identity {
		id := t.Identity()
		id.Size = 0
		return id
	}
	for _, h := range histories(edited, sizeless) {
		if p, ok := h.pair(); ok && isOneMethod(h[0]) && isOneMethod(h[1]) {
			pairs = append(pairs, p)
		}
	}
	pairs = append(pairs, virtualPairs(headless)...)
	if len(pairs) == 0 && len(baseline) == 1 && len(candidate) == 1 { // two trees that somebody chose
		return []treePair{{baseline[0], candidate[0]}}
	}
	return pairs
}

// loneC2 returns the last C2 tree of a method, and its side, if the other side has only C1's or none.
func (h *history) loneC2() (side int, t *jitlog.Tree) {
	for side := range h {
		if t := last(h[side], notC1); t != nil && t.Compiler == artifact.C2 && last(h[1-side], notC1) == nil {
			return side, t
		}
	}
	return 0, nil
}

// virtualPairs pairs trees with no header whose first call is virtual on one side. That
// side names the declared method, and the other the receiver's that it inlined.
func virtualPairs(sides [2][]*jitlog.Tree) (pairs []treePair) {
	site := func(t *jitlog.Tree) jitlog.Identity {
		id := t.Identity()
		id.Name = artifact.MemberName(id.Name)
		return id
	}
	isVirtual := func(t *jitlog.Tree) bool { return t.First().Reason == "virtual call" }
	for _, h := range histories(sides, site) {
		if p, ok := h.pair(); ok && isVirtual(p[0]) != isVirtual(p[1]) {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

func notC1(t *jitlog.Tree) bool { return t.Compiler != artifact.C1 }

func histories(sides [2][]*jitlog.Tree, identify func(*jitlog.Tree) jitlog.Identity) (all []*history) {
	byID := map[jitlog.Identity]*history{}
	for side, trees := range sides {
		for _, t := range trees {
			id := identify(t)
			if byID[id] == nil {
				byID[id] = new(history)
				all = append(all, byID[id])
			}
			byID[id][side] = append(byID[id][side], t)
		}
	}
	return all
}

func isOneMethod(trees []*jitlog.Tree) bool {
	return !slices.ContainsFunc(trees, func(t *jitlog.Tree) bool { return t.Bytes != trees[0].Bytes })
}

// likeTrees are the kinds of tree that may be set against each other, in the
// order of preference: C2's, one tier of C1's, any of C1's. A tree whose
// compiler does not show goes with either.
var likeTrees = []func(*jitlog.Tree) bool{
	notC1,
	func(t *jitlog.Tree) bool { return t.Tier == 1 },
	func(t *jitlog.Tree) bool { return t.Tier == 3 },
	func(t *jitlog.Tree) bool { return t.Compiler != artifact.C2 },
}

// pair takes the last tree of either side, which is the code that ran in the end.
func (h *history) pair() (p treePair, ok bool) {
	for _, like := range likeTrees {
		if p = (treePair{last(h[0], like), last(h[1], like)}); p[0] != nil && p[1] != nil {
			return p, true
		}
	}
	return p, false
}

func last(trees []*jitlog.Tree, like func(*jitlog.Tree) bool) *jitlog.Tree {
	for _, t := range slices.Backward(trees) {
		if like(t) {
			return t
		}
	}
	return nil
}

// AnyTree is the diff to show of excerpts in which no decision changed: the first
// pair that differs at all, else any pair, else the last trees of one compiler.
func AnyTree(baseline, candidate []*jitlog.Tree, sel Selection) (d *TreeDiff) {
	h := history{sel.trees(baseline), sel.trees(candidate)}
	pairs := pairTrees(h[0], h[1])
	if p, ok := h.pair(); ok && len(pairs) == 0 {
		pairs = append(pairs, p)
	}
	for _, p := range slices.Backward(pairs) {
		if d = new(p.diff()); d.FirstDivergence >= 0 {
			break
		}
	}
	return d
}
