package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/perflore/perflore/extract"
)

// A Selection narrows an export. The zero value selects everything.
type Selection struct {
	Threads  []string // public ids; nil is every thread, and empty is none
	Artifact string   // an id; "" is every artifact that the threads show
}

// An artifact belongs to a selection wherever it occurs, not only where it first did.
const (
	selectedOccurrences = `SELECT * FROM occurrences
		WHERE (?1 IS NULL OR thread_id IN (SELECT value FROM json_each(?1))) AND (?2 = '' OR artifact_id = ?2)`
	selectedArtifacts = `(SELECT artifact_id FROM (` + selectedOccurrences + `))`
	selectedThreads   = `(SELECT value FROM json_each(?1) WHERE ?2 = ''
		UNION SELECT thread_id FROM (` + selectedOccurrences + `) WHERE ?2 <> '')`
	selectedCases = `(SELECT case_id FROM threads WHERE id IN ` + selectedThreads + `)`
)

func (sel Selection) args() []any { return list(asJSON(&sel.Threads), sel.Artifact) }

func (sel Selection) where(v View) string {
	switch {
	case sel.Threads == nil && sel.Artifact == "":
		return "true"
	case v.Name == "threads":
		return "id IN " + selectedThreads
	case v.Name == "cases":
		return "id IN " + selectedCases
	case v.Name == "case_status":
		return "case_id IN " + selectedCases
	case v.Name == "artifacts":
		return "id IN " + selectedArtifacts
	case v.Name == "occurrences":
		return "artifact_id IN " + selectedArtifacts + " AND thread_id IN " + selectedThreads
	case v.has("artifact_id"):
		return "artifact_id IN " + selectedArtifacts
	}
	return "thread_id IN " + selectedThreads
}

// Snapshot hands each view to read, all as of one moment, and in an order that
// does not depend on how the records arrived.
func (s *Store) Snapshot(ctx context.Context, sel Selection, read func(View, Rows) error) error {
	return s.readOnly(ctx, func(conn *sql.Conn) error {
		// Closing the connection ends the transaction.
		if _, err := conn.ExecContext(ctx, "BEGIN"); err != nil {
			return err
		}
		for _, v := range Views() {
			query := fmt.Sprintf("SELECT * FROM %s WHERE %s ORDER BY %s", v.Name, sel.where(v), v.order())
			if err := stream(ctx, conn, query, sel.args(), func(_ []string, rows Rows) error { return read(v, rows) }); err != nil {
				return fmt.Errorf("%s: %w", v.Name, err)
			}
		}
		return nil
	})
}

func (v View) order() string {
	if v.has("id") {
		return "id"
	}
	names := make([]string, len(v.Columns))
	for i, c := range v.Columns {
		names[i] = c.Name
	}
	return strings.Join(names, ", ")
}

// Benchmarks hands each selected benchmark table to read, oldest first.
func (s *Store) Benchmarks(ctx context.Context, sel Selection, read func(extract.Artifact) error) error {
	return s.readOnly(ctx, func(conn *sql.Conn) error {
		query := `SELECT data FROM artifact WHERE kind = 'benchmark' AND id IN ` + selectedArtifacts + ` ORDER BY date, rank`
		return stream(ctx, conn, query, sel.args(), func(_ []string, rows Rows) error {
			for row, err := range rows {
				var a extract.Artifact
				if err == nil {
					err = asJSON(&a).Scan(row[0])
				}
				if err == nil {
					err = read(a)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	})
}
