// Package servertest gives tests a real server over a real index. All content is invented.
package servertest

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server"
)

// Mail returns a message for an mbox, from ada@private.example.org. Ids come without their domain.
func Mail(id, parent, subject, body string) string {
	if parent != "" {
		parent = "In-Reply-To: <" + parent + "@example.org>\n"
	}
	return fmt.Sprintf("From ada@private.example.org Mon Mar  2 09:00:05 2026\nFrom: ada@private.example.org\n"+
		"Message-ID: <%s@example.org>\n%sSubject: %s\nContent-Type: text/plain; charset=utf-8\n\n%s\n\n", id, parent, subject, body)
}

// Table returns JMH's table with one score.
func Table(score float64) string {
	return fmt.Sprintf("Benchmark   Mode  Cnt   Score   Error  Units\nCopy.small  avgt   30  %.3f ± 0.100  ns/op\n", score)
}

// Index imports files and folders, and an mbox if there is one.
func Index(t testing.TB, mbox string, paths ...string) *index.Index {
	t.Helper()
	if mbox != "" {
		paths = append(paths, filepath.Join(t.TempDir(), "demo-dev.mbox"))
		must(t, os.WriteFile(paths[len(paths)-1], []byte(mbox), 0o600))
	}
	ix, err := index.Open(t.Context(), t.TempDir(), index.Options{})
	must(t, err)
	t.Cleanup(func() { _ = ix.Close() }) // a test may have closed it
	if len(paths) > 0 {
		failed := func(place string, err error) { t.Errorf("%s: %v", place, err) }
		_, err = ix.Import(t.Context(), paths, index.ImportOptions{Failed: failed})
		must(t, err)
	}
	return ix
}

// A Server is the origin of a server on loopback.
type Server string

// Serve serves ix until the test ends.
func Serve(t testing.TB, ix *index.Index) Server { return ServeWith(t, ix, server.Options{}) }

// ServeWith is [Serve] with options.
func ServeWith(t testing.TB, ix *index.Index, opt server.Options) Server {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(t.Context(), l, ix, opt) }()
	t.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		must(t, <-stopped)
	})
	return Server("http://" + l.Addr().String())
}

// A Reply is a response, read to its end.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// Ask makes a request such as "GET /healthz", with headers such as "Accept: text/html".
func (s Server) Ask(t testing.TB, request, body string, headers ...string) Reply {
	t.Helper()
	method, path, _ := strings.Cut(request, " ")
	req, err := http.NewRequestWithContext(t.Context(), method, string(s)+path, strings.NewReader(body))
	must(t, err)
	for _, h := range headers {
		name, value, _ := strings.Cut(h, ": ")
		req.Header.Set(name, value)
	}
	resp, err := http.DefaultClient.Do(req)
	must(t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	must(t, err)
	return Reply{resp.StatusCode, resp.Header, string(text)}
}

func must(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}
