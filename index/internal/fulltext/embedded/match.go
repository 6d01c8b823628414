package embedded

import (
	"context"
	"math"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
	zap "github.com/blevesearch/scorch_segment_api/v2"

	"github.com/perflore/perflore/index/internal/fulltext"
)

const b = fulltext.B

// An evaluation is one query over one snapshot.
type evaluation struct {
	*snapshot
	ctx      context.Context
	all      docSet
	averages [fulltext.TextFields]float64
	scratch  []float32 // by doc, zero between uses
	weighed  map[string]weights
}

// weights are a term's or phrase's frequency in each doc, weighted by field
// and normalised by field length.
type weights struct {
	docs []int32
	tf   []float32
}

func newEvaluation(ctx context.Context, s *snapshot) *evaluation {
	return &evaluation{snapshot: s, ctx: ctx, all: s.everything(), weighed: map[string]weights{}}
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
		e.addTerm(set, n.Field, n.Terms[0])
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

func textFields(n fulltext.Node) int {
	if n.Field == fulltext.FieldNames[fulltext.Title] {
		return 1
	}
	return fulltext.TextFields
}

func (e *evaluation) matchText(set docSet, n fulltext.Node) {
	if len(n.Terms) > 1 {
		for _, doc := range e.weigh(n).docs {
			set.add(int(doc))
		}
		return
	}
	for _, field := range fulltext.FieldNames[:textFields(n)] {
		e.addTerm(set, field, n.Terms[0])
	}
}

func (e *evaluation) addTerm(set docSet, field, term string) {
	for _, seg := range e.segments {
		e.addPostings(set, seg, field, term)
	}
}

func (e *evaluation) addPostings(set docSet, seg *segment, field, term string) {
	for doc := range e.docs(e.postings(seg, field, term)) {
		set.add(seg.base + doc)
	}
}

// weigh reads a text node's postings, once in a query.
func (e *evaluation) weigh(n fulltext.Node) weights {
	key := n.String()
	if w, ok := e.weighed[key]; ok || !e.ok(e.ctx.Err()) {
		return w
	}
	if e.scratch == nil {
		e.scratch = make([]float32, e.size)
		for f, field := range fulltext.FieldNames {
			e.averages[f] = e.averageLength(field)
		}
	}
	found := e.newSet()
	for f, field := range fulltext.FieldNames[:textFields(n)] {
		weight, perToken := fulltext.FieldWeights[f], b/e.averages[f]
		for _, seg := range e.segments {
			e.occurrences(seg, field, n.Terms, func(p zap.Posting, times int) {
				if doc := seg.base + int(p.Number()); e.all.has(doc) {
					e.scratch[doc] += float32(weight * float64(times) / (1 - b + perToken*float64(fieldLength(p))))
					found.add(doc)
				}
			})
		}
	}
	w := weights{docs: found.list()}
	w.tf = make([]float32, len(w.docs))
	for i, doc := range w.docs {
		w.tf[i], e.scratch[doc] = e.scratch[doc], 0
	}
	e.weighed[key] = w
	return w
}

// occurrences visits each doc that has the terms in a row.
func (e *evaluation) occurrences(seg *segment, field string, terms []string, visit func(p zap.Posting, times int)) {
	if len(terms) == 1 {
		for p := range e.counted(e.postings(seg, field, terms[0])) {
			visit(p, int(p.Frequency()))
		}
		return
	}
	type slot struct {
		it     zap.PostingsIterator
		offset uint64
		docs   uint64
	}
	slots, bitmaps := make([]slot, len(terms)), make([]*roaring.Bitmap, len(terms))
	for i, term := range terms {
		list := e.postings(seg, field, term)
		if list == nil {
			return
		}
		slots[i] = slot{list.Iterator(true, true, true, nil), uint64(i), list.Count()}
		bitmaps[i] = slots[i].it.(zap.OptimizablePostingsIterator).ActualBitmap()
	}
	// Positions are costly to decode: only where all terms are, and the rarest first.
	slices.SortFunc(slots, func(a, b slot) int { return int(a.docs) - int(b.docs) })
	var starts []uint64
	roaring.FastAnd(bitmaps...).Iterate(func(doc uint32) bool {
		var p zap.Posting
		var err error
		for i, s := range slots {
			if p, err = s.it.Advance(uint64(doc)); !e.ok(err) {
				return false
			}
			if starts = narrow(starts, i == 0, p.Locations(), s.offset); len(starts) == 0 {
				return true
			}
		}
		visit(p, len(starts))
		return true
	})
}

// narrow keeps the places where a phrase could start, given one more term's locations.
func narrow(starts []uint64, first bool, locations []zap.Location, offset uint64) []uint64 {
	kept, next := starts[:0], 0
	for _, l := range locations {
		pos := l.Pos()
		if pos < offset {
			continue
		}
		for !first && next < len(starts) && starts[next] < pos-offset {
			next++
		}
		if first || next < len(starts) && starts[next] == pos-offset {
			kept = append(kept, pos-offset)
			next++
		}
	}
	return kept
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
