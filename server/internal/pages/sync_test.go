package pages_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest/ingesttest"
	"github.com/perflore/perflore/server/internal/servertest"
)

func TestPagesFollowASync(t *testing.T) {
	list := ingesttest.NewPipermail(t, ingesttest.Mail{ID: "a@example.org", Subject: "Wombat", Body: "Invented.", Date: time.Now()})
	dir := t.TempDir()
	config := fmt.Sprintf("[sync]\nrequests_per_second = 1e6\nbackoff_seconds = 1e-6\n[[mail]]\nlist = 'demo-dev'\nurl = %q\n", list.Page)
	check(t, os.WriteFile(filepath.Join(dir, "perflore.toml"), []byte(config), 0o600))
	ix, err := index.Open(t.Context(), dir, index.Options{})
	check(t, err)
	t.Cleanup(func() { check(t, ix.Close()) })
	s := servertest.Serve(t, ix)
	wantTexts(t, visit(t, s, "/"), "h1", "Nothing is indexed yet")
	wantTexts(t, visit(t, s, "/?q=wombat"), "h1", "Nothing is indexed yet")

	asked, looked, done := make(chan struct{}), make(chan struct{}), make(chan error)
	pause := sync.OnceFunc(func() { close(asked); <-looked })
	list.Before = func(http.ResponseWriter, *http.Request) bool { pause(); return false }
	go func() {
		_, err := ix.Sync(t.Context(), index.SyncOptions{})
		done <- err
	}()
	<-asked
	progress := texts(visit(t, s, "/"), "[data-live] [role=status] li")
	close(looked)
	if check(t, <-done); len(progress) != 1 || !strings.HasPrefix(progress[0], "demo-dev") {
		t.Errorf("progress = %q", progress)
	}
	wantTexts(t, visit(t, s, "/?q=wombat"), ".hits h3", "Wombat")

	list.Do(func() {
		list.Before = func(w http.ResponseWriter, _ *http.Request) bool {
			ingesttest.ErrorPage(w, http.StatusNotFound)
			return true
		}
	})
	if _, err := ix.Sync(t.Context(), index.SyncOptions{}); err == nil {
		t.Fatal("the sync should fail")
	}
	wantTexts(t, visit(t, s, "/"), ".notice.bad", "The last sync failed for demo-dev. See why")
	if shown := texts(visit(t, s, "/sources"), ".notice.bad"); len(shown) != 1 || !strings.Contains(shown[0], "404") {
		t.Errorf("errors = %q", shown)
	}
}

func TestBrowserWatchesSourcesSyncFailAndPause(t *testing.T) {
	b := startBrowser(t)
	list, jira, hub := ingesttest.NewHyperKitty(t), ingesttest.NewJira(t), ingesttest.NewGitHub(t)
	hub.Allowance, hub.Reset = 0, time.Now().Add(time.Hour)
	inHistory, looked := make(chan struct{}), make(chan struct{})
	pause, goOn := sync.OnceFunc(func() { close(inHistory); <-looked }), sync.OnceFunc(func() { close(looked) })
	defer goOn()
	asked := 0
	list.Before = func(http.ResponseWriter, *http.Request) bool {
		if asked++; asked == 3 { // after this month and the last
			pause()
		}
		return false
	}
	dir := t.TempDir()
	config := fmt.Sprintf("[sync]\nrequests_per_second = 1e6\n[[mail]]\nlist = 'demo-dev'\nurl = %q\n[[jira]]\nurl = %q\njql = 'colour = red'\n"+
		"[[github]]\nrepo = 'example/vm'\napi = %q\ntoken_env = 'NO_SUCH_TOKEN'\n", list.Page, jira.URL, hub.URL)
	check(t, os.WriteFile(filepath.Join(dir, "perflore.toml"), []byte(config), 0o600))
	ix, err := index.Open(t.Context(), dir, index.Options{})
	check(t, err)
	t.Cleanup(func() { check(t, ix.Close()) })
	done := make(chan error, 1)
	go func() {
		_, err := ix.Sync(t.Context(), index.SyncOptions{})
		done <- err
	}()
	<-inHistory

	has := func(name, selector, text string) string {
		return fmt.Sprintf(`[...document.querySelectorAll("tbody tr")].find(r => r.cells[0].textContent.startsWith(%q))`+
			`.querySelector(%q)?.textContent.includes(%q) ?? false`, name, selector, text)
	}
	b.load(chromedp.Navigate(string(servertest.Serve(t, ix)) + "/sources"))
	b.want(has("demo-dev", "progress", ""), true)
	b.want(has("demo-dev", ".stages", "recent: completehistory: to come"), true)
	b.want(has("jira", ".notice.bad", "rejected the setting jql"), true)
	b.want(has("example/vm", ".notice", "pause until"), true)
	b.want(has("example/vm", ".notice.bad", ""), false)

	goOn()
	if <-done == nil {
		t.Error("the sync should fail")
	}
	b.do(chromedp.WaitVisible(chromedp.CSS("main:not([data-live])"))) // without a reload
	b.want(has("demo-dev", "progress", ""), false)
	b.want(has("demo-dev", ".stages", "history: complete"), true)
}

func TestSourcesPageHasOneRowForASearch(t *testing.T) {
	hub := ingesttest.NewGitHub(t)
	for _, repo := range []string{"example/app", "example/lib"} {
		hit := ingesttest.Item{Repo: repo, Kind: ingesttest.Issue, Number: 1, Title: "Slower", Updated: time.Now()}
		hub.Items = append(hub.Items, hit)
	}
	dir := t.TempDir()
	config := fmt.Sprintf("[sync]\nrequests_per_second = 1e6\n[[github]]\nsearch = 'slower'\napi = %q\n", hub.URL)
	check(t, os.WriteFile(filepath.Join(dir, "perflore.toml"), []byte(config), 0o600))
	ix, err := index.Open(t.Context(), dir, index.Options{})
	check(t, err)
	t.Cleanup(func() { check(t, ix.Close()) })
	_, err = ix.Sync(t.Context(), index.SyncOptions{})
	check(t, err)
	s := servertest.Serve(t, ix)
	page := visit(t, s, "/sources")
	wantTexts(t, page, "tbody td:first-child", "search github a search, with hits in 2 repositories")
	wantTexts(t, page, "tbody td.num", "2", "2")
	if link := page.Find("tbody a").AttrOr("href", ""); len(texts(visit(t, s, link), ".hits h3")) != 2 {
		t.Errorf("%s does not show the hits", link)
	}
}
