package source

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
	"github.com/perflore/perflore/ingest/internal/span"
)

// A jiraRun is one call of Fetch.
type jiraRun struct {
	*jiraSite
	*pager[jiraCursor]
	read         map[string]time.Time // the updates of the issues that this run has fetched
	backoutsRead bool
}

// backoutsJQL is wider than it need be, since Jira cannot tell where in a title a word stands.
const backoutsJQL = `project = JDK AND (summary ~ backout OR summary ~ redo OR summary ~ revert OR summary ~ "back out" ` +
	`OR summary ~ undo OR summary ~ antidelta OR summary ~ "anti delta")`

// readBackouts goes before any other issue of the JDK, whatever the query and
// however far back. A backout often names its original by title alone, so
// nothing in that issue shows that it is missing. They are saved as one page,
// since a redo can itself be backed out.
func (r *jiraRun) readBackouts(ctx context.Context) error {
	if r.backoutsRead || !r.At.HasJDK {
		return nil
	}
	r.backoutsRead = true
	var hits []jiraHit
	done := slices.Clone(r.At.Backouts)
	err := r.scan(ctx, wholeIssues(backoutsJQL), done.Gaps(time.Time{})[0], func(page []jiraHit, covered span.Span) error {
		done.Add(covered.From, covered.To)
		hits = append(hits, slices.DeleteFunc(page, func(h jiraHit) bool { return !backoutTitleRE.MatchString(h.Fields.Summary) })...)
		return r.emit(Page{Reading: stageBackouts})
	})
	if polite.Refused(err, http.StatusBadRequest) {
		return r.emit(Page{Warning: "backouts that no issue links to are missing, since the server rejected the query for them: " + err.Error()})
	}
	if err != nil {
		return fmt.Errorf("backouts: %w", err)
	}
	records, err := r.fetch(ctx, hits, nil)
	if err != nil {
		return fmt.Errorf("backouts: %w", err)
	}
	r.At.Backouts = done
	r.reach(stageBackouts, time.Time{})
	return r.emit(Page{Records: records, Reading: stageBackouts})
}

func (j *jiraSite) firstJQL() string {
	if j.JQL == "" {
		return j.First
	}
	return "(" + j.JQL + ") AND (" + j.First + ")"
}

// readFirst is needed only while the whole query has history left to read.
func (r *jiraRun) readFirst(ctx context.Context) error {
	if r.First == "" {
		return nil
	}
	if len(r.At.Done) > 0 && len(r.At.Done.Gaps(r.since)) == 1 {
		r.reach(StageRegressions, r.since)
		return nil
	}
	r.At.FirstJQL, r.At.FirstDone = r.First, r.At.firstDone(r.First)
	if err := r.readQuery(ctx, r.firstJQL(), &r.At.FirstDone, StageRegressions); err != nil {
		return r.blameFirst(ctx, err)
	}
	return r.beginHistory(StageRegressions, true)
}

// firstDone returns what has been read of the setting first, by itself or with the whole query.
func (c jiraCursor) firstDone(first string) (done span.Set) {
	if c.FirstJQL == first {
		done = slices.Clone(c.FirstDone)
	}
	for _, s := range c.Done {
		done.Add(s.From, s.To)
	}
	return done
}

// blameFirst asks for jql alone, since a rejected query holds both settings.
func (j *jiraSite) blameFirst(ctx context.Context, err error) error {
	if !polite.Refused(err, http.StatusBadRequest) {
		return err
	}
	alone := jiraScan{ask: span.Span{To: span.Forever}}
	if _, err := j.search(ctx, "updated", alone.query(j.JQL)); err != nil {
		return blame(fmt.Errorf("searching: %w", err), "jql")
	}
	return blame(err, "first")
}

const noIssues = "the query selects no issues; check the setting jql of this source in perflore.toml, " +
	"and whether the site shows its issues only with a token"

func (r *jiraRun) readSelected(ctx context.Context) error {
	if err := r.readQuery(ctx, r.JQL, &r.At.Done, "issues"); err != nil {
		return blame(err, "jql")
	}
	if len(r.At.Done) == 0 && r.since.IsZero() {
		return r.emit(Page{Warning: noIssues})
	}
	return nil
}

// blame names the setting behind a query that the server rejects.
func blame(err error, setting string) error {
	if polite.Refused(err, http.StatusBadRequest, http.StatusUnprocessableEntity) {
		return fmt.Errorf("the server rejected the setting %s of this source in perflore.toml: %w", setting, err)
	}
	return err
}

// readQuery reads the hits of jql that done lacks, and adds to done as it goes.
func (r *jiraRun) readQuery(ctx context.Context, jql string, done *span.Set, name string) error {
	pages := 0
	save := func(hits []jiraHit, covered span.Span) (err error) {
		pages++
		page := Page{Reading: name, Selected: keysOf(hits)}
		if len(hits) > 0 {
			page.Reading += " updated " + hits[len(hits)-1].updated.Format("2006-01")
		}
		if page.Records, err = r.fetch(ctx, hits, nil); err != nil {
			return err
		}
		done.Add(covered.From, covered.To)
		return r.emit(page)
	}
	for _, gap := range done.Gaps(r.since) {
		if err := r.scan(ctx, wholeIssues(jql), gap, save); err != nil {
			return err
		}
	}
	if pages == 1 {
		return nil
	}
	// An issue that was edited during the scan has moved ahead of it.
	return r.scan(ctx, wholeIssues(jql), done.Gaps(r.since)[0], save)
}

// fetch returns the families of the hits that are new, and of the wanted keys.
func (r *jiraRun) fetch(ctx context.Context, hits []jiraHit, wanted []string) ([]ingest.Record, error) {
	r.At.HasJDK = r.At.HasJDK || slices.ContainsFunc(append(keysOf(hits), wanted...), isJDKKey)
	if err := r.readBackouts(ctx); err != nil {
		return nil, err
	}
	records, err := r.families(ctx, r.unread(hits), wanted, r.read)
	if err == nil {
		r.noteLatest()
	}
	return records, err
}

// unread drops repeats, since pages and runs overlap.
func (r *jiraRun) unread(hits []jiraHit) []jiraHit {
	return slices.DeleteFunc(hits, func(h jiraHit) bool { return r.read[h.Key].Equal(h.updated) || r.At.Latest[h.Key].Equal(h.updated) })
}

func (r *jiraRun) noteLatest() {
	const kept = 200
	all := maps.Clone(r.read)
	for key, at := range r.At.Latest {
		all[key] = span.Max(all[key], at)
	}
	keys := slices.SortedFunc(maps.Keys(all), func(a, b string) int { return cmp.Or(all[b].Compare(all[a]), cmp.Compare(a, b)) })
	r.At.Latest = map[string]time.Time{}
	for _, key := range keys[:min(kept, len(keys))] {
		r.At.Latest[key] = all[key]
	}
}
