package extracttest

import (
	"fmt"
	"strings"
)

// LongLog invents a PrintInlining log of about size bytes, in which C2 compiles
// each method once, so that every tree must be compared. The callees are from
// 120,000 methods. In every tenth tree, one call has the given verdict.
func LongLog(size int, verdict string) string {
	const callsInMethod, classes, margin, deepest = 12, 10_000, 30, 4
	var log strings.Builder
	log.Grow(size)
	for id := 1; log.Len() < size; id++ {
		fmt.Fprintf(&log, "%d %4d       4       org.example.Part%d::run (90 bytes)\n", id, id, id)
		for i := range callsInMethod {
			said := "inline (hot)"
			if id%10 == 0 && i == callsInMethod-1 {
				said = verdict
			}
			fmt.Fprintf(&log, "%*s@ %d   org.example.Part%d::step%d (90 bytes)   %s\n",
				margin+2*(i%deepest), "", i, id%classes, i, said)
		}
	}
	return log.String()
}
