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
	"slices"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
)

// A gitHubAPI is what a repository and a search have in common.
type gitHubAPI struct{ http polite.Client }

func (c *Client) gitHubAPI(api *url.URL, token string) gitHubAPI {
	return gitHubAPI{c.pool.Client(polite.Service{
		Kind: "github", Base: api.JoinPath("/"), Token: token, MaxBytes: maxJSONBytes,
		Quiet: 120, // GitHub asks for a minute
	})}
}

func (g gitHubAPI) explain(err error) error {
	_, paused := PausedUntil(err)
	switch {
	case paused && g.http.Token == "":
		return fmt.Errorf("%w (GitHub allows 60 requests an hour without a token, and 5,000 with GITHUB_TOKEN)", err)
	case polite.Refused(err, http.StatusUnauthorized):
		return fmt.Errorf("%w (is the token valid?)", err)
	}
	return err
}

// A gitHubItem is an issue, comment or review as served, and the little of it that fetching needs.
type gitHubItem struct {
	ID          int64                    `json:"id"`
	Number      int                      `json:"number"`
	URL         string                   `json:"url"`
	Created     time.Time                `json:"created_at"`
	Updated     time.Time                `json:"updated_at"`
	Comments    *int                     `json:"comments"`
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

func (g gitHubAPI) exchange(ctx context.Context, target string, into any) (http.Header, error) {
	// A client that is kept would refuse requests by its own idea of the rate
	// limit, which knows nothing of 429 or of the other repositories.
	api := github.NewClient(&http.Client{Transport: gitHubTransport{g.http}})
	api.BaseURL = g.http.Base
	req, err := api.NewRequest(http.MethodGet, target, nil)
	if err != nil {
		return nil, g.http.Hide(err)
	}
	resp, err := api.Do(ctx, req, into)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if err != nil {
		return nil, g.http.Hide(err)
	}
	return resp.Header, nil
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
