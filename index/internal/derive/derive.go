// Package derive brings the derived tables level with the raw records. It parses
// records into posts, and then extracts, classifies and links each changed thread, once each.
// Last it works out the cases that those threads bear on.
package derive

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/perflore/perflore/index/internal/cases"
	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/parallel"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// Version must rise whenever the same records would give other posts,
// artifacts, classes, links or search terms. Stores then derive themselves again.
const Version = 10

// parseBytes is how much of the compressed records is parsed in one transaction.
const parseBytes = 24 << 20 / 3

// A Job derives what one store still lacks.
type Job struct {
	Store    *store.Store
	Log      *slog.Logger
	Progress func(stage string, done, total int64)
}

// Run returns once nothing is left to derive.
func (j Job) Run(ctx context.Context) error {
	if err := j.reparse(ctx); err != nil {
		return err
	}
	// Settling a thread can dirty another that shows the same artifact.
	for {
		total, err := j.Store.CountDirty(ctx)
		if err != nil {
			return err
		}
		if total == 0 {
			return j.settleCases(ctx)
		}
		if err := j.settle(ctx, total); err != nil {
			return err
		}
	}
}

// settleCases works out again the cases that the settled threads bear on.
func (j Job) settleCases(ctx context.Context) error {
	total, err := j.Store.CountStale(ctx)
	for done, taken := int64(0), 1; done < total && taken > 0 && err == nil; done += int64(taken) {
		j.Progress("linking", done, total)
		taken, err = cases.Derive(ctx, j.Store)
	}
	return err
}

// reparse turns the records from before the last reset into posts again.
func (j Job) reparse(ctx context.Context) error {
	for {
		backlog, err := j.Store.Backlog(ctx)
		if err != nil || backlog.Done == backlog.End {
			return err
		}
		j.Progress("parsing", backlog.Done, backlog.End)
		raws, err := j.Store.Unparsed(ctx, backlog, parseBytes)
		if err != nil {
			return err
		}
		entries := make([]store.Entry, len(raws))
		err = parallel.ForEach(ctx, len(raws), func(i int) error {
			var posts []ingest.Post
			record, err := raws[i].Record()
			if err == nil {
				posts, err = ingest.Parse(record)
			}
			if err != nil {
				j.Log.Warn("a stored record could not be read", "list", record.List, "url", record.URL, "error", err)
			}
			entries[i] = raws[i].Entry(posts)
			return nil
		})
		if err == nil {
			err = j.Store.Reparsed(ctx, backlog, entries)
		}
		if err != nil {
			return err
		}
	}
}

// settle works out everything about the dirty threads.
func (j Job) settle(ctx context.Context, total int64) error {
	var done int64
	return parallel.Pipe(ctx, func(ctx context.Context, send func([]store.Derived) error) error {
		for after := int64(0); ; {
			dirty, err := j.Store.Dirty(ctx, after, store.RunThreads)
			if len(dirty) == 0 || err != nil {
				return err
			}
			derived, err := j.analyse(ctx, dirty)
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
		j.Progress("analysing", done, max(done, total))
		return j.Store.Settle(ctx, derived)
	})
}

// analyse works out the first run of the dirty threads.
func (j Job) analyse(ctx context.Context, dirty []store.Dirty) ([]store.Derived, error) {
	dirty, packed, err := store.ReadRun(ctx, j.Store, dirty, func(d store.Dirty) int64 { return d.Thread })
	if err != nil {
		return nil, err
	}
	corrections, err := j.correctionsByKey(ctx)
	if err != nil {
		return nil, err
	}
	trackers, err := j.Store.Trackers(ctx)
	if err != nil {
		return nil, err
	}
	derived := make([]store.Derived, len(dirty))
	err = parallel.ForEach(ctx, len(dirty), func(i int) error {
		d := &derived[i]
		t, err := packed[dirty[i].Thread].Thread()
		if d.Dirty, d.Posts = dirty[i], t; t == nil {
			return err
		}
		if t.Omitted > 0 {
			j.Log.Warn(fmt.Sprintf("%s is over the limit of %d posts or %d MiB; its last %d posts are stored but not searched",
				t.ID, store.MaxThreadPosts, store.MaxThreadBytes>>20, t.Omitted))
		}
		j.contain(t, func() {
			d.Verdict.Class = classify.Other
			if t.Extract() {
				j.Log.Warn(fmt.Sprintf("%s is over the limit of %d lines in a post or %d lines of artifacts; the rest is searched as plain text",
					t.ID, thread.MaxPostLines, thread.MaxArtifactLines))
			}
			d.Verdict, d.Facts = corrections.analyse(t, trackers)
		})
		values, cut := filter.Values(filter.Input{Thread: t, Verdict: d.Verdict, Facts: d.Facts})
		for _, field := range cut {
			j.Log.Warn(fmt.Sprintf("%s is over the limit of %d values of %s:, which finds it by those alone", t.ID, filter.MaxValues, field))
		}
		d.Filters = values
		d.Tags, d.Sought = d.Facts.Tags(t.ID)
		return nil
	})
	return derived, err
}

// contain keeps a parser's fault to the thread that trips it. The thread is
// stored, so every later command would otherwise meet the same fault.
func (j Job) contain(t *thread.Thread, read func()) {
	defer func() {
		if fault := recover(); fault != nil {
			j.Log.Error("a fault in perflore left a thread without its artifacts; please report it", "thread", t.ID, "fault", fault)
		}
	}()
	read()
}
