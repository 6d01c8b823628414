package export

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/perflore/perflore/index/internal/store"
)

// JSON writes an array with an object for each row.
func JSON(w io.Writer, columns []string, rows store.Rows) error {
	out := bufio.NewWriter(w)
	before, end := "[\n  ", "[]\n"
	err := objects(columns, rows, func(object []byte) error {
		_, err := fmt.Fprintf(out, "%s%s", before, object)
		before, end = ",\n  ", "\n]\n"
		return err
	})
	if err != nil {
		return err
	}
	_, _ = out.WriteString(end) // Flush reports it
	return out.Flush()
}

// JSONLines writes an object a line.
func JSONLines(w io.Writer, columns []string, rows store.Rows) error {
	out := bufio.NewWriter(w)
	err := objects(columns, rows, func(object []byte) error {
		_, err := out.Write(append(object, '\n'))
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

func objects(columns []string, rows store.Rows, write func([]byte) error) error {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	put := func(v any, after byte) error {
		if err := enc.Encode(v); err != nil {
			return err
		}
		b.Bytes()[b.Len()-1] = after // in place of Encode's newline
		return nil
	}
	keys := distinct(columns)
	for row, err := range rows {
		if err != nil {
			return err
		}
		b.Reset()
		b.WriteByte('{')
		for i, v := range row {
			_ = put(keys[i], ':') // strings always marshal
			if err := put(jsonValue(v), ','); err != nil {
				return fmt.Errorf("column %s: %w", keys[i], err)
			}
		}
		b.Bytes()[b.Len()-1] = '}'
		if err := write(b.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func jsonValue(v any) any {
	switch v := v.(type) {
	case []byte:
		return cellText(v)
	case float64:
		if math.IsInf(v, 0) {
			return nil
		}
		return json.Number(formatReal(v))
	}
	return v
}

// distinct numbers repeated names, as SQLite does, so that a join loses no column.
func distinct(columns []string) []string {
	names := make([]string, len(columns))
	taken := map[string]bool{}
	for i, column := range columns {
		names[i] = column
		for n := 1; taken[names[i]]; n++ {
			names[i] = fmt.Sprintf("%s:%d", column, n)
		}
		taken[names[i]] = true
	}
	return names
}
