package store

import (
	"maps"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// A postRow is a post ready to be stored.
type postRow struct {
	ingest.Post
	lists, urls string
	records     []int64 // with a copy of it; the best copy's first
	names       []int64 // its own key first
	body        []byte
}

func newRows(posts []*combine.Post) []postRow {
	rows := make([]postRow, len(posts))
	for i, p := range posts {
		row := postRow{Post: p.Post, lists: strings.Join(p.Lists, "\n"), urls: strings.Join(p.URLs, "\n"), body: packBody(p.Body)}
		row.Body, row.names = "", appendNames(nil, &p.Post)
		for _, c := range p.Copies {
			row.records = append(row.records, c.Record)
		}
		rows[i] = row
	}
	return rows
}

func appendNames(hashes []int64, p *ingest.Post) []int64 {
	for _, name := range combine.Names(p) {
		hashes = append(hashes, hash(name))
	}
	return hashes
}

func (p *postRow) kind() string {
	switch {
	case p.Attachment:
		return "attachment"
	case thread.IsBackport(&p.Post):
		return "backport"
	case p.Issue != nil:
		return "issue"
	}
	return "post"
}

type name struct {
	post, thread int64
	own          bool
	unsaved      bool
}

// A graph stores posts and finds their threads, by union-find over the threads
// that their names already belong to. Edges are only ever added, so the
// components are the same in any arrival order.
type graph struct {
	*tx
	names    map[int64]name
	mergedTo map[int64]int64
	touched  map[int64]bool
	lastPost int64
}

func (t *tx) newGraph() *graph {
	g := &graph{tx: t, names: map[int64]name{}, mergedTo: map[int64]int64{}, touched: map[int64]bool{}}
	g.each(`SELECT coalesce(max(id), 0) FROM post`, nil, list(&g.lastPost), nil)
	return g
}

// load must be given the names of a post before [graph.put] is given the post.
func (g *graph) load(hashes []int64) {
	var h int64
	var n name
	g.each(`SELECT n.hash, n.post, n.own, p.thread
		FROM json_each(?) j CROSS JOIN name n ON n.hash = j.value CROSS JOIN post p ON p.id = n.post`,
		list(jsonSet(hashes)), list(&h, &n.post, &n.own, &n.thread), func() {
			if _, ok := g.names[h]; !ok {
				g.names[h] = n
			}
		})
}

// jsonSet stores numbers sorted, which is also the fastest order to look them up in.
func jsonSet(numbers []int64) jsonText[[]int64] {
	set := append([]int64{}, numbers...)
	slices.Sort(set)
	set = slices.Compact(set)
	return asJSON(&set)
}

func (g *graph) root(thread int64) int64 {
	root := thread
	for g.mergedTo[root] != 0 {
		root = g.mergedTo[root]
	}
	for thread != root {
		next := g.mergedTo[thread]
		g.mergedTo[thread], thread = root, next
	}
	return root
}

// join merges the threads of the known names into the oldest, and returns it, or 0.
func (g *graph) join(names []int64) (thread int64) {
	for _, h := range names {
		n, ok := g.names[h]
		if !ok {
			continue
		}
		other := g.root(n.thread)
		if thread != 0 && other != thread {
			g.mergedTo[max(thread, other)] = min(thread, other)
			other = min(thread, other)
		}
		thread = other
	}
	return thread
}

// put stores p in the place of any post with its key. A new post gets the given id, or else the next.
func (g *graph) put(p *postRow, id int64) {
	thread := g.join(p.names)
	verb := "REPLACE"
	if self := g.names[p.names[0]]; self.own {
		id = self.post
	} else {
		if id == 0 {
			g.lastPost++
			id, verb = g.lastPost, "INSERT" // for a REPLACE, SQLite first copies each page that it will change
		}
		if thread == 0 {
			thread = id
		}
		g.names[p.names[0]] = name{post: id, thread: thread, own: true, unsaved: true}
	}
	for _, h := range p.names[1:] {
		if _, ok := g.names[h]; !ok {
			g.names[h] = name{post: id, thread: thread, unsaved: true}
		}
	}
	g.exec(verb+` INTO post VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		id, thread, p.Key, p.kind(), p.Source, p.Site, p.records[0], jsonSet(p.records), unixTime{&p.Date},
		p.lists, p.urls, p.List, p.URL, p.Parent, p.Topic, p.MessageID, p.Title, p.Author, p.Address,
		p.Markdown, p.Bot, p.Footer, asJSON(&p.Issue), p.body)
	g.touched[thread] = true
}

func (g *graph) save() {
	for _, old := range slices.Sorted(maps.Keys(g.mergedTo)) {
		root := g.root(old)
		g.exec(`UPDATE post SET thread = ? WHERE thread = ?`, root, old)
		g.touched[old], g.touched[root] = true, true
	}
	unsaved := [][3]int64{}
	for _, h := range slices.Sorted(maps.Keys(g.names)) {
		if n := g.names[h]; n.unsaved && n.own {
			unsaved = append(unsaved, [3]int64{h, n.post, 1})
		} else if n.unsaved {
			unsaved = append(unsaved, [3]int64{h, n.post, 0})
		}
	}
	g.exec(`REPLACE INTO name SELECT value->>0, value->>1, value->>2 FROM json_each(?)`, asJSON(&unsaved))
	g.markDirty(slices.Sorted(maps.Keys(g.touched)))
}

func (t *tx) markDirty(threads []int64) {
	if len(threads) > 0 {
		t.exec(`REPLACE INTO dirty (thread) SELECT value FROM json_each(?)`, asJSON(&threads))
	}
}
