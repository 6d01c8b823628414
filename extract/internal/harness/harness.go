// Package harness reads the reports of benchmark harnesses other than JMH.
package harness

import (
	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/repair"
)

// longestLine is more than any of these harnesses prints.
const longestLine = 300

// Each harness prints its word in every report.
var harnesses = []struct {
	word  string
	parse func(*repair.Text) []artifact.Found
}{{"%", parseLuceneutil}, {"Time", parseHyperfine}, {"DaCapo", parseDaCapo}, {"Best", parseSpark}}

// Parse finds the reports of luceneutil, hyperfine, DaCapo and Spark.
func Parse(doc *repair.Text) (found []artifact.Found) {
	for _, h := range harnesses {
		if doc.HasWord(h.word) {
			found = append(found, h.parse(doc)...)
		}
	}
	return found
}
