package store

import (
	"context"
	"fmt"
	"time"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/thread"
)

// A Dirty is a thread whose posts have changed.
type Dirty struct{ Seq, Thread int64 }

// Dirty returns the first n dirty threads after seq.
func (s *Store) Dirty(ctx context.Context, after int64, n int) (all []Dirty, err error) {
	var d Dirty
	err = s.each(ctx, `SELECT seq, thread FROM dirty WHERE seq > ? ORDER BY seq LIMIT ?`, list(after, n),
		list(&d.Seq, &d.Thread), func() { all = append(all, d) })
	return all, err
}

// CountDirty returns the number of dirty threads.
func (s *Store) CountDirty(ctx context.Context) (n int64, err error) {
	err = s.each(ctx, `SELECT count(*) FROM dirty`, nil, list(&n), nil)
	return n, err
}

// Derived is what was worked out for a dirty thread.
type Derived struct {
	Dirty
	Posts   *thread.Thread // extracted; nil if the thread was merged into another
	Verdict classify.Verdict
	Facts   link.Facts
	Filters map[string][]string
}

// Settle replaces the rows of each thread, unless it changed again meanwhile.
func (s *Store) Settle(ctx context.Context, threads []Derived) error {
	return s.write(ctx, func(t *tx) {
		for i := range threads {
			d := &threads[i]
			if t.exec(`DELETE FROM dirty WHERE seq = ? AND thread = ?`, d.Seq, d.Thread) == 0 {
				continue
			}
			homes := t.forget(d.Thread)
			if d.Posts != nil {
				t.saveThread(d)
				t.saveTally(d.Thread, d.Posts)
				t.saveFacts(d.Thread, d.Facts)
				t.saveArtifacts(d.Thread, d.Posts)
				t.saveComparisons(d.Thread, d.Posts)
			}
			t.rehome(d.Thread, homes)
		}
	})
}

// A home is the occurrence that an artifact's stored data came from.
type home struct{ artifact, rank string }

// forget deletes a thread's rows, and returns the artifacts that went with them.
func (t *tx) forget(id int64) (homes []home) {
	var ref string
	t.each(`DELETE FROM thread WHERE id = ? RETURNING ref`, list(id), list(&ref), nil)
	if ref == "" {
		return nil
	}
	t.exec(`REPLACE INTO change (ref, thread) SELECT ref, NULL FROM change WHERE ref = ? AND thread = ?`, ref, id)
	for _, table := range []string{"tally", "occurrence", "comparison", "link", "fix", "workaround"} {
		t.exec(`DELETE FROM `+table+` WHERE thread = ?`, id)
	}
	var h home
	t.each(`DELETE FROM artifact WHERE thread = ? RETURNING id, rank`, list(id), list(&h.artifact, &h.rank),
		func() { homes = append(homes, h) })
	return homes
}

// rehome lets other threads offer their copy of an artifact whose best occurrence is gone.
func (t *tx) rehome(id int64, homes []home) {
	for _, h := range homes {
		t.exec(`REPLACE INTO dirty (thread) SELECT DISTINCT thread FROM occurrence WHERE artifact = ?1 AND thread <> ?2
			AND NOT EXISTS (SELECT 1 FROM artifact WHERE id = ?1 AND rank <= ?3)`, h.artifact, id, h.rank)
	}
}

func (t *tx) saveThread(d *Derived) {
	th, lead, updated := d.Posts, d.Posts.Lead(), d.Posts.Updated()
	t.exec(`INSERT INTO thread VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		d.Thread, th.ID, th.Title, th.URL(), lead.Source, lead.List, lead.Author, unixTime{&lead.Date}, unixTime{&updated},
		len(th.Posts)+th.Omitted, d.Verdict.Class, asJSON(&d.Verdict), asJSON(&th.Issue), asJSON(&d.Filters))
	t.exec(`REPLACE INTO change (ref, thread) VALUES (?, ?)`, th.ID, d.Thread)
}

func (t *tx) saveFacts(id int64, f link.Facts) {
	for _, l := range f.Links {
		t.exec(`INSERT INTO link VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, id, l.Type, l.Target, hash(l.Target), l.URL, l.Evidence, l.Post, l.Line)
	}
	for _, fix := range f.Fixes {
		t.exec(`INSERT INTO fix VALUES (?, ?, ?, ?, ?)`, id, fix.Version, fix.Build, fix.Issue, unixTime{&fix.Date})
	}
	for _, w := range f.Workarounds {
		t.exec(`INSERT INTO workaround VALUES (?, ?, ?, ?, ?)`, id, w.Flag, w.Evidence, w.Post, w.Line)
	}
}

func (t *tx) saveArtifacts(id int64, th *thread.Thread) {
	for _, p := range th.Posts {
		for i := range p.Report.Artifacts {
			a := &p.Report.Artifacts[i]
			fingerprint := a.Fingerprint()
			t.exec(`INSERT INTO occurrence VALUES (?, ?, ?, ?, ?, ?, ?)`, id, p.Key, fingerprint, a.FirstLine, a.LastLine, a.QuoteDepth, a.Label)
			rank := fmt.Sprintf("%03d %s %s %08d", a.QuoteDepth, p.Date.Format(time.RFC3339), p.Key, a.FirstLine)
			t.exec(`INSERT INTO artifact VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
				ON CONFLICT DO UPDATE SET thread = ?3, post = ?4, rank = ?5, date = ?6, data = ?7 WHERE ?5 <= rank`,
				fingerprint, string(a.Kind), id, p.Key, rank, unixTime{&p.Date}, asJSON(a))
		}
	}
}

func (t *tx) saveComparisons(id int64, th *thread.Thread) {
	var seen map[string]bool
	save := func(post string, counter bool, all []extract.Comparison) {
		for _, c := range all {
			values := fmt.Sprintln(c.Benchmark, c.Params, c.Unit, c.Baseline, c.Candidate)
			if seen[values] {
				continue
			}
			if seen == nil {
				seen = map[string]bool{}
			}
			seen[values] = true
			t.exec(`INSERT INTO comparison VALUES (?, ?, ?, ?)`, id, post, counter, asJSON(&c))
		}
	}
	for _, p := range th.Posts {
		save(p.Key, false, p.Report.Comparisons)
		save(p.Key, true, p.Report.CounterComparisons)
	}
}
