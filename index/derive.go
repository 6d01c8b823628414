package index

import (
	"context"
	"fmt"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// deriveVersion must rise whenever the same records would give other posts,
// artifacts, classes, links or search terms. Stores then derive themselves again.
const deriveVersion = 8

// Threads are read in runs, bounded by both: a review of a large patch can have megabytes.
const (
	runThreads = 500
	runBytes   = 2 << 20 // compressed
)

// readRun reads the posts of as many items' threads, from the first, as make a run.
func readRun[T any](ctx context.Context, st *store.Store, items []T, threadOf func(T) int64) ([]T, map[int64]store.Packed, error) {
	ids := make([]int64, len(items))
	for i, item := range items {
		ids[i] = threadOf(item)
	}
	n, err := st.Fitting(ctx, ids, runBytes)
	if err != nil {
		return nil, nil, err
	}
	packed, err := st.Posts(ctx, ids[:n])
	return items[:n], packed, err
}

// derive brings the derived tables level with the records.
func (ix *Index) derive(ctx context.Context) error {
	if err := ix.reparse(ctx); err != nil {
		return err
	}
	// Settling a thread can dirty another that shows the same artifact.
	for {
		total, err := ix.store.CountDirty(ctx)
		if total == 0 || err != nil {
			return err
		}
		if err := ix.settle(ctx, total); err != nil {
			return err
		}
	}
}

// reparse turns the records from before the last reset into posts again.
func (ix *Index) reparse(ctx context.Context) error {
	for {
		backlog, err := ix.store.Backlog(ctx)
		if err != nil || backlog.Done == backlog.End {
			return err
		}
		ix.opt.Progress(Progress{"parsing", backlog.Done, backlog.End})
		raws, err := ix.store.Unparsed(ctx, backlog, batchBytes/3)
		if err != nil {
			return err
		}
		entries := make([]store.Entry, len(raws))
		err = forEach(ctx, len(raws), func(i int) error {
			var posts []ingest.Post
			record, err := raws[i].Record()
			if err == nil {
				posts, err = ingest.Parse(record)
			}
			if err != nil {
				ix.opt.Log.Warn("a stored record could not be read", "list", record.List, "url", record.URL, "error", err)
			}
			entries[i] = raws[i].Entry(posts)
			return nil
		})
		if err == nil {
			err = ix.store.Reparsed(ctx, backlog, entries)
		}
		if err != nil {
			return err
		}
	}
}

// settle works out everything about the dirty threads.
func (ix *Index) settle(ctx context.Context, total int64) error {
	var done int64
	return pipe(ctx, func(ctx context.Context, send func([]store.Derived) error) error {
		for after := int64(0); ; {
			dirty, err := ix.store.Dirty(ctx, after, runThreads)
			if len(dirty) == 0 || err != nil {
				return err
			}
			derived, err := ix.analyse(ctx, dirty)
			if err == nil {
				after = derived[len(derived)-1].Seq
				err = send(derived)
			}
			if err != nil {
				return err
			}
		}
	}, func(derived []store.Derived) error {
		done += int64(len(derived))
		ix.opt.Progress(Progress{"analysing", done, max(done, total)})
		return ix.store.Settle(ctx, derived)
	})
}

// analyse works out the first run of the dirty threads.
func (ix *Index) analyse(ctx context.Context, dirty []store.Dirty) ([]store.Derived, error) {
	dirty, packed, err := readRun(ctx, ix.store, dirty, func(d store.Dirty) int64 { return d.Thread })
	if err != nil {
		return nil, err
	}
	corrections, err := ix.correctionsByKey(ctx)
	if err != nil {
		return nil, err
	}
	derived := make([]store.Derived, len(dirty))
	err = forEach(ctx, len(dirty), func(i int) error {
		d := &derived[i]
		t, err := packed[dirty[i].Thread].Thread()
		if d.Dirty, d.Posts = dirty[i], t; t == nil {
			return err
		}
		if t.Omitted > 0 {
			ix.opt.Log.Warn(fmt.Sprintf("%s is over the limit of %d posts or %d MiB; its last %d posts are stored but not searched",
				t.ID, store.MaxThreadPosts, store.MaxThreadBytes>>20, t.Omitted))
		}
		ix.contain(t, func() {
			d.Verdict.Class = classify.Other
			if t.Extract() {
				ix.opt.Log.Warn(fmt.Sprintf("%s is over the limit of %d lines in a post or %d lines of artifacts; the rest is searched as plain text",
					t.ID, thread.MaxPostLines, thread.MaxArtifactLines))
			}
			d.Verdict, d.Facts = corrections.analyse(t)
		})
		values, cut := filter.Values(filter.Input{Thread: t, Verdict: d.Verdict, Facts: d.Facts})
		for _, field := range cut {
			ix.opt.Log.Warn(fmt.Sprintf("%s is over the limit of %d values of %s:, which finds it by those alone", t.ID, filter.MaxValues, field))
		}
		d.Filters = values
		return nil
	})
	return derived, err
}

// contain keeps a parser's fault to the thread that trips it. The thread is
// stored, so every later command would otherwise meet the same fault.
func (ix *Index) contain(t *thread.Thread, read func()) {
	defer func() {
		if fault := recover(); fault != nil {
			ix.opt.Log.Error("a fault in perflore left a thread without its artifacts; please report it", "thread", t.ID, "fault", fault)
		}
	}()
	read()
}
