package store

import (
	"context"

	"github.com/perflore/perflore/ingest"
)

// NoteFound says that the source named search has found these issues.
func (s *Store) NoteFound(ctx context.Context, search string, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	return s.write(ctx, func(t *tx) {
		for _, key := range keys {
			t.exec(`INSERT OR IGNORE INTO found VALUES (?, ?)`, search, hash(key))
		}
	})
}

// A Hit is the thread of an issue that a search has found.
type Hit struct {
	Search string
	Thread int64
	Tally  // of its posts in the issue's repository
}

// Hits returns what the searches have found.
func (s *Store) Hits(ctx context.Context) (hits []Hit, err error) {
	h := Hit{Tally: Tally{Threads: 1}}
	err = s.each(ctx, `SELECT DISTINCT f.search, t.thread, t.list, t.first IS NULL, t.posts, t.issues, t.first, t.last
		FROM found f CROSS JOIN name n ON n.hash = f.issue AND n.own CROSS JOIN post p ON p.id = n.post
		CROSS JOIN tally t ON t.thread = p.thread AND t.source = 'github' AND t.list = p.list`, nil,
		list(&h.Search, &h.Thread, &h.List, &h.Undated, &h.Posts, &h.Issues, unixTime{&h.First}, unixTime{&h.Last}),
		func() { hits = append(hits, h) })
	return hits, err
}

// SearchesThatFound returns the searches that have found the issue of any of these posts.
func (s *Store) SearchesThatFound(ctx context.Context, keys []string) (searches []string, err error) {
	var issues []int64
	for _, key := range keys {
		issues = append(issues, hash(ingest.IssueKey(ingest.PlainKey(key))))
	}
	var name string
	err = s.each(ctx, `SELECT DISTINCT search FROM found WHERE issue IN (SELECT value FROM json_each(?))`,
		list(jsonSet(issues)), list(&name), func() { searches = append(searches, name) })
	return searches, err
}

// SearchNamed returns the spelling of a search that has found something, even if it
// is no longer configured, or else "". A name that has passed to another kind of source is no search's.
func (s *Store) SearchNamed(ctx context.Context, name string) (search string, err error) {
	err = s.each(ctx, `SELECT name FROM source WHERE name = ? COLLATE NOCASE AND status ->> 'list' IS NULL
		AND EXISTS (SELECT 1 FROM found WHERE search = name)`, list(name), list(&search), nil)
	return search, err
}
