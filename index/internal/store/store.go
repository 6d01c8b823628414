// Package store keeps the knowledge base in one SQLite file, and is the only
// package that knows SQLite.
//
// truth.sql has the tables that cannot be made again: raw records, cursors and
// corrections. schema.sql has everything derived from them, in two steps that
// each commit with their own checkpoint: [Store.Add] turns records into
// connected posts and marks their threads dirty, and [Store.Settle] stores what
// was worked out for each dirty thread.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"time"

	_ "modernc.org/sqlite" // the driver
)

// busyTimeout is how long a writer waits for another one's transaction.
const busyTimeout = 60 * time.Second

// A Store is safe for concurrent use, by several processes too.
type Store struct {
	path   string
	stamp  string
	access []string // see [accessParams]
	db     *sql.DB  // readers
	writer *sql.DB  // one connection
	stmts  sync.Map // the readers', by their text
}

// Open opens the store at path, creating or migrating it as needed. If the
// derived tables were made under another deriveVersion they are emptied, and
// [Store.Unparsed] then yields every record. If that is needed of a store that
// is [ReadOnly], the error is [ErrOutdated].
func Open(ctx context.Context, path string, deriveVersion int) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	s := &Store{path: path, stamp: stamp(deriveVersion), access: accessParams(path)}
	if s.db, err = sql.Open("sqlite", s.dsn("_pragma=query_only(1)")); err != nil {
		return nil, err
	}
	s.db.SetMaxIdleConns(16)
	s.writer, err = sql.Open("sqlite", s.dsn("_txlock=immediate", "_pragma=synchronous(full)",
		"_pragma="+writerCache, "_pragma=journal_size_limit(16777216)"))
	if err != nil {
		return nil, errors.Join(err, s.db.Close())
	}
	s.writer.SetMaxOpenConns(1)
	if err := s.prepare(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, explain(err)), s.Close())
	}
	return s, nil
}

const setPageSize = "PRAGMA main.page_size = 16384"

// The hash indexes are written at random places, so the writer wants a large cache: 96 MiB.
const writerCache = "cache_size(-98304)"

func (s *Store) dsn(params ...string) string { return dsn(s.path, append(params, s.access...)...) }

func dsn(path string, params ...string) string {
	params = append(params, fmt.Sprintf("_pragma=busy_timeout(%d)", busyTimeout.Milliseconds()))
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	u := url.URL{Scheme: "file", Path: path, RawQuery: strings.Join(params, "&")}
	return u.String()
}

// Close releases the file.
func (s *Store) Close() error {
	return errors.Join(s.db.Close(), s.writer.Close())
}

// A tx is a write transaction. It keeps its prepared statements, and its first
// error, so that a run of statements needs one check.
type tx struct {
	ctx   context.Context
	sql   *sql.Tx
	stmts map[string]*sql.Stmt
	err   error
}

func (t *tx) stmt(query string) *sql.Stmt {
	if t.stmts[query] == nil && t.err == nil {
		t.stmts[query], t.err = t.sql.PrepareContext(t.ctx, query)
	}
	return t.stmts[query]
}

// exec runs one statement and returns the number of rows it changed.
func (t *tx) exec(query string, args ...any) (changed int64) {
	stmt := t.stmt(query)
	if t.err != nil {
		return 0
	}
	var res sql.Result
	if res, t.err = stmt.ExecContext(t.ctx, args...); t.err == nil {
		changed, t.err = res.RowsAffected()
	}
	return changed
}

// script runs statements that take no arguments.
func (t *tx) script(statements string) {
	if t.err == nil {
		_, t.err = t.sql.ExecContext(t.ctx, statements)
	}
}

// each scans every row of a query into dest, calling visit, if not nil, after each.
func (t *tx) each(query string, args, dest []any, visit func()) {
	stmt := t.stmt(query)
	if t.err != nil {
		return
	}
	rows, err := stmt.QueryContext(t.ctx, args...)
	if err != nil {
		t.err = err
		return
	}
	t.err = scanWhile(rows, dest, always(visit))
}

// each is [tx.each] for readers.
func (s *Store) each(ctx context.Context, query string, args, dest []any, visit func()) error {
	return s.while(ctx, query, args, dest, always(visit))
}

// while is [Store.each] for as long as visit asks for more.
func (s *Store) while(ctx context.Context, query string, args, dest []any, visit func() (more bool)) error {
	stmt, err := s.prepared(ctx, query)
	if err != nil {
		return explain(err)
	}
	rows, err := stmt.QueryContext(ctx, args...)
	if err != nil {
		return explain(err)
	}
	return explain(scanWhile(rows, dest, visit))
}

// briefly is [Store.each] for a bounded read. Making one cancellable costs goroutines, and more time than the read.
func (s *Store) briefly(ctx context.Context, query string, args, dest []any, visit func()) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.each(context.WithoutCancel(ctx), query, args, dest, visit)
}

// prepared keeps a reader's statement until Close: parsing costs as much as a search's reads.
func (s *Store) prepared(ctx context.Context, query string) (*sql.Stmt, error) {
	if stmt, ok := s.stmts.Load(query); ok {
		return stmt.(*sql.Stmt), nil
	}
	stmt, err := s.db.PrepareContext(ctx, query)
	if err == nil {
		s.stmts.Store(query, stmt)
	}
	return stmt, err
}

func always(visit func()) func() bool {
	return func() bool {
		if visit != nil {
			visit()
		}
		return true
	}
}

func scanWhile(rows *sql.Rows, dest []any, visit func() (more bool)) error {
	defer rows.Close()
	for rows.Next() {
		if dest == nil { // the rows are only to be read
			continue
		}
		if err := rows.Scan(dest...); err != nil {
			return err
		}
		if !visit() {
			break
		}
	}
	return rows.Err()
}

func list(values ...any) []any { return values }

// write runs change in a transaction, unless another version of perflore has
// since laid the derived tables out its own way.
func (s *Store) write(ctx context.Context, change func(*tx)) error {
	return s.transact(ctx, func(t *tx) {
		if t.meta(metaStamp) != s.stamp && t.err == nil {
			t.err = errors.New("another version of perflore has opened this store; restart this one")
		}
		change(t)
	})
}

func (s *Store) transact(ctx context.Context, change func(*tx)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Transactions are short, and the driver starts a goroutine for each statement that can be cancelled.
	ctx = context.WithoutCancel(ctx)
	begun, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return explain(err)
	}
	t := &tx{ctx: ctx, sql: begun, stmts: map[string]*sql.Stmt{}}
	if change(t); t.err != nil {
		_ = begun.Rollback() // SQLite has often rolled back by itself
		return explain(t.err)
	}
	return explain(begun.Commit())
}
