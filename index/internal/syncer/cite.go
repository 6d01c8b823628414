package syncer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/store"
)

// citing is a tracker's part in following citations.
type citing struct {
	queue       []string
	asked       map[string]bool // in this sync
	mentioned   int             // keys asked for under the cap
	citationErr error           // the first, which stops nothing else

	hadCases, casesComplete bool
}

var caseLinks = store.CaseLinks{
	Same: []string{link.DuplicateOf, link.DuplicatedBy, link.TrackedBy, link.FixedBy},
	Wanted: []string{
		link.CausedBy, link.DuplicateOf, link.DuplicatedBy, link.TrackedBy, link.FixedBy, link.Fixes,
		link.ReviewedIn, link.Reviews, link.BackportOf, link.BackportedBy,
	},
	Cause: link.CausedBy,
	Fixes: []string{link.Fixes, link.Reviews},
}

// completeCases fetches all that regressions lack, and then what that shows to be lacking.
func (p *plan) completeCases(ctx context.Context) error {
	for p.mentions > 0 {
		keys, err := p.Store.MissingFromCases(ctx, caseLinks, time.Now())
		if err != nil {
			return err
		}
		if !p.deal(keys) {
			break
		}
		if err := p.each(hasQueue, (*sourceRun).readCases)(ctx); err != nil {
			return err
		}
	}
	for _, r := range p.runs {
		// Cases are complete only once the regressions themselves have been read.
		if r.active() && (r.result.Kind == config.KindJira && (r.inHistory || r.finished) || r.result.Kind != config.KindJira && r.hadCases) {
			r.casesComplete = r.citationErr == nil
			r.rest(ctx, nil)
		}
	}
	return nil
}

// completeOwnCases follows a page of Jira's, so that no case waits for the rest of the query.
func (r *sourceRun) completeOwnCases(ctx context.Context) error {
	for r.plan.mentions > 0 {
		// In history, other sources bring so much that waiting for it to be derived would stall this one.
		if !r.inHistory {
			if err := r.plan.refresh(ctx); err != nil {
				return err
			}
		}
		keys, err := r.plan.Store.MissingFromCases(ctx, caseLinks, time.Now())
		r.queue = slices.DeleteFunc(keys, func(key string) bool { return r.asked[key] || r.plan.trackerFor(key, anySource) != r })
		if err != nil || len(r.queue) == 0 {
			return err
		}
		if err := r.readCases(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (r *sourceRun) readCases(ctx context.Context) error {
	r.hadCases, r.casesComplete = true, false
	return r.readQueue(ctx, "what regressions cite")
}

// followMentions fetches, up to the cap, what performance threads merely name, and cited issues that are due again.
func (p *plan) followMentions(ctx context.Context) error {
	if p.mentions == 0 {
		return nil
	}
	keys, err := p.Store.Citations(ctx, time.Now())
	if err != nil || !p.deal(keys) {
		return err
	}
	return p.each(hasQueue, func(r *sourceRun, ctx context.Context) error {
		n := min(len(r.queue), p.mentions-r.mentioned)
		if left := len(r.queue) - n; left > 0 && n > 0 {
			p.Log.Info(fmt.Sprintf("%s: %d more mentioned issues are left for the next sync", r.result.Name, left))
		}
		r.queue, r.mentioned = r.queue[:n], r.mentioned+n
		return r.readQueue(ctx, "mentioned issues")
	})(ctx)
}

func hasQueue(r *sourceRun) bool { return len(r.queue) > 0 }

// deal gives each key to its tracker, and reports whether any has work.
func (p *plan) deal(keys []string) (dealt bool) {
	for _, key := range keys {
		if r := p.trackerFor(key, (*sourceRun).active); r != nil && !r.asked[key] {
			r.queue, dealt = append(r.queue, key), true
		}
	}
	return dealt
}

// trackerFor returns the first tracker that could have key. Only the key comes from a post, never an address.
func (p *plan) trackerFor(key string, usable func(*sourceRun) bool) *sourceRun {
	for _, r := range p.runs {
		if r.tracker != nil && usable(r) && r.tracker.Serves(key) {
			return r
		}
	}
	return nil
}
