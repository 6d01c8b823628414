package embedded

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// A column is one field of one segment, turned around to be read by doc.
// Segments never change, so it stays true; deletions are applied by the reader.
type column struct {
	mu    sync.Mutex
	built bool

	terms  []string // of a keyword field, sorted
	starts []int32  // doc d has the terms numbered ords[starts[d]:starts[d+1]]
	ords   []int32

	lengths []lengths // of the text fields
	totals  totals
}

type columnKey struct {
	segment uint64
	field   string
}

type columnCache struct {
	mu      sync.Mutex
	columns map[columnKey]*column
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
	if !c.built {
		build(c)
		c.built = s.err == nil
	}
	return c
}

func (s *snapshot) keywordColumn(seg *segment, field string) *column {
	return s.column(seg, field, func(c *column) {
		type pair struct{ doc, ord int32 }
		var pairs []pair
		c.terms, c.starts = nil, make([]int32, seg.size+2)
		for term := range s.terms(seg, field, "", "") {
			for doc := range s.docs(s.postings(seg, field, term)) {
				pairs = append(pairs, pair{int32(doc), int32(len(c.terms))})
				c.starts[doc+2]++
			}
			c.terms = append(c.terms, term)
		}
		// A counting sort: the counts sit two places on, and filling moves each start into place.
		for doc := range seg.size {
			c.starts[doc+2] += c.starts[doc+1]
		}
		c.ords = make([]int32, len(pairs))
		for _, p := range pairs {
			c.ords[c.starts[p.doc+1]] = p.ord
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

// bySegment calls visit with each segment's share of docs, which are sorted.
func (s *snapshot) bySegment(docs []int32, visit func(seg *segment, docs []int32)) {
	for _, seg := range s.segments {
		n, _ := slices.BinarySearch(docs, int32(seg.base+seg.size))
		if n > 0 {
			visit(seg, docs[:n])
		}
		docs = docs[n:]
	}
}

func (s *snapshot) facet(field string, docs []int32, size int) []fulltext.Count {
	totals := map[string]int{}
	s.bySegment(docs, func(seg *segment, docs []int32) {
		c := s.keywordColumn(seg, field)
		counts := make([]int32, len(c.terms))
		for _, doc := range docs {
			for _, ord := range c.of(int(doc) - seg.base) {
				counts[ord]++
			}
		}
		for ord, n := range counts {
			if n > 0 {
				totals[c.terms[ord]] += int(n)
			}
		}
	})
	return commonest(totals, size)
}

func commonest(totals map[string]int, n int) []fulltext.Count {
	order := func(a, b fulltext.Count) int { return cmp.Or(b.Docs-a.Docs, strings.Compare(a.Term, b.Term)) }
	top := make([]fulltext.Count, 0, n+1)
	for term, docs := range totals {
		c := fulltext.Count{Term: term, Docs: docs}
		if n > 0 && (len(top) < n || order(c, top[n-1]) < 0) {
			at, _ := slices.BinarySearchFunc(top, c, order)
			top = slices.Insert(top, at, c)[:min(n, len(top)+1)]
		}
	}
	return top
}
