package embedded

import (
	"context"
	"math"
	"math/bits"

	zap "github.com/blevesearch/scorch_segment_api/v2"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// An evaluation is one query over one snapshot.
type evaluation struct {
	*snapshot
	ctx       context.Context
	all       docSet
	perToken  [fulltext.TextFields]float32 // BM25's b over the average length
	iterators []zap.PostingsIterator       // to reuse their buffers
}

func newEvaluation(ctx context.Context, s *snapshot) *evaluation {
	return &evaluation{snapshot: s, ctx: ctx, all: s.everything()}
}

// match returns the live docs that match n, in a set that the caller may change.
func (e *evaluation) match(n fulltext.Node) docSet {
	set := e.newSet()
	if !e.ok(e.ctx.Err()) {
		return set
	}
	switch n.Op {
	case fulltext.Text:
		e.matchText(set, n)
	case fulltext.Keyword:
		for _, term := range n.Terms {
			e.addTerm(set, n.Field, term)
		}
	case fulltext.Range:
		for _, seg := range e.segments {
			for term := range e.terms(seg, n.Field, n.Terms[0], n.Terms[1]) {
				e.addPostings(set, seg, n.Field, term)
			}
		}
	case fulltext.And:
		copy(set, e.all)
		for _, kid := range n.Kids {
			set.and(e.match(kid))
		}
	case fulltext.Or:
		set = e.atLeast(max(1, n.Min), n.Kids)
	case fulltext.Not:
		for i, word := range e.match(n.Kids[0]) {
			set[i] = ^word
		}
	}
	return set.and(e.all)
}

// atLeast counts in unary: having[i] is the docs that match more than i kids.
func (e *evaluation) atLeast(least int, kids []fulltext.Node) docSet {
	having := make([]docSet, least)
	for i := range having {
		having[i] = e.newSet()
	}
	for _, kid := range kids {
		for w, word := range e.match(kid) {
			for i := least - 1; i > 0; i-- {
				having[i][w] |= having[i-1][w] & word
			}
			having[0][w] |= word
		}
	}
	return having[least-1]
}

func (e *evaluation) matchText(set docSet, n fulltext.Node) {
	for _, doc := range e.weigh(n).docs {
		set.add(int(doc))
	}
}

func (e *evaluation) addTerm(set docSet, field, term string) {
	for _, seg := range e.segments {
		e.addPostings(set, seg, field, term)
	}
}

func (e *evaluation) addPostings(set docSet, seg *segment, field, term string) {
	for doc := range e.having(seg, field, term) {
		set.add(seg.base + doc)
	}
}

// score visits each doc that matches n, once, with its score.
func (e *evaluation) score(n fulltext.Node, visit func(doc int32, score float32)) {
	boost := float32(n.Weight())
	switch n.Op {
	case fulltext.Text:
		w := e.weigh(n)
		df := float64(len(w.docs))
		idf := boost * float32(math.Log(1+(float64(e.live)-df+0.5)/(df+0.5)))
		for i, doc := range w.docs {
			visit(doc, idf*w.tf[i]/(w.tf[i]+fulltext.K1))
		}
	case fulltext.Or:
		best, found := make([]float32, e.size), e.newSet()
		for _, kid := range n.Kids {
			e.score(kid, func(doc int32, score float32) {
				best[doc] = max(best[doc], score)
				found.add(int(doc))
			})
		}
		for _, doc := range found.list() {
			visit(doc, boost*best[doc])
		}
	default:
		for _, doc := range e.match(n).list() {
			visit(doc, boost)
		}
	}
}

// tally counts, for each node, the docs of hits that match it. docs lists the hits.
func (e *evaluation) tally(hits docSet, docs []int32, nodes []fulltext.Node) (counts []int) {
	within := e.narrowedTo(docs)
	for _, n := range nodes {
		count := 0
		for i, word := range within.matchTallied(n) {
			count += bits.OnesCount64(word & hits[i])
		}
		counts = append(counts, count)
	}
	e.ok(within.err)
	return counts
}

// narrowedTo returns an evaluation that reads only the segments of docs, if those are a small part of all, and else e.
// A common value has postings in every segment, and each write empties the cache of them.
func (e *evaluation) narrowedTo(docs []int32) *evaluation {
	const smallPart = 8
	view, size := &snapshot{reader: e.reader, size: e.size, live: e.live, cache: &columnCache{}}, 0
	e.bySegment(docs, func(seg *segment, _ []int32) { view.segments, size = append(view.segments, seg), size+seg.size })
	if size > e.size/smallPart {
		return e
	}
	return &evaluation{snapshot: view, ctx: e.ctx, all: e.all}
}

// matchTallied remembers its answer, since most searches count the same values of the facets. The set is shared.
func (e *evaluation) matchTallied(n fulltext.Node) docSet {
	key := n.String()
	set, ok := e.cache.tallied.get(e.reader, key)
	if !ok {
		if set = e.match(n); e.err == nil {
			e.cache.tallied.put(e.reader, key, set, 8*len(set))
		}
	}
	return set
}
