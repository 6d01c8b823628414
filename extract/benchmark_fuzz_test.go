package extract

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/harness"
	"github.com/perflore/perflore/extract/internal/jmh"
	"github.com/perflore/perflore/extract/internal/perf"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/table"
	"github.com/perflore/perflore/extract/internal/timing"
)

func FuzzTables(f *testing.F)    { fuzzMeasurements(f, table.Parse) }
func FuzzJMH(f *testing.F)       { fuzzMeasurements(f, parseJMHAlone) }
func FuzzHarnesses(f *testing.F) { fuzzMeasurements(f, harness.Parse) }
func FuzzCounters(f *testing.F)  { fuzzMeasurements(f, perf.Parse) }
func FuzzProse(f *testing.F)     { fuzzMeasurements(f, parseProseAlone) }

// FuzzAll starts from every post, and so reaches repair, labels and comparisons.
func FuzzAll(f *testing.F) { fuzzMeasurements(f, nil) }

func parseJMHAlone(doc *repair.Text) []artifact.Found   { return jmh.Parse(doc, nil) }
func parseProseAlone(doc *repair.Text) []artifact.Found { return timing.Parse(doc, nil) }

// fuzzMeasurements starts from the posts in which parse finds something.
func fuzzMeasurements(f *testing.F, parse parser) {
	for _, posts := range benchmarkPosts(f) {
		for _, post := range posts {
			if parse == nil || len(parse(repair.New(string(post.Data)))) > 0 {
				f.Add(string(post.Data))
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		found := All(text)
		if _, err := json.Marshal(found); err != nil { // as for NaN and infinity
			t.Fatal(err)
		}
		lines := max(strings.Count(text, "\n"), strings.Count(text, "\r")) + 1
		for _, a := range found.Artifacts {
			if a.FirstLine < 1 || a.LastLine < a.FirstLine || a.LastLine > lines {
				t.Errorf("%s on lines %d-%d of %d", a.Format, a.FirstLine, a.LastLine, lines)
			}
			if a.Kind == Benchmark && len(a.Rows) == 0 || a.Kind == Counters && len(a.Counters) == 0 {
				t.Errorf("%s is empty", a.Format)
			}
			if slices.ContainsFunc(a.Rows, func(r Row) bool { return r.Line < a.FirstLine || r.Line > a.LastLine }) {
				t.Errorf("%s on lines %d-%d has a row outside them", a.Format, a.FirstLine, a.LastLine)
			}
		}
	})
}
