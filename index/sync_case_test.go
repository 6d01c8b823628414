package index_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/ingesttest"
)

const slower = "Performance regression: copies are 2x slower"

func change(n int, title, version, build string, links ...string) ingesttest.Bug {
	b := ingesttest.Bug{Key: fmt.Sprint("JDK-", 9900000+n), Summary: title, FixVersion: version}
	b.Created = time.Date(2023, 7, 1, 0, 0, 0, 0, time.UTC).AddDate(0, 0, n)
	b.Issue = ingest.Issue{Status: "Resolved", FixBuild: build, Resolved: b.Created.AddDate(0, 0, 1)}
	for pair := range slices.Chunk(links, 2) {
		b.Issue.Links = append(b.Issue.Links, ingest.IssueLink{Phrase: pair[0], Key: pair[1]})
	}
	return b
}

func backportOf(n int, main ingesttest.Bug, version, build string) ingesttest.Bug {
	b := change(n, main.Summary, version, build)
	b.BackportOf = main.Key
	return b
}

// tangledTracker has a case for each way in which a missing issue could turn a verdict round.
func tangledTracker() []ingesttest.Bug {
	// The cause is named in prose alone, was backported, and was backed out by title alone.
	cause := change(1, "Batch the copies", "22", "b05")
	backout := change(3, "[BACKOUT] Batch the copies", "22", "b09")
	inProse := change(5, slower+" in batches", "", "")
	inProse.Description, inProse.Issue.Status, inProse.Issue.Resolved = "This was caused by JDK-9900001.", "Open", time.Time{}
	// The fix was backed out and redone, and nothing links the three.
	linked := change(10, "Hoist the check", "21", "b10")
	fix := change(11, slower+" after hoisting", "22", "b06", "caused by", linked.Key)
	duplicate := change(15, slower+" on Tuesdays", "", "", "duplicates", fix.Key)
	duplicate.Issue.Resolution = "Duplicate"
	// The cause is a commit.
	pushed := change(20, "Pad the queue", "22", "b07")
	pushed.Comments = []string{"Changeset: 0a1b2c3d\nURL: https://git.openjdk.org/jdk/commit/0a1b2c3d4e5f60718293a4b5c6d7e8f901234567"}
	pushed.Commenters = []string{"dukebot"}
	byCommit := change(22, slower+" in queues", "23", "b02")
	byCommit.Description = "This was caused by https://github.com/openjdk/jdk/commit/0a1b2c3d4e5f60718293a4b5c6d7e8f901234567."
	// Both are filed against 21 long after it came out, and mean the update that got the cause.
	for _, b := range []*ingesttest.Bug{&inProse, &byCommit} {
		b.Issue.Affects, b.Created = []string{"21"}, time.Date(2024, 2, 1, 0, 0, 0, 0, time.UTC)
	}
	return []ingesttest.Bug{
		cause, backportOf(2, cause, "21.0.2", "b01"), backout, backportOf(4, backout, "21.0.4", "b01"), inProse,
		linked, fix, backportOf(12, fix, "21.0.2", "b02"), change(13, "[BACKOUT] "+fix.Summary, "22", "b08"),
		change(14, "[REDO] "+fix.Summary, "23", "b03"), duplicate,
		pushed, backportOf(21, pushed, "21.0.2", "b03"), byCommit,
	}
}

func caseSource(j *ingesttest.Jira) string {
	return fmt.Sprintf("[[jira]]\nurl = %q\njql = 'project = JDK AND issuetype != Backport AND text ~ slower'\nfirst = 'summary ~ batches'\n", j.URL)
}

// verdicts has the answer for each pair of a stored issue and a JDK.
func (s *synced) verdicts(bugs []ingesttest.Bug) map[string]string {
	all := map[string]string{}
	for _, bug := range bugs {
		c, err := s.Thread(s.t.Context(), bug.Key)
		if errors.Is(err, index.ErrNotFound) {
			continue
		} else if err != nil {
			s.t.Fatal(err)
		}
		for _, jdk := range []string{"17.0.9", "21.0.1", "21.0.2", "21.0.4", "22", "23"} {
			a, err := c.Affects(jdk)
			if err != nil {
				s.t.Fatal(err)
			}
			all[bug.Key+" in "+jdk] = a.Verdict
		}
	}
	return all
}

