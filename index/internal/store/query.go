package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Rows streams a result. A value is nil, int64, float64, string or []byte, and
// the slice is reused for the next row.
type Rows = iter.Seq2[[]any, error]

// Query runs one statement that a user wrote, and hands its result to read.
// The statement can do nothing but read this store.
func (s *Store) Query(ctx context.Context, query string, read func(columns []string, rows Rows) error) error {
	if n := countStatements(query); n != 1 {
		return fmt.Errorf("give one SQL statement, not %d", n)
	}
	var refusal error
	err := s.readOnly(ctx, func(conn *sql.Conn) error {
		err := conn.Raw(func(c any) error {
			return c.(sqlite.AuthorizerRegisterer).RegisterAuthorizer(
				func(action sqlite.AuthorizerActionCode, subject, column, _, _ string) sqlite.AuthorizerReturnCode {
					switch {
					case !onlyReads(action, subject):
						refusal = errNotReading
					case action == sqlite.AuthRead && holdsHiddenText(subject, column):
						refusal = errRawRecords
					default:
						return sqlite.AuthorizerOK
					}
					return sqlite.AuthorizerDeny
				})
		})
		if err != nil {
			return err
		}
		return stream(ctx, conn, query, nil, read)
	})
	if err != nil && refusal != nil {
		return refusal
	}
	return err
}

var (
	errNotReading = errors.New("only queries that read are allowed: no writes, ATTACH, VACUUM, transactions or settings")
	errRawRecords = errors.New("raw records cannot be queried, since they hold private and deleted text; query the view posts")
)

func holdsHiddenText(table, column string) bool {
	return table == "record" && (column == "data" || column == "url") || table == "sqlite_dbpage"
}

func onlyReads(action sqlite.AuthorizerActionCode, subject string) bool {
	switch action {
	case sqlite.AuthSelect, sqlite.AuthRead, sqlite.AuthFunction, sqlite.AuthRecursive:
		return true
	case sqlite.AuthPragma:
		return slices.Contains([]string{"table_info", "table_xinfo", "table_list", "function_list"}, strings.ToLower(subject))
	}
	return false
}

// opaqueRE matches the strings, quoted names and comments in which a semicolon ends nothing.
var opaqueRE = regexp.MustCompile("(?s)'[^']*'|\"[^\"]*\"|`[^`]*`|" + `\[[^\]]*\]|--[^\n]*|/\*.*?(?:\*/|$)`)

// countStatements is needed because the driver runs them all and shows only the last.
func countStatements(query string) (n int) {
	for statement := range strings.SplitSeq(opaqueRE.ReplaceAllString(query, " "), ";") {
		if strings.TrimSpace(statement) != "" {
			n++
		}
	}
	return n
}

// readOnly lends a connection of its own, which cannot write and which ctx interrupts.
func (s *Store) readOnly(ctx context.Context, use func(*sql.Conn) error) error {
	db, err := sql.Open("sqlite", s.dsn("mode=ro", "_pragma=query_only(1)", "_pragma=cache_size(-16384)"))
	if err != nil {
		return err
	}
	defer db.Close()
	conn, err := db.Conn(ctx)
	if err != nil {
		return explain(err)
	}
	defer conn.Close()
	stop, err := interruptWhenDone(ctx, conn)
	if err != nil {
		return err
	}
	defer stop()
	if err := use(conn); err != nil {
		return cmp.Or(ctx.Err(), explain(err))
	}
	return nil
}

// interruptWhenDone does for every row what the driver does only up to the
// first. The driver offers no way to call sqlite3_interrupt, hence the reflection.
func interruptWhenDone(ctx context.Context, conn *sql.Conn) (stop func(), err error) {
	var handle uintptr
	err = conn.Raw(func(c any) error {
		handle = uintptr(reflect.ValueOf(c).Elem().FieldByName("db").Uint())
		return nil
	})
	if err != nil {
		return nil, err
	}
	interrupted := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		sqlite3.Xsqlite3_interrupt(nil, handle)
		close(interrupted)
	})
	return func() {
		if !cancel() {
			<-interrupted // closing the connection frees the handle
		}
	}, nil
}

func stream(ctx context.Context, conn *sql.Conn, query string, args []any, read func([]string, Rows) error) error {
	rows, err := conn.QueryContext(ctx, query, args...) //nolint:rowserrcheck // the iterator yields rows.Err
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	values, dest := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		dest[i] = &values[i]
	}
	return read(columns, func(yield func([]any, error) bool) {
		for rows.Next() {
			if !yield(values, rows.Scan(dest...)) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(nil, err)
		}
	})
}
