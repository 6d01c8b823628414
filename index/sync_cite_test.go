package index_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest/ingesttest"
)

func TestCitationsAreFollowedOneHop(t *testing.T) {
	const slow = "Performance regression: copies are 2x slower since JDK 22"
	idle := slowMail("idle", "See JDK-9900005.")
	idle.Subject = "Typo in a comment"
	mail := ingesttest.NewHyperKitty(t, idle, slowMail("a", "Is it JDK-9900001, JDK-9900004 or https://github.com/example/search/issues/7?"))
	jira := ingesttest.NewJira(t,
		ingesttest.Bug{Key: "JDK-9900001", Summary: slow, Description: "Like JDK-9900003.", Updated: march},
		ingesttest.Bug{Key: "JDK-9900002", BackportOf: "JDK-9900001", FixVersion: "21.0.2", Updated: march},
		ingesttest.Bug{Key: "JDK-9900003", Updated: march},
		ingesttest.Bug{Key: "JDK-9900004", Updated: march, Hidden: true},
		ingesttest.Bug{Key: "JDK-9900005", Updated: march})
	hub := ingesttest.NewGitHub(t,
		ingesttest.Item{Repo: "example/vm", Kind: ingesttest.Issue, Number: 1, Title: "One", Updated: march},
		ingesttest.Item{Repo: "example/search", Kind: ingesttest.Issue, Number: 7, Title: slow, Body: "Like JDK-9900003.", Updated: march},
		ingesttest.Item{Repo: "example/search", Kind: ingesttest.Comment, Number: 7, Body: "Same here.", Updated: march})
	s := newSynced(t, mailSource("demo-dev", mail.Page), jiraSource(jira), gitHubSource(hub))

	s.sync("mail")
	s.wantIssues()
	s.sync()
	jira.Requests()
	s.sync()
	s.wantIssues("JDK-9900001", "example/search#7", "example/vm#1")
	if asked := strings.Join(jira.Requests(), "\n"); strings.Contains(asked, "/issue/") {
		t.Errorf("asked again:\n%s", asked)
	}
	if bug, issue := s.thread("JDK-9900001"), s.thread("example/search#7"); len(bug.FixVersions) != 1 || len(issue.Posts) != 2 {
		t.Errorf("fix versions = %q, posts = %d", bug.FixVersions, len(issue.Posts))
	}

	// Once the query selects it, what it cites is a first hop.
	jira.Bugs[0].Label = "performance"
	s.sync()
	s.wantIssues("JDK-9900001", "JDK-9900003", "example/search#7", "example/vm#1")
}

func TestCitationsAreBoundedAndOneCannotBlockTheRest(t *testing.T) {
	mail := ingesttest.NewHyperKitty(t, slowMail("a", "JDK-9900001, JDK-9900002 or JDK-9900003?"))
	jira := ingesttest.NewJira(t, ingesttest.Bug{Key: "JDK-9900002", Updated: march}, ingesttest.Bug{Key: "JDK-9900003", Updated: march})
	jira.Before = func(w http.ResponseWriter, r *http.Request) bool {
		broken := strings.Contains(r.URL.String(), "JDK-9900001")
		if broken {
			ingesttest.ErrorPage(w, 500)
		}
		return broken
	}
	s := newSynced(t, "citations = 2\n", mailSource("demo-dev", mail.Page), jiraSource(jira))
	for _, want := range [][]string{{"JDK-9900002"}, {"JDK-9900002", "JDK-9900003"}} {
		if _, err := s.Sync(t.Context(), index.SyncOptions{}); err == nil || !strings.Contains(s.status("jira").LastError, "JDK-9900001: HTTP 500") {
			t.Errorf("error = %v, status = %+v", err, s.status("jira"))
		}
		s.wantIssues(want...)
	}
	jira.Before = nil
	jira.Requests()
	if s.sync("citations"); len(jira.Requests()) != 1 {
		t.Error("the step alone should ask for one issue")
	}
}
