package holder

import (
	"context"
	"errors"

	"github.com/perflore/perflore/index/internal/fulltext"
)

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
	Rebuilding  bool
	Error       string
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
