package query

import (
	"context"
	"slices"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// A thread that lacks some of the words is close if it scores this share of the best thread's score.
const closeShare = 0.5

// maxClose bounds the close threads, where many score alike.
const maxClose = 100

// enoughHits is how many threads must have all of so many keywords for them not to
// be widened. One word of two says too little to be shown beside a real hit.
var enoughHits = [sentenceWords]int{2: 1, 3: 3}

// Widen asks for the threads that satisfy the whole query, and for those that
// are close to it if it is a sentence or finds too few.
//
// The filters of facets have no say in which threads are close. So choosing a
// facet's value only narrows the hits, to as many as it counted.
func (p *Plan) Widen(ctx context.Context, s fulltext.Searcher) (req fulltext.Request, widened bool, err error) {
	if needed, err := p.needsWidening(ctx, s); !needed || err != nil {
		return p.Strict(), false, err
	}
	ids, err := p.closeThreads(ctx, s)
	if len(ids) == 0 || err != nil {
		return p.Strict(), false, err
	}
	near, all := among(append(ids, p.pinned...)), allOf(p.allWords()...)
	gained, err := s.Search(ctx, fulltext.Request{Match: p.request(near, not(all)).Match})
	return p.request(anyOf(near, all)), gained.Total > 0, err
}

func (p *Plan) needsWidening(ctx context.Context, s fulltext.Searcher) (bool, error) {
	if p.exact {
		return false, nil
	}
	if p.isSentence() || enoughHits[len(p.words)] == 0 {
		return p.isSentence(), nil
	}
	found, err := s.Search(ctx, fulltext.Request{Match: allOf(slices.Concat(p.required, p.allWords())...)})
	return found.Total < enoughHits[len(p.words)], err
}

func (p *Plan) closeThreads(ctx context.Context, s fulltext.Searcher) (ids []string, _ error) {
	match := allOf(append(slices.Clone(p.required), p.someWords())...)
	found, err := s.Search(ctx, fulltext.Request{Match: match, Rank: p.rank, Limit: maxClose})
	for _, hit := range found.Hits {
		// A head start says nothing of the subject, so the share is of the rest.
		if best := found.Hits[0].Score; best-hit.Score <= (1-closeShare)*max(0, best-p.headStart) {
			ids = append(ids, hit.ID)
		}
	}
	return ids, err
}

// someWords matches the threads with a third of the words that tell. A complaint alone makes no hit.
func (p *Plan) someWords() fulltext.Node {
	telling := p.telling()
	if len(telling) == 0 {
		telling = p.words
	}
	some := fulltext.Node{Op: fulltext.Or, Min: max(1, (len(telling)+1)/3)}
	for _, w := range telling {
		some.Kids = append(some.Kids, anyOf(append([]fulltext.Node{w.strict}, w.parts...)...))
	}
	return some
}
