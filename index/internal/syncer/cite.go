package syncer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/source"
)

// No query keeps a cited issue fresh, so it is fetched again after a while.
const (
	recheckOpen     = 24 * time.Hour
	recheckResolved = 14 * recheckOpen // backports may still come
	recheckAbsent   = 30 * recheckOpen

	maxCitationFailures = 3 // in a row; then the tracker is at fault, not an issue
)

// followCitations gives each wanted key to the first tracker that could have
// it. Only the key comes from a post, never an address.
func (s *Syncer) followCitations(ctx context.Context, runs []*sourceRun, limit int) error {
	runs = slices.DeleteFunc(slices.Clone(runs), func(r *sourceRun) bool {
		_, tracker := r.source.(source.Tracker)
		return !tracker || r.err != nil || r.resting
	})
	if len(runs) == 0 || limit == 0 {
		return nil
	}
	keys, err := s.Store.Citations(ctx, time.Now())
	if err != nil {
		return err
	}
	for _, key := range keys {
		if i := slices.IndexFunc(runs, func(r *sourceRun) bool { return r.source.(source.Tracker).Serves(key) }); i >= 0 {
			runs[i].citations = append(runs[i].citations, key)
		}
	}
	runs = slices.DeleteFunc(runs, func(r *sourceRun) bool { return len(r.citations) == 0 })
	return s.sideBySide(ctx, runs, func(r *sourceRun, ctx context.Context) error { return r.readCitations(ctx, limit) })
}

func (r *sourceRun) readCitations(ctx context.Context, limit int) (first error) {
	keys, failures := r.citations[:min(limit, len(r.citations))], 0
	for i, key := range keys {
		err := r.at(ctx, fmt.Sprintf("cited issue %d of %d", i+1, len(keys)))
		if err == nil {
			err = r.readCitation(ctx, key)
		}
		if err == nil {
			failures = 0
			continue
		}
		err = fmt.Errorf("following citations: %w", err)
		if _, paused := source.PausedUntil(err); paused || errors.Is(err, source.ErrUnreachable) {
			return err
		}
		if first, failures = cmp.Or(first, err), failures+1; failures == maxCitationFailures {
			return first
		}
	}
	if left := len(r.citations) - len(keys); left > 0 {
		r.syncer.Log.Info(fmt.Sprintf("%s: %d more cited issues are left for the next sync", r.result.Name, left))
	}
	return first
}

func (r *sourceRun) readCitation(ctx context.Context, key string) error {
	records, err := r.source.(source.Tracker).FetchIssue(ctx, key)
	now := time.Now()
	if err != nil { // to the back of the queue
		return cmp.Or(r.syncer.Store.Cite(ctx, []string{key}, now), err)
	}
	issues := mainIssues(records)
	if len(records) == 0 {
		return r.syncer.Store.Cite(ctx, []string{key}, now.Add(recheckAbsent))
	}
	// Marked before they are stored, or a crash between would allow a second hop.
	keys := append(issueKeys(issues), key)
	if err := r.syncer.Store.Cite(ctx, keys, now); err != nil {
		return err
	}
	if err := r.add(ctx, records, nil); err != nil {
		return err
	}
	r.result.Cited++
	if slices.ContainsFunc(issues, func(p ingest.Post) bool { return p.Issue.Resolved.IsZero() }) {
		return r.syncer.Store.Cite(ctx, keys, now.Add(recheckOpen))
	}
	return r.syncer.Store.Cite(ctx, keys, now.Add(recheckResolved))
}

// mainIssues returns the opening posts of the issues and pull requests among records.
func mainIssues(records []ingest.Record) (issues []ingest.Post) {
	for _, record := range records {
		if record.Format != ingest.JiraJSON && record.Format != ingest.GitHubJSON {
			continue
		}
		posts, _ := ingest.Parse(record) // reported when it is stored
		for _, p := range posts {
			if p.Issue != nil && p.Key == p.Topic {
				issues = append(issues, p)
			}
		}
	}
	return issues
}

func issueKeys(issues []ingest.Post) (keys []string) {
	for _, p := range issues {
		keys = append(keys, p.Key)
	}
	return keys
}
