// Package export writes the knowledge base in the formats of other tools:
// tables for SQL engines and spreadsheets, and JMH JSON, Go's benchmark format
// and mbox for the tools of the field. Every writer streams.
package export

import (
	"fmt"
	"io"

	"github.com/perflore/perflore/extract"
)

// ArtifactCSV writes an artifact's items, a row each.
func ArtifactCSV(w io.Writer, a extract.Artifact) error {
	columns, rows := a.Table()
	if len(columns) == 0 {
		return fmt.Errorf("an artifact of kind %q has no CSV form", a.Kind)
	}
	return CSV(w, columns, func(yield func([]any, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	})
}
