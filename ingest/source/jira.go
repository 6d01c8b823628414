package source

import (
	"context"
	"fmt"
	"iter"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
	"github.com/perflore/perflore/ingest/internal/span"
)

var orderByRE = regexp.MustCompile(`(?i)\s*\bORDER\s+BY\s[^"']*$`)

// Jira returns the source for the issues that jql selects on a Jira Server,
// and their backports. An empty query selects all; token may be empty.
func (c *Client) Jira(site *url.URL, jql, token string) Tracker {
	return &jiraSite{
		jql:  strings.TrimSpace(orderByRE.ReplaceAllString(jql, "")),
		site: strings.TrimSuffix(site.String(), "/"),
		http: c.pool.Client(polite.Service{Kind: "jira", Base: site, Token: token, MaxBytes: maxJSONBytes}),
	}
}

type jiraSite struct {
	jql, site string
	http      polite.Client
}

type jiraCursor struct {
	Done span.Set `json:"done"` // by time of last update
	// A backport is resolved without a change to its main issue, and queries
	// leave backports out. So those that were fetched are watched by themselves.
	Backports []string  `json:"backports,omitempty"` // sorted
	Watched   time.Time `json:"watched,omitzero"`
}

func (c jiraCursor) covers() string { return describe(c.Done) }

func (c jiraCursor) watches(key string) bool {
	_, ok := slices.BinarySearch(c.Backports, key)
	return ok
}

func (j *jiraSite) Fetch(ctx context.Context, cursor string, since time.Time) iter.Seq2[Page, error] {
	return paged(j.site+" "+j.jql, cursor, func(p *pager[jiraCursor]) error {
		run := &jiraRun{jiraSite: j, pager: p, seen: map[string]time.Time{}}
		for _, gap := range p.cursor.Done.Gaps(since) {
			if err := run.readGap(ctx, gap); err != nil {
				return err
			}
		}
		// An issue that was edited during the scan has moved ahead of it.
		if gaps := p.cursor.Done.Gaps(since); run.pages > 1 && len(gaps) > 0 {
			if err := run.readGap(ctx, gaps[0]); err != nil {
				return err
			}
		}
		return run.watchBackports(ctx)
	})
}

type jiraRun struct {
	*jiraSite
	*pager[jiraCursor]
	seen  map[string]time.Time // pages overlap
	pages int
}

func (r *jiraRun) readGap(ctx context.Context, gap span.Span) error {
	return r.scan(ctx, r.jql, gap, func(issues []jiraHit, covered span.Span) error {
		r.pages++
		issues = slices.DeleteFunc(issues, func(i jiraHit) bool { return r.seen[i.Key].Equal(i.updated) })
		backports := slices.DeleteFunc(backportKeys(issues), r.cursor.watches)
		records, fetched, err := r.complete(ctx, issues, backports)
		if err != nil {
			return err
		}
		page := Page{Records: records}
		for _, issue := range issues {
			r.seen[issue.Key] = issue.updated
			page.Reading = "issues updated " + issue.updated.Format("2006-01")
		}
		r.cursor.Done.Add(covered.From, covered.To)
		if len(r.cursor.Backports) == 0 {
			r.cursor.Watched = span.Max(r.cursor.Watched, covered.To)
		}
		r.cursor.Backports = slices.Concat(r.cursor.Backports, fetched)
		slices.Sort(r.cursor.Backports)
		return r.emit(page)
	})
}

func (r *jiraRun) watchBackports(ctx context.Context) error {
	if len(r.cursor.Backports) == 0 {
		return nil
	}
	window := span.Span{From: r.cursor.Watched, To: span.Forever}
	return r.scan(ctx, "issuetype = Backport", window, func(issues []jiraHit, covered span.Span) error {
		issues = slices.DeleteFunc(issues, func(i jiraHit) bool { return !r.cursor.watches(i.Key) })
		records, _, err := r.complete(ctx, issues, nil)
		if err != nil {
			return err
		}
		if covered.From.Equal(window.From) {
			r.cursor.Watched = span.Max(window.From, covered.To)
		}
		return r.emit(Page{Records: records, Reading: "backports"})
	})
}

var (
	jiraIssueKeyRE = regexp.MustCompile(`^([A-Z][A-Z0-9_]*)-\d+$`)
	projectWordRE  = regexp.MustCompile(`(?i)\bproject\b`)
)

// Serves says no only where the query is confined to other projects.
func (j *jiraSite) Serves(key string) bool {
	m := jiraIssueKeyRE.FindStringSubmatch(key)
	return m != nil && (!projectWordRE.MatchString(j.jql) || regexp.MustCompile(`(?i)\b`+m[1]+`\b`).MatchString(j.jql))
}

func (j *jiraSite) FetchIssue(ctx context.Context, key string) ([]ingest.Record, error) {
	if !jiraIssueKeyRE.MatchString(key) {
		return nil, fmt.Errorf("%q is not a Jira key", key)
	}
	issues, err := j.issue(ctx, key)
	if err != nil {
		return nil, err
	}
	// A citation of a backport is of little use without its main issue.
	if len(issues) == 1 && issues[0].mainIssue() != "" {
		main, err := j.issue(ctx, issues[0].mainIssue())
		if err != nil {
			return nil, err
		}
		issues = append(issues, main...)
	}
	others := slices.DeleteFunc(backportKeys(issues), func(k string) bool { return k == key })
	records, _, err := j.complete(ctx, issues, others)
	return records, err
}
