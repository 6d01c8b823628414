package analyze

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
)

// Splitting and stemming cost far more than looking a word up, and words repeat.
// A spelling has one slot, and pushes out whichever word was there. More slots cost the collector more than they save.
var (
	cache [1 << 16]atomic.Pointer[word]
	seed  = maphash.MakeSeed()
)

func cachedWord(spelling string) *word {
	slot := &cache[maphash.String(seed, spelling)%uint64(len(cache))]
	w := slot.Load()
	if w == nil || w.spelling != spelling {
		w = newWord(strings.Clone(spelling)) // a piece of a post would keep all of it in memory
		slot.Store(w)
	}
	return w
}
