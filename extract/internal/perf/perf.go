// Package perf reads counters: those of perf stat, and the times of time(1).
package perf

import (
	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/repair"
)

// Parse finds the runs of both tools.
func Parse(doc *repair.Text) []artifact.Found {
	return append(parsePerfStat(doc), parseShellTime(doc)...)
}
