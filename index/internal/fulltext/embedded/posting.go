package embedded

import (
	"sync"

	bleve "github.com/blevesearch/bleve_index_api"
	zap "github.com/blevesearch/scorch_segment_api/v2"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// bleve spends its time and space by the posting and by the location. So title,
// lead and replies share one field, in a row, and a term has one posting in a
// thread: its frequency packs a count for each of the three, and its single
// location packs all positions.

const (
	textField = "_text"
	// lengthTerm is in every doc. Its location holds the lengths of the three fields.
	lengthTerm = " "
)

// Counts stop at these, where BM25 has long since saturated.
const (
	maxTitle   = 3
	maxLead    = 15
	maxReplies = 127
)

// counts are a term's occurrences in each text field.
type counts [fulltext.TextFields]int32

func (c counts) pack() int {
	return int(min(c[fulltext.Title], maxTitle) | min(c[fulltext.Lead], maxLead)<<2 | min(c[fulltext.Replies], maxReplies)<<6)
}

func unpackCounts(frequency uint64) counts {
	return counts{int32(frequency & maxTitle), int32(frequency >> 2 & maxLead), int32(frequency >> 6)}
}

// lengths are the numbers of positions in each text field, which a gap follows.
type lengths [fulltext.TextFields]int32

func (l lengths) fieldAt(position uint64) int {
	switch at := int32(position); {
	case at <= l[fulltext.Title]:
		return fulltext.Title
	case at <= l[fulltext.Title]+1+l[fulltext.Lead]:
		return fulltext.Lead
	}
	return fulltext.Replies
}

func readLengths(p zap.Posting) lengths {
	l := p.Locations()[0]
	return lengths{int32(l.Pos()), int32(l.Start()), int32(l.End())}
}

// A posting is bleve's three structs in one allocation.
type posting struct {
	bleve.TokenFreq
	location  bleve.TokenLocation
	locations [1]*bleve.TokenLocation
}

func (p *posting) init(frequency, position int) *bleve.TokenFreq {
	p.SetFrequency(frequency)
	p.location.Position, p.locations[0] = position, &p.location
	p.Locations = p.locations[:]
	return &p.TokenFreq
}

// singles are the postings of a term that a doc has once, by its field and position. Half of all postings are such,
// and bleve only reads them, so all docs share these.
var singles = sync.OnceValue(func() *[fulltext.TextFields][sharedPositions]posting {
	all := new([fulltext.TextFields][sharedPositions]posting)
	for field := range all {
		var once counts
		once[field] = 1
		for position := range all[field] {
			all[field][position].init(once.pack(), position)
		}
	}
	return all
})

const sharedPositions = 1 << 12

func (c *chain) isShared() bool { return c.first == c.last && c.first < sharedPositions }

// newPostings groups a doc's terms.
func newPostings(text *[fulltext.TextFields]fulltext.Terms) bleve.TokenFrequencies {
	g := groupers.Get().(*grouper)
	defer groupers.Put(g)
	size := g.group(text)
	all := make(bleve.TokenFrequencies, len(g.terms)+1)
	own := g.terms[:0]
	for _, t := range g.terms {
		if t.isShared() {
			all[t.term] = &singles()[size.fieldAt(uint64(t.first))][t.first].TokenFreq
		} else {
			own = append(own, t)
		}
	}
	postings, gaps := make([]posting, len(own)+1), make([]uint64, 0, g.overflow)
	for i, t := range own {
		p := &postings[i]
		all[t.term] = p.init(t.counts.pack(), int(t.first))
		// The distances between positions go in Start, End, and then ArrayPositions.
		from := len(gaps)
		for n, at := 0, t.first; g.next[at] != 0; n, at = n+1, g.next[at] {
			switch gap := int(g.next[at] - at); n {
			case 0:
				p.location.Start = gap
			case 1:
				p.location.End = gap
			default:
				gaps = append(gaps, uint64(gap))
			}
		}
		p.location.ArrayPositions = gaps[from:]
	}
	p := &postings[len(own)]
	all[lengthTerm] = p.init(1, int(size[fulltext.Title]))
	p.location.Start, p.location.End = int(size[fulltext.Lead]), int(size[fulltext.Replies])
	return all
}

// appendPositions appends a posting's positions, in order.
func appendPositions(positions []uint64, p zap.Posting) []uint64 {
	l := p.Locations()[0]
	at := l.Pos()
	positions = append(positions, at)
	for _, gap := range [...]uint64{l.Start(), l.End()} {
		if gap == 0 {
			return positions
		}
		at += gap
		positions = append(positions, at)
	}
	for _, gap := range l.ArrayPositions() {
		at += gap
		positions = append(positions, at)
	}
	return positions
}
