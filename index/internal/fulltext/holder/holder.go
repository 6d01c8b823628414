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
	"time"

	"github.com/gofrs/flock"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// holderTimeout bounds the wait for a holder that is starting, stopping or stuck.
const holderTimeout = 20 * time.Second

// Hooks are what a process does once it holds the index.
type Hooks struct {
	Open func(ctx context.Context) (fulltext.Engine, error)
	// CatchUp brings the engine level with the store, after starting afresh if rebuild is set.
	CatchUp func(ctx context.Context, e fulltext.Engine, rebuild bool) error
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
}

// New prepares to share the index of a data folder. Nothing is locked until first use.
func New(dir string, hooks Hooks) *Shared {
	return &Shared{
		hooks:       hooks,
		addressFile: filepath.Join(dir, "holder.json"),
		lock:        flock.New(filepath.Join(dir, "holder.lock")),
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
	if locked, err := s.lock.TryLock(); !locked {
		return nil, err
	}
	engine, err := s.hooks.Open(ctx)
	if err != nil {
		return nil, errors.Join(err, s.lock.Unlock())
	}
	s.engine = engine
	// Without a server (no loopback, a full disk) this process can still search; others wait their turn.
	s.server, _ = listen(s.addressFile, func(ctx context.Context, q question) (answer, error) { return s.answer(ctx, engine, q) })
	return engine, nil
}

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

// A question is one call; one of its groups of fields is set.
type question struct {
	Search        *fulltext.Request
	Frequencies   []string
	Field, Prefix string
	N             int
	CatchUp, Wait bool
	Rebuild       bool
	Verify        bool
}

type answer struct {
	Result      fulltext.Result
	Frequencies fulltext.Frequencies
	Terms       []fulltext.Count
	Damage      string
	Error       string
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
		switch {
		case err == nil && a.Error != "":
			return a, errors.New(a.Error)
		case err == nil || ctx.Err() != nil:
			return a, ctx.Err()
		case reached && q.CatchUp:
			deadline = time.Now().Add(holderTimeout) // it left in the middle of long work
		case time.Now().After(deadline):
			return a, fmt.Errorf("another perflore holds the full-text index and does not answer; end it, or try again: %w", err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (s *Shared) answer(ctx context.Context, e fulltext.Engine, q question) (answer, error) {
	if q.CatchUp {
		return answer{}, s.catchUp(ctx, e, q.Wait, q.Rebuild)
	}
	if q.Verify {
		return verify(e)
	}
	a, err := look(ctx, e, q)
	if damaged := errors.Is(err, fulltext.ErrCorrupt); damaged || errors.Is(err, fulltext.ErrMissing) {
		// The rebuild must outlive an impatient client, or it might never finish.
		if err := s.catchUp(context.WithoutCancel(ctx), e, true, damaged); err != nil {
			return a, err
		}
		return look(ctx, e, q)
	}
	return a, err
}

func verify(e fulltext.Engine) (a answer, err error) {
	if v, ok := e.(fulltext.Verifier); ok {
		if err = v.Verify(); errors.Is(err, fulltext.ErrCorrupt) {
			return answer{Damage: err.Error()}, nil
		}
	}
	return a, err
}

func look(ctx context.Context, e fulltext.Searcher, q question) (a answer, err error) {
	switch {
	case q.Search != nil:
		a.Result, err = e.Search(ctx, *q.Search)
	case q.Field != "":
		a.Terms, err = e.Terms(ctx, q.Field, q.Prefix, q.N)
	default:
		a.Frequencies, err = e.Frequencies(ctx, q.Frequencies)
	}
	return a, err
}

func (s *Shared) catchUp(ctx context.Context, e fulltext.Engine, wait, rebuild bool) error {
	if !wait && len(s.writing) > 0 {
		return nil
	}
	select {
	case s.writing <- struct{}{}:
		defer func() { <-s.writing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	err := s.hooks.CatchUp(ctx, e, rebuild)
	if errors.Is(err, fulltext.ErrCorrupt) && !rebuild {
		return s.hooks.CatchUp(ctx, e, true)
	}
	return err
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
