package index

import (
	"context"
	"sync"
	"time"

	"github.com/perflore/perflore/index/internal/store"
)

// Stats are the size, coverage and freshness of an index.
type Stats struct {
	Posts     int      `json:"posts"`
	Threads   int      `json:"threads"`
	Artifacts int      `json:"artifacts"`
	Records   int      `json:"records"` // raw copies
	Sources   []Source `json:"sources"`
	Behind    string   `json:"behind,omitempty"` // why threads may be missing at present
}

// A Source is one mailing list, Jira project, repository or search. A cross-post counts in each of its lists.
// A repository that no source reads, and of which only searches' hits are stored, is counted under those alone.
type Source struct {
	Kind      string    `json:"kind"` // "mail", "jira", "github" or "file"
	Name      string    `json:"name"`
	Threads   int       `json:"threads"`
	Undated   int       `json:"undated,omitempty"` // threads in which none of its posts has a date
	Posts     int       `json:"posts"`
	Issues    int       `json:"issues,omitempty"` // pull requests and backports included
	Backports int       `json:"backports,omitempty"`
	First     time.Time `json:"first,omitzero"`
	Last      time.Time `json:"last,omitzero"`
	// Repositories is set for a search: the number that its hits are in.
	Repositories int `json:"repositories,omitempty"`

	// The rest is set for a source that sync reads.
	SyncedAs    string    `json:"synced_as,omitempty"` // its name in the configuration
	Covers      string    `json:"covers,omitempty"`    // "all history", "since 2024-03-01"
	Stages      []Stage   `json:"stages,omitempty"`
	LastSuccess time.Time `json:"last_success,omitzero"`
	LastError   string    `json:"last_error,omitempty"`
	PausedUntil time.Time `json:"paused_until,omitzero"`
	Syncing     string    `json:"syncing,omitempty"` // what a running sync is at
}

// Stats counts what the index holds.
func (ix *Index) Stats(ctx context.Context) (*Stats, error) {
	if err := ix.readable(ctx); err != nil {
		return nil, err
	}
	behind := ix.behind(ctx)
	totals, err := ix.totals.get(ctx, ix.store)
	if err != nil {
		return nil, err
	}
	s := &Stats{Threads: totals.Threads, Artifacts: totals.Artifacts, Records: totals.Records, Sources: []Source{}}
	s.Behind = behind
	for _, c := range totals.Lists {
		s.Posts += c.Once
		s.Sources = append(s.Sources, Source{
			Kind: c.Source, Name: c.List, Threads: c.Threads, Undated: c.Undated, Posts: c.Posts,
			Issues: c.Issues, Backports: c.Backports, First: c.First, Last: c.Last,
		})
	}
	s.Sources, err = ix.withSyncStatus(ctx, s.Sources)
	return s, err
}

// A totalsCache spares a server from counting a million posts for each page.
type totalsCache struct {
	mu     sync.Mutex
	at     store.Position
	totals store.Totals
}

func (c *totalsCache) get(ctx context.Context, st *store.Store) (store.Totals, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	at, err := st.Position(ctx)
	if err != nil || at == c.at {
		return c.totals, err
	}
	totals, err := st.Totals(ctx)
	if err == nil {
		c.at, c.totals = at, totals
	}
	return totals, err
}
