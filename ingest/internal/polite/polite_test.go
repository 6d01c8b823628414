package polite

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// A network connects every address to one handler, in memory, so that the
// waits below pass on synctest's clock.
type network struct {
	conns chan net.Conn
	pool  *Pool
	start time.Time

	mu    sync.Mutex
	times []time.Duration // of the requests
}

func (n *network) Accept() (net.Conn, error) {
	if conn, ok := <-n.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (n *network) Close() error   { close(n.conns); return nil }
func (n *network) Addr() net.Addr { return &net.TCPAddr{} }

// serve answers each request with the next handler, and the rest with the last.
func serve(t *testing.T, handlers ...http.HandlerFunc) *network {
	n := &network{conns: make(chan net.Conn), start: time.Now()}
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n.mu.Lock()
		n.times = append(n.times, time.Since(n.start))
		handler := handlers[min(len(n.times), len(handlers))-1]
		n.mu.Unlock()
		handler(w, r)
	})}
	go func() { _ = server.Serve(n) }()
	t.Cleanup(func() { server.Close() })
	n.pool = NewPool(Options{UserAgent: "perflore", PerSecond: 2, Timeout: time.Minute, Backoff: time.Second,
		Dial: func(context.Context, string, string) (net.Conn, error) {
			ours, theirs := net.Pipe()
			n.conns <- theirs
			return ours, nil
		}})
	n.pool.transport.Proxy = nil
	return n
}

func (p *Pool) get(t *testing.T, kind, target string) (*Response, error) {
	base, _ := url.Parse(target)
	return p.Client(Service{Kind: kind, Base: base, Token: "secret", MaxBytes: 1 << 20, Quiet: 60}).Get(t.Context(), Request{URL: target})
}

func answer(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func gzipped(text string) string {
	var b bytes.Buffer
	z := gzip.NewWriter(&b)
	_, _ = io.WriteString(z, text)
	z.Close()
	return b.String()
}

const (
	site = "http://a.example.org/"
	// A server whose clock is years off.
	serverNow, serverUnix = "Wed, 01 Jan 2020 00:00:00 GMT", 1577836800
)

func spent(status, seconds int) http.HandlerFunc {
	return answer(status, "ok", "Date", serverNow, "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", fmt.Sprint(serverUnix+seconds))
}

func TestWaitsAsLongAsAsked(t *testing.T) {
	for name, c := range map[string]struct {
		first http.HandlerFunc
		want  time.Duration
	}{
		"500":             {answer(500, ""), time.Second},
		"429":             {answer(429, "", "Retry-After", "30"), 30 * time.Second},
		"503 with a date": {answer(503, "", "Date", serverNow, "Retry-After", "Wed, 01 Jan 2020 00:00:20 GMT"), 20 * time.Second},
		"403 with a time": {answer(403, "", "Retry-After", "7"), 7 * time.Second},
		"403 by its text": {answer(403, `{"message": "You have exceeded a secondary rate limit"}`), time.Minute},
		"429 with none":   {answer(429, ""), time.Minute},
		"near reset":      {spent(403, 5), 5 * time.Second},
		"bad checksum":    {answer(200, gzipped("ok")[:20]+"12345678"), time.Second},
		"silence":         {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, 61 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			n := serve(t, c.first, answer(200, gzipped("ok")))
			resp, err := n.pool.get(t, "", site)
			if err != nil || string(resp.Body) != "ok" || n.times[1] < c.want || n.times[1] > c.want+time.Second {
				t.Errorf("%s: got %v, %v with requests at %v; want the second at %s", name, resp, err, n.times, c.want)
			}
		})
	}
}

func TestGivesUp(t *testing.T) {
	stall := func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "so far")
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}
	for want, c := range map[string]struct {
		handler http.HandlerFunc
		tries   int
	}{
		"HTTP 502":           {answer(502, "<html>"), 5},
		`Forbidden: "no\x1b`: {answer(403, "no\x1b[2J"), 1},
		"too large":          {answer(200, gzipped(strings.Repeat("x", 2<<20))), 1},
		"no data for 1m0s":   {stall, 2},
		"paused until":       {answer(429, "", "Retry-After", "3600"), 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			n := serve(t, c.handler)
			if _, err := n.pool.get(t, "", site); err == nil || !strings.Contains(err.Error(), want) || len(n.times) != c.tries {
				t.Errorf("got %v after %d tries, want %q after %d", err, len(n.times), want, c.tries)
			}
		})
	}
}

func TestRateIsForEachHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := serve(t, answer(200, "ok"))
		var wg sync.WaitGroup
		for _, target := range []string{site + "1", site + "2", site + "3", "http://b.example.org/"} {
			wg.Go(func() { _, _ = n.pool.get(t, target, target) })
		}
		if wg.Wait(); !slices.Equal(n.times, []time.Duration{0, 0, time.Second / 2, time.Second}) {
			t.Errorf("requests at %v", n.times)
		}
	})
}

func TestSpentAllowancePausesItsKindUntilTheReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := serve(t, spent(200, 3600), answer(200, "ok"))
		_, last := n.pool.get(t, "github", site)
		_, next := n.pool.get(t, "github", site)
		_, other := n.pool.get(t, "jira", site)
		time.Sleep(time.Hour)
		_, later := n.pool.get(t, "github", site)
		if pause, ok := errors.AsType[*PauseError](next); !ok || !pause.Until.Equal(n.start.Add(time.Hour)) {
			t.Errorf("error = %v, want a pause of an hour", next)
		}
		if err := errors.Join(last, other, later); err != nil || len(n.times) != 3 {
			t.Errorf("%v, with requests at %v", err, n.times)
		}
	})
}

func TestTokenFollowsRedirectsOnlyOnItsHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := serve(t, answer(301, "", "Location", "/moved"), func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.WriteString(w, r.Header.Get("Authorization"))
		})
		if resp, err := n.pool.get(t, "", site); err != nil || string(resp.Body) != "Bearer secret" {
			t.Errorf("got %v, %v", resp, err)
		}
		for _, target := range []string{"http://b.example.org/", "http://sub.a.example.org/", "http://a.example.org:81/"} {
			n := serve(t, answer(302, "", "Location", target))
			if _, err := n.pool.get(t, "", site); !errors.Is(err, ErrOtherHost) || len(n.times) != 1 {
				t.Errorf("%s: %v after %d requests", target, err, len(n.times))
			}
		}
	})
	if sameHost(&url.URL{Scheme: "https", Host: "a"}, &url.URL{Scheme: "http", Host: "a"}) {
		t.Error("a token may go from HTTPS to HTTP")
	}
}

func TestClosedPortIsUnreachable(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	pool := NewPool(Options{PerSecond: 1, Timeout: time.Minute, Backoff: time.Hour})
	if _, err := pool.get(t, "", server.URL); !errors.Is(err, ErrUnreachable) {
		t.Errorf("error = %v", err)
	}
}
