package cases

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest"
)

// An umbrella bug is named by thousands of threads; nobody reads more of them than this.
const mostBacklinks = 500

// A graph reads threads and the links between them, as far as it is asked to.
type graph struct {
	store *store.Reader
	links store.LinkSet
	nodes map[string]*node // by id, and by each other key that was asked for
	// ruled holds the type that a user last gave the link between two nodes, read from the first.
	ruled map[[2]*node]store.Correction
	// used holds the nodes that the answer in hand depends on.
	used map[*node]bool
	// stale lists the nodes whose cases are out of date, as they were met.
	stale []*node
}

// A node is a thread, or only its id if it is not indexed.
type node struct {
	store.Node
	kind    ingest.RefKind
	read    bool // the fields below
	edges   []edge
	targets []*node // of its own links
	keys    []string
}

// An edge is the most telling link between two nodes, from whichever end it was written.
type edge struct {
	fact.Link
	to *node
}

func (n *node) indexed() bool      { return n.ID != 0 }
func (n *node) isRegression() bool { return n.Verdict.Class == classify.Regression }
func (n *node) isBug() bool        { return n.kind == ingest.JiraIssue }

func (n *node) isReview() bool {
	if n.Issue != nil {
		return n.Issue.Type == "Pull request"
	}
	return strings.Contains(n.Title, "RFR") || strings.Contains(n.Title, "Integrated: ")
}

func newGraph(r *store.Reader, links store.LinkSet) *graph {
	g := &graph{
		store: r, links: links,
		nodes: map[string]*node{}, ruled: map[[2]*node]store.Correction{}, used: map[*node]bool{},
	}
	all := slices.DeleteFunc(r.Corrections(), func(c store.Correction) bool { return c.Field != store.LinkField })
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
	g.used[g.nodes[key]] = true
	return g.nodes[key]
}

// fetch gives each key a node.
func (g *graph) fetch(keys []string) {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return g.nodes[key] != nil })
	if len(keys) == 0 {
		return
	}
	rows := g.store.Nodes(keys)
	for _, key := range keys {
		row := rows[key]
		if row.ID != 0 && !g.answersTo(g.add(row), key) {
			row = store.Node{}
		}
		row.Ref = cmp.Or(row.Ref, key)
		g.nodes[key] = g.add(row)
	}
}

func (g *graph) add(row store.Node) *node {
	if g.nodes[row.Ref] == nil {
		g.nodes[row.Ref] = &node{Node: row, kind: ingest.Ref(row.Ref).Kind()}
		if row.Stale {
			g.stale = append(g.stale, g.nodes[row.Ref])
		}
	}
	return g.nodes[row.Ref]
}

// answersTo leaves out a mail that a thread knows only from a References header.
// The thread cannot find links to such a mail, and a case must be the same from both ends.
func (g *graph) answersTo(n *node, key string) bool {
	return g.links == store.AllLinks || key == n.Ref || n.isBug() || slices.Contains(g.keysOf(n), key)
}

func (g *graph) keysOf(n *node) []string {
	switch {
	case n.keys != nil:
	case !n.indexed() || fact.IsJDKBug(n.Ref): // which spares a read for most nodes
		n.keys = append([]string{n.Ref}, n.Facts.Change.Backports...)
	default:
		n.keys = g.store.Keys(n.ID)
	}
	return n.keys
}

// read loads the edges of n.
func (g *graph) read(n *node) *node {
	if !n.read {
		n.read = true
		g.readEdges(n)
	}
	g.used[n] = true
	for _, target := range n.targets {
		g.used[target] = true
	}
	return n
}

func (g *graph) readEdges(n *node) {
	var links []fact.Link
	if n.indexed() {
		links = g.store.Links(n.ID, g.links)
	}
	own := len(links)
	for _, b := range g.store.Backlinks(g.keysOf(n), g.links, mostBacklinks) {
		if b.From != n.Ref {
			links = append(links, fact.Link{Type: link.Inverse(b.Type), Target: b.From, Evidence: b.Evidence, Post: b.Post, Line: b.Line})
		}
	}
	keys := make([]string, len(links))
	for i, l := range links {
		keys[i] = l.Target
	}
	for _, backport := range n.Facts.Change.Backports {
		g.nodes[backport] = n
	}
	g.fetch(keys)
	for _, key := range keys[:own] {
		n.targets = append(n.targets, g.nodes[key])
	}
	n.edges = g.strongest(n, links)
}

func (g *graph) strongest(n *node, links []fact.Link) (edges []edge) {
	slices.SortStableFunc(links, func(a, b fact.Link) int { return link.Rank(a.Type) - link.Rank(b.Type) })
	seen := map[*node]bool{}
	for _, l := range links {
		to := g.nodes[l.Target]
		if c, ok := g.ruled[[2]*node{n, to}]; ok {
			l.Type, l.Evidence = c.Value, c.Evidence()
		}
		// A backport is folded into its bug, and is the one link within a thread that says something.
		if to == n && l.Type == link.BackportedBy || to != n && !seen[to] && l.Type != "" {
			seen[to], edges = true, append(edges, edge{l, to})
		}
	}
	return edges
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

// resolve turns stored links into edges.
func (g *graph) resolve(links []fact.Link) []edge {
	edges := make([]edge, len(links))
	for i, l := range links {
		edges[i] = edge{l, g.node(l.Target)}
	}
	return edges
}

// flatten is the reverse of resolve.
func flatten(edges []edge) (links []fact.Link) {
	for _, e := range edges {
		e.Target = e.to.Ref
		links = append(links, e.Link)
	}
	return links
}

func leadsTo(edges []edge, n *node) bool {
	return slices.ContainsFunc(edges, func(e edge) bool { return e.to == n })
}
