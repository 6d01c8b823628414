package embedded

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// A column is one field of one segment, turned around to be read by doc.
// Segments never change, so it stays true; deletions are applied by the reader.
type column struct {
	mu    sync.Mutex
	built atomic.Bool

	starts []int32 // doc d has the terms numbered ords[starts[d]:starts[d+1]]
	ords   []int32

	lengths []lengths // of the text fields
	totals  totals
}

type columnKey struct {
	segment uint64
	field   string
}

type columnCache struct {
	mu         sync.Mutex
	columns    map[columnKey]*column
	numberings sync.Map // by field
	weights    snapshotCache[weights]
	tallied    snapshotCache[docSet]
}

// A numbering gives a keyword field's terms the same numbers in all segments,
// so that a facet is counted in one array. It only grows.
type numbering struct {
	mu    sync.Mutex
	ords  map[string]int32
	terms []string
}

func (c *columnCache) numbering(field string) *numbering {
	n, ok := c.numberings.Load(field)
	if !ok {
		n, _ = c.numberings.LoadOrStore(field, &numbering{ords: map[string]int32{}})
	}
	return n.(*numbering)
}

func (n *numbering) number(terms []string) []int32 {
	n.mu.Lock()
	defer n.mu.Unlock()
	ords := make([]int32, len(terms))
	for i, term := range terms {
		ord, ok := n.ords[term]
		if !ok {
			ord = int32(len(n.terms))
			n.ords[term], n.terms = ord, append(n.terms, term)
		}
		ords[i] = ord
	}
	return ords
}

func (c *columnCache) get(key columnKey) *column {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.columns == nil {
		c.columns = map[columnKey]*column{}
	}
	if c.columns[key] == nil {
		c.columns[key] = &column{}
	}
	return c.columns[key]
}

// keepOnly drops the columns of segments that were merged away.
func (c *columnCache) keepOnly(segments []*segment) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.columns, func(key columnKey, _ *column) bool {
		return !slices.ContainsFunc(segments, func(seg *segment) bool { return seg.Id() == key.segment })
	})
}

func (s *snapshot) column(seg *segment, field string, build func(*column)) *column {
	c := s.cache.get(columnKey{seg.Id(), field})
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.built.Load() {
		build(c)
		c.built.Store(s.err == nil)
	}
	return c
}

func (s *snapshot) keywordColumn(seg *segment, field string) *column {
	return s.column(seg, field, func(c *column) {
		type pair struct{ doc, ord int32 }
		var pairs []pair
		var terms []string
		c.starts = make([]int32, seg.size+2)
		for term := range s.terms(seg, field, "", "") {
			ord := int32(len(terms))
			terms = append(terms, term)
			for doc := range s.having(seg, field, term) {
				pairs = append(pairs, pair{int32(doc), ord})
				c.starts[doc+2]++
			}
		}
		// A counting sort: the counts sit two places on, and filling moves each start into place.
		for doc := range seg.size {
			c.starts[doc+2] += c.starts[doc+1]
		}
		c.ords = make([]int32, len(pairs))
		ords := s.cache.numbering(field).number(terms)
		for _, p := range pairs {
			c.ords[c.starts[p.doc+1]] = ords[p.ord]
			c.starts[p.doc+1]++
		}
	})
}

func (c *column) of(doc int) []int32 { return c.ords[c.starts[doc]:c.starts[doc+1]] }

// totals sum each text field's lengths, and count the docs that have it.
type totals struct{ length, docs [fulltext.TextFields]int64 }

func (t *totals) add(l lengths, sign int64) {
	for f, n := range l {
		t.length[f] += sign * int64(n)
		t.docs[f] += sign * int64(min(1, n))
	}
}

func (s *snapshot) lengthColumn(seg *segment) *column {
	return s.column(seg, textField, func(c *column) {
		c.lengths, c.totals = make([]lengths, seg.size), totals{}
		for p := range s.read(s.postings(seg, textField, lengthTerm), true) {
			c.lengths[p.Number()] = readLengths(p)
			c.totals.add(c.lengths[p.Number()], 1)
		}
	})
}

// averageLengths are the text fields' true means over the live docs that have them.
func (s *snapshot) averageLengths() (averages [fulltext.TextFields]float32) {
	var sum totals
	for _, seg := range s.segments {
		c := s.lengthColumn(seg)
		for f := range averages {
			sum.length[f] += c.totals.length[f]
			sum.docs[f] += c.totals.docs[f]
		}
		if deleted := seg.Deleted(); deleted != nil {
			deleted.Iterate(func(doc uint32) bool {
				sum.add(c.lengths[doc], -1)
				return true
			})
		}
	}
	for f := range averages {
		averages[f] = float32(max(1, sum.length[f])) / float32(max(1, sum.docs[f]))
	}
	return averages
}
