package index

import (
	"context"
	"io"

	"github.com/perflore/perflore/index/internal/export"
	"github.com/perflore/perflore/index/internal/store"
)

// A View is something that [Index.SQL] can select from, and a table of an export.
type View struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Columns     []Column `json:"columns"`
}

// A Column is one column of a [View].
type Column struct {
	Name        string `json:"name"`
	Type        string `json:"type"` // "text", "integer", "real", "boolean", "timestamp" or "json"
	Description string `json:"description"`
}

// Views describes the documented views.
func Views() []View {
	var all []View
	for _, v := range store.Views() {
		view := View{Name: v.Name, Description: v.Doc}
		for _, c := range v.Columns {
			view.Columns = append(view.Columns, Column{c.Name, string(c.Type), c.Doc})
		}
		all = append(all, view)
	}
	return all
}

var resultFormats = map[string]func(io.Writer, []string, store.Rows) error{
	"table": export.Aligned, "csv": export.CSV, "json": export.JSON, "jsonl": export.JSONLines,
}

// SQL runs one SQLite query over the [Views], and streams its result to w as
// "table", "csv", "json" or "jsonl". The query can neither write nor reach
// another file, and stops when ctx ends.
func (ix *Index) SQL(ctx context.Context, w io.Writer, query, format string) error {
	write, ok := resultFormats[format]
	if !ok {
		return badRequest("unknown format %q (have table, csv, json, jsonl)", format)
	}
	if err := ix.readable(ctx); err != nil {
		return err
	}
	return ix.store.Query(ctx, query, func(columns []string, rows store.Rows) error { return write(w, columns, rows) })
}