func TestStoppedSyncNeverTurnsAVerdictRound(t *testing.T) {
	bugs := tangledTracker()
	for i, n := range rand.New(rand.NewPCG(1, 2)).Perm(len(bugs)) {
		bugs[i].Updated = time.Date(2024, 11, 1+n, 0, 0, 0, 0, time.UTC)
	}
	jira := ingesttest.NewJira(t, bugs...)
	jira.PageCap = 2
	// What is stored when a request arrives is what a sync leaves that stops after the one before.
	s := newSynced(t, caseSource(jira))
	var partial []map[string]string
	jira.Before = func(http.ResponseWriter, *http.Request) bool {
		if _, err := s.Import(t.Context(), nil, index.ImportOptions{}); err != nil { // derives what is stored
			t.Error(err)
		}
		partial = append(partial, s.verdicts(bugs))
		return false
	}
	s.sync()
	final := s.verdicts(bugs)
	for question, want := range map[string]string{
		"JDK-9900005 in 21.0.2": index.Affected, "JDK-9900005 in 21.0.1": index.NotAffected, "JDK-9900011 in 22": index.Affected,
		"JDK-9900011 in 23": index.Fixed, "JDK-9900022 in 21.0.1": index.NotAffected,
	} {
		if final[question] != want {
			a, _ := s.thread(question[:11]).Affects(question[15:])
			t.Errorf("%s: %+v, want %s", question, a, want)
		}
	}
	for n, answers := range partial {
		for question, got := range answers {
			if got != final[question] && got != index.Unknown {
				t.Errorf("after %d requests, %s: %s, and in the end %s", n, question, got, final[question])
			}
		}
	}
	if coverage, err := s.Coverage(t.Context()); err != nil || len(coverage[0].Stages) != 4 || coverage[0].Pending() != nil || coverage[0].ReadAt.IsZero() {
		t.Errorf("coverage = %+v, %v", coverage, err)
	}
}

