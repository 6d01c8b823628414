package store

import (
	"cmp"
	"context"
	"time"
)

// A Brief is what a list of threads shows of a thread's case, and what search filters it by.
type Brief struct {
	ID            string   `json:"id"`
	Good          string   `json:"good,omitempty"`
	Bad           string   `json:"bad,omitempty"`
	Slowdown      float64  `json:"slowdown,omitempty"`
	FixedIn       []string `json:"fixed_in,omitempty"`
	BackedOut     bool     `json:"backed_out,omitempty"` // a fix was, or it failed
	TestOnly      bool     `json:"test_only,omitempty"`  // the fix changed only tests
	HasCause      bool     `json:"has_cause,omitempty"`
	HasWorkaround bool     `json:"has_workaround,omitempty"`
	Caused        int      `json:"caused,omitempty"` // regressions that the fix brought in

	// Its fixes, backouts, causes and workarounds are counted, and the latest is told and dated.
	Changes int       `json:"changes,omitempty"`
	Change  string    `json:"change,omitempty"`
	Changed time.Time `json:"changed,omitzero"`
}

// A Case is a row of stored_case. The store does not look into its two JSON texts.
type Case struct {
	Brief
	Class         string
	History, Data []byte
}

// A Membership is what was worked out for a stale thread.
type Membership struct {
	Thread int64
	Case   *Case // nil if the thread is about no problem; the same pointer for all of a case's threads
	// These were read to work it out. When one changes, the thread is stale again.
	Threads []int64
	Keys    []string // of threads that are not indexed
}

// CountStale returns the number of threads whose case is out of date.
func (s *Store) CountStale(ctx context.Context) (n int64, err error) {
	err = s.each(ctx, `SELECT count(*) FROM stale`, nil, list(&n), nil)
	return n, err
}

// staleAtOnce is how many threads a run starts from. A run takes about a second.
const staleAtOnce = 1000

// SettleCases has derive work out the cases of a run of stale threads, and of any others that it meets. It returns
// how many are no longer stale. One transaction reads and writes, so that no change can slip in between.
func (s *Store) SettleCases(ctx context.Context, derive func(r *Reader, refs []string) []Membership) (taken int, err error) {
	err = s.write(ctx, func(t *tx) {
		var id int64
		var ref string
		var refs []string
		t.each(`SELECT s.thread, coalesce(t.ref, '') FROM stale s LEFT JOIN thread t ON t.id = s.thread ORDER BY 1 LIMIT ?`,
			list(staleAtOnce), list(&id, &ref), func() {
				if taken++; ref != "" {
					refs = append(refs, ref)
				}
			})
		t.exec(`DELETE FROM stale WHERE thread <= ?`, id)
		saved := map[*Case]bool{nil: true}
		var moved []int64
		for _, m := range derive(t.reader(), refs) {
			if m.Thread > id {
				taken += int(t.exec(`DELETE FROM stale WHERE thread = ?`, m.Thread))
			}
			if !saved[m.Case] {
				saved[m.Case] = true
				t.saveCase(m.Case)
			}
			if t.saveMembership(m) {
				moved = append(moved, m.Thread)
			}
		}
		t.exec(renewChange+`WHERE t.id IN (SELECT value FROM json_each(?))`, jsonSet(moved))
	})
	return taken, err
}

const renewChange = `REPLACE INTO change (ref, thread) SELECT t.ref, t.id FROM thread t `

func (t *tx) saveCase(c *Case) {
	var changed bool
	t.each(`SELECT brief <> ? FROM stored_case WHERE id = ?`, list(asJSON(&c.Brief), c.ID), list(&changed), nil)
	if changed {
		t.exec(renewChange+`WHERE t.id IN (SELECT thread FROM member WHERE case_id = ?)`, c.ID)
	}
	t.exec(`INSERT INTO stored_case VALUES (?1, ?2, ?3, ?4, ?5)
		ON CONFLICT DO UPDATE SET class = ?2, brief = ?3, history = ?4, data = ?5`,
		c.ID, c.Class, asJSON(&c.Brief), string(c.History), string(c.Data))
}

// saveMembership reports whether the thread is in another case than before.
func (t *tx) saveMembership(m Membership) (moved bool) {
	for _, key := range m.Keys {
		m.Threads = append(m.Threads, hash(key))
	}
	for _, input := range m.Threads {
		t.exec(`INSERT OR IGNORE INTO case_input VALUES (?, ?)`, input, m.Thread)
	}
	var old, id string
	t.each(`SELECT case_id FROM member WHERE thread = ?`, list(m.Thread), list(&old), nil)
	if m.Case != nil {
		id = m.Case.ID
	}
	if id != old && old != "" {
		t.leaveCase(m.Thread)
	}
	if id != old && id != "" {
		t.exec(`INSERT INTO member VALUES (?, ?)`, m.Thread, id)
	}
	return id != old
}

