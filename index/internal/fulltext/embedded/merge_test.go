package embedded

import (
	"fmt"
	"slices"
	"testing"

	"github.com/perflore/perflore/index/internal/fulltext"
)

func TestSmallBatchesLeaveLargeSegmentsAlone(t *testing.T) {
	ix := Open(t.TempDir())
	defer ix.Close()
	next := 0
	apply := func(batches, docs int) (large int) {
		for range batches {
			batch := make([]fulltext.Doc, docs)
			for i := range batch {
				batch[i].ID, next = fmt.Sprint("doc", next), next+1
			}
			if err := ix.Apply(t.Context(), batch, fulltext.Checkpoint{}); err != nil {
				t.Fatal(err)
			}
			ix.finishMerges()
		}
		var sizes []uint64
		if err := ix.read(func(s *snapshot) error {
			for _, seg := range s.segments {
				sizes = append(sizes, seg.Segment().Count())
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
		return len(slices.DeleteFunc(sizes, func(n uint64) bool { return n != 1000 }))
	}
	fullTier := mergePlan.MaxSegmentsPerTier
	if before, after := apply(fullTier, 1000), apply(8, 100); before != fullTier || after != before {
		t.Errorf("%d large segments, and %d after the small batches", before, after)
	}
}
