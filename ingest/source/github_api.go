package source

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
)

// A gitHubItem is an issue, comment or review as served, and the little of it that fetching needs.
type gitHubItem struct {
	ID          int64                    `json:"id"`
	Number      int                      `json:"number"`
	URL         string                   `json:"url"`
	Updated     time.Time                `json:"updated_at"`
	PullRequest *github.PullRequestLinks `json:"pull_request"`

	raw json.RawMessage
}

func (i *gitHubItem) UnmarshalJSON(data []byte) error {
	type fields gitHubItem
	i.raw = slices.Clone(data)
	return json.Unmarshal(data, (*fields)(i))
}

func (i gitHubItem) record() ingest.Record {
	return ingest.Record{Format: ingest.GitHubJSON, Data: i.raw}
}

// go-github v60 cannot send an "after" cursor, and its NextPage is then zero,
// which would end a listing silently. So the link itself is followed.
var nextLinkRE = regexp.MustCompile(`<([^>]+)>\s*;\s*rel="?next\b`)

// get decodes the answer to target, which is relative to the API's root, or a link from it.
// It returns the link to the next page, if there is one.
func (g *gitHubRepo) get(ctx context.Context, target string, into any) (next string, err error) {
	// A client that is kept would refuse requests by its own idea of the rate
	// limit, which knows nothing of 429 or of the other repositories.
	api := github.NewClient(&http.Client{Transport: gitHubTransport{g.http}})
	api.BaseURL = g.http.Base
	req, err := api.NewRequest(http.MethodGet, target, nil)
	if err != nil {
		return "", err
	}
	resp, err := api.Do(ctx, req, into)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if err != nil {
		return "", err
	}
	if m := nextLinkRE.FindStringSubmatch(resp.Header.Get("Link")); m != nil {
		next = m[1]
	}
	if next == target {
		return "", errors.New("a page links to itself as the next")
	}
	return next, nil
}

// maxLinkedPages bounds the remarks of one issue, at 10,000 of each kind.
const maxLinkedPages = 100

// all reads a list that belongs to one issue. It is empty if the issue has gone.
func (g *gitHubRepo) all(ctx context.Context, path string) ([]ingest.Record, error) {
	var records []ingest.Record
	next := path + "?per_page=100"
	for pages := 0; next != "" && pages < maxLinkedPages; pages++ {
		var items []gitHubItem
		link, err := g.get(ctx, next, &items)
		if err != nil && !gitHubLacks(err) {
			return nil, err
		}
		for _, item := range items {
			records = append(records, item.record())
		}
		next = link
	}
	return records, nil
}

// gitHubTransport puts our retries and limits under go-github, which has none.
type gitHubTransport struct{ polite.Client }

func (t gitHubTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := t.Get(req.Context(), polite.Request{URL: req.URL.String(), Header: req.Header, Check: func(resp *polite.Response) error {
		if !json.Valid(resp.Body) { // go-github takes an empty body for an empty list
			return fmt.Errorf("got %s instead of JSON", contentType(resp))
		}
		return nil
	}})
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Header: resp.Header, Body: io.NopCloser(bytes.NewReader(resp.Body)), Request: req}, nil
}
