package syncer

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest/source"
)

// statusInterval is how often a running source tells other processes where it is.
const statusInterval = time.Second

const (
	stageCases    = "cases"
	partOfHistory = "part of the history"
	waiting       = "waiting for its turn"
)

func isCases(s store.Stage) bool { return s.Name == stageCases }

// stages returns the source's own, and that of the cases which it completes.
func (r *sourceRun) stages() (stages []store.Stage) {
	for _, stage := range r.source.Stages(r.cursor, r.since) {
		stages = append(stages, store.Stage(stage))
	}
	return r.withCases(stages)
}

func (r *sourceRun) withCases(own []store.Stage) []store.Stage {
	cases := store.Stage{Name: stageCases, Complete: !r.lacking.Load()}
	switch last := len(own) - 1; {
	case r.tracker == nil || r.plan.mentions == 0:
	case r.kind == config.KindJira:
		// Cases are complete only once the regressions themselves have been read.
		read := own[last].Complete || slices.Contains(own, store.Stage{Name: source.StageRegressions, Complete: true})
		cases.Complete = cases.Complete && read
		return slices.Insert(own, last, cases)
	case r.hadCases || !cases.Complete:
		return slices.Insert(own, 0, cases)
	}
	return own
}

// updateCases is for a source that took no part in this sync, whose cases another may have completed.
func (r *sourceRun) updateCases(ctx context.Context) error {
	own := slices.DeleteFunc(slices.Clone(r.status.Stages), isCases)
	if len(own) == 0 {
		return nil
	}
	stages := r.withCases(own)
	if slices.Equal(stages, r.status.Stages) {
		return nil
	}
	r.status.Stages = stages
	return r.plan.Store.SetStatus(ctx, r.name, r.status)
}

// at says where the run is. An empty place says that it has nothing to do.
func (r *sourceRun) at(ctx context.Context, place string) error {
	stages := r.stages()
	// One list or query can reach back to the start while others of the source have not.
	if !stages[len(stages)-1].Complete && strings.HasPrefix(r.status.Covers, source.AllHistory) {
		r.status.Covers, r.result.Covers = partOfHistory, partOfHistory
	}
	idle := func(place string) bool { return place == "" || place == waiting }
	changed := !slices.Equal(stages, r.status.Stages) || place != r.status.Reading && (idle(place) || idle(r.status.Reading))
	r.result.Reading, r.status.Reading, r.result.Stages, r.status.Stages = place, place, stages, stages
	if r.progress != nil {
		r.progress(r.result)
	}
	if !changed && place != "" && time.Since(r.saved) < statusInterval {
		return nil
	}
	r.saved = time.Now()
	return r.plan.Store.SetStatus(ctx, r.name, r.status)
}

// rest records how a step went. An interruption is no fault of the source.
func (r *sourceRun) rest(ctx context.Context, err error) {
	if ctx.Err() == nil {
		r.fail(err)
	}
	place := waiting
	if r.finished || r.citationsOnly || r.err != nil || ctx.Err() != nil {
		place = ""
	}
	if err := r.at(context.WithoutCancel(ctx), place); r.err == nil {
		r.fail(err)
	}
}

// end reports the citation that failed, if nothing worse has happened.
func (r *sourceRun) end(ctx context.Context) {
	if r.stop != nil {
		r.stop()
	}
	if r.finished = true; r.err != nil {
		r.citationErr = nil
	}
	r.rest(ctx, r.citationErr)
}

func (r *sourceRun) fail(err error) {
	if err == nil {
		return
	}
	until, _ := source.PausedUntil(err)
	r.err, r.result.Error, r.result.PausedUntil = err, err.Error(), until.UTC().Truncate(time.Second)
	r.status.LastError, r.status.PausedUntil = r.result.Error, r.result.PausedUntil
}
