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
	searches := map[string]int{} // their rows
	for _, s := range slices.DeleteFunc(saved, func(s store.Source) bool { return s.Status.Kind == "" }) {
		status := s.Status
		i := slices.IndexFunc(sources, func(c Source) bool {
			return !status.IsSearch() && c.Kind == status.Kind && strings.EqualFold(c.Name, status.List) && c.SyncedAs == ""
		})
		if i < 0 {
			i, sources = len(sources), append(sources, Source{Kind: status.Kind, Name: s.Name})
		}
		if status.IsSearch() {
			searches[s.Name] = i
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
	if len(searches) == 0 {
		return sources, nil
	}
	hits, err := ix.store.Hits(ctx)
	return withHits(sources, searches, hits), err
}

// withHits counts hits in the rows of their searches, and drops the repositories that hold nothing else.
func withHits(sources []Source, searches map[string]int, hits []store.Hit) []Source {
	threads, seen := map[string]map[int64]bool{}, map[[2]string]bool{}
	for _, hit := range hits {
		i, configured := searches[hit.Search]
		if !configured {
			continue
		}
		sources[i].add(hit.Tally)
		if pair := [2]string{hit.Search, hit.List}; !seen[pair] {
			seen[pair] = true
			sources[i].Repositories++
		}
		if threads[hit.List] == nil {
			threads[hit.List] = map[int64]bool{}
		}
		threads[hit.List][hit.Thread] = true
	}
	return slices.DeleteFunc(sources, func(s Source) bool {
		return s.Kind == "github" && s.SyncedAs == "" && len(threads[s.Name]) >= s.Threads
	})
}

func (s *Source) add(t store.Tally) {
	s.Threads, s.Undated = s.Threads+t.Threads, s.Undated+t.Undated
	s.Posts, s.Issues = s.Posts+t.Posts, s.Issues+t.Issues
	if !t.First.IsZero() && (s.First.IsZero() || t.First.Before(s.First)) {
		s.First = t.First
	}
	if t.Last.After(s.Last) {
		s.Last = t.Last
	}
}
