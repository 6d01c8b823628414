package body

import (
	"fmt"
	"slices"

	"github.com/perflore/perflore/extract"
)

// lostInQuotes are the columns of an artifact's table that change when a quote is cut short or wrapped.
var lostInQuotes = []string{"line", "depth", "label", "params", "operands", "comment", "frames"}

// repeats reports whether all of a's items have been shown, and notes that they now have.
// A quote is often only a part of its original, so a fingerprint would not find that.
func (r *Renderer) repeats(a *extract.Artifact) bool {
	columns, rows := a.Table()
	all := true
	for _, row := range rows {
		for i, column := range columns {
			if slices.Contains(lostInQuotes, column) {
				row[i] = nil
			}
		}
		all = r.show(row...) && all
	}
	return all
}

// show notes that the page has an item with these values, and reports whether it had one already.
func (r *Renderer) show(values ...any) (again bool) {
	key := fmt.Sprintln(values...)
	again, r.shown[key] = r.shown[key], true
	return again
}
