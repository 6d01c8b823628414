package cases

import (
	"slices"

	"github.com/perflore/perflore/index/internal/fact"
)

// The redo of a regression's fix is mostly a clone of its bug. It is no second
// problem, so it joins the case. These are the types of its link in a chain.
const (
	redoOf   = "redo-of"
	redoneBy = "redone-by"
)

// redone returns the regression whose fix n does again, or nil. It is older than n, so a walk up ends.
func (g *graph) redone(n *node) *node {
	if n.Issue == nil || n.reworks().Kind == fact.Backout {
		return nil
	}
	refs := g.store.Tagged(n.reworks().Names())
	for _, l := range n.Issue.Links {
		if l.Phrase == "clones" || n.reworks().Kind == fact.Redo {
			refs = append(refs, l.Key)
		}
	}
	g.fetch(refs)
	var first *node
	for _, ref := range refs {
		bug := g.node(ref)
		isEarliest := bug.Created.Before(n.Created) && (first == nil || bug.Created.Before(first.Created))
		if isEarliest && bug.isBug() && bug.isRegression() && slices.Contains(g.reworksOf(bug), rework{n, fact.Redo}) {
			first = bug
		}
	}
	return first
}

// addRedos adds those of the chain's bug.
func (g *graph) addRedos(c *chain) {
	if c.bug == nil || !c.bug.isRegression() {
		return
	}
	for _, r := range g.reworksOf(c.bug) {
		if r.kind == fact.Redo && c.has(g.redone(r.node)) {
			c.add(edge{fact.Link{Type: redoneBy, Target: r.Ref, Evidence: r.Title}, r.node})
		}
	}
}

// redos returns the members that do the bug's fix again.
func (c *chain) redos() (redos []*node) {
	for _, e := range c.members {
		if e.Type == redoneBy {
			redos = append(redos, e.to)
		}
	}
	return redos
}
