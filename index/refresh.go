package index

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/perflore/perflore/index/internal/derive"
)

const followInterval = 250 * time.Millisecond

// finish does whatever stored records still need, and returns once they can be searched.
func (ix *Index) finish(ctx context.Context) error {
	return ix.working(ctx, func() error { return ix.derive(ctx) })
}

// derive finishes what is pending. After an upgrade or a reindex, it says what that has hidden.
func (ix *Index) derive(ctx context.Context) error {
	backlog, err := ix.store.Backlog(ctx)
	if err == nil {
		err = ix.deriveJob().Run(ctx)
	}
	if err != nil || backlog.Done == backlog.End {
		return err
	}
	return ix.tellHidden(ctx)
}

func (ix *Index) deriveJob() derive.Job {
	progress := func(stage string, done, total int64) { ix.opt.Progress(Progress{stage, done, total}) }
	return derive.Job{Store: ix.store, Log: ix.opt.Log, Progress: progress}
}

// refresh is a step of a writer's job, which must go on storing while the full-text index is out of reach.
func (ix *Index) refresh(ctx context.Context) error {
	if err := ix.derive(ctx); err != nil {
		return err
	}
	_ = ix.fulltext.CatchUp(ctx, true) // working tries once more, and reports
	return ctx.Err()
}

// Reindex derives everything again from the raw records, offline.
func (ix *Index) Reindex(ctx context.Context) error {
	return ix.working(ctx, func() error {
		if err := ix.store.Reset(ctx); err != nil {
			return err
		}
		return ix.derive(ctx)
	})
}

// working runs a writer's job, and returns once its changes can be searched.
func (ix *Index) working(ctx context.Context, job func() error) error {
	if ix.readOnly {
		return errReadOnly
	}
	return ix.asWriter(ctx, func() error {
		if err := job(); err != nil {
			return err
		}
		if err := ix.finishForgetting(ctx); err != nil {
			return err
		}
		if err := ix.fulltext.CatchUp(ctx, true); err != nil {
			return fmt.Errorf("everything is stored, but the search index is behind until it can catch up: %w", err)
		}
		_ = ix.store.FlushLog(ctx) // all is safe in the log, and SQLite tries again by itself
		return nil
	})
}

// Writers share the work lock; while any has it, readers leave unfinished work to them.
func (ix *Index) asWriter(ctx context.Context, job func() error) error {
	lock := flock.New(ix.path(workLock))
	if _, err := lock.TryRLockContext(ctx, lockRetry); err != nil {
		return err
	}
	defer lock.Close()
	return job()
}

func (ix *Index) writerAtWork() (bool, error) {
	lock := flock.New(ix.path(workLock))
	defer lock.Close()
	free, err := lock.TryLock()
	if err != nil && ix.readOnly { // the lock's file is missing, and cannot be made
		return false, nil
	}
	return !free, err
}

// tidy finishes the work of a writer that was interrupted, or of an upgrade.
func (ix *Index) tidy(ctx context.Context) error {
	pending, err := ix.store.Pending(ctx)
	if err != nil || pending.Derived() && pending.Erasing == "" || ix.readsInPlace() {
		return err
	}
	if busy, err := ix.writerAtWork(); busy || err != nil {
		return err
	}
	if pending.Unparsed > 0 {
		ix.opt.Log.Info("deriving posts and threads again from the stored records", "records", pending.Unparsed)
		ix.rebuilding.Add(1)
		defer ix.rebuilding.Add(-1)
	}
	return ix.asWriter(ctx, func() error {
		if err := ix.derive(ctx); err != nil {
			return err
		}
		err := ix.finishForgetting(ctx)
		if err != nil && !ix.opt.Follow { // a question can be answered all the same
			ix.opt.Log.Warn(err.Error())
			return ctx.Err()
		}
		return err
	})
}

// A once runs until it has succeeded once.
type once struct {
	mu   sync.Mutex
	done bool
}

func (o *once) do(work func() error) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.done {
		return nil
	}
	err := work()
	o.done = err == nil
	return err
}

// readable precedes any question to the store.
func (ix *Index) readable(ctx context.Context) error {
	if ix.opt.Follow {
		return nil
	}
	return ix.settled.do(func() error {
		if err := ix.tidy(ctx); err != nil {
			return err
		}
		if why := ix.behind(ctx); why != "" {
			ix.opt.Behind(why)
		}
		return nil
	})
}

// searchable precedes any question to the full-text index.
func (ix *Index) searchable(ctx context.Context) error {
	if err := ix.readable(ctx); err != nil || ix.opt.Follow {
		return err
	}
	return ix.caughtUp.do(func() error {
		if busy, err := ix.writerAtWork(); busy || err != nil {
			return err
		}
		return ix.fulltext.CatchUp(ctx, false)
	})
}

func (ix *Index) follow(ctx context.Context) {
	var failure string
	for wait := time.Duration(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		err := ix.tidy(ctx)
		if err == nil {
			err = ix.fulltext.CatchUp(ctx, false)
		}
		if err == nil || ctx.Err() != nil {
			wait, failure = followInterval, ""
			continue
		}
		if err.Error() != failure {
			ix.opt.Log.Error("the index cannot catch up, and will keep trying", "error", err)
		}
		wait, failure = min(2*wait+followInterval, 10*time.Second), err.Error()
	}
}
