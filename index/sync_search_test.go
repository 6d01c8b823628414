package index_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest/ingesttest"
)

func searchSource(g *ingesttest.GitHub) string {
	return fmt.Sprintf("[[github]]\nname = 'reports'\nsearch = 'slower'\napi = %q\n", g.URL)
}

func hubIssue(repo string, number int, title, body string) ingesttest.Item {
	return ingesttest.Item{Repo: repo, Kind: ingesttest.Issue, Number: number, Title: title, Body: body, Updated: march}
}

// syncedSearch has hits in three repositories, of which a source reads one, and another has a cited issue.
func syncedSearch(t *testing.T) *synced {
	hub := ingesttest.NewGitHub(t,
		hubIssue("example/vm", 1, "Slower", ""), hubIssue("example/vm", 2, "A typo", ""),
		hubIssue("example/app", 1, "Slower", ""), hubIssue("example/app", 2, "Slower too", ""),
		ingesttest.Item{Repo: "example/app", Kind: ingesttest.Comment, Number: 1, Body: "Same here.", Updated: march},
		hubIssue("example/lib", 1, slower, "Caused by #9."), hubIssue("example/lib", 9, "A change", ""))
	s := newSynced(t, gitHubSource(hub), searchSource(hub))
	s.sync()
	return s
}

func (s *synced) wantRows(want string) {
	s.t.Helper()
	stats, err := s.Stats(s.t.Context())
	if err != nil {
		s.t.Fatal(err)
	}
	var rows []string
	for _, row := range stats.Sources {
		rows = append(rows, fmt.Sprintf("%s %d/%d", row.Name, row.Threads, row.Posts))
	}
	if got := strings.Join(rows, ", "); got != want {
		s.t.Errorf("rows = %s\nwant   %s", got, want)
	}
}

func TestHitsAreCountedUnderTheirSearch(t *testing.T) {
	s := syncedSearch(t)
	s.wantRows("example/lib 2/2, example/vm 2/2, reports 4/5")
	if got := s.status("reports"); got.Repositories != 3 || got.Issues != 4 || got.First.IsZero() {
		t.Errorf("search = %+v", got)
	}
	s.configure(jiraSource(ingesttest.NewJira(t)))
	s.sync()
	s.wantRows("example/app 2/3, example/lib 2/2, example/vm 2/2, jira 0/0")
}

func TestForgetWhatASearchFound(t *testing.T) {
	for ref, left := range map[string]string{
		"source:Reports":   "example/lib#9 example/vm#1 example/vm#2",
		"list:example/app": "example/lib#1 example/lib#9 example/vm#1 example/vm#2",
		"example/app#1":    "example/app#2 example/lib#1 example/lib#9 example/vm#1 example/vm#2",
	} {
		s := syncedSearch(t)
		all := s.threadIDs()
		for _, already := range []bool{false, true} {
			plan, err := s.PlanForget(t.Context(), index.ForgetRequest{Refs: []string{ref}})
			if err != nil || len(plan.Targets) != 1 || plan.Targets[0].Already != already {
				t.Fatalf("%s: %+v, %v", ref, plan, err)
			}
			if err := s.Forget(t.Context(), plan); err != nil {
				t.Fatal(err)
			}
			s.sync()
			s.wantIssues(strings.Fields(left)...)
		}
		if again, err := s.UndoForget(t.Context(), 1); err != nil || !slices.Equal(again, []string{"reports"}) {
			t.Errorf("%s: undo reads %q again, %v", ref, again, err)
		}
		s.sync()
		s.wantIssues(all...)
	}
	s := syncedSearch(t)
	if _, err := s.PlanForget(t.Context(), index.ForgetRequest{Refs: []string{"list:reports"}}); err == nil {
		t.Error("took a search for a list")
	}
}

func TestCauseOfAHitGoesBeforeHistory(t *testing.T) {
	t.Setenv("GITHUB_TOKEN", "")
	for _, allowance := range []int{12, 0} {
		report := hubIssue("example/lib", 1, slower, "Caused by #9.")
		report.Updated = time.Now()
		hub := ingesttest.NewGitHub(t, report, hubIssue("example/lib", 9, "A change", ""))
		for n := range 200 {
			item := hubIssue("example/vm", n+1, "Old", "")
			item.Updated = march.AddDate(0, 0, -n)
			hub.Items = append(hub.Items, item)
		}
		hub.Allowance, hub.Reset = allowance, time.Now().Add(time.Hour)
		s := newSynced(t, gitHubSource(hub), searchSource(hub))
		results, _ := s.Sync(t.Context(), index.SyncOptions{})
		repo, search := results[0], results[1]
		if repo.PausedUntil.IsZero() || strings.Contains(repo.Error, "example/lib") {
			t.Errorf("repository = %+v", repo)
		}
		if allowance > 0 && (search.Cited != 1 || search.Error != "") ||
			allowance == 0 && !strings.Contains(search.Error, "example/lib#9") {
			t.Errorf("with %d requests, search = %+v", allowance, search)
		}
	}
}
