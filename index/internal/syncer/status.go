package syncer

import (
	"context"
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest/source"
)

// statusInterval is how often a running source tells other processes where it is.
const statusInterval = time.Second

const (
	stageCases = "cases"
	waiting    = "waiting for its turn"
)

// stages returns the source's own, and before the last of them that of the cases which it completes.
func (r *sourceRun) stages() (stages []store.Stage) {
	for _, stage := range r.source.Stages(r.cursor, r.since) {
		stages = append(stages, store.Stage(stage))
	}
	if r.tracker == nil || r.plan.mentions == 0 || r.result.Kind != config.KindJira && !r.hadCases && !r.casesComplete {
		return stages
	}
	at := len(stages) - 1
	if r.result.Kind != config.KindJira {
		at = 0
	}
	return slices.Insert(stages, at, store.Stage{Name: stageCases, Complete: r.casesComplete})
}

// at says where the run is. An empty place says that it has nothing to do.
func (r *sourceRun) at(ctx context.Context, place string) error {
	stages := r.stages()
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
	return r.plan.Store.SetStatus(ctx, r.result.Name, r.status)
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
