package export

import (
	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/index/redact"
)

// WithoutAddresses empties the authors' addresses, and hides those inside text and JSON.
func (tables Tables) WithoutAddresses() Tables {
	return func(write func(store.View, store.Rows) error) error {
		return tables(func(v store.View, rows store.Rows) error {
			return write(v, mapCells(v, rows, func(c store.Column, cell any) (any, error) {
				return cellWithoutAddresses(v, c, cell), nil
			}))
		})
	}
}

func cellWithoutAddresses(v store.View, c store.Column, cell any) any {
	text, isText := cell.(string)
	switch {
	case v.Name == "posts" && c.Name == "address":
		return nil
	case !isText || c.Name == "message_id": // which only looks like an address
		return cell
	case c.Type == store.JSON:
		return redact.JSON(text, redact.Whole)
	}
	return redact.Whole(text)
}

// WithoutAddresses hides the addresses in labels, parameters and every other text of the tables.
func (tables Benchmarks) WithoutAddresses() Benchmarks {
	return func(write func(extract.Artifact) error) error {
		return tables(func(a extract.Artifact) error {
			redact.Fields(&a, redact.Whole, nil)
			return write(a)
		})
	}
}
