package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest/ingesttest"
)

// everyKind returns a folder with a source of each kind.
func everyKind(t *testing.T) (folder, *ingesttest.Jira, *ingesttest.GitHub) {
	jira, hub := ingesttest.NewJira(t), ingesttest.NewGitHub(t)
	for i := range 20 {
		at := time.Now().AddDate(0, 0, -i-1)
		jira.Bugs = append(jira.Bugs, ingesttest.Bug{Key: fmt.Sprint("JDK-", 9900000+i), Summary: "Slower", Updated: at})
		hub.Items = append(hub.Items, ingesttest.Item{Repo: "example/vm", Kind: ingesttest.Issue, Number: i + 1, Title: "Slower", Updated: at})
	}
	f := folder{t, t.TempDir()}
	config := fmt.Sprintf(`sync = {requests_per_second = 1e6, backoff_seconds = 1e-6}
mail = [{list = "new-dev", url = %q}, {list = "old-dev", url = %q}]
jira = [{url = %q, jql = "project = JDK", token_env = "TEST_TOKEN"}]
github = [{repo = "example/vm", api = %[4]q, token_env = "TEST_TOKEN"}, {search = "slower", api = %[4]q, token_env = "TEST_TOKEN"}]`,
		ingesttest.NewHyperKitty(t, listMail("Wombat", 0)).Page, ingesttest.NewPipermail(t, listMail("Numbat", 0)).Page, jira.URL, hub.URL)
	if err := os.WriteFile(filepath.Join(f.dir, "perflore.toml"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	return f, jira, hub
}

// failing runs a command that must exit with 1, and returns all that it wrote.
func (f folder) failing(args ...string) string {
	f.t.Helper()
	cmd := f.command(args...)
	out, _ := cmd.Output()
	if cmd.ProcessState.ExitCode() != 1 {
		f.t.Errorf("perflore %q: exit status %d", args, cmd.ProcessState.ExitCode())
	}
	return fmt.Sprint(string(out), cmd.Stderr)
}

func TestSyncCheck(t *testing.T) {
	f, jira, hub := everyKind(t)
	if out := f.output("sync", "--check"); strings.Count(out, "): as expected") != 4 ||
		!strings.Contains(out, "jira (jira): only partly checked") || !strings.Contains(out, "?     backouts   not checked") ||
		!strings.Contains(out, "7 came of the 100 asked for") {
		t.Errorf("check:\n%s", out)
	}
	if j, g := jira.Requests(), hub.Requests(); len(j) != 3 || len(g) != 4 {
		t.Errorf("requests = %q, %q", j, g)
	}
	jira.Do(func() { jira.Lax = true })
	hub.Do(func() {
		hub.Before = func(w http.ResponseWriter, _ *http.Request) bool { ingesttest.ErrorPage(w, 200); return true }
	})
	out := f.failing("sync", "--check")
	for _, want := range []string{"FAIL  paging     asked for the newest update", `"text/html" instead of JSON`, "jira, example/vm, search did not answer"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}

func TestSyncDryRun(t *testing.T) {
	f, _, _ := everyKind(t)
	estimate := func() map[string]index.SyncEstimate {
		var answer struct{ Sources []index.SyncEstimate }
		if err := json.Unmarshal([]byte(f.output("sync", "--dry-run", "--json")), &answer); err != nil {
			t.Fatal(err)
		}
		all := map[string]index.SyncEstimate{}
		for _, e := range answer.Sources {
			all[e.Name] = e
		}
		return all
	}
	before := estimate()
	for _, name := range []string{"jira", "example/vm", "search"} {
		if e := before[name]; e.Items != 20 || e.Requests < 3 || e.DiskBytes == 0 {
			t.Errorf("%+v", e)
		}
	}
	if files, _ := os.ReadDir(f.dir); len(files) != 1 || len(before) != 5 {
		t.Errorf("the folder has %v after %+v", files, before)
	}
	f.output("sync")
	if after := estimate(); after["jira"].Items+after["search"].Items+after["example/vm"].Items != 0 {
		t.Errorf("after a sync: %+v", after)
	}
	if out := f.output("sync", "--dry-run", "jira"); !strings.Contains(out, "REQUESTS") || strings.Contains(out, "new-dev") {
		t.Errorf("dry run:\n%s", out)
	}
}

func TestEchoedTokenGoesNowhere(t *testing.T) {
	const secret = "invented0secret/0123456789+abcdef"
	t.Setenv("TEST_TOKEN", secret)
	f, jira, hub := everyKind(t)
	jira.Do(func() {
		jira.Before = func(w http.ResponseWriter, r *http.Request) bool {
			auth := r.Header.Get("Authorization")
			http.Error(w, "refused "+auth+" "+url.QueryEscape(auth)+" "+auth[:25]+"...", http.StatusUnauthorized)
			return true
		}
	})
	hub.Do(func() {
		hub.Before = func(w http.ResponseWriter, r *http.Request) bool {
			fmt.Fprintf(w, `[{"updated_at": %q}]`, r.Header.Get("Authorization"))
			return true
		}
	})
	said := f.failing("sync") + f.failing("sync", "--json") + f.failing("sync", "--check") + f.failing("sync", "--dry-run")
	get, interrupt := f.serve()
	shown := get("/sources") + get("/api/v1/stats")
	interrupt()
	backup := filepath.Join(t.TempDir(), "backup")
	f.output("backup", backup)
	saved, err := os.ReadFile(backup)
	if err != nil {
		t.Fatal(err)
	}
	for place, text := range map[string]string{"the log": said, "the server": shown, "the backup": string(saved)} {
		if strings.Contains(text, "0secret") || !strings.Contains(text, "refused Bearer [token]") {
			t.Errorf("%s has the token, or lacks the server's other words: %.2000q", place, text)
		}
	}
}
