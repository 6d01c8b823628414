package embedded

import (
	"sync"

	"github.com/blevesearch/bleve/v2/index/scorch"
)

const maxCachedBytes = 32 << 20

// A snapshotCache serves one snapshot, and starts anew when it is full.
type snapshotCache[T any] struct {
	mu    sync.Mutex
	of    *scorch.IndexSnapshot
	bytes int
	all   map[string]T
}

func (c *snapshotCache[T]) get(of *scorch.IndexSnapshot, key string) (T, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	value, ok := c.all[key]
	return value, ok && c.of == of
}

func (c *snapshotCache[T]) put(of *scorch.IndexSnapshot, key string, value T, bytes int) {
	const entryBytes = 128
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.of != of || c.bytes > maxCachedBytes {
		c.of, c.bytes, c.all = of, 0, map[string]T{}
	}
	c.all[key], c.bytes = value, c.bytes+bytes+len(key)+entryBytes
}
