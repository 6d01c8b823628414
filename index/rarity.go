package index

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/likeness"
)

const maxRarities = 500_000

// A rarityCache remembers in how many threads each term is. Comparing a hundred
// threads takes thousands of terms, mostly the same ones each time. It is
// emptied once the number of threads has moved by a thousandth.
type rarityCache struct {
	mu   sync.Mutex
	docs int
	of   map[string]int
}

func (c *rarityCache) get(ctx context.Context, s fulltext.Searcher, profiles ...*likeness.Profile) (likeness.Rarity, error) {
	now, err := s.Frequencies(ctx, nil)
	if err != nil {
		return likeness.Rarity{}, err
	}
	r := likeness.Rarity{Docs: now.Docs, Of: map[string]int{}}
	for _, p := range profiles {
		if p != nil {
			for term := range p.Terms() {
				r.Of[term] = 0
			}
		}
	}
	missing := c.fill(r)
	slices.Sort(missing)
	found, err := s.Frequencies(ctx, missing)
	if err != nil {
		return r, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, term := range missing {
		r.Of[term] = found.Of[i]
		// The rarest are cheap to count again, and one new post changes what they mean.
		if found.Of[i] > 2 {
			c.of[strings.Clone(term)] = found.Of[i] // a term may be a piece of a long post
		}
	}
	return r, nil
}

func (c *rarityCache) fill(r likeness.Rarity) (missing []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.of == nil || len(c.of) > maxRarities || 1000*max(r.Docs-c.docs, c.docs-r.Docs) > c.docs {
		c.docs, c.of = r.Docs, map[string]int{}
	}
	for term := range r.Of {
		if r.Of[term] = c.of[term]; r.Of[term] == 0 {
			missing = append(missing, term)
		}
	}
	return missing
}
