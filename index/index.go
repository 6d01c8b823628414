// Package index is the knowledge base: it stores raw records, derives posts,
// threads, artifacts and links from them, and answers questions about them.
// The command line, the web pages, the API and MCP all call the same methods.
// It exports what they call, and promises nothing to other programs.
//
// A data folder holds one SQLite file, which is the truth, and a full-text
// index, which follows it and can be deleted. Any number of processes may use
// a folder at once.
package index

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/index/internal/derive"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/fulltext/cluster"
	"github.com/perflore/perflore/index/internal/fulltext/embedded"
	"github.com/perflore/perflore/index/internal/fulltext/holder"
	"github.com/perflore/perflore/index/internal/store"
)

// Options tune an [Index]. The zero value suits a program that asks a few questions and exits.
type Options struct {
	// IfMissing says what to do about a folder that has no store.
	IfMissing IfMissing
	// Follow keeps the index level with other processes' writes, in the
	// background. Without it, the index catches up once, at the first question.
	Follow bool
	// Log hears of repairs, and of failures in the background.
	Log *slog.Logger
	// Progress hears how far long work has come, from any goroutine.
	Progress func(Progress)
	// Behind hears, at the first question, why answers may lack threads. It is not called under Follow.
	Behind func(why string)
}

// IfMissing is what [Open] does about a folder that has no store.
type IfMissing int

// The choices.
const (
	Create      IfMissing = iota // the folder too
	Refuse                       // with an error that says how to make one
	AnswerEmpty                  // from a temporary store, and say so in the answers
)

func (opt Options) withDefaults() Options {
	if opt.Log == nil {
		opt.Log = slog.New(slog.DiscardHandler)
	}
	if opt.Progress == nil {
		opt.Progress = func(Progress) {}
	}
	if opt.Behind == nil {
		opt.Behind = func(string) {}
	}
	return opt
}

// checking reports the progress of a pass over the records.
func (opt Options) checking(done, total int64) { opt.Progress(Progress{"checking", done, total}) }

// Progress is the state of one stage of long work.
type Progress struct {
	Stage       string // "reading", "parsing", "analysing", "indexing" or "checking"
	Done, Total int64  // bytes while reading; otherwise records or threads
}

// An Index is an open data folder. It is safe for concurrent use.
type Index struct {
	dir      string // of the store
	opt      Options
	store    *store.Store
	fulltext *holder.Shared
	shared   *flock.Flock // see [shareStore]

	readOnly bool   // the user's folder cannot be written
	standIn  bool   // it has no store, and this one is empty
	scratch  string // a temporary folder, for what cannot be made in the user's

	settled, caughtUp once
	rebuilding        atomic.Int32 // jobs after which there will be more to find
	totals            totalsCache
	rarities          rarityCache
	stop              context.CancelFunc
	background        sync.WaitGroup
}

// Open opens the data folder dir.
func Open(ctx context.Context, dir string, opt Options) (*Index, error) {
	ix := &Index{dir: dir, opt: opt.withDefaults()}
	if err := ix.openStore(ctx); err != nil {
		return nil, errors.Join(err, ix.release())
	}
	hooks := holder.Hooks{Open: ix.openEngine, CatchUp: ix.catchUp, Rebuilding: ix.isRebuilding}
	if ix.readsInPlace() {
		hooks.Open, hooks.ReadOnly = ix.openEngineReadOnly, true
	}
	ix.fulltext = holder.New(ix.dir, hooks)
	ctx, ix.stop = context.WithCancel(context.WithoutCancel(ctx))
	if opt.Follow {
		ix.background.Go(func() { ix.follow(ctx) })
	}
	return ix, nil
}

func (ix *Index) openStore(ctx context.Context) (err error) {
	if err := ix.findStore(); err != nil {
		return err
	}
	keepPrivate(ix.dir, ix.opt.Log)
	if ix.shared, err = shareStore(ctx, ix.dir); err != nil {
		return err
	}
	if ix.readOnly = store.ReadOnly(ix.path(storeFile)); ix.readOnly {
		return ix.openReadOnly(ctx)
	}
	ix.store, err = store.Open(ctx, ix.path(storeFile), derive.Version)
	return err
}

func (ix *Index) findStore() error {
	err := needStore(ix.dir)
	switch {
	case !errors.Is(err, errNoStore) || ix.opt.IfMissing == Refuse:
		return err
	case ix.opt.IfMissing == AnswerEmpty:
		ix.dir, err = ix.scratchDir()
		ix.standIn = true
		return err
	case store.ReadOnly(ix.path(storeFile)):
		return errors.New("no store can be made in " + ix.dir + ", which is read-only")
	}
	return makeFolder(ix.dir)
}

func (ix *Index) path(name string) string { return filepath.Join(ix.dir, name) }

func (ix *Index) openEngine(context.Context) (fulltext.Engine, error) {
	return ix.configuredEngine(embedded.Open)
}

func (ix *Index) configuredEngine(openEmbedded func(dir string) *embedded.Index) (fulltext.Engine, error) {
	cfg, err := config.Load(ix.dir)
	if err != nil {
		return nil, err
	}
	if cfg.Search.OpenSearch == "" {
		return openEmbedded(ix.path(fulltextDir)), nil
	}
	return cluster.Open(cluster.Options{
		URLs: cfg.Search.OpenSearch, Name: cfg.Search.Index, Shards: cfg.Search.Shards, Replicas: cfg.Search.Replicas,
		Receipts: ix.path(receiptsFile), Timeout: 30 * time.Second, Backoff: 100 * time.Millisecond,
	})
}

// Close releases the folder.
func (ix *Index) Close() error {
	ix.stop()
	ix.background.Wait()
	return errors.Join(ix.fulltext.Close(), ix.store.Close(), ix.release())
}

func (ix *Index) release() (err error) {
	if ix.shared != nil {
		err = ix.shared.Close()
	}
	return errors.Join(err, os.RemoveAll(ix.scratch)) // which does nothing with ""
}
