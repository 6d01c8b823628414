package index

import (
	"context"
	"fmt"
)

// Why an answer may lack threads. A reader takes "no hits" for "not a known problem" unless told.
const (
	beingBuilt    = "The index is being built again, so some threads are missing for now."
	importRunning = "The index is behind: an import is still running, so threads may be missing."
	importStopped = "The index is behind: the last import did not finish, so threads may be missing. Run it again."
	syncRunning   = "The index is behind: a first sync is still running, so threads may be missing."
	syncStopped   = "The index is behind: a first sync did not finish, so threads may be missing. Run it again."
	catchingUp    = "The index is behind: the latest posts are stored, and cannot be searched yet."
	startedEmpty  = "the index is empty: the data folder had no store when this command began; " +
		"fill it with 'perflore sync' or 'perflore import PATH', or check --data"
)

// behind says why answers may be incomplete at present, or returns "".
// Call it before the question: a writer that ends meanwhile would take the warning with it.
func (ix *Index) behind(ctx context.Context) string {
	pending, err := ix.store.Pending(ctx)
	switch {
	case err != nil:
		return "" // the question itself will say what is wrong
	case ix.standIn:
		return startedEmpty
	case pending.Import:
		return ix.runningOr(importRunning, importStopped)
	case pending.Unparsed > 0 || ix.isRebuilding() || ix.fulltext.HolderIsRebuilding():
		return beingBuilt
	case pending.FirstSync:
		return ix.runningOr(syncRunning, syncStopped)
	case pending.Dirty:
		return catchingUp
	}
	return ""
}

func (ix *Index) isRebuilding() bool { return ix.rebuilding.Load() > 0 }

func (ix *Index) runningOr(running, stopped string) string {
	if busy, _ := ix.writerAtWork(); busy {
		return running
	}
	return stopped
}

// absent is [notFound], and says if the thing may only not have been derived yet.
func (ix *Index) absent(format string, args ...any) error {
	switch why := ix.behind(context.Background()); why {
	case "":
		return notFound(format, args...)
	case beingBuilt:
		return requestError{ErrUnavailable, why}
	default:
		return notFound("%s. %s", fmt.Sprintf(format, args...), why)
	}
}

// importing is [Index.working] for an import, of which readers are told until it has ended well.
func (ix *Index) importing(ctx context.Context, job func() error) error {
	return ix.working(ctx, func() error {
		if err := ix.store.BeginImport(ctx); err != nil {
			return err
		}
		if err := job(); err != nil {
			return err
		}
		return ix.store.EndImport(ctx)
	})
}
