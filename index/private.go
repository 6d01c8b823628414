package index

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// ShowPrivate derives everything again, offline. With show, the private posts
// that are stored are then shown. Without it, all are hidden, even those that were asked for.
func (ix *Index) ShowPrivate(ctx context.Context, show bool) error {
	return ix.working(ctx, func() error {
		decide := ix.store.AdmitNone
		if show {
			// Only derived posts say which records are private.
			if err := ix.deriveJob().Run(ctx); err != nil {
				return err
			}
			decide = ix.store.AdmitHidden
		}
		if err := decide(ctx); err != nil {
			return err
		}
		return ix.derive(ctx)
	})
}

// tellIfMoreHidden covers a record that shows stored posts to be private.
func (ix *Index) tellIfMoreHidden(ctx context.Context, before map[string]int) error {
	hidden, err := ix.store.Hidden(ctx)
	for why, n := range hidden {
		if n > before[why] {
			return ix.tellHidden(ctx)
		}
	}
	return err
}

// tellHidden says how many stored posts are private, if any, and how to see them.
func (ix *Index) tellHidden(ctx context.Context) error {
	hidden, err := ix.store.Hidden(ctx)
	if len(hidden) == 0 || err != nil {
		return err
	}
	var reasons []string
	for _, why := range slices.Sorted(maps.Keys(hidden)) {
		reasons = append(reasons, fmt.Sprintf("%s: %d", why, hidden[why]))
	}
	ix.opt.Log.Warn("stored posts that are not public are hidden (" + strings.Join(reasons, ", ") +
		"); none is deleted, and 'perflore reindex --private' shows them")
	return nil
}
