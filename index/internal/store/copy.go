package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// A File is a new SQLite database that an export fills.
type File struct{ db *sql.DB }

// CreateFile starts a database at path. It has no journal: the caller syncs it
// when it is whole, and deletes it otherwise.
func CreateFile(path string) (*File, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", dsn(path, "_pragma=journal_mode(off)", "_pragma=synchronous(off)"))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return &File{db}, nil
}

// Close finishes the file.
func (f *File) Close() error { return f.db.Close() }

// AddTable stores a view's rows as a table of the same name.
func (f *File) AddTable(v View, rows Rows) error {
	begun, err := f.db.Begin()
	if err != nil {
		return explain(err)
	}
	t := &tx{ctx: context.Background(), sql: begun, stmts: map[string]*sql.Stmt{}}
	t.script(createTable(v))
	insert := fmt.Sprintf("INSERT INTO %s VALUES (?%s)", v.Name, strings.Repeat(", ?", len(v.Columns)-1))
	for row, err := range rows {
		if t.err = errors.Join(t.err, err); t.err != nil {
			break
		}
		t.exec(insert, row...)
	}
	for _, key := range []string{"id", "thread_id", "artifact_id", "target_id"} {
		if v.has(key) {
			t.script(fmt.Sprintf("CREATE INDEX %[1]s_%[2]s ON %[1]s (%[2]s)", v.Name, key))
		}
	}
	if t.err != nil {
		_ = begun.Rollback() // the file is about to be deleted
		return explain(t.err)
	}
	return explain(begun.Commit())
}

var sqliteTypes = map[Type]string{Text: "TEXT", Integer: "INTEGER", Real: "REAL", Boolean: "INTEGER", Timestamp: "TEXT", JSON: "TEXT"}

// createTable keeps the descriptions as comments, which sqlite3's .schema prints.
func createTable(v View) string {
	var b strings.Builder
	fmt.Fprintf(&b, "CREATE TABLE %s ( -- %s\n", v.Name, v.Doc)
	for i, c := range v.Columns {
		comma := ","
		if i == len(v.Columns)-1 {
			comma = ""
		}
		fmt.Fprintf(&b, "    %s %s%s -- %s\n", c.Name, sqliteTypes[c.Type], comma, c.Doc)
	}
	return b.String() + ")"
}
