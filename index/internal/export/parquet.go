package export

import (
	"io"
	"slices"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/perflore/perflore/index/internal/store"
)

// A row group is held in memory until it is whole.
const rowGroupBytes = 32 << 20

func writeParquet(w io.Writer, v store.View, rows store.Rows) error {
	out := parquet.NewWriter(w, parquet.NewSchema(v.Name, parquetGroup(v)),
		parquet.Compression(&parquet.Zstd), parquet.SkipPageBounds("body"), parquet.SkipPageStatistics("body"))
	batch := []parquet.Row{make(parquet.Row, len(v.Columns))}
	size := 0
	for row, err := range rows {
		if err != nil {
			return err
		}
		for i, cell := range row {
			batch[0][i] = parquetValue(cell, i)
			text, _ := cell.(string)
			size += len(text) + 8
		}
		if _, err := out.WriteRows(batch); err != nil {
			return err
		}
		if size > rowGroupBytes {
			size = 0
			if err := out.Flush(); err != nil {
				return err
			}
		}
	}
	return out.Close()
}

func parquetValue(cell any, column int) parquet.Value {
	switch v := cell.(type) {
	case nil:
		return parquet.NullValue().Level(0, 0, column)
	case time.Time:
		cell = v.UnixMilli()
	case jsonText:
		cell = string(v)
	}
	return parquet.ValueOf(cell).Level(0, 1, column)
}

var parquetTypes = map[store.Type]parquet.Node{
	store.Text:      parquet.String(),
	store.Integer:   parquet.Int(64),
	store.Real:      parquet.Leaf(parquet.DoubleType),
	store.Boolean:   parquet.Leaf(parquet.BooleanType),
	store.Timestamp: parquet.Timestamp(parquet.Millisecond),
	store.JSON:      parquet.JSON(),
}

// orderedGroup keeps a view's order of columns, where parquet.Group sorts them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

func parquetGroup(v store.View) orderedGroup {
	g := orderedGroup{Group: parquet.Group{}}
	for _, c := range v.Columns {
		g.Group[c.Name] = parquet.Optional(parquetTypes[c.Type])
	}
	names := columnNames(v)
	g.fields = slices.SortedFunc(slices.Values(g.Group.Fields()), func(a, b parquet.Field) int {
		return slices.Index(names, a.Name()) - slices.Index(names, b.Name())
	})
	return g
}
