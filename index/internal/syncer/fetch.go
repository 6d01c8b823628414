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

// No list of GitHub's keeps a cited issue fresh, so it is fetched again after a while.
const (
	recheckOpen     = 24 * time.Hour
	recheckResolved = 14 * recheckOpen // backports may still come
	recheckAbsent   = 30 * recheckOpen

	maxCitationFailures = 3 // in a row; then the tracker is at fault, not an issue
)

// readQueue empties the queue. It fails only for what would stop the source itself.
func (r *sourceRun) readQueue(ctx context.Context, what string) error {
	keys, size, failures := r.queue, r.tracker.BatchSize(), 0
	r.queue = nil
	for _, key := range keys {
		r.asked[key] = true
	}
	for len(keys) > 0 && failures < maxCitationFailures {
		if err := r.at(ctx, fmt.Sprintf("%s: %d left", what, len(keys))); err != nil {
			return err
		}
		batch := keys[:min(size, len(keys))]
		err := r.readCited(ctx, batch)
		_, paused := source.PausedUntil(err)
		switch {
		case err == nil:
			failures = 0
		case paused || errors.Is(err, source.ErrUnreachable) || ctx.Err() != nil:
			return fmt.Errorf("%s, with %d left: %w", what, len(keys), err)
		case len(batch) > 1: // one issue must not block the others
			size = 1
			continue
		default:
			r.citationErr, failures = cmp.Or(r.citationErr, fmt.Errorf("%s: %w", what, err)), failures+1
			if err := r.plan.Store.Cite(ctx, batch, time.Now()); err != nil { // to the back of the queue
				return err
			}
		}
		keys = keys[len(batch):]
	}
	return nil
}

func (r *sourceRun) readCited(ctx context.Context, keys []string) error {
	records, err := r.tracker.FetchIssues(ctx, keys)
	if err != nil {
		return err
	}
	issues, now := mainIssues(records), time.Now()
	// Marked before they are stored, or a crash between would allow a second hop.
	if err := r.plan.Store.Cite(ctx, append(issueKeys(issues), keys...), now); err != nil {
		return err
	}
	if err := r.add(ctx, records, nil); err != nil {
		return err
	}
	due := map[time.Duration][]string{recheckAbsent: slices.Clone(keys)}
	for _, p := range issues {
		wait := recheckResolved
		if p.Issue.Resolved.IsZero() {
			wait = recheckOpen
		}
		if due[wait] = append(due[wait], p.Key); slices.Contains(keys, p.Key) || len(keys) == 1 && len(issues) == 1 {
			r.result.Cited++
		}
	}
	for _, wait := range []time.Duration{recheckAbsent, recheckResolved, recheckOpen} { // a later one overrides
		if err := r.plan.Store.Cite(ctx, due[wait], now.Add(wait)); err != nil {
			return err
		}
	}
	return nil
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
