package index

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/index/internal/syncer"
)

type (
	// SyncOptions tune [Index.Sync]. The zero value syncs everything.
	SyncOptions = syncer.Options
	// A SyncResult is what one source has brought so far.
	SyncResult = syncer.Result
)

func (ix *Index) newSyncer() *syncer.Syncer {
	return &syncer.Syncer{Dir: ix.dir, Store: ix.store, Log: ix.opt.Log, Work: ix.working, Add: ix.add, Refresh: ix.refresh}
}

// Sync fetches what is new from the sources in the folder's perflore.toml, and
// returns once it can be searched. A source that fails stops no other: the
// error then names it, and the results, one for each source, say why.
func (ix *Index) Sync(ctx context.Context, opt SyncOptions) ([]SyncResult, error) {
	results, err := ix.newSyncer().Sync(ctx, opt)
	if errors.Is(err, syncer.ErrUnknownSource) {
		err = badRequest("%v", err)
	}
	return results, err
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

// withSyncStatus adds to the counted sources how their syncs went. A source
// that has brought nothing, or that shares its list with another, gets its own row.
func (ix *Index) withSyncStatus(ctx context.Context, sources []Source) ([]Source, error) {
	saved, err := ix.store.Sources(ctx)
	if err != nil {
		return nil, err
	}
	for _, s := range slices.DeleteFunc(saved, func(s store.Source) bool { return s.Status.Kind == "" }) {
		status := s.Status
		i := slices.IndexFunc(sources, func(c Source) bool {
			return c.Kind == status.Kind && strings.EqualFold(c.Name, status.List) && c.SyncedAs == ""
		})
		if i < 0 {
			i, sources = len(sources), append(sources, Source{Kind: status.Kind, Name: s.Name})
		}
		row := &sources[i]
		row.SyncedAs, row.Covers, row.LastSuccess, row.LastError = s.Name, status.Covers, status.LastSuccess, status.LastError
		if time.Now().Before(status.PausedUntil) {
			row.PausedUntil = status.PausedUntil
		}
		if status.Reading != "" {
			if busy, _ := ix.writerAtWork(); busy { // else the sync was killed
				row.Syncing = status.Reading
			}
		}
	}
	return sources, nil
}
