// Package holder lets several processes use a full-text index that only one
// can have open.
//
// Whoever gets the lock opens the engine, and answers the others on a loopback
// port. The port and a secret stand in a file that only the owner of the data
// folder can read. When the holder exits, the next to ask takes over.
package holder

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// holderTimeout bounds the wait for a holder that is starting, stopping or stuck.
const holderTimeout = 20 * time.Second

// The names of its files in the data folder.
const (
	LockFile    = "holder.lock"
	AddressFile = "holder.json"
)

// Hooks are what a process does once it holds the index.
type Hooks struct {
	Open func(ctx context.Context) (fulltext.Engine, error)
	// CatchUp brings the engine level with the store, after starting afresh if rebuild is set.
	CatchUp func(ctx context.Context, e fulltext.Engine, rebuild bool) error
	// Rebuilding reports whether the index is being filled from the start, which the others are told.
	Rebuilding func() bool
	// ReadOnly says that Open changes nothing in the folder, so that several such processes may hold it.
	ReadOnly bool
}

// Shared is a [fulltext.Searcher], wherever the index is held.
type Shared struct {
	hooks       Hooks
	addressFile string // the file that says how to reach the holder
	lock        *flock.Flock

	mu      sync.Mutex
	engine  fulltext.Engine // nil unless this process holds it
	server  *server
	closed  bool
	writing chan struct{} // a lock that can be waited for under a context

	holderRebuilding atomic.Bool // as another holder last said
}

// New prepares to share the index of a data folder. Nothing is locked until first use.
func New(dir string, hooks Hooks) *Shared {
	return &Shared{
		hooks:       hooks,
		addressFile: filepath.Join(dir, AddressFile),
		lock:        flock.New(filepath.Join(dir, LockFile)),
		writing:     make(chan struct{}, 1),
	}
}

// hold returns the engine, or nil if another process has it.
func (s *Shared) hold(ctx context.Context) (fulltext.Engine, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.engine != nil {
		return s.engine, nil
	}
	if s.closed {
		return nil, errors.New("the index is closed") // nobody would give the lock up again
	}
	if locked, err := s.tryLock(); !locked {
		return nil, err
	}
	engine, err := s.hooks.Open(ctx)
	if err != nil {
		return nil, errors.Join(err, s.lock.Unlock())
	}
	s.holderRebuilding.Store(false)
	if s.engine = engine; s.hooks.ReadOnly {
		return engine, nil
	}
	// Without a server (no loopback, a full disk) this process can still search; others wait their turn.
	s.server, _ = listen(s.addressFile, func(ctx context.Context, q question) (answer, error) {
		rebuilding := s.hooks.Rebuilding()
		a, err := s.answer(ctx, engine, q)
		a.Rebuilding = rebuilding && !q.Wait
		return a, err
	})
	return engine, nil
}

func (s *Shared) tryLock() (bool, error) {
	if !s.hooks.ReadOnly {
		return s.lock.TryLock()
	}
	locked, err := s.lock.TryRLock()
	return locked || err != nil, nil // without the lock's file, nobody holds it
}

// HolderIsRebuilding reports whether another process, at the last question, was filling the index from the start.
func (s *Shared) HolderIsRebuilding() bool { return s.holderRebuilding.Load() }

// Close gives the index up, for good.
func (s *Shared) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed = true; s.engine == nil {
		return nil
	}
	if s.server != nil {
		s.server.close()
	}
	s.writing <- struct{}{}
	defer func() { <-s.writing }()
	engine := s.engine
	s.engine = nil
	return errors.Join(engine.Close(), s.lock.Unlock())
}

func (s *Shared) ask(ctx context.Context, q question) (answer, error) {
	deadline := time.Now().Add(holderTimeout)
	for {
		engine, err := s.hold(ctx)
		if err != nil {
			return answer{}, err
		}
		if engine != nil {
			return s.answer(ctx, engine, q)
		}
		a, reached, err := askHolder(ctx, s.addressFile, q)
		s.holderRebuilding.Store(a.Rebuilding)
		switch {
		case err == nil && a.Error != "":
			return a, errors.New(a.Error)
		case err == nil || ctx.Err() != nil:
			return a, ctx.Err()
		case reached && q.CatchUp:
			deadline = time.Now().Add(holderTimeout) // it left in the middle of long work
		case time.Now().After(deadline):
			return a, fmt.Errorf("another perflore holds the full-text index and does not answer; "+
				"end it, or try again: %w", err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// CatchUp has the holder index what the store has gained. Unless wait is set,
// it returns at once if the holder is already at it.
func (s *Shared) CatchUp(ctx context.Context, wait bool) error {
	_, err := s.ask(ctx, question{CatchUp: true, Wait: wait})
	return err
}

// Rebuild has the holder replace a damaged index.
func (s *Shared) Rebuild(ctx context.Context) error {
	_, err := s.ask(ctx, question{CatchUp: true, Wait: true, Rebuild: true})
	return err
}

// Verify has the holder read its files, and returns the damage that it found, if any.
func (s *Shared) Verify(ctx context.Context) (damage string, err error) {
	a, err := s.ask(ctx, question{Verify: true})
	return a.Damage, err
}

// Search implements [fulltext.Searcher].
func (s *Shared) Search(ctx context.Context, req fulltext.Request) (fulltext.Result, error) {
	a, err := s.ask(ctx, question{Search: &req})
	return a.Result, err
}

// Frequencies implements [fulltext.Searcher].
func (s *Shared) Frequencies(ctx context.Context, terms []string) (fulltext.Frequencies, error) {
	a, err := s.ask(ctx, question{Frequencies: terms})
	return a.Frequencies, err
}

// Terms implements [fulltext.Searcher].
func (s *Shared) Terms(ctx context.Context, field, prefix string, n int) ([]fulltext.Count, error) {
	a, err := s.ask(ctx, question{Field: field, Prefix: prefix, N: n})
	return a.Terms, err
}
