package index

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/store"
)

// A Stage is one part of reading a source. docs/sync.md names them.
type Stage = store.Stage

// A Coverage says how much of one configured source has been read.
type Coverage struct {
	Source string    `json:"source"`
	Kind   string    `json:"kind"`             // "mail", "jira" or "github"
	Covers string    `json:"covers,omitempty"` // "all history", "since 2024-03-01"
	Stages []Stage   `json:"stages,omitempty"` // in the order in which they are read
	ReadAt time.Time `json:"read_at,omitzero"` // when it was last read to its end
}

// Pending names the stages that are not complete.
func (c Coverage) Pending() (names []string) {
	for _, stage := range c.Stages {
		if !stage.Complete {
			names = append(names, stage.Name)
		}
	}
	return names
}

// Coverage returns the sources that sync has begun. It is empty if all was imported.
func (ix *Index) Coverage(ctx context.Context) (all []Coverage, err error) {
	saved, err := ix.store.Sources(ctx)
	for _, s := range saved {
		if status := s.Status; status.Kind != "" {
			all = append(all, Coverage{s.Name, status.Kind, status.Covers, status.Stages, status.LastSuccess})
		}
	}
	return all, err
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
		row.Stages = status.Stages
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
