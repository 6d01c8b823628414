package ingesttest

import (
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Debian's packages are visible to this Python alone.
const python = "/usr/bin/python3"

const djangoSettings = `import os
from hyperkitty.tests.settings_test import *

DATABASES["default"]["NAME"] = os.path.abspath("archive.db")
ALLOWED_HOSTS: list[str] = ["127.0.0.1"]
ROOT_URLCONF: str = "site_urls"
WSGI_APPLICATION: None = None
HYPERKITTY_BATCH_MODE: bool = True
# No Mailman runs, so a call to it must find a 404 here.
MAILMAN_REST_API_URL: str = f"http://{os.environ['SITE_ADDRESS']}/absent"
HAYSTACK_CONNECTIONS: dict = {"default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}}
HAYSTACK_SIGNAL_PROCESSOR: str = "haystack.signals.BaseSignalProcessor"
`

const djangoURLs = `from django.urls import include, path

apps: dict[str, str] = {"archives/": "hyperkitty", "": "django_mailman3", "accounts/": "allauth"}
urlpatterns: list = [path(prefix, include(f"{app}.urls")) for prefix, app in apps.items()]
`

// A RealHyperKitty is Debian's package, serving one list on loopback.
type RealHyperKitty struct {
	Page *url.URL // the list's page
	t    testing.TB
	dir  string
}

// StartRealHyperKitty takes some seconds, so it skips the test unless
// PERFLORE_TEST_ALL is set. The list exists after the first Deliver.
func StartRealHyperKitty(t testing.TB) *RealHyperKitty {
	if os.Getenv("PERFLORE_TEST_ALL") == "" {
		t.Skip("needs Debian's python3-django-hyperkitty; set PERFLORE_TEST_ALL=1 to run it")
	}
	h := &RealHyperKitty{t: t, dir: t.TempDir()}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	h.must(err)
	h.must(free.Close())
	h.Page = &url.URL{Scheme: "http", Host: free.Addr().String(), Path: "/archives/list/demo-dev@example.org/"}
	h.write("site_settings.py", djangoSettings)
	h.write("site_urls.py", djangoURLs)
	h.run("migrate", "-v0")

	server := h.django("runserver", "--noreload", h.Page.Host)
	var log strings.Builder
	server.Stderr = &log
	h.must(server.Start())
	t.Cleanup(func() {
		_ = server.Wait() // the end of the test's context kills it
		if t.Failed() {
			t.Log(&log)
		}
	})
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		conn, err := net.Dial("tcp", h.Page.Host)
		if err == nil {
			h.must(conn.Close())
			return h
		}
		if time.Now().After(deadline) {
			h.must(err)
		}
	}
}

// Deliver archives the messages of an mbox.
func (h *RealHyperKitty) Deliver(mbox string) {
	h.write("incoming.mbox", mbox)
	// Without --since it would skip what is older than the newest that it has.
	h.run("hyperkitty_import", "--no-sync-mailman", "--since", "1971-01-01", "-l", "demo-dev@example.org", "incoming.mbox")
}

func (h *RealHyperKitty) django(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(h.t.Context(), python, append([]string{"-m", "django"}, args...)...)
	cmd.Dir = h.dir
	cmd.Env = append(os.Environ(), "PYTHONPATH="+h.dir, "DJANGO_SETTINGS_MODULE=site_settings", "SITE_ADDRESS="+h.Page.Host)
	return cmd
}

func (h *RealHyperKitty) run(args ...string) {
	if out, err := h.django(args...).CombinedOutput(); err != nil {
		h.t.Fatalf("django %s (is python3-django-hyperkitty installed?): %v\n%s", args[0], err, out)
	}
}

func (h *RealHyperKitty) write(name, text string) {
	h.must(os.WriteFile(filepath.Join(h.dir, name), []byte(text), 0o600))
}

func (h *RealHyperKitty) must(err error) {
	if h.t.Helper(); err != nil {
		h.t.Fatal(err)
	}
}
