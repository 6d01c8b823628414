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
	runs       []*sourceRun
	configured []*sourceRun // runs, and the sources that were not asked for
	mentions   int          // the most to fetch from one tracker; 0 follows no citation at all
	ration     sync.Mutex   // held by the rationed source whose turn it is
	review
}

// run takes the steps in order of worth. Within a step, sources go side by side.
func (p *plan) run(ctx context.Context) error {
	defer p.end(ctx)
	steps := []func(context.Context) error{
		p.each(anySource, (*sourceRun).begin),         // ends, as each step does, with all that is stored derived
		p.each(notGitHub, (*sourceRun).readToHistory), // JBS's cases and recent mail, which are on different hosts
		p.completeCases,
		p.casesFirst(unrationed, inHistory),
		p.casesFirst(unrationed, finished),
		p.followMentions,
	}
	if slices.ContainsFunc(p.runs, rationed) {
		steps = append(steps, p.casesFirst(rationed, inHistory), p.casesFirst(rationed, finished), p.followMentions)
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// casesFirst makes a step that reads the chosen runs until each is done, and breaks off for what new cases lack.
func (p *plan) casesFirst(chosen, done func(*sourceRun) bool) func(context.Context) error {
	unread := func(r *sourceRun) bool { return r.active() && chosen(r) && !r.citationsOnly && !r.finished && !done(r) }
	read := p.each(unread, func(r *sourceRun, ctx context.Context) error {
		return r.read(ctx, func() bool { return done(r) || p.casesWaiting.Load() })
	})
	return func(ctx context.Context) error {
		for ctx.Err() == nil && slices.ContainsFunc(p.runs, unread) {
			if err := read(ctx); err != nil {
				return err
			}
			if err := p.completeCases(ctx); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
}

func (p *plan) end(ctx context.Context) {
	for _, run := range p.configured {
		if !run.resting && slices.Contains(p.runs, run) {
			run.end(ctx)
		} else if err := run.updateCases(context.WithoutCancel(ctx)); err != nil {
			p.Log.Warn(run.name + ": its stages may be out of date: " + err.Error())
		}
	}
}

func inHistory(r *sourceRun) bool  { return r.inHistory }
func finished(r *sourceRun) bool   { return r.finished }
func anySource(*sourceRun) bool    { return true }
func notGitHub(r *sourceRun) bool  { return r.kind != config.KindGitHub }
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
