package embedded

import (
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
	zap "github.com/blevesearch/scorch_segment_api/v2"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// weights are a term's or phrase's frequency in each live doc, weighted by
// field and normalised by field length.
type weights struct {
	docs []int32
	tf   []float32
}

// weigh remembers its answer. Deciding whether to widen, choosing a facet and turning a page all ask for the same words.
func (e *evaluation) weigh(n fulltext.Node) weights {
	key := n.String()
	w, ok := e.cache.weights.get(e.reader, key)
	if !ok && e.ok(e.ctx.Err()) {
		if w = e.readWeights(n); e.err == nil {
			e.cache.weights.put(e.reader, key, w, 8*cap(w.docs))
		}
	}
	return w
}

func (e *evaluation) readWeights(n fulltext.Node) (w weights) {
	if e.perToken[0] == 0 {
		for f, average := range e.averageLengths() {
			e.perToken[f] = fulltext.B / average
		}
	}
	lists := make([]zap.PostingsList, len(e.segments))
	if len(n.Terms) == 1 {
		var size uint64
		for i, seg := range e.segments {
			if lists[i] = e.postings(seg, textField, n.Terms[0]); lists[i] != nil {
				size += lists[i].Count()
			}
		}
		w = weights{make([]int32, 0, size), make([]float32, 0, size)}
	}
	fields := fulltext.TextFields
	if n.Field != "" {
		fields = fulltext.Title + 1
	}
	for i, seg := range e.segments {
		sizes := e.lengthColumn(seg).lengths
		add := func(doc uint64, times counts) {
			var tf float32
			for f, n := range times[:fields] {
				if n > 0 {
					tf += float32(fulltext.FieldWeights[f]) * float32(n) / (1 - fulltext.B + e.perToken[f]*float32(sizes[doc][f]))
				}
			}
			if doc := seg.base + int(doc); tf > 0 && e.all.has(doc) {
				w.docs, w.tf = append(w.docs, int32(doc)), append(w.tf, tf)
			}
		}
		if len(n.Terms) > 1 {
			e.phrase(seg, n.Terms, sizes, add)
			continue
		}
		for p := range e.read(lists[i], false) {
			add(p.Number(), unpackCounts(p.Frequency()))
		}
	}
	return w
}

// phrase visits each doc of a segment that has the terms in a row.
func (e *evaluation) phrase(seg *segment, terms []string, sizes []lengths, visit func(doc uint64, times counts)) {
	type slot struct {
		it           zap.PostingsIterator
		offset, docs uint64
	}
	slots, bitmaps := make([]slot, len(terms)), make([]*roaring.Bitmap, len(terms))
	for i, term := range terms {
		list := e.postings(seg, textField, term)
		if list == nil {
			return
		}
		if i == len(e.iterators) {
			e.iterators = append(e.iterators, nil)
		}
		e.iterators[i] = list.Iterator(true, false, true, e.iterators[i])
		slots[i] = slot{e.iterators[i], uint64(i), list.Count()}
		bitmaps[i] = slots[i].it.(zap.OptimizablePostingsIterator).ActualBitmap()
	}
	// Positions are costly to decode: only where all terms are, and the rarest first.
	slices.SortFunc(slots, func(a, b slot) int { return int(a.docs) - int(b.docs) })
	var starts, positions []uint64
	roaring.FastAnd(bitmaps...).Iterate(func(doc uint32) bool {
		for i, s := range slots {
			p, err := s.it.Advance(uint64(doc))
			if !e.ok(err) {
				return false
			}
			positions = appendPositions(positions[:0], p)
			if starts = narrow(starts, i == 0, positions, s.offset); len(starts) == 0 {
				return true
			}
		}
		var times counts
		for _, start := range starts {
			times[sizes[doc].fieldAt(start)]++
		}
		visit(uint64(doc), times)
		return true
	})
}

// narrow keeps the places where a phrase could start, given one more term's positions.
func narrow(starts []uint64, first bool, positions []uint64, offset uint64) []uint64 {
	kept, next := starts[:0], 0
	for _, pos := range positions {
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
