// Package ingesttest runs stand-ins for HyperKitty, Pipermail, Jira and GitHub
// on loopback, for tests. Each enforces the awkward parts of the real service's
// behaviour, and can inject faults.
package ingesttest

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// A Server is the part that all stand-ins share. Set its fields, and those of
// the stand-in, between requests or from Before; if the client is another
// process, within [Server.Do], since the race detector sees no other order.
type Server struct {
	URL *url.URL
	// Before sees each request first, and returns true if it has answered.
	Before func(http.ResponseWriter, *http.Request) bool

	mu       sync.Mutex
	requests []string
	faults   *rand.Rand
	share    float64
}

func (s *Server) start(t testing.TB, service http.Handler) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if !strings.HasPrefix(r.UserAgent(), "perflore") {
			t.Errorf("%s: User-Agent = %q", r.URL, r.UserAgent())
		}
		query, _ := url.QueryUnescape(r.URL.RawQuery)
		s.requests = append(s.requests, r.URL.Path+"?"+query)
		switch {
		case s.Before != nil && s.Before(w, r):
		case s.faults != nil && s.faults.Float64() < s.share:
			s.fail(w, r, service)
		default:
			service.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	s.Do(func() { s.URL = &url.URL{Scheme: "http", Host: server.Listener.Addr().String(), Path: "/"} })
}

// Do runs f while no request is being answered.
func (s *Server) Do(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

// Requests returns the paths and queries asked for since the last call.
func (s *Server) Requests() (requests []string) {
	s.Do(func() { requests, s.requests = s.requests, nil })
	return requests
}

// Fail makes this share of the requests go wrong, in ways that seed chooses.
func (s *Server) Fail(seed uint64, share float64) {
	s.Do(func() { s.faults, s.share = rand.New(rand.NewPCG(seed, 1)), share })
}

func (s *Server) fail(w http.ResponseWriter, r *http.Request, service http.Handler) {
	switch s.faults.IntN(6) {
	case 0:
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(http.StatusTooManyRequests)
	case 1:
		w.WriteHeader(500 + s.faults.IntN(5))
	case 2:
		panic(http.ErrAbortHandler)
	case 3:
		ErrorPage(w, http.StatusOK)
	default:
		whole := httptest.NewRecorder()
		service.ServeHTTP(whole, r)
		body := whole.Body.Bytes()
		maps.Copy(w.Header(), whole.Header())
		// Gzip and JSON may end early on a clean connection, since their content shows it.
		if evident := bytes.HasPrefix(body, []byte("\x1f\x8b")) || json.Valid(body); !evident || s.faults.IntN(2) == 0 {
			w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		}
		w.WriteHeader(whole.Code)
		_, _ = w.Write(body[:s.faults.IntN(max(1, len(body)))])
	}
}

// ErrorPage answers as a front proxy does when it is unhappy.
func ErrorPage(w http.ResponseWriter, status int) {
	w.Header().Set("Content-Type", "text/html")
	w.WriteHeader(status)
	_, _ = w.Write([]byte("<html><body><h1>Technical difficulties</h1><p>Try again later.</p></body></html>"))
}

func writeJSON[T any](w http.ResponseWriter, status int, v T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	body, _ := json.Marshal(v)
	_, _ = w.Write(body)
}

func number(r *http.Request, name string, fallback int) int {
	if n, err := strconv.Atoi(r.FormValue(name)); err == nil {
		return n
	}
	return fallback
}

func window[T any](items []T, offset, size int) []T {
	return append([]T{}, items[min(offset, len(items)):min(offset+size, len(items))]...)
}
