package index

import (
	"context"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
)

// onSites returns what to look up in place of each key, so that a URL finds the
// issue on its own site and no other. It returns nil if no reference is a URL.
func (ix *Index) onSites(ctx context.Context, refs, keys []string) ([]string, error) {
	if !slices.ContainsFunc(refs, func(ref string) bool { return strings.Contains(ref, "://") }) {
		return nil, nil
	}
	trackers, err := ix.store.Trackers(ctx)
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = trackers.Resolve(key, ingest.SiteOf(strings.TrimSpace(refs[i]), key))
	}
	return names, err
}
