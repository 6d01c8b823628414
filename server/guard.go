package server

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/perflore/perflore/server/internal/public"
)

// Pages have no inline script or style, and load nothing from elsewhere.
const contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Texts that are parsed at once. Others wait their turn, which bounds memory.
const maxPosts = 4

// A guard stands before the routes, and turns away what none of them should see.
type guard struct {
	routes   *http.ServeMux
	loopback bool
	hosts    []string
	posts    chan struct{}
	refuse   func(http.ResponseWriter, *http.Request, public.Refusal)
}

func newGuard(routes *http.ServeMux, addr net.Addr, hosts []string) *guard {
	tcp, ok := addr.(*net.TCPAddr)
	return &guard{routes: routes, loopback: ok && tcp.IP.IsLoopback(), hosts: hosts, posts: make(chan struct{}, maxPosts)}
}

func (g *guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer")
	if refusal, refused := g.check(w, r); refused {
		g.refuse(w, r, refusal)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), public.Timeout)
	defer cancel()
	if r.Method == http.MethodPost {
		w.Header().Set("Cache-Control", "no-store")
		select {
		case g.posts <- struct{}{}:
			defer func() { <-g.posts }()
		case <-ctx.Done():
			const busy = "the server is busy; try again shortly"
			g.refuse(w, r, public.Refusal{Status: http.StatusServiceUnavailable, Message: busy})
			return
		}
	}
	g.routes.ServeHTTP(w, r.WithContext(ctx))
}

func (g *guard) check(w http.ResponseWriter, r *http.Request) (_ public.Refusal, refused bool) {
	refuse := func(status int, format string, args ...any) (public.Refusal, bool) {
		return public.Refusal{Status: status, Message: fmt.Sprintf(format, args...)}, true
	}
	if !g.answersTo(r.Host) {
		return refuse(http.StatusForbidden,
			"this server listens on loopback, and does not answer to %q; behind a proxy, start it with --allow-host", r.Host)
	}
	if r.ContentLength > public.MaxBody {
		return public.ErrTooLong, true
	}
	// Go drops a pair that it cannot read, which would quietly answer another question.
	if _, err := url.ParseQuery(r.URL.RawQuery); err != nil {
		return refuse(http.StatusBadRequest, "the address is not percent-encoded (%v); write %%25 for %% and %%3B for ;", err)
	}
	if _, pattern := g.routes.Handler(r); pattern != "" {
		return public.Refusal{}, false
	}
	if allowed := g.methods(r); allowed != "" {
		w.Header().Set("Allow", allowed)
		return refuse(http.StatusMethodNotAllowed, "%s takes %s, not %s", r.URL.Path, allowed, r.Method)
	}
	return refuse(http.StatusNotFound, "there is nothing at %s", r.URL.Path)
}

func (g *guard) methods(r *http.Request) string {
	methods := []string{http.MethodGet, http.MethodHead, http.MethodPost}
	return strings.Join(slices.DeleteFunc(methods, func(method string) bool {
		_, pattern := g.routes.Handler(&http.Request{Method: method, URL: r.URL})
		return pattern == ""
	}), ", ")
}

// answersTo keeps a web page elsewhere from reading a loopback server, by
// pointing a name of its own at 127.0.0.1.
func (g *guard) answersTo(hostPort string) bool {
	host := hostName(hostPort)
	ip, _ := netip.ParseAddr(host) // the zero address is not loopback
	return !g.loopback || ip.IsLoopback() || host == "localhost" || strings.HasSuffix(host, ".localhost") ||
		slices.ContainsFunc(g.hosts, func(allowed string) bool { return hostName(allowed) == host })
}

func hostName(hostPort string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: hostPort}).Hostname()), ".")
}
