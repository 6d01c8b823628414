package store

import (
	"context"
	"fmt"
	"time"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/fact"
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
	Verdict fact.Verdict
	Facts   fact.Facts
	Filters map[string][]string
	// Tags are the names that the thread answers to, and Sought those that it speaks of.
	Tags, Sought []string
}

// Settle replaces the rows of each thread, unless it changed again meanwhile.
func (s *Store) Settle(ctx context.Context, threads []Derived) error {
	return s.write(ctx, func(t *tx) {
		ids := make([]int64, len(threads))
		for i := range threads {
			ids[i] = threads[i].Thread
		}
		// What a thread used to say matters to cases as much as what it says now.
		t.outdateCases(ids)
		var keys [][2]int64
		for i := range threads {
			d := &threads[i]
			if t.exec(`DELETE FROM dirty WHERE seq = ? AND thread = ?`, d.Seq, d.Thread) == 0 {
				continue
			}
			lost := t.deleteThread(d.Thread)
			if d.Posts != nil {
				t.saveThread(d)
				t.saveTally(d.Thread, d.Posts)
				t.saveFacts(d)
				t.saveArtifacts(d.Thread, d.Posts)
				t.saveComparisons(d.Thread, d.Posts)
				keys = d.appendKeys(keys)
			} else {
				t.leaveCase(d.Thread)
			}
			t.replaceArtifacts(d.Thread, lost)
		}
		t.outdateCases(ids)
		t.outdateLinkers(keys)
	})
}

func (d *Derived) appendKeys(pairs [][2]int64) [][2]int64 {
	keys := keySet{}
	for _, p := range d.Posts.Posts {
		keys.add(&p.Post, p.URLs)
	}
	for _, key := range keys.list() {
		pairs = append(pairs, [2]int64{hash(key), d.Thread})
	}
	return pairs
}

// A bestCopy is the occurrence that an artifact's stored data came from.
type bestCopy struct{ artifact, rank string }

// deleteThread deletes a thread's rows, and returns the artifacts that went with them.
func (t *tx) deleteThread(id int64) (lost []bestCopy) {
	var ref string
	t.each(`DELETE FROM thread WHERE id = ? RETURNING ref`, list(id), list(&ref), nil)
	if ref == "" {
		return nil
	}
	t.exec(`REPLACE INTO change (ref, thread) SELECT ref, NULL FROM change WHERE ref = ? AND thread = ?`, ref, id)
	for _, table := range []string{"tally", "occurrence", "comparison", "link", "tag"} {
		t.exec(`DELETE FROM `+table+` WHERE thread = ?`, id)
	}
	var h bestCopy
	t.each(`DELETE FROM artifact WHERE thread = ? RETURNING id, rank`, list(id), list(&h.artifact, &h.rank),
		func() { lost = append(lost, h) })
	return lost
}

// replaceArtifacts lets other threads offer their copy of an artifact whose best occurrence is gone.
func (t *tx) replaceArtifacts(id int64, lost []bestCopy) {
	for _, h := range lost {
		t.exec(`REPLACE INTO dirty (thread) SELECT DISTINCT thread FROM occurrence WHERE artifact = ?1 AND thread <> ?2
			AND NOT EXISTS (SELECT 1 FROM artifact WHERE id = ?1 AND rank <= ?3)`, h.artifact, id, h.rank)
	}
}

func (t *tx) saveThread(d *Derived) {
	th, lead, updated := d.Posts, d.Posts.Lead(), d.Posts.Updated()
	t.exec(`INSERT INTO thread VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, '{}'), ?)`,
		d.Thread, th.ID, th.Title, th.URL(), lead.Source, lead.List, lead.Author, unixTime{&lead.Date}, unixTime{&updated},
		len(th.Posts)+th.Omitted, d.Verdict.Class, asJSON(&d.Verdict), asJSON(&th.Issue), asJSON(&d.Facts), asJSON(&d.Filters))
	t.exec(`REPLACE INTO change (ref, thread) VALUES (?, ?)`, th.ID, d.Thread)
}

func (t *tx) saveFacts(d *Derived) {
	for _, l := range d.Facts.Links {
		t.exec(`INSERT INTO link VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, d.Thread, l.Type, l.Target, hash(l.Target), l.URL, l.Evidence, l.Post, l.Line)
	}
	if len(d.Tags)+len(d.Sought) > 0 {
		t.exec(`INSERT OR IGNORE INTO tag SELECT value, ?1 FROM json_each(?2) UNION ALL SELECT ~value, ?1 FROM json_each(?3)`,
			d.Thread, hashes(d.Tags), hashes(d.Sought))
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
