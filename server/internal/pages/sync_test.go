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
