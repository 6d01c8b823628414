package source

import (
	"context"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
	"github.com/perflore/perflore/ingest/internal/span"
)

// GitHub returns the source for a repository such as "openjdk/jdk": its issues,
// pull requests, comments and review comments. The token may be empty.
// With reviews it also reads review summaries, at one request for each pull request.
func (c *Client) GitHub(api *url.URL, repo, token string, reviews bool) Tracker {
	return &gitHubRepo{repo: repo, reviews: reviews, http: c.pool.Client(polite.Service{
		Kind: "github", Base: api.JoinPath("/"), Token: token, MaxBytes: maxJSONBytes,
		Quiet: 120, // GitHub asks for a minute
	})}
}

type gitHubRepo struct {
	repo    string
	reviews bool
	http    polite.Client
}

// gitHubLists are the repository-wide lists that can be read by time of update.
var gitHubLists = [...]struct{ path, name string }{
	{"issues", "issues"}, // pull requests too; their own list has no "since"
	{"issues/comments", "comments"},
	{"pulls/comments", "review comments"},
}

type gitHubCursor struct {
	Done  [len(gitHubLists)]span.Set `json:"done"`  // by time of last update
	Begun bool                       `json:"begun"` // the last month has been read
}

func (c gitHubCursor) covers() string {
	issues := describe(c.Done[0])
	text := issues
	for i, done := range c.Done {
		if own := describe(done); len(done) > 0 && own != issues {
			text += fmt.Sprintf("; %s %s", gitHubLists[i].name, own)
		}
	}
	return text
}

func (g *gitHubRepo) Fetch(ctx context.Context, cursor string, since time.Time) iter.Seq2[Page, error] {
	scope := fmt.Sprint(g.http.Base, " ", g.repo, " ", g.reviews)
	return paged(scope, cursor, func(p *pager[gitHubCursor]) error {
		// History can take days of rate limit, so the last month goes ahead of it.
		if lastMonth := time.Now().Add(-30 * day).Truncate(day); !p.cursor.Begun && since.Before(lastMonth) {
			if err := g.readLists(ctx, p, lastMonth); err != nil {
				return err
			}
		}
		p.cursor.Begun = true
		return g.readLists(ctx, p, since)
	})
}

// readLists brings every list up to date before it spends requests on older gaps.
func (g *gitHubRepo) readLists(ctx context.Context, p *pager[gitHubCursor], since time.Time) error {
	latest := func(list int) []span.Span { return p.cursor.Done[list].Gaps(since)[:1] }
	for list := range gitHubLists {
		if err := g.readGaps(ctx, p, list, latest(list)); err != nil {
			return err
		}
	}
	for list := range gitHubLists {
		older := p.cursor.Done[list].Gaps(since)[1:]
		if len(older) == 0 {
			continue
		}
		// The latest again, for what is edited meanwhile and so leaves its gap.
		if err := g.readGaps(ctx, p, list, append(older, latest(list)...)); err != nil {
			return err
		}
	}
	return nil
}

func (g *gitHubRepo) readGaps(ctx context.Context, p *pager[gitHubCursor], list int, gaps []span.Span) error {
	for _, gap := range gaps {
		if err := g.scan(ctx, p, list, gap); err != nil {
			return fmt.Errorf("%s: %w", gitHubLists[list].name, g.explain(err))
		}
	}
	return nil
}

func (g *gitHubRepo) explain(err error) error {
	_, paused := PausedUntil(err)
	switch {
	case paused && g.http.Token == "":
		return fmt.Errorf("%w (GitHub allows 60 requests an hour without a token, and 5,000 with GITHUB_TOKEN)", err)
	case polite.Refused(err, http.StatusUnauthorized):
		return fmt.Errorf("%w (is the token valid?)", err)
	case polite.Refused(err, http.StatusNotFound):
		return fmt.Errorf("%w (no repository %s, or no access to it)", err, g.repo)
	}
	return err
}

// No name of only dots, which would climb out of /repos.
var gitHubIssueKeyRE = regexp.MustCompile(`^(\w[\w-]*/\.?[\w-][\w.-]*)#(\d+)$`)

// Serves any repository, since a post may cite another project's issue.
func (g *gitHubRepo) Serves(key string) bool { return gitHubIssueKeyRE.MatchString(key) }

func (g *gitHubRepo) FetchIssue(ctx context.Context, key string) ([]ingest.Record, error) {
	m := gitHubIssueKeyRE.FindStringSubmatch(key)
	if m == nil {
		return nil, fmt.Errorf("%q is not like owner/repo#123", key)
	}
	records, err := g.issue(ctx, m[1], m[2])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, g.explain(err))
	}
	return records, nil
}

func (g *gitHubRepo) issue(ctx context.Context, repo, number string) ([]ingest.Record, error) {
	var issue gitHubItem
	_, err := g.get(ctx, "repos/"+repo+"/issues/"+number, &issue)
	if gitHubLacks(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	// A transferred issue answers, by a redirect, under another name.
	if _, moved, ok := strings.Cut(issue.URL, "/repos/"); ok {
		if m := gitHubIssueKeyRE.FindStringSubmatch(strings.Replace(moved, "/issues/", "#", 1)); m != nil {
			repo, number = m[1], m[2]
		}
	}
	lists := []string{"issues/%s/comments"}
	if issue.PullRequest != nil {
		lists = append(lists, "pulls/%s/comments", "pulls/%s/reviews")
	}
	records := []ingest.Record{issue.record()}
	for _, list := range lists {
		more, err := g.all(ctx, "repos/"+repo+"/"+fmt.Sprintf(list, number))
		if err != nil {
			return nil, err
		}
		records = append(records, more...)
	}
	return records, nil
}

func gitHubLacks(err error) bool {
	return polite.Refused(err, http.StatusNotFound, http.StatusGone, http.StatusUnavailableForLegalReasons) || polite.Forbids(err)
}
