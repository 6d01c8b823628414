package syncer

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest"
)

// citing is a tracker's part in following citations.
type citing struct {
	queue       []string
	asked       map[string]bool // in this sync
	mentioned   int             // keys asked for under the cap
	citationErr error           // the first, which stops nothing else

	hadCases bool
	lacking  atomic.Bool // its cases wait for an issue, from it or from another tracker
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
		keys, err := p.Store.MissingFromCases(ctx, caseLinks, "", time.Now())
		if err != nil {
			return err
		}
		if p.takeUp(keys); !p.deal(keys) {
			break
		}
		if err := p.each(hasQueue, (*sourceRun).readCases)(ctx); err != nil {
			return err
		}
	}
	for _, r := range p.runs {
		if r.active() && r.tracker != nil { // to show its stage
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
		keys, err := r.plan.Store.MissingFromCases(ctx, caseLinks, "", time.Now())
		r.queue = slices.DeleteFunc(keys, func(key string) bool {
			return r.asked[key] || r.plan.trackerFor(key, r.plan.runs) != r
		})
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
	r.hadCases = true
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
			p.Log.Info(fmt.Sprintf("%s: %d more mentioned issues are left for the next sync", r.name, left))
		}
		r.queue, r.mentioned = r.queue[:n], r.mentioned+n
		return r.readQueue(ctx, "mentioned issues")
	})(ctx)
}

func hasQueue(r *sourceRun) bool { return len(r.queue) > 0 }

// deal gives each key to its tracker, and reports whether any has work.
func (p *plan) deal(keys []string) (dealt bool) {
	active := slices.DeleteFunc(slices.Clone(p.runs), func(r *sourceRun) bool { return !r.active() })
	for _, key := range keys {
		r := p.ownerOf(key, p.runs)
		// No other source stands in for one that is paused, since it would only meet the same limit.
		if r == nil || r.err != nil && r.result.PausedUntil.IsZero() {
			r = p.trackerFor(key, active)
		}
		if r != nil && r.active() && !r.asked[key] {
			r.queue, dealt = append(r.queue, key), true
		}
	}
	return dealt
}

// ownerOf returns the source that reads key's repository, or else the search that has hits in it, if any.
func (p *plan) ownerOf(key string, among []*sourceRun) (owner *sourceRun) {
	repo := strings.ToLower(ingest.Project(key))
	for _, r := range among {
		if r.tracker == nil || !r.tracker.Serves(key) {
			continue
		}
		if r.source.List != "" && r.source.List == repo {
			return r
		}
		if owner == nil && p.hasHits(r.name, repo) {
			owner = r
		}
	}
	return owner
}

// trackerFor returns key's owner, or else the first tracker that could have it.
// Only the key comes from a post, never an address.
func (p *plan) trackerFor(key string, among []*sourceRun) *sourceRun {
	if owner := p.ownerOf(key, among); owner != nil {
		return owner
	}
	for _, r := range among {
		if r.tracker != nil && r.tracker.Serves(key) {
			return r
		}
	}
	return nil
}
