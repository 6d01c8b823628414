package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"modernc.org/sqlite"

	"github.com/perflore/perflore/ingest"
)

// Contents count what a copy of the truth holds.
type Contents struct {
	Records, Corrections int
	HasPosts             bool // as opposed to only the ids of skipped private ones
	Forgot               bool // so that it may have no records on purpose
}

// CopyTruth copies the truth of the store or backup at from, as of one moment,
// into a new file of the same format, and then verifies the copy. It neither
// changes the original nor holds up its writers. The copy is migrated, and derives the rest, when it is first opened.
func CopyTruth(ctx context.Context, from, to string, progress func(done, total int64)) (Contents, error) {
	if err := createPrivate(to); err != nil {
		return Contents{}, err
	}
	err := withFile(ctx, to, func(conn *sql.Conn) error { return copyTruth(ctx, conn, from) })
	if err != nil {
		return Contents{}, plainly(err)
	}
	var held Contents
	// A new connection reads what the file holds, and not what is left in a cache.
	err = withFile(ctx, to, func(conn *sql.Conn) (err error) {
		if held, err = (checker{ctx, conn}).verifyCopy(progress); err == nil {
			held.HasPosts, err = hasPosts(ctx, conn)
		}
		return err
	})
	return held, err
}

func hasPosts(ctx context.Context, conn *sql.Conn) (bool, error) {
	rows, err := conn.QueryContext(ctx, selectRecords)
	if err != nil {
		return false, err
	}
	defer rows.Close()
	for rows.Next() {
		var raw Raw
		if err := rows.Scan(raw.columns()...); err != nil {
			return false, err
		}
		record, _ := raw.Record() // it has been verified
		if posts, _ := ingest.Parse(record); len(posts) > 0 && !posts[0].Withheld {
			return true, nil
		}
	}
	return false, rows.Err()
}

// plainly drops the advice to check a damaged store, which a backup or a stray file is not.
func plainly(err error) error {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok && errors.Is(err, errDamaged) {
		return fmt.Errorf("it is damaged, or is not a perflore store: %w", cause)
	}
	return err
}

func withFile(ctx context.Context, path string, use func(*sql.Conn) error) error {
	f, err := CreateFile(path)
	if err != nil {
		return err
	}
	conn, err := f.db.Conn(ctx)
	if err == nil {
		err = errors.Join(explain(use(conn)), conn.Close())
	}
	return errors.Join(err, f.Close())
}

// copyTruth lays the copy out itself and takes only rows, so that another's file brings no triggers or views.
func copyTruth(ctx context.Context, conn *sql.Conn, from string) error {
	format, err := attach(ctx, conn, from)
	if err != nil {
		return err
	}
	script := slices.Concat([]string{setPageSize, "BEGIN"}, migrations[:format])
	for _, table := range truthTables {
		// The table meta describes the derived tables.
		if table != "meta" && strings.Contains(strings.Join(migrations[:format], ""), "CREATE TABLE "+table+" (") {
			script = append(script, fmt.Sprintf("INSERT INTO main.%[1]s SELECT * FROM original.%[1]s", table))
		}
	}
	if format == 1 {
		script = append(script, "PRAGMA main.secure_delete = ON", dropServerWords)
	}
	script = append(script, markFormat(format), "COMMIT")
	_, err = conn.ExecContext(ctx, strings.Join(script, ";\n"))
	return err
}

// attach opens path as the schema "original", and returns its format.
func attach(ctx context.Context, conn *sql.Conn, path string) (format int, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return 0, err
	}
	// A connection that may write clears the log's files away when it closes.
	params := accessParams(path)
	if params == nil {
		params = []string{"mode=rw"}
	}
	if _, err := conn.ExecContext(ctx, "ATTACH ? AS original", dsn(path, params...)); err != nil {
		return 0, err
	}
	var id int
	if err := conn.QueryRowContext(ctx, "PRAGMA original.application_id").Scan(&id); err != nil {
		return 0, err
	}
	if err := conn.QueryRowContext(ctx, "PRAGMA original.user_version").Scan(&format); err != nil {
		return 0, err
	}
	if id != applicationID || format < 1 {
		return 0, errForeign
	}
	return format, checkFormat(format)
}

func (c checker) verifyCopy(progress func(done, total int64)) (held Contents, err error) {
	var file, truth Finding
	var format int
	c.file(&file)
	c.eachRecord(&truth, progress, nil)
	c.each(&truth, `SELECT (SELECT count(*) FROM record), (SELECT count(*) FROM correction),
		user_version FROM pragma_user_version`,
		list(&held.Records, &held.Corrections, &format), nil)
	if format >= 2 {
		c.each(&truth, `SELECT EXISTS (SELECT 1 FROM forgotten)`, list(&held.Forgot), nil)
	}
	if err := c.ctx.Err(); err != nil {
		return held, err
	}
	if problems := slices.Concat(truth.Problems, file.Problems); len(problems) > 0 {
		return held, fmt.Errorf("it is damaged: %s", problems[0])
	}
	return held, nil
}
