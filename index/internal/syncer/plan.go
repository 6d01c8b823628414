package syncer

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/index/internal/derive"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/source"
)

// plan returns a run for each source that opt asks for, from where it last
// stopped, and the names of the saved sources that are no longer configured.
func (s *Syncer) plan(ctx context.Context, opt Options) (p *plan, gone []string, err error) {
	cfg, err := config.Load(s.Dir)
	if err != nil {
		return nil, nil, err
	}
	all := s.configuredRuns(cfg)
	if len(all) == 0 {
		return nil, nil, fmt.Errorf("%s lists no sources; add some, or remove it for the defaults", filepath.Join(s.Dir, config.File))
	}
	runs, err := chooseRuns(all, opt.Sources)
	if err != nil {
		return nil, nil, err
	}
	if gone, err = s.resume(ctx, all); err != nil {
		return nil, nil, err
	}
	p = &plan{Syncer: s, runs: runs, configured: all, mentions: cfg.Sync.Citations}
	for _, run := range all {
		run.plan = p
	}
	for _, run := range runs {
		run.progress, run.since = opt.Progress, cmp.Or(opt.Since, run.since)
		run.resting = opt.Unattended && time.Now().Before(run.status.PausedUntil)
	}
	return p, gone, nil
}

func (s *Syncer) configuredRuns(cfg *config.Config) (runs []*sourceRun) {
	seconds := func(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
	client := source.NewClient(source.ClientOptions{
		RequestsPerSecond: cfg.Sync.RequestsPerSecond,
		Timeout:           seconds(cfg.Sync.TimeoutSeconds),
		Backoff:           seconds(cfg.Sync.BackoffSeconds),
	})
	var stored source.StoredIssues
	if s.Store != nil {
		stored = storedIssues{s.Store, derive.Job{Log: s.Log}}
	}
	for _, entry := range cfg.Entries() {
		c, opened := entry.Common(), entry.Open(client, stored)
		run := &sourceRun{
			kind: entry.Kind, name: c.Name,
			source: opened, private: c.Private, since: cmp.Or(c.Since.At, cfg.Sync.Since.At), citing: citing{asked: map[string]bool{}},
			result: Result{Kind: entry.Kind, Name: c.Name}, status: store.SourceStatus{Kind: entry.Kind, List: opened.List},
		}
		run.tracker, _ = opened.Source.(source.Tracker)
		runs = append(runs, run)
	}
	return runs
}

func chooseRuns(all []*sourceRun, asked []string) ([]*sourceRun, error) {
	if len(asked) == 0 {
		return all, nil
	}
	for _, name := range asked {
		if !slices.ContainsFunc(all, func(r *sourceRun) bool { return r.answersTo(name) || r.citesFor(name) }) {
			var names []string
			for _, run := range all {
				names = append(names, run.name)
			}
			return nil, fmt.Errorf("%w %q (have %s)", ErrUnknownSource, name, strings.Join(names, ", "))
		}
	}
	var runs []*sourceRun
	for _, run := range all {
		run.citationsOnly = !slices.ContainsFunc(asked, run.answersTo)
		if !run.citationsOnly || slices.ContainsFunc(asked, run.citesFor) {
			runs = append(runs, run)
		}
	}
	return runs, nil
}

func (r *sourceRun) answersTo(name string) bool {
	return strings.EqualFold(name, r.name) || strings.EqualFold(name, r.kind)
}

func (r *sourceRun) citesFor(name string) bool {
	return r.tracker != nil && strings.EqualFold(name, config.Citations)
}

// resume gives the runs what was saved of them.
func (s *Syncer) resume(ctx context.Context, runs []*sourceRun) (gone []string, err error) {
	if s.Store == nil {
		return nil, nil
	}
	saved, err := s.Store.Sources(ctx)
	for _, row := range saved {
		i := slices.IndexFunc(runs, func(r *sourceRun) bool { return r.name == row.Name })
		switch {
		case i >= 0:
			run := runs[i]
			row.Status.Kind, row.Status.List = run.status.Kind, cmp.Or(run.status.List, row.Status.List)
			if run.source.Search { // the name may have been a repository's
				row.Status.List = ""
			}
			run.resumeAt(row.Cursor)
			run.status, run.result.Covers = row.Status, row.Status.Covers
			run.hadCases = slices.ContainsFunc(row.Status.Stages, isCases)
			run.lacking.Store(slices.Contains(row.Status.Stages, store.Stage{Name: stageCases}))
		case row.Status.Kind != "":
			gone = append(gone, row.Name)
		}
	}
	return gone, err
}

// storedIssues is a [source.StoredIssues]: the store has the issues, and the job reads one.
type storedIssues struct {
	*store.Store
	job derive.Job
}

func (s storedIssues) Blamed(issue ingest.Record) []string { return s.job.Blamed(issue) }
