package index

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/perflore/perflore/index/internal/derive"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/fulltext/embedded"
	"github.com/perflore/perflore/index/internal/store"
)

// A read-only data folder is read where it is, as far as it is up to date.
// What would have to be written first is made in a temporary folder, for this process alone.

var errReadOnly = errors.New("the data folder is read-only")

func (ix *Index) readsInPlace() bool { return ix.readOnly && ix.dir != ix.scratch }

func (ix *Index) scratchDir() (_ string, err error) {
	if ix.scratch == "" {
		ix.scratch, err = os.MkdirTemp("", "perflore-")
	}
	return ix.scratch, err
}

func (ix *Index) openReadOnly(ctx context.Context) (err error) {
	ix.store, err = store.Open(ctx, ix.path(storeFile), derive.Version)
	if errors.Is(err, store.ErrOutdated) {
		return ix.openCopy(ctx)
	} else if err != nil {
		return err
	}
	pending, err := ix.store.Pending(ctx)
	if busy, _ := ix.writerAtWork(); err == nil && (pending.Derived() || busy) {
		return nil
	}
	if err := errors.Join(err, ix.store.Close()); err != nil {
		return err
	}
	if err := ix.openCopy(ctx); err != nil || !pending.Import {
		return err
	}
	return ix.store.BeginImport(ctx) // the copy lacks as much as the original
}

func (ix *Index) openCopy(ctx context.Context) (err error) {
	ix.opt.Log.Warn("the data folder is read-only and not up to date, so this command works on a temporary copy")
	original := ix.path(storeFile)
	if ix.dir, err = ix.scratchDir(); err != nil {
		return err
	}
	if _, err := store.CopyTruth(ctx, original, ix.path(storeFile), ix.opt.checking); err != nil {
		return fmt.Errorf("copy %s: %w", original, err)
	}
	ix.store, err = store.Open(ctx, ix.path(storeFile), derive.Version)
	return err
}

func (ix *Index) openEngineReadOnly(ctx context.Context) (fulltext.Engine, error) {
	end, err := ix.store.Position(ctx)
	if err != nil {
		return nil, err
	}
	engine, err := ix.configuredEngine(embedded.OpenReadOnly)
	if err != nil {
		return nil, err
	}
	if at, err := engine.Checkpoint(ctx); err == nil && at.Generation == end.Generation && at.Seq == end.Seq {
		return engine, nil
	}
	ix.opt.Log.Warn("the data folder is read-only and has no usable search index, so this builds a temporary one")
	dir, err := ix.scratchDir()
	if err := errors.Join(err, engine.Close()); err != nil {
		return nil, err
	}
	return embedded.Open(filepath.Join(dir, fulltextDir)), nil
}
