package store

import (
	"context"
	"fmt"
	"time"
)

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

// CaseLinks names the types of link by which sync completes a case.
type CaseLinks struct {
	Same   []string // to another thread about the same problem
	Wanted []string // to anything that the case needs
	Cause  string
	Fixes  []string // from a pull request, which may be a cause, to its bug
}

// MissingFromCases returns the keys that regressions need and the store lacks,
// those of the latest regression first. It leaves out a key that was asked for
// and is not due again at now. With a kind of source, only regressions that have a post from one count.
func (s *Store) MissingFromCases(
	ctx context.Context, links CaseLinks, kind string, now time.Time,
) (keys []string, err error) {
	var key string
	err = s.each(ctx, `WITH regression AS MATERIALIZED (SELECT id, updated FROM thread t WHERE class = 'regression'
			AND (?6 = '' OR EXISTS (SELECT 1 FROM tally WHERE thread = t.id AND source = ?6))),
		part (thread, updated, types) AS (
			SELECT id, updated, ?2 FROM regression
			UNION ALL
			SELECT p.thread, r.updated, iif(l.type = ?3, ?4, ?2)
			FROM regression r CROSS JOIN link l ON l.thread = r.id
			CROSS JOIN name n ON n.hash = l.target_hash CROSS JOIN post p ON p.id = n.post
			WHERE l.type = ?3 OR l.type IN (SELECT value FROM json_each(?1)))
		SELECT l.target FROM part CROSS JOIN link l ON l.thread = part.thread
		WHERE l.type IN (SELECT value FROM json_each(part.types))
		AND l.target NOT IN (SELECT key FROM citation WHERE due > ?5) AND NOT `+fmt.Sprintf(heldSQL, "l.target_hash")+`
		GROUP BY l.target ORDER BY max(part.updated) DESC, l.target`,
		list(asJSON(&links.Same), asJSON(&links.Wanted), links.Cause, asJSON(&links.Fixes), now.Unix(), kind),
		list(&key), func() { keys = append(keys, key) })
	return keys, err
}
