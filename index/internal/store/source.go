package store

import (
	"context"
	"fmt"
	"time"
)

// A SourceStatus is how the last sync of a configured source went.
type SourceStatus struct {
	Kind        string    `json:"kind"`
	List        string    `json:"list,omitempty"` // that its posts are counted under
	Covers      string    `json:"covers,omitempty"`
	Stages      []Stage   `json:"stages,omitempty"`
	Reading     string    `json:"reading,omitempty"` // left behind if the process is killed
	LastSuccess time.Time `json:"last_success,omitzero"`
	LastError   string    `json:"last_error,omitempty"`
	PausedUntil time.Time `json:"paused_until,omitzero"`
}

// A Stage is one part of reading a source, such as "regressions" or "history".
type Stage struct {
	Name     string `json:"name"`
	Complete bool   `json:"complete"`
}

// A Source is a configured source's row.
type Source struct {
	Name, Cursor string
	Status       SourceStatus
}

// Sources returns the sources that have been synced, by name.
func (s *Store) Sources(ctx context.Context) (all []Source, err error) {
	var src Source
	err = s.each(ctx, `SELECT name, cursor, status FROM source ORDER BY name`, nil,
		list(&src.Name, &src.Cursor, asJSON(&src.Status)), func() { all = append(all, src) })
	return all, err
}

// SetStatus leaves the source's cursor as it is.
func (s *Store) SetStatus(ctx context.Context, name string, status SourceStatus) error {
	return s.write(ctx, func(t *tx) {
		t.exec(`INSERT INTO source (name, status) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET status = ?2`, name, asJSON(&status))
	})
}

// heldSQL is true if the issue whose key has the hash %s is stored, not just mail about it.
const heldSQL = `EXISTS (SELECT 1 FROM name n CROSS JOIN post p ON p.id = n.post WHERE n.hash = %s AND n.own AND p.issue IS NOT NULL)`

// Citations returns the keys that are worth fetching at now: first what
// performance threads cite and the store lacks, then what was fetched for that
// reason and is due again. A thread that is only here for being cited has no say.
func (s *Store) Citations(ctx context.Context, now time.Time) (keys []string, err error) {
	var key string
	collect := func() { keys = append(keys, key) }
	err = s.each(ctx, `SELECT l.target FROM thread t CROSS JOIN link l ON l.thread = t.id
		WHERE t.class != 'other'
		AND (t.ref NOT IN (SELECT key FROM citation) OR EXISTS (SELECT 1 FROM tally WHERE thread = t.id AND source = 'mail'))
		AND l.target NOT IN (SELECT key FROM citation) AND NOT `+fmt.Sprintf(heldSQL, "l.target_hash")+`
		GROUP BY l.target ORDER BY max(t.class = 'regression') DESC, max(t.updated) DESC, l.target`, nil, list(&key), collect)
	if err != nil {
		return nil, err
	}
	err = s.each(ctx, `SELECT key FROM citation WHERE due <= ? ORDER BY due, key`, list(now.Unix()), list(&key), collect)
	return keys, err
}

// Cite notes that these issues are wanted for a citation alone, and when to
// fetch them next. It passes over any that the store has for another reason.
func (s *Store) Cite(ctx context.Context, keys []string, due time.Time) error {
	return s.write(ctx, func(t *tx) {
		for _, key := range keys {
			if t.exec(`UPDATE citation SET due = ? WHERE key = ?`, due.Unix(), key) == 0 {
				t.exec(`INSERT INTO citation SELECT ?1, ?2 WHERE NOT `+fmt.Sprintf(heldSQL, "?3"), key, due.Unix(), hash(key))
			}
		}
	})
}

// Uncite notes that a source has selected these issues.
func (s *Store) Uncite(ctx context.Context, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	return s.write(ctx, func(t *tx) {
		t.exec(`DELETE FROM citation WHERE key IN (SELECT value FROM json_each(?))`, asJSON(&keys))
	})
}
