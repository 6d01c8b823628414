package source

import (
	"context"
	"iter"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest/internal/polite"
	"github.com/perflore/perflore/ingest/internal/span"
)

// JiraOptions say what to read from a Jira Server.
type JiraOptions struct {
	JQL   string // which issues; all if empty
	First string // which of those to read before the others, if any
	Token string
	// Stored lets the source keep fresh the issues that JQL does not select.
	Stored StoredIssues
}

var orderByRE = regexp.MustCompile(`(?i)\s*\bORDER\s+BY\s[^"']*$`)

// Jira returns the source for a site's issues, each with its relatives.
func (c *Client) Jira(site *url.URL, opt JiraOptions) Tracker {
	for _, jql := range []*string{&opt.JQL, &opt.First} {
		*jql = strings.TrimSpace(orderByRE.ReplaceAllString(*jql, ""))
	}
	return &jiraSite{
		JiraOptions: opt,
		site:        strings.TrimSuffix(site.String(), "/"),
		http:        c.pool.Client(polite.Service{Kind: "jira", Base: site, Token: opt.Token, MaxBytes: maxJSONBytes}),
	}
}

type jiraSite struct {
	JiraOptions
	site string
	http polite.Client
}

// A jiraCursor has its spans by time of last update.
type jiraCursor struct {
	Done span.Set `json:"done"`

	FirstJQL  string   `json:"first_jql,omitempty"`
	FirstDone span.Set `json:"first_done,omitempty"`

	HasJDK   bool     `json:"has_jdk,omitempty"`
	Backouts span.Set `json:"backouts,omitempty"`

	Changes    time.Time `json:"changes,omitzero"`      // stored issues have all changes up to here
	Inherited  bool      `json:"inherited,omitempty"`   // issues were stored before this cursor began
	ComparedTo string    `json:"compared_to,omitempty"` // the last of those that has been looked at

	// Latest has the updates of the newest issues, which the next run's overlap meets again.
	Latest map[string]time.Time `json:"latest,omitempty"`
}

func (c jiraCursor) covers() string { return describe(c.Done) }

func (j *jiraSite) scope() string { return j.site + " " + j.JQL }

func (j *jiraSite) Stages(cursor string, since time.Time) []Stage {
	saved := progressOf[jiraCursor](j.scope(), cursor)
	var names []string
	if saved.At.HasJDK || j.isJBS() {
		names = append(names, stageBackouts)
	}
	if saved.At.Inherited {
		names = append(names, stageStored)
	}
	if j.First != "" {
		names = append(names, StageRegressions)
	}
	return saved.stages(since, append(names, stageHistory)...)
}

func (j *jiraSite) Fetch(ctx context.Context, cursor string, since time.Time) iter.Seq2[Page, error] {
	return paged(j.scope(), cursor, since, func(p *pager[jiraCursor]) error {
		r := &jiraRun{jiraSite: j, pager: p, read: map[string]time.Time{}}
		r.At.HasJDK = r.At.HasJDK || j.isJBS()
		for _, step := range []func(context.Context) error{
			r.begin, r.readBackouts, r.compareStored, r.readFirst, r.readSelected, r.readChanges,
		} {
			if err := step(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}
