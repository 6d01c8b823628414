package syncer

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest/source"
)

// plan returns a run for each source that opt asks for, from where it last stopped.
func (s *Syncer) plan(ctx context.Context, cfg *config.Config, opt Options) ([]*sourceRun, error) {
	all := configuredRuns(cfg)
	if len(all) == 0 {
		return nil, fmt.Errorf("%s lists no sources; add some, or remove it for the defaults", filepath.Join(s.Dir, config.File))
	}
	runs, err := chooseRuns(all, opt.Sources)
	if err != nil {
		return nil, err
	}
	if err := s.resume(ctx, all); err != nil {
		return nil, err
	}
	for _, run := range runs {
		run.syncer, run.progress, run.since = s, opt.Progress, cmp.Or(opt.Since, run.since)
		run.resting = opt.Unattended && time.Now().Before(run.status.PausedUntil)
	}
	if slices.ContainsFunc(runs, func(r *sourceRun) bool { return r.anonymous }) {
		s.warnedOfToken.Do(func() {
			s.Log.Info("without GITHUB_TOKEN, GitHub allows 60 requests an hour: expect its sources to pause, and a large repository's history to take days")
		})
	}
	return runs, nil
}

func configuredRuns(cfg *config.Config) (runs []*sourceRun) {
	seconds := func(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
	client := source.NewClient(source.ClientOptions{
		RequestsPerSecond: cfg.Sync.RequestsPerSecond,
		Timeout:           seconds(cfg.Sync.TimeoutSeconds),
		Backoff:           seconds(cfg.Sync.BackoffSeconds),
	})
	add := func(kind, list string, c config.Source, source source.Source) {
		runs = append(runs, &sourceRun{
			source: source, private: c.Private, since: cmp.Or(c.Since.At, cfg.Sync.Since.At),
			result: Result{Kind: kind, Name: c.Name}, status: store.SourceStatus{Kind: kind, List: list},
		})
	}
	token := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	for _, m := range cfg.Mail {
		open := client.HyperKitty
		if m.Archive == config.Pipermail {
			open = client.Pipermail
		}
		add("mail", m.List, m.Source, open(m.List, &m.URL.URL))
	}
	for _, j := range cfg.Jira {
		add("jira", "", j.Source, client.Jira(&j.URL.URL, j.JQL, token(j.TokenEnv)))
	}
	for _, g := range cfg.GitHub {
		add("github", strings.ToLower(g.Repo), g.Source, client.GitHub(&g.API.URL, g.Repo, token(g.TokenEnv), g.Reviews))
		runs[len(runs)-1].anonymous = g.TokenEnv == "GITHUB_TOKEN" && token(g.TokenEnv) == ""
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
				names = append(names, run.result.Name)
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
	return strings.EqualFold(name, r.result.Name) || strings.EqualFold(name, r.result.Kind)
}

func (r *sourceRun) citesFor(name string) bool {
	_, tracker := r.source.(source.Tracker)
	return tracker && strings.EqualFold(name, config.Citations)
}

// resume gives the runs what was saved of them. A source that is no longer
// configured loses its status, so that its last error does not stand for ever.
func (s *Syncer) resume(ctx context.Context, runs []*sourceRun) error {
	saved, err := s.Store.Sources(ctx)
	if err != nil {
		return err
	}
	for _, row := range saved {
		i := slices.IndexFunc(runs, func(r *sourceRun) bool { return r.result.Name == row.Name })
		switch {
		case i >= 0:
			run := runs[i]
			row.Status.Kind, row.Status.List = run.status.Kind, cmp.Or(run.status.List, row.Status.List)
			run.resumeAt(row.Cursor)
			run.status, run.result.Covers = row.Status, row.Status.Covers
		case row.Status.Kind != "":
			if err := s.Store.SetStatus(ctx, row.Name, store.SourceStatus{}); err != nil {
				return err
			}
		}
	}
	return nil
}
