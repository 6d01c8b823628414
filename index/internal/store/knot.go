package store

import (
	"cmp"
	"slices"

	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/ingest"
)

// namesInKnots returns those of the names that belong to a knot.
func (t *tx) namesInKnots(hashes []int64) map[int64]bool {
	found := map[int64]bool{}
	if len(t.numbers(`SELECT id FROM knot LIMIT 1`)) > 0 {
		for _, h := range t.numbers(`SELECT hash FROM knot_name WHERE hash IN `+among, jsonSet(hashes)) {
			found[h] = true
		}
	}
	return found
}

const among = `(SELECT value FROM json_each(?))`

// numbers returns a query's only column.
func (t *tx) numbers(query string, args ...any) (all []int64) {
	var n int64
	t.each(query, args, list(&n), func() { all = append(all, n) })
	return all
}

// regroup takes down the knots and threads that have a name in c.knotted, and
// combines all their records again. Unlike adding a post, that can split a
// thread, rename a post, or take one away.
func (c *connection) regroup() {
	if len(c.knotted) == 0 {
		return
	}
	g := c.newGraph() // before any post goes, so that new ids are new
	records, ids := c.takeDown()
	var rows []postRow
	rivals := false
	for _, group := range combine.Groups(c.copies(records).of(records)) {
		k := newKnot(group)
		c.exec(`DELETE FROM name WHERE hash IN `+among, jsonSet(k.names))
		result := combine.Copies(group, c.trackers)
		c.count(result, func(key string) bool { return ids[key] != 0 })
		rivals = rivals || len(result.Rivals) > 0
		made := newRows(result.Posts)
		if rows = append(rows, made...); result.Knotted {
			c.saveKnot(k, result, made)
		}
	}
	// A thread is numbered by its first post. Keeping the numbers keeps it readable until it is settled.
	oldestFirst := func(a, b postRow) int { return cmp.Compare(uint64(ids[a.Key]-1), uint64(ids[b.Key]-1)) }
	slices.SortStableFunc(rows, oldestFirst)
	for i := range rows {
		g.put(&rows[i], ids[rows[i].Key])
	}
	g.save()
	if rivals {
		c.followRivals()
	}
}

// takeDown deletes what regroup makes again. It returns the records, and the ids that the posts had.
func (c *connection) takeDown() (records []int64, ids map[string]int64) {
	knots := jsonSet(c.numbers(`SELECT knot FROM knot_name WHERE hash IN `+among, jsonSet(c.knotted)))
	inKnots := c.numbers(`DELETE FROM knot_name WHERE knot IN `+among+` RETURNING hash`, knots)
	names := jsonSet(append(inKnots, c.knotted...))
	threads := c.numbers(`SELECT DISTINCT p.thread FROM name n JOIN post p ON p.id = n.post WHERE n.hash IN `+among, names)
	c.markDirty(threads)
	c.exec(`DELETE FROM name WHERE hash IN `+among, names)
	c.exec(`DELETE FROM hidden WHERE knot IN `+among, knots)
	c.exec(`DELETE FROM rival WHERE knot IN `+among, knots)

	records, ids = c.waiting, map[string]int64{}
	var some []int64
	var id int64
	var key string
	c.each(`DELETE FROM knot WHERE id IN `+among+` RETURNING records`, list(knots), list(asJSON(&some)),
		func() { records = append(records, some...) })
	c.each(`DELETE FROM post WHERE thread IN `+among+` RETURNING id, key, records`, list(jsonSet(threads)),
		list(&id, &key, asJSON(&some)), func() { records, ids[key] = append(records, some...), id })
	return records, ids
}

// A knot is a group's records, and the names that their copies came with.
type knot struct{ records, names []int64 }

func newKnot(group []*combine.Copy) (k knot) {
	for _, c := range group {
		k.records, k.names = append(k.records, c.Record), appendNames(k.names, &c.Post)
	}
	return k
}

func (t *tx) saveKnot(k knot, r combine.Result, rows []postRow) {
	shown := map[string]bool{}
	for _, row := range rows {
		k.names, shown[row.Site+ingest.PlainKey(row.Key)] = append(k.names, row.names...), true
	}
	var id int64
	t.each(`INSERT INTO knot (records) VALUES (?) RETURNING id`, list(jsonSet(k.records)), list(&id), nil)
	t.exec(`REPLACE INTO knot_name SELECT value, ? FROM json_each(?)`, id, jsonSet(k.names))
	for _, c := range r.Hidden {
		if !c.Withheld && !shown[c.Site+c.Key] {
			t.exec(`INSERT INTO hidden VALUES (?, ?, ?, ?)`, id, c.Record, hash(c.Site+c.Key), c.Private)
		}
	}
	for _, rival := range r.Rivals {
		t.exec(`INSERT INTO rival VALUES (?, ?, ?, ?, ?)`, id, rival.Plain, rival.Name, rival.Key, rival.First)
	}
}
