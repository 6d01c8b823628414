package syncer

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest/source"
)

// diskPerByte is the data folder's growth for each byte of records. docs/sync.md says where each comes from.
var diskPerByte = map[string]float64{config.KindMail: 1.5, config.KindJira: 2.5, config.KindGitHub: 1}

// An Estimate is what a sync of one source is expected to take.
type Estimate struct {
	Kind      string        `json:"kind"`
	Name      string        `json:"name"`
	Items     int           `json:"items"` // messages, issues and GitHub's comments
	Requests  int           `json:"requests"`
	Seconds   int64         `json:"seconds"`
	DiskBytes int64         `json:"disk_bytes"`
	Basis     string        `json:"basis,omitempty"`
	Stages    []store.Stage `json:"stages,omitempty"`
	Error     string        `json:"error,omitempty"`
}

// Estimate says what Sync would cost, from a few requests to each source. It stores nothing.
func (s *Syncer) Estimate(ctx context.Context, opt Options) ([]Estimate, error) {
	return probe(ctx, s, opt, func(r *sourceRun) (Estimate, bool) {
		e := Estimate{Kind: r.kind, Name: r.name, Stages: r.stages()}
		cost, err := r.source.Estimate(ctx, r.cursor, r.since)
		if err != nil {
			e.Error = err.Error()
			return e, false
		}
		e.Items, e.Requests, e.Seconds, e.Basis = cost.Items, cost.Requests, int64(cost.Time.Seconds()), cost.Basis
		e.DiskBytes = int64(float64(cost.Bytes) * diskPerByte[e.Kind])
		return e, true
	})
}

// A Check says whether one source answers as its client expects.
type Check struct {
	Kind     string           `json:"kind"`
	Name     string           `json:"name"`
	OK       bool             `json:"ok"`
	Findings []source.Finding `json:"findings"`
}

// Check makes the fewest requests to each source that show its behaviour. It stores nothing.
func (s *Syncer) Check(ctx context.Context, opt Options) ([]Check, error) {
	return probe(ctx, s, opt, func(r *sourceRun) (Check, bool) {
		found := r.source.Check(ctx)
		ok := !slices.ContainsFunc(found, func(f source.Finding) bool { return !f.OK })
		return Check{r.kind, r.name, ok, found}, ok
	})
}

// probe asks the sources side by side. Its error names those whose answer is not ok.
func probe[T any](ctx context.Context, s *Syncer, opt Options, ask func(*sourceRun) (T, bool)) ([]T, error) {
	p, _, err := s.plan(ctx, opt)
	if err != nil {
		return nil, err
	}
	answers, failed := make([]T, len(p.runs)), make([]string, len(p.runs))
	var asking sync.WaitGroup
	for i, run := range p.runs {
		asking.Go(func() {
			var ok bool
			if answers[i], ok = ask(run); !ok {
				failed[i] = run.name
			}
		})
	}
	asking.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if failed = slices.DeleteFunc(failed, func(name string) bool { return name == "" }); len(failed) > 0 {
		return answers, fmt.Errorf("%s did not answer as expected", strings.Join(failed, ", "))
	}
	return answers, nil
}
