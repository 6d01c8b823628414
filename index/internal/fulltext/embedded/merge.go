package embedded

import "time"

// mergePlan counts in docs. bleve's own is for millions of small ones, and
// would rewrite a gigabyte of threads in one go. The floor is below the batch of a routine sync,
// so that such batches get a tier of their own, and a few of them do not set off a merge of large segments.
var mergePlan = struct{ MaxSegmentsPerTier, FloorSegmentSize, MaxSegmentSize int }{12, 50, 40_000}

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
