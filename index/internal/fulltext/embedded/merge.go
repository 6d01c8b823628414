package embedded

import "time"

// mergePlan counts in docs. bleve's own is for millions of small ones, and
// would rewrite a gigabyte of threads in one go.
var mergePlan = struct{ MaxSegmentsPerTier, FloorSegmentSize, MaxSegmentSize int }{12, 500, 40_000}

const mergePatience = 30 * time.Second

// finishMerges lets a writer complete the merges that its batches called for.
// Closing would abandon them, and each short command after it would start them in vain.
func (ix *Index) finishMerges() {
	for deadline := time.Now().Add(mergePatience); ix.alive.Err() == nil && time.Now().Before(deadline); {
		if active, _ := ix.scorch.StatsMap()["index_bgthreads_active"].(bool); !active {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}
