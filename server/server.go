// Package server offers an index over HTTP, as pages, a JSON API and Atom
// feeds, and to language models over MCP. Every route only reads, other
// people's text stays text, and no mail address is shown whole.
package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/api"
	"github.com/perflore/perflore/server/internal/feed"
	"github.com/perflore/perflore/server/internal/pages"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/tools"
)

// Requests that are running at shutdown get this long to finish.
const gracePeriod = 10 * time.Second

// Options tune a server. The zero value suits an index of real archives.
type Options struct {
	// Demo says on every page that the content is invented, and links none of it upstream.
	Demo bool
	// Hosts are the names, beside loopback's own, that a server on loopback
	// answers to: those of a proxy in front of it.
	Hosts []string
	// DataDir is the data folder, if it is not the default one. The page of an empty index puts it in its commands.
	DataDir string
	// Log hears of failures.
	Log *slog.Logger
}

func (opt Options) log() *slog.Logger { return cmp.Or(opt.Log, slog.New(slog.DiscardHandler)) }

// Serve answers on l until ctx is done, and then lets running requests finish.
func Serve(ctx context.Context, l net.Listener, ix *index.Index, opt Options) error {
	srv := &http.Server{
		Handler:           handler(l.Addr(), ix, opt),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       public.Timeout,
		WriteTimeout:      3 * public.Timeout,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(opt.log().Handler(), slog.LevelError),
	}
	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), gracePeriod)
	defer cancel()
	if err := srv.Shutdown(ctx); err != nil {
		opt.log().Warn("requests were cut off at shutdown", "after", gracePeriod)
		return srv.Close()
	}
	return nil
}

func handler(addr net.Addr, private *index.Index, opt Options) http.Handler {
	ix := public.New(private, opt.log(), opt.Demo)
	mux := http.NewServeMux()
	site := pages.Register(mux, ix, api.Register(mux, ix))
	mux.Handle("GET /feed", feed.Handler(ix))
	mux.Handle("GET /upgrade/feed", feed.UpgradeHandler(ix))
	mux.Handle("GET /healthz", health(ix))

	g := newGuard(mux, addr, opt.Hosts)
	site.DataOption = dataOption(opt.DataDir, g.loopback && len(opt.Hosts) == 0)
	g.refuse = func(w http.ResponseWriter, r *http.Request, refusal public.Refusal) {
		if strings.HasPrefix(r.URL.Path, "/api/") {
			api.Refuse(w, refusal)
		} else {
			site.Refuse(w, r, refusal)
		}
	}
	if g.loopback && len(opt.Hosts) == 0 {
		return g // no network to spare
	}
	return gzhttp.GzipHandler(g)
}

// dataOption spells a folder for a shell. Only readers on this machine are told its path.
func dataOption(dir string, local bool) string {
	switch {
	case dir == "":
		return ""
	case !local:
		dir = "DIR"
	case runtime.GOOS == "windows":
		dir = `"` + dir + `"`
	case !plainPathRE.MatchString(dir):
		dir = "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	}
	return " --data " + dir
}

var plainPathRE = regexp.MustCompile(`^[\w./-]+$`)

// ServeMCP speaks the Model Context Protocol on in and out, until in ends or ctx is done.
func ServeMCP(ctx context.Context, in io.Reader, out io.Writer, ix *index.Index, opt Options) error {
	transport := &mcp.IOTransport{Reader: io.NopCloser(in), Writer: nopWriteCloser{out}}
	err := tools.New(public.New(ix, opt.log(), opt.Demo)).Run(ctx, tools.Draining{Transport: transport})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

type nopWriteCloser struct{ io.Writer }

func (nopWriteCloser) Close() error { return nil }
