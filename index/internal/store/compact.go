package store

import (
	"context"
	"errors"
	"time"
)

// Compact finishes a forget: it writes the file anew and empties its log, so that
// no byte of a deleted row is left in either. It does nothing if that has been done.
func (s *Store) Compact(ctx context.Context) error {
	owed, err := s.meta(ctx, metaCompacting)
	if owed == "" || err != nil {
		return err
	}
	if _, err := s.writer.ExecContext(ctx, "VACUUM"); err != nil {
		return explain(err)
	}
	if err := s.emptyLog(ctx); err != nil {
		return err
	}
	return s.unmark(ctx, metaCompacting, owed)
}

// FlushLog moves as much of the log into the file as readers allow, and waits for none of them.
// Left to SQLite, that happens inside whichever commit fills the log, while its posts wait to be searchable.
func (s *Store) FlushLog(ctx context.Context) error {
	_, err := s.writer.ExecContext(ctx, "PRAGMA wal_checkpoint(PASSIVE)")
	return explain(err)
}

func (s *Store) emptyLog(ctx context.Context) error {
	// SQLite waits for readers and writers, but not for another's checkpoint.
	for deadline := time.Now().Add(busyTimeout); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		var blocked, pages, moved int
		err := s.writer.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&blocked, &pages, &moved)
		if blocked == 0 || err != nil {
			return explain(err)
		}
	}
	return errors.New("another program is in the middle of reading the store, which keeps its old pages alive")
}

// Erased notes that nothing lingers of the forget that [Pending] named.
func (s *Store) Erased(ctx context.Context, erasing string) error {
	return s.unmark(ctx, metaErasing, erasing)
}

// unmark leaves the mark of a later forget.
func (s *Store) unmark(ctx context.Context, name, value string) error {
	return s.write(ctx, func(t *tx) { t.exec(`DELETE FROM meta WHERE name = ? AND value = ?`, name, value) })
}
