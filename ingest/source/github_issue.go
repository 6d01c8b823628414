package source

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
)

// No name of only dots, which would climb out of /repos.
var gitHubIssueKeyRE = regexp.MustCompile(`^(\w[\w-]*/\.?[\w-][\w.-]*)#(\d+)$`)

// Serves any repository, since a post may cite another project's issue.
func (g gitHubAPI) Serves(key string) bool { return gitHubIssueKeyRE.MatchString(key) }

func (g gitHubAPI) BatchSize() int { return 1 }

func (g gitHubAPI) FetchIssues(ctx context.Context, keys []string) (all []ingest.Record, err error) {
	for _, key := range keys {
		m := gitHubIssueKeyRE.FindStringSubmatch(key)
		if m == nil {
			return nil, fmt.Errorf("%q is not like owner/repo#123", key)
		}
		records, err := g.issue(ctx, m[1], m[2])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, g.explain(err))
		}
		all = append(all, records...)
	}
	return all, nil
}

func (g gitHubAPI) issue(ctx context.Context, repo, number string) ([]ingest.Record, error) {
	var issue gitHubItem
	_, err := g.exchange(ctx, "repos/"+repo+"/issues/"+number, &issue)
	if gitHubLacks(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	// A transferred issue answers, by a redirect, under another name.
	if movedRepo, movedNumber, ok := issue.place(); ok {
		repo, number = movedRepo, movedNumber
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

// place returns the repository and number that an issue's own URL names.
func (i gitHubItem) place() (repo, number string, ok bool) {
	_, path, _ := strings.Cut(i.URL, "/repos/")
	if at := strings.LastIndex(path, "/issues/"); at >= 0 {
		repo, number = path[:at], path[at+len("/issues/"):]
	}
	return repo, number, gitHubIssueKeyRE.MatchString(repo + "#" + number)
}
