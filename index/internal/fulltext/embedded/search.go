package embedded

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	zap "github.com/blevesearch/scorch_segment_api/v2"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// Search implements [fulltext.Searcher].
func (ix *Index) Search(ctx context.Context, req fulltext.Request) (res fulltext.Result, err error) {
	err = ix.read(func(s *snapshot) error {
		e := newEvaluation(ctx, s)
		matched := e.match(req.Match)
		docs := matched.list()
		res = fulltext.Result{Total: len(docs), Facets: map[string][]fulltext.Count{}}
		res.Tallies = e.tally(matched, docs, req.Tallies)
		if s.prepare(req.Facets, docs); s.err != nil {
			return s.err
		}
		// Counting reads only the columns just prepared, so it can run beside ranking.
		var counting sync.WaitGroup
		defer counting.Wait()
		counting.Go(func() {
			for _, f := range req.Facets {
				res.Facets[f.Field] = s.facet(f.Field, docs, f.Size)
			}
		})
		if req.Limit > 0 && req.Offset < len(docs) {
			hits := e.best(docs, req)
			res.Hits = hits[min(len(hits), req.Offset):]
		}
		return s.err
	})
	return res, err
}

// best returns the hits up to the end of the page asked for.
func (e *evaluation) best(docs []int32, req fulltext.Request) []fulltext.Hit {
	n := min(req.Offset+req.Limit, len(docs))
	scores := make([]float32, e.size)
	if req.Order == fulltext.ByScore {
		for _, node := range req.Rank {
			e.score(node, func(doc int32, score float32) { scores[doc] += score })
		}
	}
	// Ids and exact dates are stored fields, so they are read for few docs.
	sure, tied := cut(docs, n, func(doc int32) float32 { return scores[doc] })
	const fewTies = 200
	if len(tied) > n+fewTies {
		days := e.days(tied, req.Order)
		early, sameDay := cut(tied, n-len(sure), func(doc int32) int64 { return precedence(int64(days[doc]), days[doc] == 0, req.Order) })
		tied = append(early, sameDay...)
	}
	type dated struct {
		fulltext.Hit
		precedence int64
	}
	var rows []dated
	e.bySegment(slices.Sorted(slices.Values(append(sure, tied...))), func(seg *segment, docs []int32) {
		for _, doc := range docs {
			row := dated{Hit: fulltext.Hit{Score: float64(scores[doc])}}
			e.ok(seg.VisitDocument(uint64(int(doc)-seg.base), func(field string, _ byte, value []byte, _ []uint64) bool {
				if field == idField {
					row.ID = string(value)
				} else {
					date := orderedDate(value, req.Order)
					row.precedence = precedence(date.Unix(), date.IsZero(), req.Order)
				}
				return true
			}))
			rows = append(rows, row)
		}
	})
	slices.SortFunc(rows, func(a, b dated) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.precedence, a.precedence), strings.Compare(a.ID, b.ID))
	})
	hits := make([]fulltext.Hit, min(n, len(rows)))
	for i := range hits {
		hits[i] = rows[i].Hit
	}
	return hits
}

// precedence is the greater, the earlier a doc of some date comes in an order.
func precedence(date int64, undated bool, order fulltext.Order) int64 {
	switch {
	case undated:
		return math.MinInt64
	case order == fulltext.Oldest:
		return -date
	}
	return date
}

// cut returns the docs whose key is above the n-th greatest, and those that equal it.
func cut[K cmp.Ordered](docs []int32, n int, key func(int32) K) (above, tied []int32) {
	top := make([]K, 0, 2*n)
	var least K
	trim := func() {
		slices.SortFunc(top, func(a, b K) int { return cmp.Compare(b, a) })
		top = top[:min(n, len(top))]
		least = top[len(top)-1]
	}
	for i, doc := range docs {
		if k := key(doc); i < 2*n || k > least {
			if top = append(top, k); len(top) == 2*n {
				trim()
			}
		}
	}
	trim()
	for _, doc := range docs {
		if k := key(doc); k > least {
			above = append(above, doc)
		} else if k == least {
			tied = append(tied, doc)
		}
	}
	return above, tied
}

// Frequencies implements [fulltext.Searcher].
func (ix *Index) Frequencies(ctx context.Context, terms []string) (f fulltext.Frequencies, err error) {
	err = ix.read(func(s *snapshot) error {
		f = fulltext.Frequencies{Docs: s.live, Of: make([]int, len(terms))}
		for _, seg := range s.segments {
			var list zap.PostingsList // reused
			var err error
			dict := s.dictionary(seg, textField)
			for i := 0; i < len(terms) && s.ok(ctx.Err()); i++ {
				if list, err = dict.PostingsList([]byte(terms[i]), seg.Deleted(), list); s.ok(err) {
					f.Of[i] += int(list.Count())
				}
			}
		}
		return s.err
	})
	return f, err
}

// Terms implements [fulltext.Searcher].
func (ix *Index) Terms(ctx context.Context, field, prefix string, n int) (top []fulltext.Count, err error) {
	err = ix.read(func(s *snapshot) error {
		live, totals := s.everything(), map[string]int{}
		for _, seg := range s.segments {
			// No term is valid UTF-8 with this byte in it.
			for term := range s.terms(seg, field, prefix, prefix+"\xff") {
				for doc := range s.having(seg, field, term) {
					if live.has(seg.base + doc) {
						totals[term]++
					}
				}
			}
			s.ok(ctx.Err())
		}
		top = commonest(maps.All(totals), n)
		return s.err
	})
	return top, err
}
