// Package harness reads the reports of benchmark harnesses other than JMH.
package harness

import (
	"slices"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/repair"
)

// longestLine is more than any of these harnesses prints.
const longestLine = 300

// Parse finds the reports of luceneutil, hyperfine, DaCapo and Spark.
func Parse(doc *repair.Text) []artifact.Found {
	return slices.Concat(parseLuceneutil(doc), parseHyperfine(doc), parseDaCapo(doc), parseSpark(doc))
}
