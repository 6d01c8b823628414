// Package embedded keeps the full-text index in a folder, in bleve's scorch
// format, and is the only package that knows bleve.
//
// bleve stores, merges and recovers the postings. They are ranked and counted
// here, a term at a time: bleve's own BM25 mistakes the average field length and
// cannot weigh fields together, and its facets visit every hit's doc values.
package embedded

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"

	"github.com/perflore/perflore/index/internal/fulltext"
)

const checkpointKey = "checkpoint"

// An Index is a [fulltext.Engine]. Only one process may have it open.
type Index struct {
	dir      string
	queue    *bleve.AnalysisQueue
	wrote    atomic.Bool
	readOnly bool

	mu      sync.RWMutex // held for writing only to replace scorch
	scorch  bleve.Index  // nil if the folder would not open
	broken  error
	columns *columnCache
	alive   context.Context // see [watch]
	seal    seal            // as it was found
}

// Open opens or creates the index in dir. If the folder is damaged, every
// method fails with [fulltext.ErrCorrupt] until Rebuild.
func Open(dir string) *Index { return newIndex(dir, false) }

// OpenReadOnly is [Open] for an index that is there, and is only to be searched.
func OpenReadOnly(dir string) *Index { return newIndex(dir, true) }

var errReadOnly = errors.New("the full-text index needs a change, and is read-only")

func newIndex(dir string, readOnly bool) *Index {
	ix := &Index{dir: dir, readOnly: readOnly, queue: bleve.NewAnalysisQueue(runtime.GOMAXPROCS(0))}
	ix.broken = ix.open()
	return ix
}

func (ix *Index) open() error {
	ix.columns, ix.alive, ix.seal = &columnCache{}, watch(ix.dir), readSeal(ix.dir)
	if err := ix.seal.verify(ix.dir); err != nil {
		return damage(err)
	}
	if !ix.readOnly {
		if err := os.RemoveAll(filepath.Join(ix.dir, sealFile)); err != nil {
			return err
		}
	}
	err := guarded(func() error {
		s, err := scorch.NewScorch(scorch.Name, map[string]any{
			"path": ix.dir, "read_only": ix.readOnly, "bolt_timeout": "2s",
			"asyncErrorCallbackName": troubleCallback, "scorchMergePlanOptions": mergePlan,
		}, ix.queue)
		if err != nil {
			return err
		}
		if err := s.Open(); err != nil {
			return damage(err)
		}
		ix.scorch = s
		return nil
	})
	if err == nil && ix.seal == nil {
		if err = ix.readLocked((*snapshot).verifySegments); err != nil {
			_ = ix.closeScorch() // the damage is the news
		}
	}
	return err
}

// Verify implements [fulltext.Verifier].
func (ix *Index) Verify() error { return ix.read((*snapshot).verifySegments) }

// guarded survives damaged segments, which are mapped into memory and read unchecked.
func guarded(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%w: %v", fulltext.ErrCorrupt, p)
		}
	}()
	return work()
}

func (ix *Index) closeScorch() error {
	s := ix.scorch
	ix.scorch, ix.broken = nil, errors.New("the full-text index is closed")
	if s == nil {
		return nil
	}
	return s.Close()
}

// Close implements [fulltext.Engine].
func (ix *Index) Close() error {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	defer ix.queue.Close()
	defer troubles.Delete(ix.dir)
	if ix.scorch != nil && ix.wrote.Load() {
		ix.finishMerges()
	}
	sound := ix.scorch != nil && ix.alive.Err() == nil
	err := ix.closeScorch()
	if sound && err == nil && !ix.readOnly {
		_ = ix.seal.renew(ix.dir) // without one, the next opening reads every segment
	}
	return err
}

// Rebuild implements [fulltext.Engine].
func (ix *Index) Rebuild(context.Context) error {
	if ix.readOnly {
		return errReadOnly
	}
	ix.mu.Lock()
	defer ix.mu.Unlock()
	_ = ix.closeScorch() // its files are about to go
	// What a crash leaves of the rest is then an empty index, not a damaged one.
	for _, name := range []string{sealFile, rootFile} {
		_ = os.Remove(filepath.Join(ix.dir, name)) // RemoveAll reports any failure
	}
	if ix.broken = os.RemoveAll(ix.dir); ix.broken == nil {
		ix.broken = ix.open()
	}
	return ix.broken
}

// Checkpoint implements [fulltext.Engine].
func (ix *Index) Checkpoint(context.Context) (cp fulltext.Checkpoint, err error) {
	err = ix.read(func(s *snapshot) error {
		text, err := s.reader.GetInternal([]byte(checkpointKey))
		if err != nil || text == nil {
			return err
		}
		return json.Unmarshal(text, &cp)
	})
	return cp, err
}

// Apply implements [fulltext.Engine]. The checkpoint is part of the batch.
func (ix *Index) Apply(_ context.Context, docs []fulltext.Doc, reached fulltext.Checkpoint) error {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	if ix.scorch == nil {
		return ix.broken
	}
	if ix.readOnly {
		return errReadOnly
	}
	ix.wrote.Store(true)
	batch := bleve.NewBatch()
	for i := range docs {
		if docs[i].Deleted {
			batch.Delete(docs[i].ID)
		} else {
			batch.Update(newDocument(&docs[i]))
		}
	}
	text, err := json.Marshal(reached)
	if err != nil {
		return err
	}
	batch.SetInternal([]byte(checkpointKey), text)
	return ix.commit(batch)
}

func (ix *Index) commit(batch *bleve.Batch) error {
	s, done := ix.scorch, make(chan error, 1)
	go func() { done <- guarded(func() error { return s.Batch(batch) }) }()
	select {
	case err := <-done:
		return err
	case <-ix.alive.Done():
		return context.Cause(ix.alive)
	}
}

// Publish implements [fulltext.Engine]. Each batch is visible as soon as it is applied.
func (ix *Index) Publish(context.Context) error { return nil }

// read runs work on the current snapshot. Nothing in it does I/O but through
// mapped memory, so any error other than the caller's own means damage.
func (ix *Index) read(work func(*snapshot) error) error {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	return ix.readLocked(work)
}

func (ix *Index) readLocked(work func(*snapshot) error) error {
	if ix.scorch == nil {
		return ix.broken
	}
	reader, err := ix.scorch.Reader()
	if err != nil {
		return err
	}
	defer reader.Close()
	return guarded(func() error {
		err := work(newSnapshot(reader.(*scorch.IndexSnapshot), ix.columns))
		if err != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded) {
			return fmt.Errorf("%w: %w", fulltext.ErrCorrupt, err)
		}
		return err
	})
}
