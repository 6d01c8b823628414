package store

import (
	"context"
	"time"

	"github.com/perflore/perflore/ingest"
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

// IsSearch reports whether the source is a search of GitHub, which has no list of its own.
func (s SourceStatus) IsSearch() bool { return s.Kind == "github" && s.List == "" }

// dropServerWords is for format 1, whose last errors quote the server, which may quote the request's token.
const dropServerWords = `UPDATE main.source SET status = json_set(status, '$.last_error',
	substr(status ->> 'last_error', 1, instr(status ->> 'last_error', '"') - 1) || '(the next sync shows the rest)')
	WHERE json_valid(status) AND instr(status ->> 'last_error', '"') > 0`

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

// IssueKeys returns, sorted, the keys of the Jira issues whose page is at site.
func (s *Store) IssueKeys(ctx context.Context, site string) (keys []string, err error) {
	var key string
	err = s.each(ctx, `SELECT DISTINCT p.key FROM tally t CROSS JOIN post p ON p.thread = t.thread
		WHERE t.source = 'jira' AND p.issue IS NOT NULL AND p.url = ? || '/browse/' || p.key ORDER BY 1`,
		list(site), list(&key), func() { keys = append(keys, key) })
	return keys, err
}

// Issues returns the issues that are stored under any of keys.
func (s *Store) Issues(ctx context.Context, keys []string) (map[string]*ingest.Issue, error) {
	issues := map[string]*ingest.Issue{}
	for _, key := range keys {
		issue := new(ingest.Issue)
		err := s.each(ctx, `SELECT p.issue FROM name n CROSS JOIN post p ON p.id = n.post
			WHERE n.hash = ? AND n.own AND p.issue IS NOT NULL`, list(hash(key)), list(asJSON(issue)), func() { issues[key] = issue })
		if err != nil {
			return nil, err
		}
	}
	return issues, nil
}
