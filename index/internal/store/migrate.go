package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

var (
	//go:embed truth.sql
	format1 string
	//go:embed schema.sql
	derivedSchema string
	//go:embed views.sql
	views string
)

// migrations[n] takes the truth from format n to n+1. Released steps never change.
var migrations = []string{format1}

// truthTables are all that a reset spares.
var truthTables = []string{"record", "source", "citation", "correction", "meta"}

const applicationID = 0x706c6f72 // "plor"

// Names in the meta table.
const (
	metaStamp      = "stamp"      // which code made the derived tables
	metaGeneration = "generation" // new with each reset, so that a full-text index can tell
	metaParsed     = "parsed"     // since the reset, records up to this id have been parsed again
	metaParseEnd   = "parse_end"  // and those after this one were parsed as they came
)

func stamp(deriveVersion int) string {
	sum := sha256.Sum256([]byte(derivedSchema + views))
	return fmt.Sprintf("%d-%x", deriveVersion, sum[:6])
}

func deriveVersionOf(stamp string) int {
	text, _, _ := strings.Cut(stamp, "-")
	version, _ := strconv.Atoi(text) // a backup has no stamp
	return version
}

// prepare writes nothing to a store that is current, foreign or too new.
func (s *Store) prepare(ctx context.Context) error {
	if current, err := s.current(ctx); current || err != nil {
		return err
	}
	// SQLite does not wait for a lock while it changes the journal mode.
	lock := flock.New(s.path + ".lock")
	waiting, cancel := context.WithTimeout(ctx, busyTimeout)
	defer cancel()
	if _, err := lock.TryLockContext(waiting, 20*time.Millisecond); err != nil {
		return fmt.Errorf("wait for another perflore to set the store up: %w", err)
	}
	defer lock.Close()
	if _, err := s.writer.ExecContext(ctx, "PRAGMA page_size = 8192; PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return s.transact(ctx, func(t *tx) {
		var format int
		t.each("PRAGMA user_version", nil, list(&format), nil)
		for ; format < len(migrations); format++ {
			t.script(migrations[format])
			t.script(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, format+1))
		}
		if t.meta(metaStamp) != s.stamp {
			s.reset(t)
		}
	})
}

func (s *Store) current(ctx context.Context) (bool, error) {
	var id, format, tables int
	var journal string
	err := s.each(ctx, `SELECT application_id, user_version, journal_mode, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version, pragma_journal_mode`, nil, list(&id, &format, &journal, &tables), nil)
	switch {
	case err != nil:
		return false, err
	case id != applicationID && tables > 0:
		return false, errors.New("this SQLite file is not a perflore store")
	case format > len(migrations):
		return false, fmt.Errorf("it has format %d, from a newer perflore, and this one reads up to format %d; upgrade perflore", format, len(migrations))
	case format < len(migrations) || journal != "wal":
		return false, nil
	}
	stamp, err := s.meta(ctx, metaStamp)
	// Deriving it again our way would undo an upgrade, perhaps under a running server.
	if deriveVersionOf(stamp) > deriveVersionOf(s.stamp) {
		return false, errors.New("a newer perflore has used it; upgrade perflore, or have that one make a backup, which this one can open")
	}
	return stamp == s.stamp, err
}

// Reset empties the derived tables, after which [Store.Unparsed] yields every record.
func (s *Store) Reset(ctx context.Context) error { return s.write(ctx, s.reset) }

func (s *Store) reset(t *tx) {
	var kind, name string
	var drops []string
	t.each(`SELECT type, name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%'`,
		nil, list(&kind, &name), func() {
			if !slices.Contains(truthTables, name) {
				drops = append(drops, fmt.Sprintf("DROP %s %q", kind, name))
			}
		})
	for _, drop := range drops {
		t.script(drop)
	}
	t.script(derivedSchema + views)
	t.setMeta(metaStamp, s.stamp)
	t.setMeta(metaGeneration, rand.Text())
	t.setMeta(metaParsed, "0")
	t.exec(`REPLACE INTO meta SELECT ?, coalesce(max(id), 0) FROM record`, metaParseEnd)
}

const selectMeta = `SELECT value FROM meta WHERE name = ?`

func (s *Store) meta(ctx context.Context, name string) (value string, err error) {
	err = s.each(ctx, selectMeta, list(name), list(&value), nil)
	return value, err
}

func (t *tx) meta(name string) (value string) {
	t.each(selectMeta, list(name), list(&value), nil)
	return value
}

func (t *tx) setMeta(name, value string) { t.exec(`REPLACE INTO meta VALUES (?, ?)`, name, value) }
