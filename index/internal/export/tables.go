package export

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/perflore/perflore/index/internal/store"
)

// Tables calls its argument with each view and its rows, until that fails.
type Tables func(func(store.View, store.Rows) error) error

// SQLite writes the views as the tables of a new database.
func SQLite(path string, tables Tables) error {
	f, err := store.CreateFile(path)
	if err != nil {
		return err
	}
	return errors.Join(tables(f.AddTable), f.Close())
}

// fileFormats write a file for each view. A format's name is the files' extension.
var fileFormats = map[string]func(io.Writer, store.View, store.Rows) error{
	"parquet": writeParquet,
	"csv":     func(w io.Writer, v store.View, rows store.Rows) error { return CSV(w, columnNames(v), rows) },
	"jsonl":   func(w io.Writer, v store.View, rows store.Rows) error { return JSONLines(w, columnNames(v), rows) },
}

// FileNames lists what [Files] writes.
func FileNames(format string) (names []string) {
	for _, v := range store.Views() {
		names = append(names, v.Name+"."+format)
	}
	return names
}

// Files writes each view into dir, as "parquet", "csv" or "jsonl".
func Files(dir, format string, tables Tables) error {
	return tables(func(v store.View, rows store.Rows) error {
		return WriteFile(filepath.Join(dir, v.Name+"."+format), func(w io.Writer) error {
			return fileFormats[format](w, v, mapCells(v, rows, typed))
		})
	})
}

// WriteFile creates a file, and lets write fill it.
func WriteFile(path string, write func(io.Writer) error) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(f), f.Close())
}

func mapCells(v store.View, rows store.Rows, change func(store.Column, any) (any, error)) store.Rows {
	return func(yield func([]any, error) bool) {
		for row, err := range rows {
			for i := 0; i < len(row) && err == nil; i++ {
				row[i], err = change(v.Columns[i], row[i])
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

// jsonText is a JSON column's value, which JSON output nests instead of quoting.
type jsonText string

func (j jsonText) MarshalJSON() ([]byte, error) { return []byte(j), nil }

// typed gives a cell the Go type that its column means.
func typed(c store.Column, cell any) (any, error) {
	text, isText := cell.(string)
	n, isInteger := cell.(int64)
	_, isReal := cell.(float64)
	switch {
	case cell == nil, c.Type == store.Text && isText, c.Type == store.Integer && isInteger, c.Type == store.Real && isReal:
		return cell, nil
	case c.Type == store.Boolean && isInteger:
		return n != 0, nil
	case c.Type == store.JSON && isText:
		return jsonText(text), nil
	case c.Type == store.Timestamp && isText:
		return time.Parse(time.RFC3339, text)
	}
	return nil, fmt.Errorf("column %s holds %v, which is no %s", c.Name, cell, c.Type)
}

func columnNames(v store.View) []string {
	names := make([]string, len(v.Columns))
	for i, c := range v.Columns {
		names[i] = c.Name
	}
	return names
}
