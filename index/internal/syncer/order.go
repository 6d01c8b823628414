package syncer

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/perflore/perflore/index/internal/config"
)

// refreshInterval is how soon fetched records can be searched while a sync goes on.
const refreshInterval = 3 * time.Second

// A plan is one sync.
type plan struct {
	*Syncer
	runs     []*sourceRun
	mentions int // the most to fetch from one tracker; 0 follows no citation at all
}

// run takes the steps in order of worth. Within a step, sources go side by side.
func (p *plan) run(ctx context.Context) error {
	defer p.end(ctx)
	steps := []func(context.Context) error{
		p.each(anySource, (*sourceRun).begin),         // ends, as each step does, with all that is stored derived
		p.each(notGitHub, (*sourceRun).readToHistory), // JBS's cases and recent mail, which are on different hosts
		p.completeCases,
		p.each(unrationed, (*sourceRun).readToHistory),
		p.each(unrationed, (*sourceRun).readToEnd),
		p.completeCases,
		p.followMentions,
	}
	if slices.ContainsFunc(p.runs, rationed) {
		steps = append(steps, p.each(rationed, (*sourceRun).readToHistory), p.each(rationed, (*sourceRun).readToEnd),
			p.completeCases, p.followMentions)
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) end(ctx context.Context) {
	for _, run := range p.runs {
		if !run.resting {
			run.end(ctx)
		}
	}
}

func anySource(*sourceRun) bool    { return true }
func notGitHub(r *sourceRun) bool  { return r.result.Kind != config.KindGitHub }
func rationed(r *sourceRun) bool   { return r.source.Rationed }
func unrationed(r *sourceRun) bool { return !r.source.Rationed }

// each makes a step for the chosen runs, which indexes what they bring as it comes.
func (p *plan) each(chosen func(*sourceRun) bool, step func(*sourceRun, context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		runs := slices.DeleteFunc(slices.Clone(p.runs), func(r *sourceRun) bool { return !r.active() || !chosen(r) })
		if len(runs) == 0 {
			return ctx.Err()
		}
		var running sync.WaitGroup
		for _, run := range runs {
			running.Go(func() { run.rest(ctx, step(run, ctx)) })
		}
		done := make(chan struct{})
		go func() { running.Wait(); close(done) }()
		for {
			select {
			case <-done:
				return p.refresh(ctx)
			case <-time.After(refreshInterval):
				_ = p.refresh(ctx) // a fault that lasts is the last call's to report
			}
		}
	}
}

// refresh goes one at a time, since two would only derive the same threads.
func (s *Syncer) refresh(ctx context.Context) error {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	return s.Refresh(ctx)
}
