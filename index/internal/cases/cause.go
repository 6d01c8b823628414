package cases

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/ingest"
)

// causesOf returns the causes named by the first thread that names any.
func (g *graph) causesOf(c *chain) []edge {
	nodes := c.byAuthority()
	for _, n := range nodes {
		var causes []edge
		for _, blamed := range g.edges(n, link.CausedBy) {
			for _, e := range g.bugsBehind(blamed) {
				ruling, ruled := g.ruled[[2]*node{nodes[0], e.to}]
				if !c.has(e.to) && !leadsTo(causes, e.to) && (!ruled || ruling.Value == link.CausedBy) {
					causes = append(causes, e)
				}
			}
		}
		if len(causes) > 0 {
			return causes
		}
	}
	return nil
}

// bugsBehind turns a link to a commit or a pull request into links to the bugs
// that it fixed, since only those have versions. Any other link stays.
func (g *graph) bugsBehind(e edge) []edge {
	var bugs []edge
	if hash, ok := fact.Commit(e.Target); ok {
		for _, ref := range g.store.Tagged([]string{fact.CommitTag(hash)}) {
			if bug := g.node(ref); hasCommit(bug, hash) {
				bugs = append(bugs, edge{e.Link, bug})
			}
		}
	} else if e.to.kind == ingest.GitHubIssue {
		for _, fixed := range g.edges(e.to, link.Fixes, link.Reviews) {
			if fact.IsJDKBug(fixed.to.Ref) {
				bugs = append(bugs, edge{e.Link, fixed.to})
			}
		}
	}
	for i := range bugs {
		bugs[i].URL = link.JBSPage(bugs[i].to.Ref)
	}
	if len(bugs) == 0 {
		return []edge{e}
	}
	return bugs
}

func hasCommit(bug *node, hash string) bool {
	return slices.ContainsFunc(bug.Facts.Change.Commits, func(own string) bool {
		return strings.HasPrefix(own, hash) || strings.HasPrefix(hash, own)
	})
}

// victimsOf returns the threads that blame a change: by its bug, its pull requests or its commits.
func (g *graph) victimsOf(cause *node) []edge {
	victims := g.edges(cause, link.Causes)
	add := func(e edge) {
		if !leadsTo(victims, e.to) {
			victims = append(victims, e)
		}
	}
	if !fact.IsJDKBug(cause.Ref) {
		return victims
	}
	for _, pull := range g.edges(cause, link.FixedBy, link.ReviewedIn) {
		for _, e := range g.edges(pull.to, link.Causes) {
			add(e)
		}
	}
	for _, ref := range g.store.Seeking(cause.Facts.Change.CommitTags()) {
		victim := g.node(ref)
		for _, e := range g.edges(victim, link.CausedBy) {
			if hash, ok := fact.Commit(e.Target); ok && hasCommit(cause, hash) {
				add(edge{fact.Link{Type: link.Causes, Target: ref, Evidence: e.Evidence, Post: e.Post, Line: e.Line}, victim})
			}
		}
	}
	return victims
}

// regressionsOf returns what a change caused, outside c: the performance regressions, and
// whatever else the tracker lays to it. A report or review is left out where its bug stands for it.
func (g *graph) regressionsOf(cause *node, c *chain) []edge {
	victims := g.victimsOf(cause)
	counts := func(n *node) bool { return n.isRegression() || hasLink(cause, "causes", n.Ref) }
	return slices.DeleteFunc(slices.Clone(victims), func(e edge) bool {
		if !counts(e.to) || c.has(e.to) {
			return true
		}
		bug, ok := g.bugOf(e.to)
		return ok && counts(bug.to) && leadsTo(victims, bug.to)
	})
}

// aftermathOf returns the regressions of a case's own change, and of its redos.
func (g *graph) aftermathOf(root *node, c *chain) (all []edge) {
	for _, change := range append([]*node{root}, c.redos()...) {
		for _, e := range g.regressionsOf(change, c) {
			if !leadsTo(all, e.to) {
				all = append(all, e)
			}
		}
	}
	return all
}

// hasLink reports whether the tracker links n to a key. An empty phrase stands for any.
func hasLink(n *node, phrase, key string) bool {
	return n.Issue != nil && slices.ContainsFunc(n.Issue.Links, func(l ingest.IssueLink) bool {
		return l.Key == key && (phrase == "" || l.Phrase == phrase)
	})
}

// siblingsOf returns the other performance regressions of the same causes.
func (g *graph) siblingsOf(c *chain, causes []edge) []edge {
	var siblings []edge
	for _, cause := range causes {
		for _, e := range g.regressionsOf(cause.to, c) {
			if e.to.isRegression() && !leadsTo(siblings, e.to) {
				e.Type, e.Evidence = "sibling", "also caused by "+cause.to.Ref+": "+e.Evidence
				siblings = append(siblings, e)
			}
		}
	}
	return siblings
}
