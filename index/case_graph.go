package index

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/store"
)

// An umbrella bug is named by thousands of threads; nobody reads more of them than this.
const mostBacklinks = 500

// A graph reads threads and the links between them, as far as one case needs.
// It keeps its first error, and from then on finds nothing.
type graph struct {
	ctx   context.Context
	store *store.Store
	nodes map[string]*node // by id, and by each other key that was asked for
	// ruled holds the type that a user last gave the link between two nodes, read from the first.
	ruled map[[2]*node]store.Correction
	err   error
}

// A node is a thread, or only its id if it is not indexed.
type node struct {
	store.Summary
	facts link.Facts
	edges []edge
	read  bool                 // facts and edges
	dates map[string]time.Time // of its posts, once asked for
}

// An edge is the most telling link between two nodes, from whichever end it was written.
type edge struct {
	link.Link
	to *node
}

func (n *node) indexed() bool      { return n.ID != 0 }
func (n *node) isRegression() bool { return n.Verdict.Class == classify.Regression }

// isBug goes by the id, which is all that is known of an outside node.
func (n *node) isBug() bool { return !strings.ContainsAny(n.Ref, ":#") }

func (n *node) isReview() bool {
	if n.Issue != nil {
		return n.Issue.Type == "Pull request"
	}
	return strings.Contains(n.Title, "RFR") || strings.Contains(n.Title, "Integrated: ")
}

func (ix *Index) newGraph(ctx context.Context) *graph {
	g := &graph{ctx: ctx, store: ix.store, nodes: map[string]*node{}, ruled: map[[2]*node]store.Correction{}}
	var all []store.Correction
	all, g.err = ix.store.Corrections(ctx)
	all = slices.DeleteFunc(all, func(c store.Correction) bool { return c.Field != store.LinkField })
	var keys []string
	for _, c := range all {
		keys = append(keys, c.Subject, c.Target)
	}
	g.fetch(keys)
	for _, c := range all {
		a, b := g.nodes[c.Subject], g.nodes[c.Target]
		g.ruled[[2]*node{a, b}] = c
		if c.Value != "" {
			c.Value = link.Inverse(c.Value)
		}
		g.ruled[[2]*node{b, a}] = c
	}
	return g
}

func (g *graph) node(key string) *node {
	g.fetch([]string{key})
	return g.nodes[key]
}

// fetch gives each key a node.
func (g *graph) fetch(keys []string) {
	keys = slices.DeleteFunc(keys, func(key string) bool { return g.nodes[key] != nil })
	var rows map[string]store.Summary
	if g.err == nil {
		rows, g.err = g.store.Summaries(g.ctx, keys)
	}
	for _, key := range keys {
		row := rows[key]
		row.Ref = cmp.Or(row.Ref, key)
		if g.nodes[row.Ref] == nil {
			g.nodes[row.Ref] = &node{Summary: row}
		}
		g.nodes[key] = g.nodes[row.Ref]
	}
}

// read loads the facts and edges of n.
func (g *graph) read(n *node) *node {
	if n.read || g.err != nil {
		return n
	}
	n.read = true
	links := g.linksOf(n)
	keys := make([]string, len(links))
	for i, l := range links {
		keys[i] = l.Target
	}
	g.fetch(keys)
	slices.SortStableFunc(links, func(a, b link.Link) int { return link.Rank(a.Type) - link.Rank(b.Type) })
	seen := map[*node]bool{}
	for _, l := range links {
		to := g.nodes[l.Target]
		if c, ok := g.ruled[[2]*node{n, to}]; ok {
			l.Type, l.Evidence = c.Value, c.Evidence()
		}
		// A backport is folded into its bug, and is the one link within a thread that says something.
		if to == n && l.Type == link.BackportedBy || to != n && !seen[to] && l.Type != "" {
			seen[to], n.edges = true, append(n.edges, edge{l, to})
		}
	}
	return n
}

// linksOf returns the links of n and then those to it, all read from n.
func (g *graph) linksOf(n *node) []link.Link {
	var keys []string
	if n.indexed() {
		if n.facts, g.err = g.store.Facts(g.ctx, n.ID); g.err != nil {
			return nil
		}
		if keys, g.err = g.store.Keys(g.ctx, n.ID); g.err != nil {
			return nil
		}
	}
	var back []store.Backlink
	back, g.err = g.store.Backlinks(g.ctx, append(keys, n.Ref), mostBacklinks)
	links := slices.Clone(n.facts.Links)
	for _, b := range back {
		if b.From != n.Ref {
			links = append(links, link.Link{Type: link.Inverse(b.Type), Target: b.From, Evidence: b.Evidence, Post: b.Post, Line: b.Line})
		}
	}
	return links
}

// dateOf returns the date of one of n's posts.
func (g *graph) dateOf(n *node, post string) time.Time {
	if n.dates == nil && g.err == nil {
		n.dates, g.err = g.store.PostDates(g.ctx, n.ID)
	}
	return n.dates[post]
}

// edges returns those of n that have one of the types.
func (g *graph) edges(n *node, types ...string) []edge {
	var list []edge
	for _, e := range g.read(n).edges {
		if slices.Contains(types, e.Type) {
			list = append(list, e)
		}
	}
	return list
}

func (e edge) public() Link {
	l := Link{
		Type: e.Type, Target: e.to.Ref, Title: e.to.Title, URL: cmp.Or(e.to.URL, e.URL), Indexed: e.to.indexed(), Evidence: e.Evidence,
		Class: e.to.Verdict.Class, FixedIn: newestFirst(e.to.Filters["fixed"]), Post: e.Post, Line: e.Line,
	}
	if e.Type == link.BackportedBy && e.Target != e.to.Ref {
		return Link{Type: e.Type, Target: e.Target, URL: e.URL, Indexed: true, Evidence: e.Evidence, FixedIn: fixedBy(e.to, e.Target)}
	}
	return l
}

// fixedBy returns the versions that one of n's backports records.
func fixedBy(n *node, backport string) []string {
	var versions []string
	for _, fix := range n.facts.Fixes {
		if fix.Issue == backport {
			versions = append(versions, fix.Version)
		}
	}
	return versions
}
