package source

import (
	"context"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"time"

	"github.com/perflore/perflore/ingest/internal/polite"
	"github.com/perflore/perflore/ingest/internal/span"
)

// GitHub returns the source for a repository such as "openjdk/jdk": its issues,
// pull requests, comments and review comments. The token may be empty.
// With reviews it also reads review summaries, at one request for each pull request.
func (c *Client) GitHub(api *url.URL, repo, token string, reviews bool) Tracker {
	return &gitHubRepo{gitHubAPI: c.gitHubAPI(api, token), repo: repo, reviews: reviews}
}

type gitHubRepo struct {
	gitHubAPI
	repo    string
	reviews bool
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

func (g *gitHubRepo) scope() string { return fmt.Sprint(g.http.Base, " ", g.repo, " ", g.reviews) }

func (g *gitHubRepo) Stages(cursor string, since time.Time) []Stage {
	saved := progressOf[gitHubCursor](g.scope(), cursor)
	return saved.stages(since, stageRecent, stageHistory)
}

// recentOnGitHub is where history ends. That can take days of rate limit, so the last month goes ahead of it.
func recentOnGitHub() time.Time { return time.Now().Add(-30 * day).Truncate(day) }

func (g *gitHubRepo) Fetch(ctx context.Context, cursor string, since time.Time) iter.Seq2[Page, error] {
	return paged(g.scope(), cursor, since, func(p *pager[gitHubCursor]) error {
		if lastMonth := recentOnGitHub(); !p.At.Begun && since.Before(lastMonth) {
			if err := g.readLists(ctx, p, lastMonth); err != nil {
				return err
			}
		}
		p.At.Begun = true
		return g.readLists(ctx, p, since)
	})
}

// readLists brings every list up to date before it spends requests on older gaps.
func (g *gitHubRepo) readLists(ctx context.Context, p *pager[gitHubCursor], since time.Time) error {
	latest := func(list int) []span.Span { return p.At.Done[list].Gaps(since)[:1] }
	for list := range gitHubLists {
		if err := g.readGaps(ctx, p, list, latest(list)); err != nil {
			return err
		}
	}
	if err := p.beginHistory(stageRecent, true); err != nil {
		return err
	}
	for list := range gitHubLists {
		older := p.At.Done[list].Gaps(since)[1:]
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
			return fmt.Errorf("%s: %w", gitHubLists[list].name, g.explainMissing(err))
		}
	}
	return nil
}

func (g *gitHubRepo) explainMissing(err error) error {
	if polite.Refused(err, http.StatusNotFound) {
		return fmt.Errorf("%w (no repository %s, or no access to it)", err, g.repo)
	}
	return g.explain(err)
}
