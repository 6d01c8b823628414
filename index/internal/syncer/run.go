package syncer

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/source"
)

// statusInterval is how often a running source tells other processes where it is.
const statusInterval = time.Second

// A sourceRun is one source's part in a sync. One goroutine has it at a time.
type sourceRun struct {
	syncer   *Syncer
	source   source.Source
	since    time.Time
	private  bool // take what is not public too
	progress func(Result)

	anonymous     bool // on GitHub, without a token
	resting       bool // still paused
	citationsOnly bool
	citations     []string // the keys that it is to fetch

	cursor string
	status store.SourceStatus
	saved  time.Time // the status
	result Result
	warned []string
	err    error
}

func (r *sourceRun) read(ctx context.Context) error {
	if r.citationsOnly {
		return nil
	}
	if err := r.at(ctx, "starting"); err != nil {
		return err
	}
	for page, err := range r.source.Fetch(ctx, r.cursor, r.since) {
		if err == nil {
			err = r.save(ctx, page)
		}
		if err != nil {
			return err
		}
	}
	r.status.LastSuccess, r.status.LastError, r.status.PausedUntil = time.Now().UTC().Truncate(time.Second), "", time.Time{}
	return nil
}

func (r *sourceRun) save(ctx context.Context, page source.Page) error {
	if page.Warning != "" && !slices.Contains(r.warned, page.Warning) {
		r.warned = append(r.warned, page.Warning)
		r.syncer.Log.Warn(r.result.Name + ": " + page.Warning)
	}
	// Issues that were only cited until now may have their own citations followed.
	if issues := mainIssues(page.Records); len(issues) > 0 {
		if err := r.syncer.Store.Uncite(ctx, issueKeys(issues)); err != nil {
			return err
		}
		r.status.List = cmp.Or(r.status.List, issues[0].List)
	}
	if len(page.Records) > 0 || page.Cursor != r.cursor {
		if err := r.add(ctx, page.Records, &store.Cursor{Source: r.result.Name, Position: r.storedCursor(page.Cursor)}); err != nil {
			return err
		}
	}
	r.cursor, r.status.Covers, r.result.Covers = page.Cursor, page.Covers, page.Covers
	return r.at(ctx, cmp.Or(page.Reading, r.result.Reading))
}

// privateMark begins the cursor of a source that was read with its private
// material. Asking for that later thus reads the source again.
const privateMark = "private "

func (r *sourceRun) storedCursor(cursor string) string {
	if r.private {
		return privateMark + cursor
	}
	return cursor
}

func (r *sourceRun) resumeAt(stored string) {
	if cursor, private := strings.CutPrefix(stored, privateMark); private || !r.private {
		r.cursor = cursor
	}
}

func (r *sourceRun) add(ctx context.Context, records []ingest.Record, cursor *store.Cursor) error {
	added, err := r.syncer.Add(ctx, records, cursor, r.private)
	if err == nil {
		r.result.New += added.New
		r.result.Updated += added.Updated
		r.result.Private += added.Private
	}
	return err
}

// at says where the run is. An empty place ends it.
func (r *sourceRun) at(ctx context.Context, place string) error {
	r.result.Reading, r.status.Reading = place, place
	if r.progress != nil {
		r.progress(r.result)
	}
	if place != "" && time.Since(r.saved) < statusInterval {
		return nil
	}
	r.saved = time.Now()
	return r.syncer.Store.SetStatus(ctx, r.result.Name, r.status)
}

// end records how a step went. An interruption is no fault of the source.
func (r *sourceRun) end(ctx context.Context, err error) {
	if ctx.Err() == nil {
		r.fail(err)
	}
	if err := r.at(context.WithoutCancel(ctx), ""); r.err == nil {
		r.fail(err)
	}
}

func (r *sourceRun) fail(err error) {
	if err == nil {
		return
	}
	until, _ := source.PausedUntil(err)
	r.err, r.result.Error, r.result.PausedUntil = err, err.Error(), until.UTC().Truncate(time.Second)
	r.status.LastError, r.status.PausedUntil = r.result.Error, r.result.PausedUntil
}