func TestStoredIssuesGainVerificationAndStayFresh(t *testing.T) {
	bugs := []ingesttest.Bug{change(1, "Hoist the check", "22", "b05"), change(2, "Pad the queue", "22", "b05")}
	bugs[0].Updated, bugs[1].Updated, bugs[0].Issue.Verification = march, march, "Fix failed"
	jira := ingesttest.NewJira(t, append(bugs, ingesttest.Bug{Key: "JDK-9900009", Updated: march.AddDate(0, 1, 0)})...)
	s := newSynced(t, jiraSource(jira))
	// As the first release stored them, and no query selects them now.
	var old strings.Builder
	for _, b := range bugs {
		fmt.Fprintf(&old, `{"key": %q, "self": "%srest/api/2/issue/1", "fields": {"summary": %q, "updated": "2024-03-01T12:00:00.000+0000",
			"resolution": {"name": "Fixed"}, "fixVersions": [{"name": "22"}]}}`, b.Key, jira.URL, b.Summary)
	}
	path := filepath.Join(t.TempDir(), "old.json")
	if err := os.WriteFile(path, []byte(old.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Import(t.Context(), []string{path}, index.ImportOptions{}); err != nil {
		t.Fatal(err)
	}
	if got := s.sync()[0]; got.Updated != 1 || s.thread("JDK-9900001").Issue.Verification != "Fix failed" {
		t.Errorf("result = %+v, issue = %+v", got, s.thread("JDK-9900001").Issue)
	}
	jira.Requests()
	if s.sync(); strings.Contains(strings.Join(jira.Requests(), " "), "JDK-") {
		t.Error("the stored issues were asked for again")
	}

	late := backportOf(3, bugs[1], "21.0.4", "b01")
	late.Updated = march.AddDate(0, 2, 0)
	jira.Bugs = append(jira.Bugs, late)
	if s.sync(); len(s.thread("JDK-9900002").FixVersions) != 2 {
		t.Errorf("fix versions = %q", s.thread("JDK-9900002").FixVersions)
	}
	s.wantIssues("JDK-9900001", "JDK-9900002")
}

func TestSyncGoesInOrderOfWorth(t *testing.T) {
	t.Setenv("GITHUB_TOKEN", "")
	regression := change(1, slower+" in batches", "22", "b05")
	regression.Comments = []string{"A pull request was submitted for review.\nURL: https://git.openjdk.org/jdk/pull/7", "See also JDK-9900003."}
	regression.Commenters = []string{"roboduke"}
	bugs := []ingesttest.Bug{regression, change(2, "Slower tests", "", ""), change(3, "Only mentioned", "", "")}
	for i := range bugs {
		bugs[i].Updated = march
	}
	jira, mail := ingesttest.NewJira(t, bugs...), ingesttest.NewHyperKitty(t, slowMail("a", "Slower."))
	hub := ingesttest.NewGitHub(t,
		ingesttest.Item{Repo: "example/vm", Kind: ingesttest.Issue, Number: 1, Title: "One", Updated: march},
		ingesttest.Item{Repo: "openjdk/jdk", Kind: ingesttest.Pull, Number: 7, Title: "9900001: Batch less", Updated: march})
	var mu sync.Mutex
	var asked []string
	for _, server := range []*ingesttest.Server{&jira.Server, &mail.Server, &hub.Server} {
		server.Before = func(_ http.ResponseWriter, r *http.Request) bool {
			mu.Lock()
			defer mu.Unlock()
			asked = append(asked, r.URL.Path+" "+r.FormValue("jql")+r.FormValue("start"))
			return false
		}
	}
	newSynced(t, mailSource("demo-dev", mail.Page), caseSource(jira), gitHubSource(hub)).sync()
	first := func(text string) int {
		return slices.IndexFunc(asked, func(request string) bool { return strings.Contains(request, text) })
	}
	for _, history := range []string{"search (project = JDK AND issuetype != Backport AND text ~ slower) ORDER", "mbox.gz 1900"} {
		order := []int{first("backout"), first("batches"), first("jdk/issues/7"), first(history), first("JDK-9900003"), first("example/vm")}
		if order[0] < 0 || !slices.IsSorted(order) {
			t.Errorf("order = %v in:\n%s", order, strings.Join(asked, "\n"))
		}
	}
}

func TestCasesAreIncompleteUntilAnotherTrackerBringsTheCause(t *testing.T) {
	regression := change(1, slower+" in batches", "22", "b05")
	regression.Description, regression.Updated = "This was caused by https://github.com/example/vm/pull/7.", march
	hub := ingesttest.NewGitHub(t, ingesttest.Item{Repo: "example/vm", Kind: ingesttest.Pull, Number: 7, Updated: march})
	s := newSynced(t, caseSource(ingesttest.NewJira(t, regression)), gitHubSource(hub))
	for _, step := range []struct {
		source   string
		complete bool
	}{{"jira", false}, {"github", true}} {
		s.sync(step.source)
		if got := s.status("jira").Stages; !slices.Contains(got, index.Stage{Name: "cases", Complete: step.complete}) {
			t.Errorf("after a sync of %s, stages = %v", step.source, got)
		}
	}
}

func TestStoppedSyncDoesNotCoverAllHistory(t *testing.T) {
	hub := ingesttest.NewGitHub(t, hubIssue("example/vm", 1, "One", ""))
	hub.Allowance, hub.Reset = 4, time.Now().Add(time.Hour) // the recent lists, and the history of the first
	s := newSynced(t, gitHubSource(hub))
	if results, _ := s.Sync(t.Context(), index.SyncOptions{}); results[0].New != 1 || strings.Contains(results[0].Covers, "all history") {
		t.Errorf("result = %+v", results[0])
	}
	hub.Allowance = -1
	if got := s.sync()[0]; got.Covers != "all history" {
		t.Errorf("result = %+v", got)
	}
}
