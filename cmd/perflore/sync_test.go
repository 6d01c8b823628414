package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest/ingesttest"
)

// syncing returns a folder whose only source is one list.
func syncing(t *testing.T, archive string) folder {
	f := folder{t, t.TempDir()}
	config := fmt.Sprintf("[sync]\nrequests_per_second = 1e6\n[[mail]]\nlist = 'demo-dev'\nurl = %q\n", archive)
	if err := os.WriteFile(filepath.Join(f.dir, "perflore.toml"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	return f
}

func listMail(subject string, monthsAgo int) ingesttest.Mail {
	return ingesttest.Mail{ID: subject + "@example.org", Subject: subject, Body: "Invented.", Date: time.Now().AddDate(0, -monthsAgo, 0)}
}

func TestVerbsWorkWhileServeSyncs(t *testing.T) {
	archive := ingesttest.NewHyperKitty(t, listMail("Wombat", 0))
	f := syncing(t, archive.Page.String())
	get, interrupt := f.serve("--sync", "1h")
	defer interrupt()
	for deadline := time.Now().Add(2 * time.Minute); !strings.Contains(get("/api/v1/stats"), "last_success"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal(get("/api/v1/stats"))
		}
	}

	archive.Do(func() { archive.Mails = append(archive.Mails, listMail("Numbat", 0)) })
	if out := f.output("sync"); !strings.Contains(out, "demo-dev: 1 new post") {
		t.Errorf("sync: %s", out)
	}
	mail := filepath.Join(t.TempDir(), "late.mbox")
	if err := os.WriteFile(mail, []byte(lateMail), 0o600); err != nil {
		t.Fatal(err)
	}
	f.output("import", mail)
	for _, out := range []string{f.output("search", "--json", "wombat OR numbat OR quokka"), get("/api/v1/search?q=wombat+OR+numbat+OR+quokka")} {
		if !strings.Contains(out, `"total": 3,`) {
			t.Errorf("search: %s", out)
		}
	}
	if out := f.output("stats"); !strings.Contains(out, "all history") {
		t.Errorf("stats: %s", out)
	}
}

func TestInterruptedSyncGoesOn(t *testing.T) {
	archive := ingesttest.NewHyperKitty(t, listMail("Wombat", 0), listMail("Numbat", 6))
	f := syncing(t, archive.Page.String())
	reached, asked := make(chan struct{}), 0
	archive.Do(func() {
		archive.Before = func(_ http.ResponseWriter, r *http.Request) bool {
			if asked++; asked == 2 {
				close(reached)
				<-r.Context().Done()
			}
			return false
		}
	})
	cmd := f.command("sync")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	<-reached
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Skip(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(fmt.Sprint(cmd.Stderr), "what was fetched is saved") {
		t.Errorf("%v\n%s", err, cmd.Stderr)
	}
	if out := f.output("search", "wombat") + f.output("sync"); !strings.Contains(out, "1 thread") || !strings.Contains(out, "1 new post") {
		t.Errorf("afterwards:\n%s", out)
	}
}

func TestSyncWithNoNetworkPointsToImport(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	cmd := syncing(t, closed.URL).command("sync")
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(fmt.Sprint(cmd.Stderr), "perflore import") {
		t.Errorf("%v\n%s", err, cmd.Stderr)
	}
}
