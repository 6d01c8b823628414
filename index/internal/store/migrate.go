package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

var (
	//go:embed truth.sql
	truthSchema string
	//go:embed schema.sql
	derivedSchema string
	//go:embed views.sql
	views string
)

// migrations[n] takes the truth from format n to n+1.
var migrations = regexp.MustCompile(`(?m)^-- Format \d+\.`).Split(truthSchema, -1)[1:]

// truthTables are all that a reset spares.
var truthTables = []string{"record", "source", "citation", "correction", "forgotten", "admitted", "found", "meta"}

const applicationID = 0x706c6f72 // "plor"

// Names in the meta table.
const (
	metaStamp      = "stamp"      // which code made the derived tables
	metaViews      = "views"      // which code made the views
	metaGeneration = "generation" // new with each reset, so that a full-text index can tell
	metaParsed     = "parsed"     // since the reset, records up to this id have been parsed again
	metaParseEnd   = "parse_end"  // and those after this one were parsed as they came
)

func stamp(deriveVersion int) string {
	return fmt.Sprintf("%d-%s", deriveVersion, checksum(derivedSchema))
}

func checksum(script string) string {
	sum := sha256.Sum256([]byte(script))
	return fmt.Sprintf("%x", sum[:6])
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
	if s.access != nil {
		return ErrOutdated
	}
	// SQLite does not wait for a lock while it changes the journal mode.
	lock := flock.New(s.path + ".lock")
	waiting, cancel := context.WithTimeout(ctx, busyTimeout)
	defer cancel()
	if _, err := lock.TryLockContext(waiting, 20*time.Millisecond); err != nil {
		return fmt.Errorf("wait for another perflore to set the store up: %w", err)
	}
	defer lock.Close()
	// The cache is counted in pages when it is set, and would grow with them.
	const setUp = setPageSize + "; PRAGMA journal_mode = WAL; PRAGMA " + writerCache
	if _, err := s.writer.ExecContext(ctx, setUp); err != nil {
		return err
	}
	return s.transact(ctx, func(t *tx) {
		var format int
		t.each("PRAGMA user_version", nil, list(&format), nil)
		if format == 1 {
			t.script(dropServerWords)
		}
		for ; format < len(migrations); format++ {
			t.script(migrations[format])
			t.script(markFormat(format + 1))
			if format == 1 {
				t.pinFirstCorrections()
			}
		}
		if t.meta(metaStamp) != s.stamp {
			s.reset(t)
		} else if t.meta(metaViews) != checksum(views) {
			t.replaceViews()
		}
	})
}

func markFormat(format int) string {
	return fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, format)
}

var errForeign = errors.New("this file is not a perflore store")

func checkFormat(format int) error {
	if format > len(migrations) {
		return fmt.Errorf("it has format %d, from a newer perflore, "+
			"and this one reads up to format %d; upgrade perflore",
			format, len(migrations))
	}
	return nil
}

func (s *Store) current(ctx context.Context) (bool, error) {
	var id, format, tables int
	var journal string
	err := s.each(ctx, `SELECT application_id, user_version, journal_mode, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version, pragma_journal_mode`,
		nil, list(&id, &format, &journal, &tables), nil)
	switch {
	case err != nil:
		return false, err
	case id != applicationID && tables > 0:
		return false, errForeign
	case format > len(migrations):
		return false, checkFormat(format)
	case format < len(migrations) || journal != "wal" && s.access == nil:
		return false, nil
	}
	stamp, err := s.meta(ctx, metaStamp)
	// Deriving it again our way would undo an upgrade, perhaps under a running server.
	if deriveVersionOf(stamp) > deriveVersionOf(s.stamp) {
		return false, errors.New("a newer perflore has used it; " +
			"upgrade perflore, or have that one make a backup, which this one can open")
	}
	if stamp != s.stamp || err != nil {
		return false, err
	}
	made, err := s.meta(ctx, metaViews)
	return made == checksum(views), err
}

// Reset empties the derived tables, after which [Store.Unparsed] yields every record.
func (s *Store) Reset(ctx context.Context) error { return s.write(ctx, s.reset) }

func (s *Store) reset(t *tx) {
	// The numbers of pending work go on rising, which voids what another process has worked out from the old posts.
	var name string
	var seq int64
	reached := map[string]int64{}
	if t.meta(metaStamp) != "" {
		t.each(`SELECT name, seq FROM sqlite_sequence WHERE name <> 'change'`, nil, list(&name, &seq),
			func() { reached[name] = seq })
	}
	t.dropDerived("table")
	t.script(derivedSchema)
	for name, seq := range reached {
		t.exec(`INSERT INTO sqlite_sequence SELECT name, ? FROM sqlite_schema WHERE name = ?`, seq, name)
	}
	t.replaceViews()
	t.setMeta(metaStamp, s.stamp)
	t.setMeta(metaGeneration, rand.Text())
	t.setMeta(metaParsed, "0")
	t.exec(`REPLACE INTO meta SELECT ?, coalesce(max(id), 0) FROM record`, metaParseEnd)
}

// viewIndexRE finds the indexes that only a view needs.
var viewIndexRE = regexp.MustCompile(`(?m)^CREATE INDEX (\w+)`)

// replaceViews leaves the tables alone, since a view holds no data.
func (t *tx) replaceViews() {
	t.dropDerived("view")
	for _, index := range viewIndexRE.FindAllStringSubmatch(views, -1) {
		t.script("DROP INDEX IF EXISTS " + index[1])
	}
	t.script(views)
	t.setMeta(metaViews, checksum(views))
}

// dropDerived drops each table or each view that is not part of the truth.
func (t *tx) dropDerived(kind string) {
	var name string
	var names []string
	t.each(`SELECT name FROM sqlite_schema WHERE type = ? AND name NOT LIKE 'sqlite%'`, list(kind), list(&name),
		func() { names = append(names, name) })
	for _, name := range names {
		if !slices.Contains(truthTables, name) {
			t.script(fmt.Sprintf("DROP %s %q", kind, name))
		}
	}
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
