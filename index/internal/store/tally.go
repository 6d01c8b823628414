package store

import (
	"context"
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/thread"
)

// A Tally counts what one list, project or repository holds.
type Tally struct {
	Source, List string
	Threads      int
	Undated      int // threads without a dated post here
	Posts        int
	Once         int // Posts, with a cross-post counted under one list alone
	Issues       int // backports included
	Backports    int
	First, Last  time.Time
}

func (c *Tally) count(p *thread.Post) {
	c.Posts++
	if c.List == p.List {
		c.Once++
	}
	if p.Issue != nil {
		c.Issues++
	}
	if thread.IsBackport(&p.Post) {
		c.Backports++
	}
	if !p.Date.IsZero() && (c.First.IsZero() || p.Date.Before(c.First)) {
		c.First = p.Date
	}
	if p.Date.After(c.Last) {
		c.Last = p.Date
	}
}

func (t *tx) saveTally(id int64, th *thread.Thread) {
	var tallies []Tally
	for _, p := range th.Posts {
		lists := p.Lists
		if lists == nil {
			lists = []string{""}
		}
		for _, name := range lists {
			source := thread.SourceOf(p, name)
			i := slices.IndexFunc(tallies, func(c Tally) bool { return c.Source == source && c.List == name })
			if i < 0 {
				i, tallies = len(tallies), append(tallies, Tally{Source: source, List: name})
			}
			tallies[i].count(p)
		}
	}
	tallies[0].Posts += th.Omitted
	tallies[0].Once += th.Omitted
	for _, c := range tallies {
		t.exec(`INSERT INTO tally VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			id, c.Source, c.List, c.Posts, c.Once, c.Issues, c.Backports, unixTime{&c.First}, unixTime{&c.Last})
	}
}

// Totals are the size of the store.
type Totals struct {
	Records, Threads, Artifacts int
	Lists                       []Tally
}

// Totals counts everything.
func (s *Store) Totals(ctx context.Context) (all Totals, err error) {
	err = s.each(ctx, `SELECT (SELECT coalesce(max(id), 0) FROM record), (SELECT count(thread) FROM change), (SELECT count(*) FROM artifact)`,
		nil, list(&all.Records, &all.Threads, &all.Artifacts), nil)
	if err != nil {
		return all, err
	}
	var c Tally
	err = s.each(ctx, `SELECT source, list, count(*), sum(first IS NULL), sum(posts), sum(once), sum(issues), sum(backports), min(first), max(last)
		FROM tally GROUP BY source, list`, nil,
		list(&c.Source, &c.List, &c.Threads, &c.Undated, &c.Posts, &c.Once, &c.Issues, &c.Backports, unixTime{&c.First}, unixTime{&c.Last}),
		func() { all.Lists = append(all.Lists, c) })
	return all, err
}
