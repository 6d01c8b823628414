package syncer

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/source"
)

// A sourceRun is one source's part in a sync. One goroutine has it at a time.
type sourceRun struct {
	plan       *plan
	kind, name string // which, unlike the result, any goroutine may read
	source     config.Opened
	tracker    source.Tracker // the same source, if it is one
	since      time.Time
	private    bool // take what is not public too
	progress   func(Result)

	resting       bool // still paused
	citationsOnly bool

	cursor    string
	next      func() (source.Page, error, bool) // nil until it is first read
	stop      func()
	inHistory bool
	finished  bool

	citing

	status store.SourceStatus
	saved  time.Time // the status
	result Result
	warned []string
	err    error
}

func (r *sourceRun) active() bool { return !r.resting && r.err == nil }

// begin lets the stages that are ahead be seen from the start.
func (r *sourceRun) begin(ctx context.Context) error { return r.at(ctx, "starting") }

func (r *sourceRun) readToHistory(ctx context.Context) error {
	return r.read(ctx, func() bool { return r.inHistory })
}

// read goes on with the source's pages from where the step before left them.
func (r *sourceRun) read(ctx context.Context, enough func() bool) error {
	if r.citationsOnly || r.finished || enough() {
		return nil
	}
	if r.next == nil {
		r.next, r.stop = iter.Pull2(r.source.Fetch(ctx, r.cursor, r.since))
	}
	if err := r.at(ctx, "starting"); err != nil {
		return err
	}
	for !r.finished && !enough() {
		if err := r.readPage(ctx, enough); err != nil {
			return err
		}
	}
	return nil
}

func (r *sourceRun) readPage(ctx context.Context, enough func() bool) error {
	// Rationed sources take turns, so that none spends the allowance while another's page is looked at for cases.
	if r.source.Rationed {
		r.plan.ration.Lock()
		defer r.plan.ration.Unlock()
		if enough() {
			return nil
		}
	}
	page, err, more := r.next()
	if !more {
		r.finished = true
		r.status.LastSuccess = time.Now().UTC().Truncate(time.Second)
		r.status.LastError, r.status.PausedUntil = "", time.Time{}
		return nil
	}
	if err != nil {
		return err
	}
	return r.save(ctx, page)
}

func (r *sourceRun) save(ctx context.Context, page source.Page) error {
	if page.Warning != "" && !slices.Contains(r.warned, page.Warning) {
		r.warned = append(r.warned, page.Warning)
		r.plan.Log.Warn(r.name + ": " + page.Warning)
	}
	if err := r.noteSelected(ctx, page); err != nil {
		return err
	}
	before := r.result.New + r.result.Updated
	if len(page.Records) > 0 || page.Cursor != r.cursor {
		if err := r.add(ctx, page.Records, &store.Cursor{Source: r.name, Position: r.storedCursor(page.Cursor)}); err != nil {
			return err
		}
	}
	r.cursor, r.status.Covers, r.result.Covers = page.Cursor, page.Covers, page.Covers
	r.inHistory = r.inHistory || page.HistoryAhead
	if err := r.at(ctx, cmp.Or(page.Reading, r.result.Reading)); err != nil {
		return err
	}
	switch {
	case r.result.New+r.result.Updated == before:
	case r.kind == config.KindJira:
		return r.completeOwnCases(ctx)
	case r.source.Rationed: // too few requests are left to wait for the next refresh
		return r.plan.refresh(ctx)
	}
	return nil
}

// noteSelected lets issues that were only cited until now have their own citations followed.
func (r *sourceRun) noteSelected(ctx context.Context, page source.Page) error {
	if page.Refreshed {
		return nil
	}
	issues := mainIssues(page.Records)
	if len(issues) > 0 && r.source.OneList {
		r.status.List = cmp.Or(r.status.List, issues[0].List)
	}
	if r.source.Search {
		if err := r.plan.Store.NoteFound(ctx, r.name, issueKeys(issues)); err != nil {
			return err
		}
	}
	return r.plan.Store.Uncite(ctx, append(issueKeys(issues), page.Selected...))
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
	added, err := r.plan.Add(ctx, records, cursor, r.private)
	if err == nil {
		r.result.New += added.New
		r.result.Updated += added.Updated
		r.result.Private += added.Private
	}
	return err
}
