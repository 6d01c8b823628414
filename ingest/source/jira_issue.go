package source

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
)

// A jiraHit is an issue as served, and the little of it that fetching needs.
type jiraHit struct {
	Key    string `json:"key"`
	Fields struct {
		Updated string          `json:"updated"`
		Comment jiraCommentPage `json:"comment"`
		Links   []struct {
			Type    struct{ Name string } `json:"type"`
			Inward  struct{ Key string }  `json:"inwardIssue"`
			Outward struct{ Key string }  `json:"outwardIssue"`
		} `json:"issuelinks"`
	} `json:"fields"`

	raw     json.RawMessage
	updated time.Time
}

type jiraCommentPage struct {
	Comments   []json.RawMessage `json:"comments"`
	MaxResults int               `json:"maxResults"`
	Total      int               `json:"total"`
	StartAt    int               `json:"startAt"`
}

func (h *jiraHit) UnmarshalJSON(data []byte) (err error) {
	type fields jiraHit
	if err := json.Unmarshal(data, (*fields)(h)); err != nil {
		return err
	}
	h.raw = slices.Clone(data)
	h.updated, err = time.Parse("2006-01-02T15:04:05Z0700", h.Fields.Updated)
	return err
}

// mainIssue returns the key that h is a "backport of".
func (h jiraHit) mainIssue() string {
	for _, link := range h.Fields.Links {
		if link.Type.Name == "Backport" && jiraIssueKeyRE.MatchString(link.Inward.Key) {
			return link.Inward.Key
		}
	}
	return ""
}

// backportKeys returns the keys that the issues are "backported by".
func backportKeys(issues []jiraHit) []string {
	var keys []string
	for _, issue := range issues {
		for _, link := range issue.Fields.Links {
			if link.Type.Name == "Backport" && jiraIssueKeyRE.MatchString(link.Outward.Key) {
				keys = append(keys, link.Outward.Key)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// complete returns records of the issues and the backports, each with all its
// comments, and the keys of the backports that could be read.
func (j *jiraSite) complete(ctx context.Context, issues []jiraHit, backports []string) (records []ingest.Record, fetched []string, err error) {
	for keys := range slices.Chunk(backports, 50) {
		found, err := j.issues(ctx, keys)
		if err != nil {
			return nil, nil, fmt.Errorf("backports: %w", err)
		}
		for _, backport := range found {
			fetched = append(fetched, backport.Key)
		}
		issues = slices.Concat(issues, found)
	}
	for _, issue := range issues {
		data, err := j.withAllComments(ctx, issue)
		if err != nil {
			return nil, nil, fmt.Errorf("comments of %s: %w", issue.Key, err)
		}
		records = append(records, ingest.Record{Format: ingest.JiraJSON, URL: j.site, Data: data})
	}
	return records, fetched, nil
}

// issues fetches keys by one search, and one by one what that leaves out:
// a single hidden issue can make Jira refuse the whole query.
func (j *jiraSite) issues(ctx context.Context, keys []string) ([]jiraHit, error) {
	page, err := j.search(ctx, url.Values{
		"jql":           {"key in (" + strings.Join(keys, ", ") + ")"},
		"maxResults":    {strconv.Itoa(len(keys))},
		"validateQuery": {"false"},
	})
	if err != nil && !polite.Refused(err, http.StatusBadRequest) {
		return nil, err
	}
	var found []jiraHit
	for _, key := range keys {
		if i := slices.IndexFunc(page.Issues, func(h jiraHit) bool { return h.Key == key }); i >= 0 {
			found = append(found, page.Issues[i])
			continue
		}
		one, err := j.issue(ctx, key)
		if err != nil {
			return nil, err
		}
		found = append(found, one...)
	}
	return found, nil
}

// issue returns one issue, or none if it is absent or confidential.
func (j *jiraSite) issue(ctx context.Context, key string) ([]jiraHit, error) {
	var issue jiraHit
	_, err := getJSON(ctx, j.http, j.request(url.Values{"fields": {jiraFieldList}}, "issue", key), &issue)
	if jiraHides(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("issue %s: %w", key, err)
	}
	return []jiraHit{issue}, nil
}

func jiraHides(err error) bool {
	return polite.Refused(err, http.StatusNotFound, http.StatusUnauthorized) || polite.Forbids(err)
}

// withAllComments returns the issue as served, unless its comments were cut short.
func (j *jiraSite) withAllComments(ctx context.Context, issue jiraHit) ([]byte, error) {
	total := issue.Fields.Comment.Total
	if len(issue.Fields.Comment.Comments) >= total {
		return issue.raw, nil
	}
	var all []json.RawMessage
	for len(all) < total {
		var page jiraCommentPage
		query := url.Values{"startAt": {strconv.Itoa(len(all))}, "maxResults": {"1000"}}
		_, err := getJSON(ctx, j.http, j.request(query, "issue", issue.Key, "comment"), &page)
		if jiraHides(err) { // since the search
			return issue.raw, nil
		}
		if err != nil {
			return nil, err
		}
		if all, total = append(all, page.Comments...), page.Total; len(page.Comments) == 0 {
			break
		}
	}
	return replaceComments(issue.raw, jiraCommentPage{Comments: all, MaxResults: len(all), Total: len(all)})
}

func replaceComments(raw []byte, comments jiraCommentPage) (_ []byte, err error) {
	var issue, fields map[string]json.RawMessage
	if err := json.Unmarshal(raw, &issue); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(issue["fields"], &fields); err != nil {
		return nil, err
	}
	if fields["comment"], err = json.Marshal(comments); err != nil {
		return nil, err
	}
	if issue["fields"], err = json.Marshal(fields); err != nil {
		return nil, err
	}
	return json.Marshal(issue)
}
