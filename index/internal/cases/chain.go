package cases

import (
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/link"
)

// A chain is the threads that are about one problem: reports, the bug, and its reviews.
type chain struct {
	start   *node
	bug     *node  // nil where no written link leads to one
	members []edge // all but start, each with the link that brought it in
}

const (
	longestChain = 40
	// A thread that cites a much older one is recalling some other problem.
	citationWindow = 180 * 24 * time.Hour
)

// chainOf walks up from start to its bug, and then down from the bug. It never
// passes from one bug to another except between duplicates and redos, since a pull
// request or a discussion can touch several.
func (g *graph) chainOf(start *node) *chain {
	c := &chain{start: start}
	g.spread(c)
	for _, n := range c.nodes() {
		if e, ok := g.bugOf(n); ok && c.bug == nil && !start.isBug() {
			c.bug = e.to
			c.add(e)
		}
	}
	if start.isBug() {
		c.bug = start
	}
	for c.bug != nil {
		original, ok := g.originalOf(c.bug)
		if !ok || !c.add(original) {
			break
		}
		c.bug = original.to
	}
	g.addRedos(c)
	g.spread(c)
	return c
}

// originalOf returns the link from a duplicate, a backport or a redo to the bug that it repeats.
func (g *graph) originalOf(bug *node) (edge, bool) {
	if copied := g.edges(bug, link.DuplicateOf, link.BackportOf); len(copied) > 0 && copied[0].to.isBug() && g.isCopy(bug, copied[0].to) {
		return copied[0], true
	}
	if first := g.redone(bug); first != nil {
		return edge{fact.Link{Type: redoOf, Target: first.Ref, Evidence: bug.Title}, first}, true
	}
	return edge{}, false
}

// chainFrom walks down from the root of a case.
func (g *graph) chainFrom(root *node) *chain {
	c := &chain{start: root}
	if root.isBug() {
		c.bug = root
	}
	g.addRedos(c)
	g.spread(c)
	return c
}

// isCopy doubts a link that makes a fixed bug the copy of another, unless a
// user wrote it: JBS has stray "backport of" links.
func (g *graph) isCopy(n, original *node) bool {
	_, ruled := g.ruled[[2]*node{n, original}]
	return ruled || len(n.Facts.Change.Pushes) == 0
}

// spread adds the reports and reviews of the members, and theirs in turn.
func (g *graph) spread(c *chain) {
	for i := 0; i <= len(c.members); i++ {
		n := c.nodes()[i]
		if n.isBug() && c.bug == nil {
			return
		}
		for _, e := range g.read(n).edges {
			if g.continues(n, e) && !g.belongsElsewhere(c, e) {
				c.add(e)
			}
		}
	}
}

// continues reports whether e leads from n to a report or review of the same problem.
func (g *graph) continues(n *node, e edge) bool {
	switch e.Type {
	case link.FixedBy, link.ReviewedIn, link.Tracks:
		return true
	case link.DuplicatedBy:
		return g.isCopy(e.to, n)
	case link.Fixes, link.Reviews, link.DuplicateOf, link.TrackedBy:
		return !e.to.isBug() && !n.isBug()
	case link.CitesThread:
		return !e.to.isBug() && isReportOf(e.to, n)
	case link.CitedBy:
		return !e.to.isBug() && isReportOf(n, e.to)
	}
	return false
}

// isReportOf judges a citation. A pull request that is cited may as well be the cause as the fix.
func isReportOf(cited, citing *node) bool {
	return cited.isRegression() && !cited.isReview() && (citing.isRegression() || citing.isReview() && citing.Verdict.Class != classify.Other) &&
		citing.Created.Sub(cited.Created).Abs() <= citationWindow
}

// belongsElsewhere reports whether a citation leads to a thread that has a bug of its own.
func (g *graph) belongsElsewhere(c *chain, e edge) bool {
	if e.Type != link.CitesThread && e.Type != link.CitedBy {
		return false
	}
	theirs := g.edges(e.to, link.Fixes, link.Reviews, link.TrackedBy)
	ours, known := edge{to: c.bug}, c.bug != nil
	if !known {
		ours, known = g.bugOf(c.start)
	}
	return known && len(theirs) > 0 && !slices.ContainsFunc(theirs, func(t edge) bool { return t.to == ours.to || c.has(t.to) })
}

// bugOf returns the link from a report or review to the bug that it is about.
func (g *graph) bugOf(n *node) (edge, bool) {
	var candidates []edge
	for _, e := range g.edges(n, link.Fixes, link.Reviews, link.DuplicateOf, link.TrackedBy, link.CitedBy) {
		if e.to.isBug() && (e.Type != link.CitedBy || isReportOf(n, e.to)) {
			candidates = append(candidates, e)
		}
	}
	if len(candidates) == 0 {
		return edge{}, false
	}
	// Of the bugs that one pull request solves, the one in its title comes first.
	at := slices.IndexFunc(candidates, func(e edge) bool { return e.Evidence == n.Title })
	return candidates[max(at, 0)], true
}

func (c *chain) has(n *node) bool { return slices.Contains(c.nodes(), n) }

func (c *chain) add(e edge) bool {
	if c.has(e.to) || len(c.members) >= longestChain {
		return false
	}
	c.members = append(c.members, e)
	return true
}

// nodes returns start and then the members.
func (c *chain) nodes() []*node {
	list := []*node{c.start}
	for _, e := range c.members {
		list = append(list, e.to)
	}
	return list
}

// byAuthority is nodes with the bug first.
func (c *chain) byAuthority() []*node {
	list := c.nodes()
	if at := slices.Index(list, c.bug); at > 0 {
		list = slices.Insert(slices.Delete(list, at, at+1), 0, c.bug)
	}
	return list
}
