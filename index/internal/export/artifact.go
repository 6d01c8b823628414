// Package export writes the knowledge base in the formats of other tools:
// tables for SQL engines and spreadsheets, and JMH JSON, Go's benchmark format
// and mbox for the tools of the field. Every writer streams.
package export

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/perflore/perflore/extract"
)

// ArtifactCSV writes an artifact's items, a row each.
func ArtifactCSV(w io.Writer, a extract.Artifact) error {
	switch a.Kind {
	case extract.Benchmark:
		return CSV(w, strings.Fields("benchmark params label mode samples score error unit normalized normalized_unit line"),
			rowsOf(a.Rows, func(r extract.Row) []any {
				var samples any
				if r.Count > 0 {
					samples = r.Count
				}
				return []any{r.Benchmark, paramsJSON(r.Params), rowLabel(&a, r), r.Mode, samples, r.Score, optional(r.Error), r.Unit, r.Normalized, r.NormalizedUnit, r.Line}
			}))
	case extract.Inlining:
		return CSV(w, strings.Fields("depth bci method bytes inlined reason flag line"),
			rowsOf(a.Calls, func(c extract.Call) []any {
				return []any{c.Depth, c.BCI, c.Method, optional(c.Bytes), c.Inlined, c.Reason, c.Flag, c.Line}
			}))
	case extract.Assembly:
		return CSV(w, strings.Fields("address prefix mnemonic operands percent comment frames line"),
			rowsOf(a.Instructions, func(in extract.Instruction) []any {
				return []any{in.Address, in.Prefix, in.Mnemonic, in.Operands, optional(in.Percent), in.Comment, frames(in.Frames), in.Line}
			}))
	case extract.Counters:
		return CSV(w, strings.Fields("event value unit variance_percent line"),
			rowsOf(a.Counters, func(c extract.Counter) []any {
				return []any{c.Event, c.Value, c.Unit, optional(c.Variance), c.Line}
			}))
	case extract.Profile:
		return CSV(w, strings.Fields("symbol percent module line"),
			rowsOf(a.Hotspots, func(h extract.Hotspot) []any { return []any{h.Symbol, h.Percent, h.Module, h.Line} }))
	}
	return fmt.Errorf("an artifact of kind %q has no CSV form", a.Kind)
}

func rowsOf[T any](items []T, cells func(T) []any) iter.Seq2[[]any, error] {
	return func(yield func([]any, error) bool) {
		for _, item := range items {
			if !yield(cells(item), nil) {
				return
			}
		}
	}
}

func optional[T any](p *T) any {
	if p == nil {
		return nil
	}
	return *p
}

func paramsJSON(params map[string]string) string {
	if len(params) == 0 {
		return "{}"
	}
	text, _ := json.Marshal(params) // strings always marshal
	return string(text)
}

func frames(all []extract.Frame) string {
	names := make([]string, len(all))
	for i, f := range all {
		names[i] = fmt.Sprintf("%s@%d", f.Method, f.BCI)
	}
	return strings.Join(names, " ")
}
