// Package index is the knowledge base: it stores raw records, derives posts,
// threads, artifacts and links from them, and answers questions about them.
// The command line, the web pages, the API and MCP all call the same methods.
//
// A data folder holds one SQLite file, which is the truth, and a full-text
// index, which follows it and can be deleted. Any number of processes may use
// a folder at once.
package index

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/index/internal/derive"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/fulltext/cluster"
	"github.com/perflore/perflore/index/internal/fulltext/embedded"
	"github.com/perflore/perflore/index/internal/fulltext/holder"
	"github.com/perflore/perflore/index/internal/store"
)

// Names in the data folder.
const (
	storeFile    = "perflore.db"
	fulltextDir  = "fulltext"
	receiptsFile = "opensearch.receipts"
	workLock     = "work.lock"
)

// Errors that callers tell apart with [errors.Is].
var (
	// ErrNotFound says that no thread or artifact has a reference.
	ErrNotFound = errors.New("not found")
	// ErrBadRequest says that a request is malformed or past a limit.
	ErrBadRequest = errors.New("bad request")
	// ErrUnavailable says to ask again later: the search cluster gave no complete answer, or the index is being built.
	ErrUnavailable = fulltext.ErrUnavailable
)

// A requestError is one of the errors above, with a message of its own.
type requestError struct {
	kind error
	msg  string
}

func (e requestError) Error() string { return e.msg }
func (e requestError) Unwrap() error { return e.kind }

func notFound(format string, args ...any) error {
	return requestError{ErrNotFound, fmt.Sprintf(format, args...)}
}

const beingBuilt = "The index is being built again, so some threads are missing for now."

// absent is [notFound], unless the thing may only not have been derived yet.
func (ix *Index) absent(format string, args ...any) error {
	if ix.rebuilding.Load() > 0 {
		return requestError{ErrUnavailable, beingBuilt}
	}
	return notFound(format, args...)
}

func badRequest(format string, args ...any) error {
	return requestError{ErrBadRequest, fmt.Sprintf(format, args...)}
}

// Options tune an [Index]. The zero value suits a program that asks a few questions and exits.
type Options struct {
	// Follow keeps the index level with other processes' writes, in the
	// background. Without it, the index catches up once, at the first question.
	Follow bool
	// Log hears of repairs, and of failures in the background.
	Log *slog.Logger
	// Progress hears how far long work has come, from any goroutine.
	Progress func(Progress)
}

// Progress is the state of one stage of long work.
type Progress struct {
	Stage       string // "reading", "parsing", "analysing", "indexing" or "checking"
	Done, Total int64  // bytes while reading; otherwise records or threads
}

// An Index is an open data folder. It is safe for concurrent use.
type Index struct {
	dir      string
	opt      Options
	store    *store.Store
	fulltext *holder.Shared

	settled, caughtUp once
	rebuilding        atomic.Int32 // jobs after which there will be more to find
	totals            totalsCache
	rarities          rarityCache
	stop              context.CancelFunc
	background        sync.WaitGroup
}

// Open opens the data folder dir, creating it if need be.
func Open(ctx context.Context, dir string, opt Options) (*Index, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("data folder: %w", err)
	}
	if opt.Log == nil {
		opt.Log = slog.New(slog.DiscardHandler)
	}
	if opt.Progress == nil {
		opt.Progress = func(Progress) {}
	}
	st, err := store.Open(ctx, filepath.Join(dir, storeFile), derive.Version)
	if err != nil {
		return nil, err
	}
	ix := &Index{dir: dir, opt: opt, store: st}
	ix.fulltext = holder.New(dir, holder.Hooks{Open: ix.openEngine, CatchUp: ix.catchUp})
	ctx, ix.stop = context.WithCancel(context.WithoutCancel(ctx))
	if opt.Follow {
		ix.background.Go(func() { ix.follow(ctx) })
	}
	return ix, nil
}

func (ix *Index) openEngine(context.Context) (fulltext.Engine, error) {
	cfg, err := config.Load(ix.dir)
	if err != nil {
		return nil, err
	}
	if cfg.Search.OpenSearch == "" {
		return embedded.Open(filepath.Join(ix.dir, fulltextDir)), nil
	}
	return cluster.Open(cluster.Options{
		URLs: cfg.Search.OpenSearch, Name: cfg.Search.Index, Shards: cfg.Search.Shards, Replicas: cfg.Search.Replicas,
		Receipts: filepath.Join(ix.dir, receiptsFile), Timeout: 30 * time.Second, Backoff: 100 * time.Millisecond,
	})
}

// Close releases the folder.
func (ix *Index) Close() error {
	ix.stop()
	ix.background.Wait()
	return errors.Join(ix.fulltext.Close(), ix.store.Close())
}
