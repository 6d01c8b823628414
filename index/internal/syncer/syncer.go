// Package syncer runs the configured sources, and fetches the issues that threads cite.
package syncer

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/source"
)

// ErrUnknownSource says that a name in [Options] is not in the configuration.
var ErrUnknownSource = errors.New("unknown source")

// A Syncer syncs one data folder.
type Syncer struct {
	Dir   string
	Store *store.Store // [Syncer.Check] and [Syncer.Estimate] can do without
	Log   *slog.Logger
	// Work runs a whole sync as a writer's job.
	Work func(ctx context.Context, job func() error) error
	// Add commits records with the cursor, if any, that covers them. Without private, it skips what is not public.
	Add func(ctx context.Context, records []ingest.Record, cursor *store.Cursor, private bool) (store.Added, error)
	// Refresh derives and indexes what has been added.
	Refresh func(context.Context) error

	warnedOfToken sync.Once
	refreshing    sync.Mutex
}

// Options tune [Syncer.Sync]. The zero value syncs everything.
type Options struct {
	// Sources are names, or kinds such as "mail". "citations" is that step alone.
	Sources []string
	// Since bounds this run, in place of the configuration's bounds.
	Since time.Time
	// Progress hears of each source as it starts, moves and ends, from any goroutine.
	Progress func(Result)

	Unattended bool // keep to the pauses of earlier runs
}

// A Result is what one source has brought so far.
type Result struct {
	Kind    string        `json:"kind"`
	Name    string        `json:"name"`
	New     int           `json:"new"`     // posts
	Updated int           `json:"updated"` // posts now shown from a later or less damaged copy
	Private int           `json:"private"` // posts skipped as not public
	Cited   int           `json:"cited"`   // issues fetched because a thread cites them
	Covers  string        `json:"covers,omitempty"`
	Stages  []store.Stage `json:"stages,omitempty"`
	Reading string        `json:"-"` // where it is; empty once it has ended

	Error       string    `json:"error,omitempty"`
	PausedUntil time.Time `json:"paused_until,omitzero"`
}

// Sync fetches what is new from the sources in the folder's perflore.toml, and
// the issues that threads cite. It returns once all of that can be searched. A
// source that fails stops no other: the error then names it, and the results,
// one for each source, say why.
func (s *Syncer) Sync(ctx context.Context, opt Options) ([]Result, error) {
	p, gone, err := s.plan(ctx, opt)
	if err != nil {
		return nil, err
	}
	for _, name := range gone { // or its last error would stand for ever
		if err := s.Store.SetStatus(ctx, name, store.SourceStatus{}); err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(p.runs, rationed) {
		s.warnedOfToken.Do(func() { s.Log.Info(withoutToken) })
	}
	err = s.Work(ctx, func() error { return p.run(ctx) })
	results := make([]Result, len(p.runs))
	for i, run := range p.runs {
		results[i] = run.result
	}
	if ctx.Err() != nil {
		return results, ctx.Err()
	}
	return results, errors.Join(failure(p.runs), err)
}

const withoutToken = "without GITHUB_TOKEN, GitHub allows 60 requests an hour, and they go first to the pull requests and " +
	"issues that regressions cite; a token allows 5,000, which adds users' reports and the repositories' history in hours instead of days"

func failure(runs []*sourceRun) error {
	var failed, paused []string
	offline := true
	for _, run := range runs {
		offline = offline && errors.Is(run.err, source.ErrUnreachable)
		if !run.result.PausedUntil.IsZero() && run.err != nil {
			paused = append(paused, run.name)
		} else if run.err != nil {
			failed = append(failed, run.name)
		}
	}
	var parts []string
	if len(failed) > 0 {
		parts = append(parts, strings.Join(failed, ", ")+" failed")
	}
	if len(paused) > 0 {
		parts = append(parts, strings.Join(paused, ", ")+" paused by a rate limit")
	}
	switch {
	case len(parts) == 0:
		return nil
	case offline:
		return errors.New("no source could be reached; is there no network? Offline, 'perflore import PATH' reads archives from files")
	}
	return fmt.Errorf("%s; what was fetched is saved, and the next sync goes on from there", strings.Join(parts, "; "))
}
