package index_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest/ingesttest"
)

var march = time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)

// A synced is a data folder with a configuration.
type synced struct {
	*index.Index
	t   *testing.T
	dir string
}

func newSynced(t *testing.T, sources ...string) *synced {
	s := &synced{t: t, dir: t.TempDir()}
	s.configure(sources...)
	var err error
	if s.Index, err = index.Open(t.Context(), s.dir, index.Options{}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func (s *synced) configure(sources ...string) {
	text := "[sync]\nrequests_per_second = 1e6\nbackoff_seconds = 1e-6\n" + strings.Join(sources, "")
	if err := os.WriteFile(filepath.Join(s.dir, "perflore.toml"), []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

func mailSource(list string, page fmt.Stringer) string {
	return fmt.Sprintf("[[mail]]\nlist = %q\nurl = %q\n", list, page)
}

func jiraSource(j *ingesttest.Jira) string {
	return fmt.Sprintf("[[jira]]\nurl = %q\njql = 'labels = performance'\n", j.URL)
}

func gitHubSource(g *ingesttest.GitHub) string {
	return fmt.Sprintf("[[github]]\nrepo = 'example/vm'\napi = %q\n", g.URL)
}

func (s *synced) sync(sources ...string) []index.SyncResult {
	s.t.Helper()
	results, err := s.Sync(s.t.Context(), index.SyncOptions{Sources: sources})
	if err != nil {
		s.t.Fatalf("%v: %+v", err, results)
	}
	return results
}

func (s *synced) threadIDs() (ids []string) {
	s.t.Helper()
	var rows strings.Builder
	if err := s.SQL(s.t.Context(), &rows, "SELECT id FROM threads ORDER BY id", "csv"); err != nil {
		s.t.Fatal(err)
	}
	return strings.Fields(rows.String())[1:]
}

func (s *synced) thread(ref string) *index.Thread {
	s.t.Helper()
	thread, err := s.Thread(s.t.Context(), ref)
	if err != nil {
		s.t.Fatal(err)
	}
	return thread
}

// content returns all that is known of each thread.
func (s *synced) content() map[string]string {
	all := map[string]string{}
	for _, id := range s.threadIDs() {
		text, _ := json.Marshal(s.thread(id))
		all[id] = string(text)
	}
	return all
}

func (s *synced) wantIssues(want ...string) {
	s.t.Helper()
	if got := slices.DeleteFunc(s.threadIDs(), func(id string) bool { return strings.HasPrefix(id, "mail:") }); !slices.Equal(got, want) {
		s.t.Errorf("issues = %q, want %q", got, want)
	}
}

func (s *synced) status(name string) index.Source {
	s.t.Helper()
	stats, err := s.Stats(s.t.Context())
	if err != nil {
		s.t.Fatal(err)
	}
	if i := slices.IndexFunc(stats.Sources, func(src index.Source) bool { return src.SyncedAs == name }); i >= 0 {
		return stats.Sources[i]
	}
	return index.Source{}
}

func slowMail(id, body string) ingesttest.Mail {
	return ingesttest.Mail{ID: id + "@example.org", Subject: "Performance regression: copies are 3x slower in JDK 23", Body: body, Date: march}
}

func TestFailingSourceStopsNoOther(t *testing.T) {
	mail := ingesttest.NewHyperKitty(t, slowMail("a", "Segment copies got slower."))
	jira := ingesttest.NewJira(t, ingesttest.Bug{Key: "JDK-9900001", Label: "performance", Updated: march})
	hub := ingesttest.NewGitHub(t, ingesttest.Item{Repo: "example/vm", Kind: ingesttest.Issue, Number: 1, Title: "One", Updated: march})
	jira.Before = func(w http.ResponseWriter, _ *http.Request) bool { ingesttest.ErrorPage(w, 403); return true }
	hub.Allowance, hub.Reset = 0, time.Now().Add(time.Hour)
	s := newSynced(t, mailSource("demo-dev", mail.Page), jiraSource(jira), gitHubSource(hub))

	if _, err := s.Sync(t.Context(), index.SyncOptions{}); err == nil || !strings.Contains(err.Error(), "jira failed; example/vm paused") {
		t.Errorf("error = %v", err)
	}
	if found, err := s.Search(t.Context(), index.Request{Query: "segment"}); err != nil || found.Total != 1 {
		t.Errorf("search = %+v, %v", found, err)
	}
	if got := s.status("demo-dev"); got.Posts != 1 || got.Covers != "all history" || got.LastSuccess.IsZero() || got.Syncing != "" {
		t.Errorf("mail = %+v", got)
	}
	if got := s.status("jira"); !strings.Contains(got.LastError, "403") || !got.LastSuccess.IsZero() {
		t.Errorf("jira = %+v", got)
	}
	if got := s.status("example/vm"); got.PausedUntil.Sub(hub.Reset).Abs() > time.Minute {
		t.Errorf("github = %+v", got)
	}

	jira.Before, hub.Allowance = nil, -1
	mail.Requests()
	s.sync("JIRA", "github")
	s.wantIssues("JDK-9900001", "example/vm#1")
	if got := s.status("jira"); got.Name != "JDK" || got.LastError != "" || !s.status("example/vm").PausedUntil.IsZero() || len(mail.Requests()) > 0 {
		t.Errorf("jira = %+v, github = %+v", got, s.status("example/vm"))
	}
	s.configure(jiraSource(jira))
	if s.sync(); s.status("demo-dev").SyncedAs != "" {
		t.Error("a source that is no longer configured keeps its status")
	}
}

func TestSyncThatCannotStart(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	s := newSynced(t, fmt.Sprintf("[[jira]]\nurl = %q\n[[mail]]\nlist = 'a'\nurl = %[1]q\n", closed.URL))
	if _, err := s.Sync(t.Context(), index.SyncOptions{}); err == nil || !strings.Contains(err.Error(), "no network? Offline, 'perflore import") {
		t.Errorf("error = %v", err)
	}
	if _, err := s.Sync(t.Context(), index.SyncOptions{Sources: []string{"b"}}); !errors.Is(err, index.ErrBadRequest) || !strings.Contains(err.Error(), "have a, jira") {
		t.Errorf("error = %v", err)
	}
	s.configure()
	if err := s.SyncEvery(t.Context(), time.Hour); err == nil || !strings.Contains(err.Error(), "lists no sources") {
		t.Errorf("error = %v", err)
	}
}

func TestTokenGoesToItsOwnSourceAlone(t *testing.T) {
	t.Setenv("GITHUB_TOKEN", "secret\n")
	item := ingesttest.Item{Repo: "example/vm", Kind: ingesttest.Issue, Number: 1, Updated: march}
	hub, other, jira := ingesttest.NewGitHub(t, item), ingesttest.NewGitHub(t, item), ingesttest.NewJira(t)
	hub.Token = "secret"
	jira.Before = func(_ http.ResponseWriter, r *http.Request) bool {
		if auth := r.Header.Get("Authorization"); auth != "" {
			t.Errorf("%s was sent %q", r.URL, auth)
		}
		return false
	}
	other.Before = jira.Before
	newSynced(t, gitHubSource(hub), gitHubSource(other), jiraSource(jira)).sync()
}

func TestSyncEveryKeepsToAPause(t *testing.T) {
	mail, hub := ingesttest.NewPipermail(t, slowMail("a", "Slower.")), ingesttest.NewGitHub(t)
	hub.Allowance, hub.Reset = 0, time.Now().Add(time.Hour)
	s := newSynced(t, mailSource("demo-dev", mail.Page), gitHubSource(hub))
	ctx, stop := context.WithCancel(t.Context())
	rounds, syncing := 0, ""
	mail.Before = func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path != mail.Page.Path {
			return false
		}
		if rounds++; rounds == 2 {
			mail.Mails, syncing = append(mail.Mails, slowMail("b", "Slower still.")), s.status("demo-dev").Syncing
		} else if rounds == 3 {
			stop()
		}
		return false
	}
	if err := s.SyncEvery(ctx, time.Millisecond); err != nil {
		t.Fatal(err)
	}
	if got, asked := s.status("demo-dev"), hub.Requests(); got.Posts != 2 || cmp.Or(got.LastError, got.Syncing) != "" || syncing == "" || len(asked) != 1 {
		t.Errorf("mail = %+v, was at %q; GitHub was asked %q", got, syncing, asked)
	}
}

func TestConfigRedirectedIntoItsOwnFile(t *testing.T) {
	dir := t.TempDir()
	file, err := os.Create(filepath.Join(dir, "perflore.toml"))
	if err != nil {
		t.Fatal(err)
	}
	var again strings.Builder
	if err := errors.Join(index.WriteConfig(file, dir), file.Close(), index.WriteConfig(&again, dir)); err != nil || !strings.Contains(again.String(), "\nlist = \"hotspot-dev\"") {
		t.Errorf("%v:\n%s", err, &again)
	}
}
