package embedded

import (
	"iter"
	"math/bits"

	"github.com/blevesearch/bleve/v2/index/scorch"
	zap "github.com/blevesearch/scorch_segment_api/v2"
)

// A snapshot numbers the docs of all segments in a row, deleted ones included.
// It keeps the first error, so that loops over postings need no checks.
type snapshot struct {
	reader   *scorch.IndexSnapshot
	segments []*segment
	size     int
	live     int
	cache    *columnCache
	err      error

	// A field may have a term for every few docs, so [snapshot.having] reuses these.
	spareList     zap.PostingsList
	spareIterator zap.PostingsIterator
}

type segment struct {
	*scorch.SegmentSnapshot
	base, size int
	dicts      map[string]zap.TermDictionary
	columns    map[string]*column // of the facets being counted
	days       *column
}

func newSnapshot(reader *scorch.IndexSnapshot, cache *columnCache) *snapshot {
	s := &snapshot{reader: reader, cache: cache}
	for _, seg := range reader.Segments() {
		size := int(seg.Segment().Count())
		s.segments = append(s.segments, &segment{SegmentSnapshot: seg, base: s.size, size: size, dicts: map[string]zap.TermDictionary{}})
		s.size += size
		s.live += int(seg.Count())
	}
	cache.keepOnly(s.segments)
	return s
}

func (s *snapshot) ok(err error) bool {
	if s.err == nil {
		s.err = err
	}
	return s.err == nil
}

func (s *snapshot) dictionary(seg *segment, field string) zap.TermDictionary {
	if seg.dicts[field] == nil {
		dict, err := seg.Segment().Dictionary(field)
		if !s.ok(err) {
			return nil
		}
		seg.dicts[field] = dict
	}
	return seg.dicts[field]
}

// postings returns a term's docs in one segment, deleted ones included, or nil if there are none.
func (s *snapshot) postings(seg *segment, field, term string) zap.PostingsList {
	dict := s.dictionary(seg, field)
	if dict == nil {
		return nil
	}
	list, err := dict.PostingsList([]byte(term), nil, nil)
	if !s.ok(err) || list.Count() == 0 {
		return nil
	}
	return list
}

// having yields the docs of a segment that have a term, deleted ones included. Calls do not nest.
func (s *snapshot) having(seg *segment, field, term string) iter.Seq[int] {
	return func(yield func(int) bool) {
		dict := s.dictionary(seg, field)
		if dict == nil {
			return
		}
		list, err := dict.PostingsList([]byte(term), nil, s.spareList)
		if !s.ok(err) || list.Count() == 0 {
			return
		}
		s.spareList = list
		s.spareIterator = list.Iterator(false, false, false, s.spareIterator)
		it := s.spareIterator.(zap.OptimizablePostingsIterator)
		if only, ok := it.DocNum1Hit(); ok {
			yield(int(only))
			return
		}
		it.ActualBitmap().Iterate(func(doc uint32) bool { return yield(int(doc)) })
	}
}

// read yields list's postings with their frequencies, and perhaps their locations.
func (s *snapshot) read(list zap.PostingsList, locations bool) iter.Seq[zap.Posting] {
	return func(yield func(zap.Posting) bool) {
		if list == nil {
			return
		}
		it := list.Iterator(true, false, locations, nil)
		for {
			if p, err := it.Next(); !s.ok(err) || p == nil || !yield(p) {
				return
			}
		}
	}
}

// terms yields a field's terms from low up to but not including high; "" is no bound.
func (s *snapshot) terms(seg *segment, field, low, high string) iter.Seq[string] {
	return func(yield func(string) bool) {
		dict := s.dictionary(seg, field)
		if dict == nil || high != "" && high <= low {
			return
		}
		var from, to []byte
		if low != "" {
			from = []byte(low)
		}
		if high != "" {
			to = []byte(high)
		}
		it := dict.AutomatonIterator(nil, from, to)
		for {
			if entry, err := it.Next(); !s.ok(err) || entry == nil || !yield(entry.Term) {
				return
			}
		}
	}
}

func (s *snapshot) newSet() docSet { return make(docSet, (s.size+63)/64) }

// everything returns the docs that are not deleted.
func (s *snapshot) everything() docSet {
	set := s.newSet()
	for i := range set {
		set[i] = ^uint64(0)
	}
	for doc := s.size; doc < 64*len(set); doc++ {
		set.remove(doc)
	}
	for _, seg := range s.segments {
		if deleted := seg.Deleted(); deleted != nil {
			deleted.Iterate(func(doc uint32) bool {
				set.remove(seg.base + int(doc))
				return true
			})
		}
	}
	return set
}

// A docSet has a bit for each doc of a snapshot.
type docSet []uint64

func (s docSet) add(doc int)      { s[doc>>6] |= 1 << (doc & 63) }
func (s docSet) remove(doc int)   { s[doc>>6] &^= 1 << (doc & 63) }
func (s docSet) has(doc int) bool { return s[doc>>6]&(1<<(doc&63)) != 0 }

func (s docSet) and(other docSet) docSet {
	for i := range s {
		s[i] &= other[i]
	}
	return s
}

func (s docSet) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s docSet) list() []int32 {
	docs := make([]int32, 0, s.count())
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			docs = append(docs, int32(i<<6+bits.TrailingZeros64(word)))
		}
	}
	return docs
}
