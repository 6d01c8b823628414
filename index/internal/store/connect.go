package store

import (
	"cmp"
	"slices"

	"github.com/perflore/perflore/index/internal/combine"
)

// familiesAtOnce bounds the memory that records take when they are parsed again.
const familiesAtOnce = 256

// A connection turns the new records of one transaction into posts. Each
// record takes the cheapest of three ways that gives what a rebuild would:
//
//  1. The first copy of a post is stored as it is. Nearly all records are.
//  2. A further copy is combined with its family: the other records of that post or issue.
//  3. If that result is knotted, its whole group is combined again. See [connection.regroup].
type connection struct {
	*tx
	trackers combine.Trackers
	fresh    map[int64]bool // the new records that are yet to be counted
	stored   map[int64]bool // those of them that are only newly admitted
	added    Added
	hidden   []*combine.Copy // of the new records

	knotted []int64 // the names whose groups are left to regroup
	waiting []int64 // and the records that are
}

func (t *tx) connect(entries []Entry) *connection {
	c := &connection{tx: t, fresh: map[int64]bool{}, stored: map[int64]bool{}}
	var hashes []int64
	for _, e := range entries {
		c.fresh[e.id], c.stored[e.id], hashes = true, e.stored, append(hashes, e.names...)
	}
	c.noteTrackers(entries)
	g, inKnots := t.newGraph(), t.namesInKnots(hashes)
	g.load(hashes)
	var further [][]*Entry
	for _, family := range families(entries) {
		switch e := family[0]; {
		case slices.ContainsFunc(family, func(e *Entry) bool { return c.needsGroup(e, inKnots) }):
			c.leave(family)
		case len(family) > 1 || g.names[e.names[0]].own:
			further = append(further, family)
		default:
			c.putFirst(g, e)
		}
	}
	for some := range slices.Chunk(further, familiesAtOnce) {
		c.putFurther(g, some)
	}
	g.save()
	c.regroup()
	return c
}

// families groups entries by the key of their first post. Any further posts are an issue's comments.
func families(entries []Entry) (all [][]*Entry) {
	at := make(map[int64]int, len(entries))
	for i := range entries {
		e := &entries[i]
		if len(e.names) == 0 {
			continue
		}
		if _, ok := at[e.names[0]]; !ok {
			at[e.names[0]], all = len(all), append(all, nil)
		}
		all[at[e.names[0]]] = append(all[at[e.names[0]]], e)
	}
	return all
}

func (c *connection) needsGroup(e *Entry, inKnots map[int64]bool) bool {
	return e.knotted || c.trackers.Shared(e.project) || slices.ContainsFunc(e.names, func(h int64) bool { return inKnots[h] })
}

func (c *connection) leave(family []*Entry) {
	for _, e := range family {
		c.knotted, c.waiting = append(c.knotted, e.names...), append(c.waiting, e.id)
	}
}

func (c *connection) putFirst(g *graph, e *Entry) {
	delete(c.fresh, e.id)
	for _, row := range e.rows {
		row.records = []int64{e.id}
		if g.put(&row, 0); !row.Attachment {
			c.added.New++
		}
	}
}

func (c *connection) putFurther(g *graph, further [][]*Entry) {
	records := make([][]int64, len(further))
	for i, family := range further {
		if stored := g.names[family[0].names[0]]; stored.own {
			c.each(`SELECT records FROM post WHERE id = ?`, list(stored.post), list(asJSON(&records[i])), nil)
		}
		for _, e := range family {
			records[i] = append(records[i], e.id)
		}
	}
	parsed := c.copies(slices.Concat(records...))
	var rows []postRow
	for i, family := range further {
		result := combine.Copies(parsed.of(records[i]), c.trackers)
		if result.Knotted {
			c.leave(family)
			continue
		}
		c.count(result, func(key string) bool { return g.names[hash(key)].own })
		for _, e := range family {
			delete(c.fresh, e.id)
		}
		rows = append(rows, newRows(result.Posts)...)
	}
	var hashes []int64
	for _, row := range rows {
		hashes = append(hashes, row.names...)
	}
	g.load(hashes) // those of the stored copies
	for i := range rows {
		g.put(&rows[i], 0)
	}
}

// count says of each new copy whether it brought a post, improved one, or did neither.
func (c *connection) count(r combine.Result, wasShown func(key string) bool) {
	for _, p := range r.Posts {
		var best *combine.Copy
		for _, next := range slices.SortedStableFunc(slices.Values(p.Copies), c.byArrival) {
			improves := best == nil || combine.Better(next, best) < 0
			switch {
			case !c.fresh[next.Record] || next.Attachment:
			case best == nil && (!c.stored[next.Record] || !wasShown(p.Key)):
				c.added.New++
			case best != nil && improves:
				c.added.Updated++
			default:
				c.added.Known++
			}
			if improves {
				best = next
			}
		}
	}
	for _, hidden := range r.Hidden {
		if c.fresh[hidden.Record] && !hidden.Withheld {
			c.hidden = append(c.hidden, hidden)
		}
	}
}

// byArrival puts the new records last: one that has just been admitted has an old id.
func (c *connection) byArrival(a, b *combine.Copy) int {
	switch {
	case c.fresh[a.Record] == c.fresh[b.Record]:
		return cmp.Compare(a.Record, b.Record)
	case c.fresh[a.Record]:
		return 1
	}
	return -1
}
