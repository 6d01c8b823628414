package syncer

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/perflore/perflore/index/internal/config"
)

// A review is what a sync knows, as of its last refresh, of what cases lack. Any goroutine may use it.
type review struct {
	reviewing    sync.Mutex  // so that a later review is never overwritten by an earlier
	casesWaiting atomic.Bool // something is lacking that completeCases has not seen yet
	takenUp      sync.Map    // the keys that it has seen
	searched     sync.Map    // of searchedRepo
}

// A searchedRepo is a repository in which a search has a hit.
type searchedRepo struct{ search, repo string }

func (v *review) hasHits(search, repo string) bool {
	_, ok := v.searched.Load(searchedRepo{search, repo})
	return ok
}

func (v *review) takeUp(keys []string) {
	for _, key := range keys {
		v.takenUp.Store(key, true)
	}
	v.casesWaiting.Store(false)
}

// refresh derives what is stored, and looks at what the cases then lack.
func (p *plan) refresh(ctx context.Context) error {
	if err := p.Syncer.refresh(ctx); err != nil || p.mentions == 0 {
		return err
	}
	p.reviewing.Lock()
	defer p.reviewing.Unlock()
	if err := p.reviewSearches(ctx); err != nil {
		return err
	}
	return p.reviewCases(ctx)
}

func (p *plan) reviewSearches(ctx context.Context) error {
	if !slices.ContainsFunc(p.configured, func(r *sourceRun) bool { return r.source.Search }) {
		return nil
	}
	hits, err := p.Store.Hits(ctx)
	for _, hit := range hits {
		p.searched.Store(searchedRepo{hit.Search, strings.ToLower(hit.List)}, true)
	}
	return err
}

// reviewCases goes by all configured trackers, since a case is no more complete for one being left out of this sync.
func (p *plan) reviewCases(ctx context.Context) error {
	keys, err := p.Store.MissingFromCases(ctx, caseLinks, "", time.Now())
	if err != nil {
		return err
	}
	lacking := map[*sourceRun]bool{}
	for _, key := range keys {
		lacking[p.trackerFor(key, p.configured)] = true
		if _, seen := p.takenUp.Load(key); !seen && p.trackerFor(key, p.runs) != nil {
			p.casesWaiting.Store(true)
		}
	}
	if len(keys) > 0 {
		if keys, err = p.Store.MissingFromCases(ctx, caseLinks, config.KindJira, time.Now()); err != nil {
			return err
		}
	}
	jiraWaits := slices.ContainsFunc(keys, func(key string) bool { return p.trackerFor(key, p.configured) != nil })
	for _, r := range p.configured {
		r.lacking.Store(lacking[r] || r.kind == config.KindJira && jiraWaits)
	}
	return nil
}
