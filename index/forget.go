package index

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/index/internal/derive"
	"github.com/perflore/perflore/index/internal/forget"
	"github.com/perflore/perflore/index/internal/store"
)

// Forget carries a plan out, and returns once no byte of the text is left in the data folder
// or the search index. If it is interrupted after its first step, any later command finishes it.
func (ix *Index) Forget(ctx context.Context, plan *ForgetPlan) error {
	return ix.working(ctx, func() error {
		if len(plan.rules) == 0 {
			return nil
		}
		return ix.store.Forget(ctx, plan.rules, plan.swept)
	})
}

// finishForgetting derives everything again, rather than look for the text in each
// table and segment: what is made from the remaining records cannot hold it.
func (ix *Index) finishForgetting(ctx context.Context) error {
	pending, err := ix.store.Pending(ctx)
	if err != nil || pending.Erasing == "" {
		return err
	}
	ix.rebuilding.Add(1)
	defer ix.rebuilding.Add(-1)
	// The file is at its smallest now. A failure is no reason to leave the index empty.
	err = errors.Join(ix.store.Compact(ctx), ix.derive(ctx))
	if err = errors.Join(err, ix.fulltext.CatchUp(ctx, true), ix.removeLeftovers()); err == nil {
		err = ix.store.Erased(ctx, pending.Erasing)
	}
	if err != nil {
		return fmt.Errorf("the forgotten posts are in no answer, "+
			"but their text may linger in files until a later command can finish: %w", err)
	}
	return nil
}

// removeLeftovers deletes the copies of the text that nothing keeps up to date.
func (ix *Index) removeLeftovers() error {
	cfg, err := config.Load(ix.dir)
	if err == nil && cfg.Search.OpenSearch != "" {
		err = os.RemoveAll(ix.path(fulltextDir)) // from before the move to a cluster
	}
	return errors.Join(err, removeDrafts(ix.dir))
}

// Forgotten is one thing that sync and import leave out.
type Forgotten struct {
	ID   int64     `json:"id"`
	Kind string    `json:"kind"` // "post", "thread", "list" or "source"
	Name string    `json:"name"`
	Date time.Time `json:"date"`
}

// Forgotten lists what has been forgotten, the oldest first.
func (ix *Index) Forgotten(ctx context.Context) ([]Forgotten, error) {
	rules, err := ix.store.Forgotten(ctx)
	all := make([]Forgotten, len(rules))
	for i, r := range rules {
		all[i] = Forgotten{r.ID, string(r.Kind), r.Name, r.Date}
	}
	return all, err
}

// UndoForget lets sync and import bring something in again. It returns the
// sources that the next sync will read from the start for that.
func (ix *Index) UndoForget(ctx context.Context, id int64) (sources []string, err error) {
	err = ix.working(ctx, func() error {
		rules, err := ix.store.Forgotten(ctx)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(rules, func(r forget.Rule) bool { return r.ID == id })
		if i < 0 {
			return notFound("nothing forgotten has the number %d; 'perflore forget list' shows them", id)
		}
		sources, err = ix.store.Unforget(ctx, rules[i])
		return err
	})
	return sources, err
}

// keepForgetting applies the rules of the store that a restore replaces to the
// one that takes its place, since a backup from before a forget has the text.
func keepForgetting(ctx context.Context, old, draft string, opt Options) error {
	rules, err := forgottenIn(ctx, old)
	if err != nil {
		opt.Log.Warn("the old store cannot be read, "+
			"so whatever it forgot after the backup was made comes back", "error", err)
	}
	if len(rules) == 0 {
		return ctx.Err()
	}
	st, err := store.Open(ctx, draft, derive.Version)
	if err != nil {
		return err
	}
	opt.Log.Info("what was forgotten stays forgotten; 'perflore forget list' shows it")
	swept, err := st.Sweep(ctx, forget.NewFilter(rules), opt.checking)
	if err == nil {
		err = st.Forget(ctx, rules, swept)
	}
	if err == nil {
		err = st.Compact(ctx) // which also leaves nothing in a log that would stay behind
	}
	return errors.Join(err, st.Close())
}

func forgottenIn(ctx context.Context, path string) ([]forget.Rule, error) {
	st, err := store.Open(ctx, path, derive.Version)
	if err != nil {
		return nil, err
	}
	rules, err := st.Forgotten(ctx)
	return rules, errors.Join(err, st.Close())
}
