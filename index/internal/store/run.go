package store

import "context"

// Threads are read in runs, bounded by both: a review of a large patch can have megabytes.
const (
	RunThreads = 500
	runBytes   = 2 << 20 // compressed
)

// ReadRun reads the posts of as many items' threads, from the first, as make a run.
func ReadRun[T any](ctx context.Context, st *Store, items []T, threadOf func(T) int64) ([]T, map[int64]Packed, error) {
	ids := make([]int64, len(items))
	for i, item := range items {
		ids[i] = threadOf(item)
	}
	packed, n, err := st.postsWithin(ctx, ids, runBytes)
	return items[:n], packed, err
}
