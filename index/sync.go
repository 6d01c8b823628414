package index

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/ingest/source"
)

// refreshInterval is how soon fetched records can be searched while a sync goes on.
const refreshInterval = 3 * time.Second

// SyncOptions tune [Index.Sync]. The zero value syncs everything.
type SyncOptions struct {
	// Sources are names, or kinds such as "mail". "citations" is that step alone.
	Sources []string
	// Since bounds this run, in place of the configuration's bounds.
	Since time.Time
	// Progress hears of each source as it starts, moves and ends, from any goroutine.
	Progress func(SyncResult)

	unattended bool // keep to the pauses of earlier runs
}

// A SyncResult is what one source has brought so far.
type SyncResult struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	New     int    `json:"new"`     // posts
	Updated int    `json:"updated"` // posts now shown from a later or less damaged copy
	Cited   int    `json:"cited"`   // issues fetched because a thread cites them
	Covers  string `json:"covers,omitempty"`
	Reading string `json:"-"` // where it is; empty once it has ended

	Error       string    `json:"error,omitempty"`
	PausedUntil time.Time `json:"paused_until,omitzero"`
}

// Sync fetches what is new from the sources in the folder's perflore.toml, side
// by side, and then the issues that performance threads cite. It returns once
// all of that can be searched. A source that fails stops no other: the error
// then names it, and the results, one for each source, say why.
func (ix *Index) Sync(ctx context.Context, opt SyncOptions) ([]SyncResult, error) {
	cfg, err := config.Load(ix.dir)
	if err != nil {
		return nil, err
	}
	runs, err := ix.planSync(ctx, cfg, opt)
	if err != nil {
		return nil, err
	}
	err = ix.working(ctx, func() error {
		if err := ix.sideBySide(ctx, runs, (*sourceRun).read); err != nil {
			return err
		}
		return ix.followCitations(ctx, runs, cfg.Sync.Citations)
	})
	results := make([]SyncResult, len(runs))
	for i, run := range runs {
		results[i] = run.result
	}
	if ctx.Err() != nil {
		return results, ctx.Err()
	}
	return results, errors.Join(syncFailure(runs), err)
}

// sideBySide takes every run through one step, indexing what they bring as it comes.
func (ix *Index) sideBySide(ctx context.Context, runs []*sourceRun, step func(*sourceRun, context.Context) error) error {
	var running sync.WaitGroup
	for _, run := range runs {
		if !run.resting {
			running.Go(func() { run.end(ctx, step(run, ctx)) })
		}
	}
	done := make(chan struct{})
	go func() { running.Wait(); close(done) }()
	for {
		select {
		case <-done:
			return ix.refresh(ctx)
		case <-time.After(refreshInterval):
			_ = ix.refresh(ctx) // a fault that lasts is the last call's to report
		}
	}
}

func syncFailure(runs []*sourceRun) error {
	var failed, paused []string
	offline := true
	for _, run := range runs {
		offline = offline && errors.Is(run.err, source.ErrUnreachable)
		if !run.result.PausedUntil.IsZero() && run.err != nil {
			paused = append(paused, run.result.Name)
		} else if run.err != nil {
			failed = append(failed, run.result.Name)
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

// SyncEvery syncs now and again after each wait, until ctx ends. What happens
// goes to the log, and to the sources in [Stats]. It fails only if the first
// sync cannot start, as with a mistake in the configuration.
func (ix *Index) SyncEvery(ctx context.Context, wait time.Duration) error {
	for first := true; ; first = false {
		results, err := ix.Sync(ctx, SyncOptions{unattended: true})
		select {
		case <-ctx.Done():
			return nil
		default:
		}
		if first && results == nil {
			return err
		}
		ix.logSync(results, err)
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
	}
}

func (ix *Index) logSync(results []SyncResult, err error) {
	for _, r := range results {
		if r.New+r.Updated > 0 {
			ix.opt.Log.Info("synced", "source", r.Name, "new", r.New, "updated", r.Updated)
		}
		if r.Error != "" {
			ix.opt.Log.Warn("a source is behind", "source", r.Name, "error", r.Error)
		}
	}
	if err != nil {
		ix.opt.Log.Warn("sync is incomplete", "error", err)
	}
}
