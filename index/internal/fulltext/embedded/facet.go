package embedded

import (
	"cmp"
	"iter"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/perflore/perflore/index/internal/fulltext"
)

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

// prepare gives each segment of docs its columns for the fields. Building the
// missing ones is most of a process's first search, so it takes every core.
func (s *snapshot) prepare(facets []fulltext.Facet, docs []int32) {
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	s.bySegment(docs, func(seg *segment, _ []int32) {
		var missing []string
		seg.columns = make(map[string]*column, len(facets))
		for _, f := range facets {
			field := f.Field
			if seg.columns[field] = s.cache.get(columnKey{seg.Id(), field}); !seg.columns[field].built.Load() {
				missing = append(missing, field)
			}
		}
		if missing == nil {
			return
		}
		own := &snapshot{cache: s.cache}
		g.Go(func() error {
			return guarded(func() error {
				for _, field := range missing {
					seg.columns[field] = own.keywordColumn(seg, field)
				}
				return own.err
			})
		})
	})
	s.ok(g.Wait())
}

// numbered returns a keyword field's terms by number, as far as its columns have been built.
func (s *snapshot) numbered(field string) []string {
	n := s.cache.numbering(field)
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.terms
}

// facet counts a field's terms in docs, for which its columns have been prepared.
func (s *snapshot) facet(field string, docs []int32, size int) []fulltext.Count {
	terms := s.numbered(field)
	counts := make([]int32, len(terms))
	s.bySegment(docs, func(seg *segment, docs []int32) {
		if c := seg.columns[field]; len(c.ords) > 0 {
			for _, doc := range docs {
				for _, ord := range c.of(int(doc) - seg.base) {
					counts[ord]++
				}
			}
		}
	})
	return commonest(func(yield func(string, int) bool) {
		for ord, n := range counts {
			if n > 0 && !yield(terms[ord], int(n)) {
				return
			}
		}
	}, size)
}

func commonest(totals iter.Seq2[string, int], n int) []fulltext.Count {
	order := func(a, b fulltext.Count) int {
		if a.Docs != b.Docs {
			return cmp.Compare(b.Docs, a.Docs)
		}
		return strings.Compare(a.Term, b.Term)
	}
	top := []fulltext.Count{}
	for term, docs := range totals {
		c := fulltext.Count{Term: term, Docs: docs}
		if n > 0 && (len(top) < n || order(c, top[n-1]) < 0) {
			at, _ := slices.BinarySearchFunc(top, c, order)
			top = slices.Insert(top, at, c)[:min(n, len(top)+1)]
		}
	}
	return top
}

// days returns, by doc, a number that orders the given docs by their day, and is 0 for the undated.
func (s *snapshot) days(docs []int32, order fulltext.Order) []int32 {
	field := fulltext.DayField
	if order == fulltext.LastUpdated {
		field = fulltext.UpdatedDayField
	}
	s.bySegment(docs, func(seg *segment, _ []int32) { seg.days = s.keywordColumn(seg, field) })
	terms := s.numbered(field)
	numbers, days := make([]int32, len(terms)), make([]int32, s.size)
	for ord, day := range terms {
		for _, digit := range day {
			if digit != '-' {
				numbers[ord] = 10*numbers[ord] + digit - '0'
			}
		}
	}
	s.bySegment(docs, func(seg *segment, docs []int32) {
		for _, doc := range docs {
			for _, ord := range seg.days.of(int(doc) - seg.base) {
				days[doc] = numbers[ord]
			}
		}
	})
	return days
}
