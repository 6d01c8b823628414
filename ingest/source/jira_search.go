package source

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest/internal/polite"
	"github.com/perflore/perflore/ingest/internal/span"
)

const (
	jiraPageSize = 100
	// A listing has few fields, and asks for the most that Jira serves by default.
	jiraListingSize = 1000
	// Keys go in the URL, and Tomcat refuses a request's head past 8 KB.
	jiraKeysPerListing = 200
	// Search leaves out comments and attachments unless they are named.
	jiraFieldList = "summary,description,environment,issuetype,project,status,resolution,priority,created,updated,resolutiondate," +
		"reporter,creator,assignee,labels,components,versions,fixVersions,issuelinks,parent,subtasks,security,comment,attachment," +
		"customfield_10000,customfield_10003,customfield_10004,customfield_10005,customfield_10006,customfield_10008," +
		"customfield_10100,customfield_10701"
	jiraListedFields = "summary,issuetype,resolution,fixVersions,updated,issuelinks,parent,subtasks,customfield_10100"
)

// A jiraQuery is what to search for, and how much of each hit.
type jiraQuery struct {
	jql, fields string
	size        int
}

func wholeIssues(jql string) jiraQuery { return jiraQuery{jql, jiraFieldList, jiraPageSize} }
func listing(jql string) jiraQuery     { return jiraQuery{jql, jiraListedFields, jiraListingSize} }

// scan visits the issues that q selects and that were last updated within
// window, newest first, with the part of the window that has then been covered.
//
// Paging by offset loses an issue whenever an earlier one is edited or hidden,
// and some sites refuse large offsets. So each page asks anew for what is older
// than the last. Offsets serve only within one minute, as a bulk edit leaves it.
func (j *jiraSite) scan(ctx context.Context, q jiraQuery, window span.Span, visit func([]jiraHit, span.Span) error) error {
	s := jiraScan{ask: window, size: q.size, top: window.To}
	if window.Open() {
		s.top = time.Time{}
	}
	for {
		page, err := j.search(ctx, q.fields, s.query(q.jql))
		if errors.Is(err, polite.ErrTooLarge) && s.size > 1 {
			s.size = (s.size + 3) / 4
			continue
		}
		if err != nil {
			return fmt.Errorf("searching: %w", err)
		}
		if page.StartAt != nil && *page.StartAt != s.offset && len(page.Issues) > 0 {
			return fmt.Errorf("searching: asked for the page at startAt=%d and got that at %d, so the rest cannot be read; "+
				"does a proxy change the request?", s.offset, *page.StartAt)
		}
		if window.Open() && s.ask.Open() && s.offset == 0 && len(page.Issues) > 0 {
			// The server's own times, so that no clock or time zone of ours matters.
			s.top = span.Min(page.Issues[0].updated, time.Now()).Add(-overlap)
		}
		done := s.advance(page)
		covered := span.Span{From: s.ask.To, To: s.top}
		if done {
			covered.From = window.From
		}
		if err := visit(page.Issues, covered); err != nil || done {
			return err
		}
	}
}

type jiraScan struct {
	ask          span.Span
	top          time.Time // where the covered part ends
	offset, size int
	total        int  // at the page before
	offsetsOnly  bool // the server does not sort or filter as asked
}

// query gives times as epoch milliseconds: a quoted date is read in a time zone
// that an anonymous caller cannot know.
func (s *jiraScan) query(jql string) url.Values {
	var clauses []string
	if jql != "" {
		clauses = append(clauses, "("+jql+")")
	}
	if s.ask.From.UnixMilli() > 0 {
		clauses = append(clauses, fmt.Sprintf("updated >= %d", s.ask.From.UnixMilli()))
	}
	if !s.ask.Open() {
		clauses = append(clauses, fmt.Sprintf("updated <= %d", s.ask.To.UnixMilli()))
	}
	return url.Values{
		"jql":        {strings.TrimSpace(strings.Join(clauses, " AND ") + " ORDER BY updated DESC, key DESC")},
		"startAt":    {strconv.Itoa(s.offset)},
		"maxResults": {strconv.Itoa(s.size)},
	}
}

// advance moves past page, and reports whether it was the last. It counts the
// issues received, because a site silently cuts the page size.
func (s *jiraScan) advance(page jiraResults) (done bool) {
	left := s.total - *page.Total
	s.total = *page.Total
	if s.offset > 0 && left > 0 { // issues left the result, and the rest slid back past us
		s.offset = max(0, s.offset-left)
		return false
	}
	s.offset += len(page.Issues)
	if len(page.Issues) == 0 || s.offset >= s.total {
		return true
	}
	sorted := slices.IsSortedFunc(page.Issues, func(a, b jiraHit) int { return b.updated.Compare(a.updated) })
	s.offsetsOnly = s.offsetsOnly || !sorted || page.Issues[0].updated.After(s.ask.To.Add(time.Minute))
	// Up to a whole minute, in case the server rounds as it does with dates.
	next := page.Issues[len(page.Issues)-1].updated.Truncate(time.Minute).Add(time.Minute)
	if !s.offsetsOnly && next.Before(s.ask.To) {
		s.ask.To, s.offset = next, 0
	}
	return false
}

type jiraResults struct {
	StartAt    *int      `json:"startAt"`
	MaxResults int       `json:"maxResults"`
	Total      *int      `json:"total"`
	Issues     []jiraHit `json:"issues"`
}

func (j *jiraSite) search(ctx context.Context, fields string, query url.Values) (jiraResults, error) {
	query.Set("fields", fields)
	var page jiraResults
	resp, err := getJSON(ctx, j.http, j.request(query, "search"), &page)
	if err == nil && page.Total == nil {
		err = fmt.Errorf("got %s that is not a search result", contentType(resp))
	}
	if polite.Refused(err, http.StatusGone) {
		err = fmt.Errorf("%w (Jira Cloud has dropped this search; export its issues, and import them)", err)
	}
	return page, j.http.Hide(err)
}

func (j *jiraSite) request(query url.Values, elem ...string) polite.Request {
	u := j.http.Base.JoinPath("rest/api/2").JoinPath(elem...)
	u.RawQuery = query.Encode()
	return polite.Request{URL: u.String()}
}
