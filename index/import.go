package index

import (
	"context"

	"github.com/perflore/perflore/index/internal/parallel"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/archive"
)

// A batch of records commits together. Large ones spare SQLite from rewriting its hash indexes.
const (
	batchRecords = 8000
	batchBytes   = 24 << 20
)

// ImportOptions tune [Index.Import].
type ImportOptions struct {
	List string // the mailing list that the mail is from
	// Private also takes what its source marks as not public, such as drafts and restricted comments.
	Private bool
	// Failed hears of each file or message that could not be read. The rest is still imported.
	Failed func(place string, err error)
}

// An ImportSummary says what became of the input.
type ImportSummary struct {
	Records   int            `json:"records"`   // messages, issues and comments read
	New       int            `json:"new"`       // posts
	Updated   int            `json:"updated"`   // posts now shown from a later or less damaged copy
	Known     int            `json:"known"`     // records and posts that were stored already
	Skipped   map[string]int `json:"skipped"`   // files, by reason
	Private   map[string]int `json:"private"`   // posts skipped as not public, by reason
	Forgotten int            `json:"forgotten"` // posts skipped since the user had them forgotten
	Failed    int            `json:"failed"`
}

// Import reads archives from files and folders, and returns once they can be
// searched. If it is interrupted, the same call finishes the job.
func (ix *Index) Import(ctx context.Context, paths []string, opt ImportOptions) (ImportSummary, error) {
	im := &importer{intake: ix.newIntake(opt.Private), ix: ix, opt: opt, sum: ImportSummary{Skipped: map[string]int{}}}
	var stored store.Added
	err := ix.importing(ctx, func() error {
		hidden, err := ix.store.Hidden(ctx)
		if err != nil {
			return err
		}
		err = parallel.Pipe(ctx, func(ctx context.Context, send func([]store.Entry) error) error {
			return im.read(ctx, paths, send)
		}, func(entries []store.Entry) error {
			added, err := ix.store.Add(ctx, entries, nil)
			if err == nil {
				stored = stored.Plus(added)
			}
			return err
		})
		if err == nil {
			err = ix.tellIfMoreHidden(ctx, hidden)
		}
		if err != nil {
			return err
		}
		return ix.refresh(ctx)
	})
	im.sum.New, im.sum.Updated, im.sum.Known = stored.New, stored.Updated, im.known+stored.Known
	im.sum.Forgotten = stored.Forgotten
	if im.sum.Private = im.skipped; stored.Private > 0 {
		im.sum.Private[ingest.OffList] += stored.Private
	}
	return im.sum, err
}

type importer struct {
	*intake
	ix  *Index
	opt ImportOptions
	sum ImportSummary
}

func (im *importer) fail(place string, err error) {
	im.sum.Failed++
	if im.opt.Failed != nil {
		im.opt.Failed(place, err)
	}
}

func (im *importer) read(ctx context.Context, paths []string, send func([]store.Entry) error) error {
	var records []ingest.Record
	var places []string
	size := 0
	// A record that does not parse stays in its file, to be reported again until it is mended.
	im.unreadable = func(i int, err error) bool {
		im.fail(places[i], err)
		return false
	}
	flush := func() error {
		entries, err := im.entries(ctx, records)
		records, places, size = nil, nil, 0
		if err != nil || len(entries) == 0 {
			return err
		}
		return send(entries)
	}
	progress := func(done, total int64) { im.ix.opt.Progress(Progress{"reading", done, total}) }
	for item := range archive.ReadFiles(paths, archive.FileOptions{List: im.opt.List, Progress: progress}) {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case item.Err != nil:
			im.fail(item.Place, item.Err)
		case item.Skipped != "":
			im.sum.Skipped[item.Skipped]++
		case item.Private != "" && !im.opt.Private:
			im.sum.Records++
			im.skipped[item.Private]++
		default:
			im.sum.Records++
			records, places, size = append(records, item.Record), append(places, item.Place), size+len(item.Record.Data)
		}
		if len(records) >= batchRecords || size >= batchBytes {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

// add commits fetched records with the cursor, if any, that covers them. They
// are searchable after the next [Index.refresh]. A record that does not parse
// is kept for a later release to read, since the cursor has moved past it.
func (ix *Index) add(ctx context.Context, records []ingest.Record, cursor *store.Cursor, private bool) (store.Added, error) {
	in := ix.newIntake(private)
	in.unreadable = func(i int, err error) bool {
		ix.opt.Log.Warn("a record is stored but could not be read", "url", records[i].URL, "error", err)
		return true
	}
	entries, err := in.entries(ctx, records)
	if err != nil {
		return store.Added{}, err
	}
	added, err := ix.store.Add(ctx, entries, cursor)
	for _, n := range in.skipped {
		added.Private += n
	}
	return added.Plus(store.Added{Known: in.known}), err
}
