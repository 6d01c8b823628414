package present

import (
	"cmp"
	"slices"

	"github.com/perflore/perflore/extract"
)

// TellingRows marks the rows of a tree diff that are never folded away: changes, the
// start and the failures of a run that one side lacks, and the callers of all these.
func TellingRows(rows []extract.DiffRow) []bool {
	const start = 3
	marked, run := make([]bool, len(rows)), 0
	for i, row := range rows {
		if run++; i == 0 || rows[i-1].Status != row.Status {
			run = 1
		}
		marked[i] = row.Status == extract.Changed ||
			row.Status != extract.Same && (run <= start || !cmp.Or(row.Left, row.Right).Inlined)
	}
	depth := 0 // of the nearest marked row below
	for i, row := range slices.Backward(rows) {
		if marked[i] || row.Depth < depth {
			marked[i], depth = true, row.Depth
		}
	}
	return marked
}

// WhereCalled says which of two named sides has the calls that were folded away.
func WhereCalled(status extract.DiffStatus, baseline, candidate string) string {
	switch status {
	case extract.OnlyLeft:
		return "only in " + baseline
	case extract.OnlyRight:
		return "only in " + candidate
	default:
		return "the same in both"
	}
}