// leaveCase takes a thread out of its case, which goes with its last thread.
func (t *tx) leaveCase(thread int64) {
	var id string
	t.each(`DELETE FROM member WHERE thread = ? RETURNING case_id`, list(thread), list(&id), nil)
	t.exec(`DELETE FROM stored_case WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM member WHERE case_id = ?1)`, id)
}

// outdateCases marks as stale the threads that the given ones tell something
// of, by a link or a tag, and those whose cases were worked out from any of these.
func (t *tx) outdateCases(threads []int64) {
	t.exec(`WITH changed (id) AS (SELECT value FROM json_each(?)),
		targets (hash) AS (SELECT l.target_hash FROM changed CROSS JOIN link l ON l.thread = changed.id WHERE `+isTelling+`),
		tags (hash) AS (SELECT tag.hash FROM changed CROSS JOIN tag ON tag.thread = changed.id),
		near (id) AS (
			SELECT p.thread FROM targets CROSS JOIN name n ON n.hash = targets.hash CROSS JOIN post p ON p.id = n.post
			UNION SELECT tag.thread FROM tags CROSS JOIN tag ON tag.hash = ~tags.hash),
		inputs (input) AS (SELECT id FROM changed UNION ALL SELECT id FROM near
			UNION ALL SELECT hash FROM targets UNION ALL SELECT hash FROM tags UNION ALL SELECT ~hash FROM tags)
		INSERT OR IGNORE INTO stale SELECT id FROM near
		UNION SELECT i.thread FROM inputs CROSS JOIN case_input i ON i.input = inputs.input
		UNION SELECT t.id FROM changed CROSS JOIN thread t ON t.id = changed.id
			WHERE t.class <> 'other' OR t.issue IS NOT NULL OR t.facts IS NOT NULL
				OR EXISTS (SELECT 1 FROM member WHERE thread = t.id)
				OR EXISTS (SELECT 1 FROM link l WHERE l.thread = t.id AND `+isTelling+`)`, asJSON(&threads))
}

// outdateLinkers marks as stale both ends of the links to the keys, which are pairs of a key's hash and its thread.
func (t *tx) outdateLinkers(keys [][2]int64) {
	targets := make([]int64, len(keys))
	for i, key := range keys {
		targets[i] = key[0]
	}
	var i int
	var source int64
	var sources, threads []int64
	t.each(`SELECT j.key, l.thread FROM json_each(?) j CROSS JOIN link l ON l.target_hash = j.value WHERE `+isTelling,
		list(asJSON(&targets)), list(&i, &source), func() { sources, threads = append(sources, source), append(threads, keys[i][1]) })
	t.exec(`INSERT OR IGNORE INTO stale SELECT value FROM json_each(?1) UNION SELECT value FROM json_each(?2)
		UNION SELECT i.thread FROM json_each(?1) j CROSS JOIN case_input i ON i.input = j.value`, jsonSet(sources), jsonSet(threads))
}

// CaseOf returns the stored case of a thread, or nil.
func (r *Reader) CaseOf(thread int64) (found *Case) {
	var c Case
	r.each(`SELECT c.brief, c.class, c.history, c.data FROM member m JOIN stored_case c ON c.id = m.case_id WHERE m.thread = ?`,
		list(thread), list(asJSON(&c.Brief), &c.Class, &c.History, &c.Data), func() { found = &c })
	return found
}

// Cases passes on the stored cases of a class, without their briefs, in batches. It returns the first error of take.
func (r *Reader) Cases(class string, take func([]Case) error) (err error) {
	const atOnce = 200
	var batch []Case
	c := Case{Class: class}
	r.each(`SELECT id, history, data FROM stored_case WHERE class = ?`, list(class), list(&c.ID, &c.History, &c.Data), func() {
		if batch = append(batch, c); len(batch) == atOnce {
			err, batch = cmp.Or(err, take(batch)), nil
		}
	})
	return cmp.Or(err, take(batch))
}

// Histories returns the id and history of every stored case that records any JDK.
func (r *Reader) Histories() (all []Case) {
	var c Case
	r.each(`SELECT id, history FROM stored_case WHERE instr(history, '"version"')`, nil, list(&c.ID, &c.History),
		func() { all = append(all, c) })
	return all
}

// Briefs returns the briefs of the threads' cases, by thread.
func (r *Reader) Briefs(threads []int64) map[int64]Brief {
	briefs := map[int64]Brief{}
	var thread int64
	var b Brief
	r.each(`SELECT m.thread, c.brief FROM json_each(?) j CROSS JOIN member m ON m.thread = j.value CROSS JOIN stored_case c ON c.id = m.case_id`,
		list(asJSON(&threads)), list(&thread, asJSON(&b)), func() { briefs[thread] = b })
	return briefs
}
