package source

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/span"
)

// StoredIssues tells a Jira source what the index has, and what it reads in an issue.
type StoredIssues interface {
	// IssueKeys returns, sorted, the keys of all issues whose page is at site.
	IssueKeys(ctx context.Context, site string) ([]string, error)
	// Issues returns those of keys that are stored.
	Issues(ctx context.Context, keys []string) (map[string]*ingest.Issue, error)
	// Blamed returns the keys of what an issue's text gives as its cause.
	Blamed(issue ingest.Record) []string
}

// begin notes, for a new cursor, the site's own time and whether issues came before it.
func (r *jiraRun) begin(ctx context.Context) error {
	if r.Stored == nil || !r.At.Changes.IsZero() {
		return nil
	}
	keys, err := r.Stored.IssueKeys(ctx, r.site)
	if err != nil {
		return err
	}
	newest := jiraScan{ask: span.Span{To: span.Forever}, size: 1}
	page, err := r.search(ctx, "updated", newest.query(""))
	if err != nil {
		return fmt.Errorf("searching: %w", err)
	}
	r.At.Inherited, r.At.HasJDK = len(keys) > 0, r.At.HasJDK || slices.ContainsFunc(keys, isJDKKey)
	if len(page.Issues) > 0 {
		r.At.Changes = span.Min(page.Issues[0].updated, time.Now()).Add(-overlap)
	}
	return nil
}

// compareStored looks once at each issue that was imported, or fetched under
// another query or by a release that asked for less. It lists a few fields,
// and fetches only the issues that differ in them or lack a relative.
func (r *jiraRun) compareStored(ctx context.Context) error {
	if r.Stored == nil || !r.At.Inherited || r.complete(stageStored, time.Time{}) {
		return nil
	}
	all, err := r.Stored.IssueKeys(ctx, r.site)
	if err != nil {
		return err
	}
	left := slices.DeleteFunc(all, func(key string) bool { return key <= r.At.ComparedTo || !jiraIssueKeyRE.MatchString(key) })
	for keys := range slices.Chunk(left, jiraKeysPerListing) {
		stale, err := r.stale(ctx, keys)
		if err != nil {
			return fmt.Errorf("%s: %w", stageStored, err)
		}
		if err := r.refresh(ctx, stale, "stored issues up to "+keys[len(keys)-1], func() { r.At.ComparedTo = keys[len(keys)-1] }); err != nil {
			return err
		}
	}
	r.reach(stageStored, time.Time{})
	return nil
}

func (r *jiraRun) stale(ctx context.Context, keys []string) (stale []string, err error) {
	hits, err := r.issues(ctx, jiraListedFields, keys)
	if err != nil {
		return nil, err
	}
	stored, err := r.storedAmong(ctx, hits, jiraHit.relatives)
	for _, hit := range hits {
		if slices.ContainsFunc(hit.relatives(), func(key string) bool { return stored[key] == nil }) || r.differs(hit, stored[hit.Key]) {
			stale = append(stale, hit.Key)
		}
	}
	return stale, err
}

func (r *jiraRun) differs(hit jiraHit, stored *ingest.Issue) bool {
	posts, err := ingest.Parse(ingest.Record{Format: ingest.JiraJSON, URL: r.site, Data: hit.raw})
	if err != nil || stored == nil || len(posts) == 0 {
		return true
	}
	now := posts[0].Issue
	return now.Verification != stored.Verification || now.Resolution != stored.Resolution || !slices.Equal(now.FixVersions, stored.FixVersions)
}

// storedAmong looks up the hits, and the issues that others gives for each.
func (r *jiraRun) storedAmong(ctx context.Context, hits []jiraHit, others func(jiraHit) []string) (map[string]*ingest.Issue, error) {
	keys := keysOf(hits)
	for _, hit := range hits {
		keys = append(keys, others(hit)...)
	}
	return r.Stored.Issues(ctx, keys)
}

// readChanges lists all that has changed on the site, and fetches what belongs
// to a stored issue. The query misses a cause's new backport, for example.
func (r *jiraRun) readChanges(ctx context.Context) error {
	if r.Stored == nil || r.At.Changes.IsZero() {
		return nil
	}
	window := span.Span{From: r.At.Changes, To: span.Forever}
	return r.scan(ctx, listing(""), window, func(hits []jiraHit, covered span.Span) error {
		hits = slices.DeleteFunc(r.unread(hits), func(h jiraHit) bool { return h.updated.Before(window.From) })
		stored, err := r.storedAmong(ctx, hits, jiraHit.owners)
		if err != nil {
			return err
		}
		hits = slices.DeleteFunc(hits, func(h jiraHit) bool {
			return !slices.ContainsFunc(append(h.owners(), h.Key), func(key string) bool { return stored[key] != nil })
		})
		for _, hit := range hits {
			delete(r.read, hit.Key) // it has changed since this run read it
		}
		return r.refresh(ctx, keysOf(hits), "changes to stored issues", func() {
			if covered.From.Equal(window.From) {
				r.At.Changes = span.Max(window.From, covered.To)
			}
		})
	})
}

// refresh emits the families of keys, with the cursor as advance leaves it.
func (r *jiraRun) refresh(ctx context.Context, keys []string, reading string, advance func()) error {
	records, err := r.fetch(ctx, nil, keys)
	if err != nil {
		return err
	}
	advance()
	return r.emit(Page{Records: records, Reading: reading, Refreshed: true})
}
