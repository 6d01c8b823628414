package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// A postCopy is one record's version of a post.
type postCopy struct {
	ingest.Post
	body  []byte
	rank  []byte
	names []int64 // its own key first
}

func newCopies(digest [16]byte, posts []ingest.Post) []postCopy {
	copies := make([]postCopy, len(posts))
	for i, p := range posts {
		c := postCopy{Post: p, body: packBody(p.Body)}
		c.Body = ""
		// The digest breaks ties, so that the winner does not depend on who came first.
		c.rank = binary.BigEndian.AppendUint64(nil, uint64(max(0, p.Edited.UnixMilli())))
		c.rank = append(binary.BigEndian.AppendUint16(c.rank, uint16(p.Rank+1<<15)), digest[:6]...)
		for _, key := range append([]string{p.Key, p.Parent, p.Topic}, p.Joins...) {
			if key != "" {
				c.names = append(c.names, hash(key))
			}
		}
		copies[i] = c
	}
	return copies
}

func (c *postCopy) kind() string {
	switch {
	case c.Attachment:
		return "attachment"
	case thread.IsBackport(&c.Post):
		return "backport"
	case c.Issue != nil:
		return "issue"
	}
	return "post"
}

type name struct {
	post, thread int64
	own          bool
	unsaved      bool
}

// A graph finds the connected posts of one transaction, by union-find over
// the threads that their names already belong to. Edges are only ever added,
// so the components are the same in any arrival order.
type graph struct {
	*tx
	names    map[int64]name
	mergedTo map[int64]int64
	touched  map[int64]bool
	lastPost int64
	added    Added
}

func (t *tx) connect(entries []Entry) Added {
	g := &graph{tx: t, names: map[int64]name{}, mergedTo: map[int64]int64{}, touched: map[int64]bool{}}
	g.load(entries)
	for _, e := range entries {
		for i := range e.copies {
			g.add(e.id, &e.copies[i])
		}
	}
	g.save()
	return g.added
}

func (g *graph) load(entries []Entry) {
	hashes := []int64{}
	for _, e := range entries {
		for _, c := range e.copies {
			hashes = append(hashes, c.names...)
		}
	}
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	var h int64
	var n name
	g.each(`SELECT n.hash, n.post, n.own, p.thread FROM json_each(?) j CROSS JOIN name n ON n.hash = j.value CROSS JOIN post p ON p.id = n.post`,
		list(asJSON(&hashes)), list(&h, &n.post, &n.own, &n.thread), func() { g.names[h] = n })
	g.each(`SELECT coalesce(max(id), 0) FROM post`, nil, list(&g.lastPost), nil)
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

// join merges the threads of c's known names into the oldest, and returns it, or 0.
func (g *graph) join(c *postCopy) (thread int64) {
	for _, h := range c.names {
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

func (g *graph) add(record int64, c *postCopy) {
	thread := g.join(c)
	self := g.names[c.names[0]]
	if self.own {
		g.addCopy(self.post, thread, record, c)
	} else {
		g.lastPost++
		if thread == 0 {
			thread = g.lastPost
		}
		self = name{post: g.lastPost, thread: thread, own: true, unsaved: true}
		g.names[c.names[0]] = self
		g.put(self.post, thread, record, c, merged{lists: c.List, urls: c.URL, parent: c.Parent})
		if !c.Attachment {
			g.added.New++
		}
	}
	for _, h := range c.names[1:] {
		if _, ok := g.names[h]; !ok {
			g.names[h] = name{post: self.post, thread: thread, unsaved: true}
		}
	}
}

// merged is what a post takes from all of its copies.
type merged struct {
	lists, urls        string
	parent, parentRank string // the rank is empty if it is the shown copy's
}

func (g *graph) addCopy(post, thread, record int64, c *postCopy) {
	var rank []byte
	var old merged
	g.each(`SELECT rank, lists, urls, parent, coalesce(parent_rank, x'') FROM post WHERE id = ?`, list(post),
		list(&rank, &old.lists, &old.urls, &old.parent, &old.parentRank), nil)
	m := merged{withLine(old.lists, c.List), withLine(old.urls, c.URL), old.parent, cmp.Or(old.parentRank, string(rank))}
	if c.Parent != "" && (m.parent == "" || string(c.rank) > m.parentRank) {
		m.parent, m.parentRank = c.Parent, string(c.rank)
	}
	if m.parent == "" || m.parentRank == max(string(rank), string(c.rank)) {
		m.parentRank = ""
	}
	if bytes.Compare(c.rank, rank) > 0 {
		g.put(post, thread, record, c, m)
	} else if m != old {
		g.exec(`UPDATE post SET lists = ?, urls = ?, parent = ?, parent_rank = ? WHERE id = ?`, m.lists, m.urls, m.parent, []byte(m.parentRank), post)
		g.touched[thread] = true
	}
	// Winning on the digest alone is no news.
	if merit := len(c.rank) - 6; len(rank) == len(c.rank) && bytes.Compare(c.rank[:merit], rank[:merit]) > 0 {
		g.added.Updated++
	} else {
		g.added.Known++
	}
}

func (g *graph) put(post, thread, record int64, c *postCopy, m merged) {
	g.exec(`REPLACE INTO post VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		post, thread, c.Key, c.kind(), c.Source, record, c.rank, unixTime{&c.Date}, m.lists, m.urls, c.List, c.URL,
		m.parent, []byte(m.parentRank), c.Topic, c.MessageID, c.Title, c.Author, c.Address, c.Markdown, c.Bot, c.Footer, asJSON(&c.Issue), c.body)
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
