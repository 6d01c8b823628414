package source

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/ingest/internal/polite"
)

// issues fetches keys by one search, and one by one where that leaves a doubt:
// a single hidden issue can make Jira refuse the whole query.
func (j *jiraSite) issues(ctx context.Context, fields string, keys []string) (found []jiraHit, err error) {
	for len(keys) > 1 {
		page, err := j.search(ctx, fields, url.Values{
			"jql":           {"key in (" + strings.Join(keys, ", ") + ")"},
			"maxResults":    {strconv.Itoa(len(keys))},
			"validateQuery": {"false"},
		})
		if err != nil && !polite.Refused(err, http.StatusBadRequest) && !errors.Is(err, polite.ErrTooLarge) {
			return nil, err
		}
		// A moved issue answers under another key.
		asked := slices.DeleteFunc(page.Issues, func(h jiraHit) bool { return !slices.Contains(keys, h.Key) })
		if len(asked) == 0 {
			break
		}
		if found = append(found, asked...); len(asked) == *page.Total {
			return found, nil
		}
		answered := keysOf(asked)
		keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(answered, key) })
	}
	for _, key := range keys {
		one, err := j.issue(ctx, fields, key)
		if err != nil {
			return nil, err
		}
		found = append(found, one...)
	}
	return found, nil
}

// issue returns one issue, or none if it is absent or confidential.
func (j *jiraSite) issue(ctx context.Context, fields, key string) ([]jiraHit, error) {
	var issue jiraHit
	_, err := getJSON(ctx, j.http, j.request(url.Values{"fields": {fields}}, "issue", key), &issue)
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

type jiraCommentPage struct {
	Comments   []json.RawMessage `json:"comments"`
	MaxResults int               `json:"maxResults"`
	Total      int               `json:"total"`
	StartAt    int               `json:"startAt"`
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
