package store

import (
	"context"
	"fmt"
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

// shownKey is the key under which what a correction names is shown now. A key
// that was stored before it had rivals means the one that was there first.
func shownKey(column string) string {
	return fmt.Sprintf(`coalesce((SELECT key FROM rival WHERE name = %[1]s),
		(SELECT key FROM rival WHERE plain = %[1]s ORDER BY first LIMIT 1), %[1]s)`, column)
}

// lastingName is the name to store for the key given as a parameter.
func lastingName(parameter string) string {
	return fmt.Sprintf(`coalesce((SELECT min(name) FROM rival WHERE key = %[1]s), %[1]s)`, parameter)
}

// Corrections returns them all, the oldest first.
func (s *Store) Corrections(ctx context.Context) ([]Correction, error) {
	r := s.Reader(ctx)
	return r.Corrections(), r.Err()
}

// Corrections is [Store.Corrections].
func (r *Reader) Corrections() (all []Correction) {
	var c Correction
	r.each(`SELECT id, `+shownKey("subject")+`, field, `+shownKey("target")+`, value, date FROM correction ORDER BY id`, nil,
		list(&c.ID, &c.Subject, &c.Field, &c.Target, &c.Value, unixTime{&c.Date}), func() { all = append(all, c) })
	return all
}

// Correct saves c, and marks the threads at its ends dirty. It returns the new id.
func (s *Store) Correct(ctx context.Context, c Correction) (id int64, err error) {
	err = s.write(ctx, func(t *tx) {
		t.each(`INSERT INTO correction (subject, field, target, value, date)
			VALUES (`+lastingName("?1")+`, ?2, `+lastingName("?3")+`, ?4, ?5) RETURNING id`,
			list(c.Subject, c.Field, c.Target, c.Value, unixTime{&c.Date}), list(&id), nil)
		t.each(`SELECT subject, target FROM correction WHERE id = ?`, list(id), list(&c.Subject, &c.Target), nil)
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
	t.each(`SELECT `+shownKey("?1")+`, `+shownKey("?2"), list(c.Subject, c.Target), list(&c.Subject, &c.Target), nil)
	t.exec(`REPLACE INTO dirty (thread) SELECT DISTINCT p.thread FROM name n JOIN post p ON p.id = n.post WHERE n.hash IN (?, ?)`,
		hash(c.Subject), hash(c.Target))
}

// pinCorrections must precede a renumbering of the records, which loses which rival came first.
func (t *tx) pinCorrections() {
	t.exec(`UPDATE correction SET subject = ` + lastingName(shownKey("subject")) + `, target = ` + lastingName(shownKey("target")))
}
