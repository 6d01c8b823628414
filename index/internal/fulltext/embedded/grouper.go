package embedded

import (
	"hash/maphash"
	"math/bits"
	"slices"
	"sync"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// A grouper chains the positions of each term of one doc. It sees every word
// that is indexed, and a Go map would be cleared or made anew for each doc.
type grouper struct {
	terms    []chain
	next     []int32 // by position: the term's next one, or 0
	slots    []int32 // a hash table of indexes into terms, plus one
	overflow int     // positions past the third of their term
}

type chain struct {
	term        string
	counts      counts
	first, last int32
}

var (
	groupers = sync.Pool{New: func() any { return new(grouper) }}
	seed     = maphash.MakeSeed()
)

func zeroed(s []int32, n int) []int32 {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (g *grouper) group(text *[fulltext.TextFields]fulltext.Terms) (size lengths) {
	total := 0
	for f, terms := range text {
		size[f] = int32(terms.Len())
		total += terms.Len() + 1
	}
	g.terms, g.overflow = g.terms[:0], 0
	g.next, g.slots = zeroed(g.next, total), zeroed(g.slots, 1<<bits.Len(uint(total+total/4)))
	var at int32
	for f, terms := range text {
		for term := range terms.All {
			if term != fulltext.Gap {
				g.add(term, f, at)
			}
			at++
		}
		at++
	}
	return size
}

func (g *grouper) add(term string, field int, at int32) {
	mask := uint64(len(g.slots) - 1)
	slot := maphash.String(seed, term) & mask
	for g.slots[slot] != 0 && g.terms[g.slots[slot]-1].term != term {
		slot = (slot + 1) & mask
	}
	if g.slots[slot] == 0 {
		g.terms = append(g.terms, chain{term: term, first: at, last: at})
		g.slots[slot] = int32(len(g.terms))
	}
	c := &g.terms[g.slots[slot]-1]
	if c.last != at {
		g.next[c.last], c.last = at, at
	}
	if c.counts[field]++; c.counts[0]+c.counts[1]+c.counts[2] > 3 {
		g.overflow++
	}
}
