package source_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest/ingesttest"
	"github.com/perflore/perflore/ingest/source"
)

// itemsEvery returns n items of each kind, oldest first, and their ids.
func itemsEvery(start time.Time, step time.Duration, n int, kinds ...string) (items []ingesttest.Item, ids []string) {
	for _, kind := range kinds {
		for i := range n {
			items = append(items, ingesttest.Item{Repo: "example/vm", Kind: kind, Number: i + 1, Updated: start.Add(time.Duration(i) * step)})
			ids = append(ids, fmt.Sprint(len(items)))
		}
	}
	return items, ids
}

func gitHubOf(t *testing.T, items ...ingesttest.Item) (*ingesttest.GitHub, *mirror) {
	g := ingesttest.NewGitHub(t, items...)
	return g, mirrorOf(quickClient().GitHub(g.URL, "example/vm", "", false))
}

func TestGitHubReadsAllListsPastTheDeepestPage(t *testing.T) {
	items, ids := itemsEvery(time.Now().AddDate(0, 0, -60), 24*time.Hour, 60, ingesttest.Pull, ingesttest.Comment, ingesttest.ReviewComment)
	g, m := gitHubOf(t, items...)
	if m.mustSync(t).wantNames(t, ids...); m.last.Covers != "all history" {
		t.Errorf("covers %q", m.last.Covers)
	}
	if slices.Index(m.order, "180") > slices.Index(m.order, "1") {
		t.Error("the oldest pull request came before the newest review comment")
	}
	g.Requests()
	m.mustSync(t)
	wantFewRequests(t, g.Requests(), 3)
}

func TestGitHubLosesNothingToAnEditDuringTheScan(t *testing.T) {
	for _, kind := range []string{ingesttest.Issue, ingesttest.Comment} {
		for _, step := range []time.Duration{time.Hour, 0} {
			for victim := range 20 {
				items, ids := itemsEvery(longAgo, step, 20, kind)
				g, m := gitHubOf(t, items...)
				m.since = longAgo.AddDate(0, -1, 0)
				pages := 0
				g.Before = func(_ http.ResponseWriter, r *http.Request) bool {
					if r.URL.Path == "/repos/example/vm/"+kind {
						if pages++; pages == 4 {
							g.Items[victim].Body, g.Items[victim].Updated = "edited", longAgo.AddDate(0, 1, 0)
						}
					}
					return false
				}
				m.mustSync(t).wantNames(t, ids...)
				m.wantText(t, ids[victim], "edited")
			}
		}
	}
}

func TestGitHubPausesAndResumes(t *testing.T) {
	items, ids := itemsEvery(longAgo, time.Hour, 40, ingesttest.Issue)
	g, m := gitHubOf(t, items...)
	g.Allowance, g.Reset = 8, time.Now().Add(time.Hour)
	until, paused := source.PausedUntil(m.mustFail(t, "GITHUB_TOKEN"))
	if !paused || until.Sub(g.Reset).Abs() > time.Minute {
		t.Errorf("paused = %t until %s, want %s", paused, until, g.Reset)
	}
	wantFewRequests(t, g.Requests(), 8)

	had := len(m.order)
	g.Allowance, m.source = -1, quickClient().GitHub(g.URL, "example/vm", "", false)
	if m.mustSync(t).wantNames(t, ids...); had == 0 || len(m.order) > len(ids)+2 {
		t.Errorf("yielded %d records before the pause, and %d in all", had, len(m.order))
	}
}

func TestGitHubErrorsSayWhatToCheck(t *testing.T) {
	g, _ := gitHubOf(t)
	g.Token = "right"
	_ = mirrorOf(quickClient().GitHub(g.URL, "example/vm", "wrong", false)).mustFail(t, "is the token valid?")
	_ = mirrorOf(quickClient().GitHub(g.URL, "example/vm", "right", false)).mustFail(t, "no repository example/vm")
}

func TestGitHubDoesNotFollowALinkToAnotherHost(t *testing.T) {
	items, _ := itemsEvery(longAgo, 0, 1, ingesttest.Issue)
	g, m := gitHubOf(t, items...)
	other := ingesttest.NewGitHub(t)
	g.Before = func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Link", fmt.Sprintf(`<%s>; rel="next"`, other.URL))
		return false
	}
	_ = m.mustFail(t, "refused to leave")
	wantFewRequests(t, other.Requests(), 0)
}

func TestGitHubReviewsOnRequest(t *testing.T) {
	items, ids := itemsEvery(longAgo, time.Hour, 2, ingesttest.Pull, ingesttest.Review)
	g, m := gitHubOf(t, items...)
	m.mustSync(t).wantNames(t, ids[:2]...)
	m.source = quickClient().GitHub(g.URL, "example/vm", "", true)
	m.mustSync(t).wantNames(t, ids...)
}

func TestGitHubFetchIssue(t *testing.T) {
	items, _ := itemsEvery(longAgo, time.Hour, 1, ingesttest.Pull, ingesttest.ReviewComment, ingesttest.Review)
	items = append(items, slices.Repeat([]ingesttest.Item{{Repo: "example/vm", Kind: ingesttest.Comment, Number: 1, Updated: longAgo}}, 8)...)
	g := ingesttest.NewGitHub(t, items...)
	g.Moved = map[string]string{"/repos/example/old/issues/7": "/repos/example/vm/issues/1"}
	api := quickClient().GitHub(g.URL, "example/configured", "", false)
	for key, want := range map[string]int{"example/vm#1": 11, "example/old#7": 11, "example/vm#2": 0, "example/none#1": 0} {
		if records, err := api.FetchIssues(t.Context(), []string{key}); err != nil || len(records) != want {
			t.Errorf("%s: %d records, %v; want %d", key, len(records), err, want)
		}
	}
	for _, key := range []string{"example/..#1", "../user#1", "a/b/c#1", "a/b?x#1", "JDK-9900001"} {
		if api.Serves(key) {
			t.Errorf("serves %q", key)
		}
	}
}

func TestGitHubFullPageWithoutALinkIsNotTheEnd(t *testing.T) {
	for _, step := range []time.Duration{time.Hour, 0} {
		items, ids := itemsEvery(longAgo, step, 100, ingesttest.Issue, ingesttest.Comment)
		for i := 100; i < len(items); i++ {
			items[i].Number = 1
		}
		g, m := gitHubOf(t, items...)
		g.NoLinks, g.PageCap = true, 30
		m.mustSync(t).wantNames(t, ids...)
		api := quickClient().GitHub(g.URL, "example/vm", "", false)
		if records, err := api.FetchIssues(t.Context(), []string{"example/vm#1"}); err != nil || len(records) != 101 {
			t.Errorf("%d records, %v", len(records), err)
		}
		if g.Ignored = []string{"page"}; step == 0 {
			_ = mirrorOf(api).mustFail(t, "the next page repeats the one before")
		}
	}
}
