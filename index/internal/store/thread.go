package store

import (
	"context"
	"time"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/ingest"
)

// A Summary is a thread's own row.
type Summary struct {
	ID               int64
	Ref              string // the public id
	Title, URL       string
	Source, List     string
	Author           string
	Created, Updated time.Time
	Posts            int
	Verdict          fact.Verdict
	Issue            *ingest.Issue
	Filters          map[string][]string // its own, without those of its case
	Case             Brief

	opening []byte // packed; the body of the post that the thread is named after, if it was found by that name
}

// An opening post of under this many packed bytes is on a page that finding its thread reads anyway.
const smallOpening = 4 << 10

const withCase = `LEFT JOIN member m ON m.thread = t.id LEFT JOIN stored_case c ON c.id = m.case_id`

// Summaries returns the threads that the keys belong to, by key. A key is a
// public id or anything else that ingest.RefKey gives; unknown ones are left out.
func (s *Store) Summaries(ctx context.Context, keys []string) (map[string]Summary, error) {
	found := make(map[string]Summary, len(keys))
	if len(keys) == 0 {
		return found, nil
	}
	var i int
	var t Summary
	err := s.briefly(ctx, `SELECT j.key, t.id, t.ref, t.title, t.url, t.source, t.list, t.author, t.created, t.updated,
			t.posts, t.verdict, t.issue, t.filters, c.brief,
			iif(p.key = t.ref AND NOT p.bot AND length(p.body) < ?2, p.body, NULL)
		FROM json_each(?1) j CROSS JOIN name n ON n.hash = j.value CROSS JOIN post p ON p.id = n.post CROSS JOIN thread t ON t.id = p.thread `+withCase,
		list(hashes(keys), smallOpening),
		list(&i, &t.ID, &t.Ref, &t.Title, &t.URL, &t.Source, &t.List, &t.Author, unixTime{&t.Created}, unixTime{&t.Updated},
			&t.Posts, asJSON(&t.Verdict), asJSON(&t.Issue), asJSON(&t.Filters), asJSON(&t.Case), &t.opening),
		func() { found[keys[i]] = t })
	return found, err
}

// A Position is a point in the store's history of changes to threads.
type Position struct {
	Generation string // sequences of different generations do not compare
	Seq        int64
}

// Position returns the latest change.
func (s *Store) Position(ctx context.Context) (p Position, err error) {
	err = s.each(ctx, `SELECT value, (SELECT coalesce(max(seq), 0) FROM change) FROM meta WHERE name = ?`,
		list(metaGeneration), list(&p.Generation, &p.Seq), nil)
	return p, err
}

// A Change says that the thread with a public id was made, changed or removed.
type Change struct {
	Seq     int64
	Ref     string
	Thread  int64 // 0 if removed
	Dirty   bool  // its posts have changed since, so a further change is to come
	Filters map[string][]string
	Case    Brief
}

// Changes returns the first n changes after seq. Each id appears only at its latest change.
func (s *Store) Changes(ctx context.Context, after int64, n int) (all []Change, err error) {
	var c Change
	err = s.each(ctx, `SELECT seq, change.ref, coalesce(t.id, 0), EXISTS (SELECT 1 FROM dirty WHERE thread = t.id), t.filters, c.brief
		FROM change LEFT JOIN thread t ON t.id = change.thread `+withCase+`
		WHERE seq > ? ORDER BY seq LIMIT ?`, list(after, n),
		list(&c.Seq, &c.Ref, &c.Thread, &c.Dirty, asJSON(&c.Filters), asJSON(&c.Case)), func() { all = append(all, c) })
	return all, err
}
