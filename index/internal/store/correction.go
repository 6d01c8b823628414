package store

import (
	"context"
	"time"
)

// The fields that a correction can be of.
const (
	ClassField = "class"
	LinkField  = "link"
)

// A Correction is a row of the table of that name.
type Correction struct {
	ID                            int64
	Subject, Field, Target, Value string
	Date                          time.Time
}

// Evidence stands where a link's quotation would.
func (c Correction) Evidence() string {
	return "corrected by a user on " + c.Date.Format(time.DateOnly)
}

// Corrections returns them all, the oldest first.
func (s *Store) Corrections(ctx context.Context) (all []Correction, err error) {
	var c Correction
	err = s.each(ctx, `SELECT id, subject, field, target, value, date FROM correction ORDER BY id`, nil,
		list(&c.ID, &c.Subject, &c.Field, &c.Target, &c.Value, unixTime{&c.Date}), func() { all = append(all, c) })
	return all, err
}

// Correct saves c, and marks the threads at its ends dirty. It returns the new id.
func (s *Store) Correct(ctx context.Context, c Correction) (id int64, err error) {
	err = s.write(ctx, func(t *tx) {
		t.each(`INSERT INTO correction (subject, field, target, value, date) VALUES (?, ?, ?, ?, ?) RETURNING id`,
			list(c.Subject, c.Field, c.Target, c.Value, unixTime{&c.Date}), list(&id), nil)
		t.dirtyEnds(c)
	})
	return id, err
}

// Uncorrect deletes a correction, and reports whether there was one.
func (s *Store) Uncorrect(ctx context.Context, id int64) (found bool, err error) {
	err = s.write(ctx, func(t *tx) {
		var c Correction
		t.each(`DELETE FROM correction WHERE id = ? RETURNING subject, target`, list(id), list(&c.Subject, &c.Target), func() { found = true })
		t.dirtyEnds(c)
	})
	return found, err
}

func (t *tx) dirtyEnds(c Correction) {
	t.exec(`REPLACE INTO dirty (thread) SELECT DISTINCT p.thread FROM name n JOIN post p ON p.id = n.post WHERE n.hash IN (?, ?)`,
		hash(c.Subject), hash(c.Target))
}
