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

// reportsEvery returns n reports in three repositories, every other one with a comment, and the ids of all.
func reportsEvery(step time.Duration, n int) (items []ingesttest.Item, ids []string) {
	for i := range n {
		issue := ingesttest.Item{
			Repo: fmt.Sprint("example/app", i%3), Kind: ingesttest.Issue, Number: i + 1,
			Title: "Slower on JDK 21", Updated: longAgo.Add(time.Duration(i) * step),
		}
		if items = append(items, issue); i%2 == 0 {
			issue.Kind = ingesttest.Comment
			items = append(items, issue)
		}
	}
	for i := range items {
		ids = append(ids, fmt.Sprint(i+1))
	}
	return append(items,
		ingesttest.Item{Repo: "example/app0", Kind: ingesttest.Pull, Number: 901, Title: "Slower on JDK 21", Updated: longAgo},
		ingesttest.Item{Repo: "example/app0", Kind: ingesttest.Issue, Number: 902, Title: "A typo", Updated: longAgo}), ids
}

func searchOf(g *ingesttest.GitHub) source.Tracker {
	return quickClient().GitHubSearch(g.URL, "JDK slower OR slowdown", "")
}

func TestSearchReadsPastItsCap(t *testing.T) {
	for _, c := range []struct {
		step        time.Duration
		n, timesOut int
	}{{time.Hour, 100, 0}, {400 * time.Millisecond, 100, 0}, {0, 30, 0}, {24 * time.Hour, 60, 10}, {time.Hour, 0, 0}} {
		items, ids := reportsEvery(c.step, c.n)
		g := ingesttest.NewGitHub(t, items...)
		g.SearchTimesOut = c.timesOut
		m := mirrorOf(searchOf(g))
		m.mustSync(t).wantNames(t, ids...)
		if g.Requests(); c.step >= time.Hour {
			m.mustSync(t)
			wantFewRequests(t, g.Requests(), 2)
		}
	}
}

func TestSearchSaysWhatItCannotReach(t *testing.T) {
	items, _ := reportsEvery(0, 70)
	g := ingesttest.NewGitHub(t, items...)
	if m := mirrorOf(searchOf(g)).mustSync(t); len(m.warnings) == 0 {
		t.Error("no warning of the hits past the cap")
	}
	g.SearchTimesOut = 5
	_ = mirrorOf(searchOf(g)).mustFail(t, "sync again later, or narrow the setting search")
	_ = mirrorOf(quickClient().GitHubSearch(g.URL, "a OR b OR c OR d OR e OR f OR g", "")).
		mustFail(t, `setting search of this source in perflore.toml: searching: HTTP 422 Unprocessable Entity: "Validation Failed: more than five`)
}

func TestSearchWaitsForItsOwnRateLimit(t *testing.T) {
	items, ids := reportsEvery(time.Hour, 14)
	g := ingesttest.NewGitHub(t, items...)
	g.SearchAllowance = 2
	mirrorOf(searchOf(g)).mustSync(t).wantNames(t, ids...)
}

func TestSearchGetsOnWithAFewRequestsAnHour(t *testing.T) {
	items, ids := reportsEvery(time.Hour, 30)
	g := ingesttest.NewGitHub(t, items...)
	m := mirrorOf(nil)
	for hour := 0; ; hour++ {
		g.Allowance, g.Reset, m.source = 2, time.Now().Add(time.Hour), searchOf(g)
		err := m.sync(t)
		if _, paused := source.PausedUntil(err); err != nil && !paused || hour > 30 {
			t.Fatalf("hour %d: %v", hour, err)
		} else if err == nil {
			break
		}
	}
	m.wantNames(t, ids...)
}

func TestSearchLosesNothingToAnEditDuringTheScan(t *testing.T) {
	for victim := range 20 {
		items, ids := reportsEvery(time.Hour, 20)
		g := ingesttest.NewGitHub(t, items...)
		i, requests := slices.IndexFunc(items, func(item ingesttest.Item) bool { return item.Number == victim+1 }), 0
		g.Before = func(http.ResponseWriter, *http.Request) bool {
			if requests++; requests == 6 {
				g.Items[i].Body, g.Items[i].Updated = "edited", longAgo.AddDate(0, 1, 0)
			}
			return false
		}
		m := mirrorOf(searchOf(g))
		m.mustSync(t).wantNames(t, ids...)
		m.wantText(t, ids[i], "edited")
	}
}

func TestSearchThatIgnoresItsWindowFails(t *testing.T) {
	items, _ := reportsEvery(time.Hour, 70)
	g := ingesttest.NewGitHub(t, items...)
	g.Ignored = []string{"updated:"}
	_ = mirrorOf(searchOf(g)).mustFail(t, "does not sort or bound its hits")
}
