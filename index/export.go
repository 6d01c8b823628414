package index

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/export"
	"github.com/perflore/perflore/index/internal/store"
)

// An ExportRequest says what to export, and how. docs/export.md has the formats.
type ExportRequest struct {
	// Format is "sqlite", which is one file; "parquet", "csv" or "jsonl", which
	// are a folder with a file for each view; or one of the streams "jmh",
	// "gobench" and "mbox".
	Format string
	// At most one of these narrows the export: a search, a thread's reference,
	// or an artifact's id.
	Query, Thread, Artifact string
	Addresses               bool // keep mail addresses
	Overwrite               bool // replace files of the same names
}

var (
	tableFormats  = []string{"sqlite", "parquet", "csv", "jsonl"}
	streamFormats = []string{"jmh", "gobench", "mbox"}
)

func (req ExportRequest) check() error {
	if all := slices.Concat(tableFormats, streamFormats); !slices.Contains(all, req.Format) {
		return badRequest("unknown format %q (have %s)", req.Format, strings.Join(all, ", "))
	}
	chosen := slices.DeleteFunc([]string{req.Query, req.Thread, req.Artifact}, func(s string) bool { return s == "" })
	if len(chosen) > 1 {
		return badRequest("export a search, a thread or an artifact, not several of them")
	}
	if req.Format == "mbox" && req.Query == "" && req.Thread == "" {
		return badRequest("an mbox needs a thread or a search")
	}
	return nil
}

// Export writes to path, where nothing appears until it is whole. If a file is
// in the way, the error is [io/fs.ErrExist].
func (ix *Index) Export(ctx context.Context, path string, req ExportRequest) error {
	if err := errors.Join(req.check(), spareStore(ix.dir, path)); err != nil {
		return err
	}
	tables := export.Tables(func(write func(store.View, store.Rows) error) error {
		sel, err := ix.selection(ctx, req)
		if err != nil {
			return err
		}
		return ix.store.Snapshot(ctx, sel, write)
	})
	if !req.Addresses {
		tables = tables.WithoutAddresses()
	}
	switch {
	case slices.Contains(streamFormats, req.Format):
		return export.PlaceFile(path, req.Overwrite, func(draft string) error {
			return export.WriteFile(draft, func(w io.Writer) error { return ix.ExportTo(ctx, w, req) })
		})
	case req.Format == "sqlite":
		return export.PlaceFile(path, req.Overwrite, func(draft string) error { return export.SQLite(draft, tables) })
	}
	return export.PlaceFiles(path, export.FileNames(req.Format), req.Overwrite, func(drafts string) error {
		return export.Files(drafts, req.Format, tables)
	})
}

// ExportTo writes "jmh", "gobench" or "mbox" to w.
func (ix *Index) ExportTo(ctx context.Context, w io.Writer, req ExportRequest) error {
	if err := req.check(); err != nil {
		return err
	}
	if !slices.Contains(streamFormats, req.Format) {
		return badRequest("a %s export has a table for each view, so it needs a path to write to", req.Format)
	}
	sel, err := ix.selection(ctx, req)
	if err != nil {
		return err
	}
	benchmarks := export.Benchmarks(func(write func(extract.Artifact) error) error {
		return ix.store.Benchmarks(ctx, sel, write)
	})
	if !req.Addresses {
		benchmarks = benchmarks.WithoutAddresses()
	}
	switch req.Format {
	case "jmh":
		return export.JMH(w, benchmarks)
	case "gobench":
		return export.GoBench(w, benchmarks)
	}
	for _, id := range sel.Threads {
		_, t, err := ix.resolve(ctx, id)
		if err == nil {
			err = export.Mbox(w, t, req.Addresses)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (ix *Index) selection(ctx context.Context, req ExportRequest) (store.Selection, error) {
	switch {
	case req.Query != "":
		ids, err := ix.matchingIDs(ctx, req.Query)
		if err == nil && len(ids) == 0 {
			ix.opt.Log.Warn("no thread has all of the query, so the export is empty")
		}
		return store.Selection{Threads: ids}, err
	case req.Thread != "":
		row, _, err := ix.resolve(ctx, req.Thread)
		return store.Selection{Threads: []string{row.Ref}}, err
	case req.Artifact != "":
		a, err := ix.Artifact(ctx, req.Artifact)
		if err != nil {
			return store.Selection{}, err
		}
		return store.Selection{Artifact: a.ID}, nil
	}
	return store.Selection{}, ix.readable(ctx)
}
