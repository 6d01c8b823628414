package index

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/perflore/perflore/index/internal/syncer"
	"github.com/perflore/perflore/ingest/source"
)

type (
	// SyncOptions tune [Index.Sync]. The zero value syncs everything.
	SyncOptions = syncer.Options
	// A SyncResult is what one source has brought so far.
	SyncResult = syncer.Result
	// A SyncEstimate is what a sync of one source is expected to take.
	SyncEstimate = syncer.Estimate
	// A SourceCheck says whether one source answers as expected.
	SourceCheck = syncer.Check
	// A SourceFinding is one thing that such a check looked at.
	SourceFinding = source.Finding
)

func (ix *Index) newSyncer() *syncer.Syncer {
	return &syncer.Syncer{Dir: ix.dir, Store: ix.store, Log: ix.opt.Log, Work: ix.working, Add: ix.add, Refresh: ix.refresh}
}

// Sync fetches what is new from the sources in the folder's perflore.toml, and
// returns once it can be searched. A source that fails stops no other: the
// error then names it, and the results, one for each source, say why.
func (ix *Index) Sync(ctx context.Context, opt SyncOptions) ([]SyncResult, error) {
	results, err := ix.newSyncer().Sync(ctx, opt)
	return results, syncError(err)
}

func syncError(err error) error {
	if errors.Is(err, syncer.ErrUnknownSource) {
		return badRequest("%v", err)
	}
	return err
}

// EstimateSync says what a sync of the data folder dir would cost. It creates no store.
func EstimateSync(ctx context.Context, dir string, opt SyncOptions) ([]SyncEstimate, error) {
	s := &syncer.Syncer{Dir: dir}
	if _, err := os.Stat(filepath.Join(dir, storeFile)); err == nil {
		ix, err := Open(ctx, dir, Options{})
		if err != nil {
			return nil, err
		}
		defer ix.Close()
		s = ix.newSyncer()
	}
	estimates, err := s.Estimate(ctx, opt)
	return estimates, syncError(err)
}

// CheckSources says whether the sources of the data folder dir answer as expected. It opens no store.
func CheckSources(ctx context.Context, dir string, opt SyncOptions) ([]SourceCheck, error) {
	checks, err := (&syncer.Syncer{Dir: dir}).Check(ctx, opt)
	return checks, syncError(err)
}

// SyncEvery syncs now and again after each wait, until ctx ends. What happens
// goes to the log, and to the sources in [Stats]. It fails only if the first
// sync cannot start, as with a mistake in the configuration.
func (ix *Index) SyncEvery(ctx context.Context, wait time.Duration) error {
	s := ix.newSyncer()
	for first := true; ; first = false {
		results, err := s.Sync(ctx, SyncOptions{Unattended: true})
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
