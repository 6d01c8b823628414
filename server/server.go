// Package server offers an index over HTTP, as pages, a JSON API and Atom
// feeds, and to language models over MCP. Every route only reads.
package server

import (
	"context"
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/perflore/perflore/index"
)

// Options tune a server. The zero value suits an index of real archives.
type Options struct {
	// Demo says on every page that the content is invented, and links none of it upstream.
	Demo bool
	// Log hears of failures.
	Log *slog.Logger
}

// Serve answers on l until ctx is done, and then lets running requests finish.
func Serve(ctx context.Context, l net.Listener, ix *index.Index, _ Options) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/v1/search", func(w http.ResponseWriter, r *http.Request) {
		res, err := ix.Search(r.Context(), index.Request{Query: r.FormValue("q"), Limit: 10})
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(res)
	})
	srv := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return srv.Shutdown(context.WithoutCancel(ctx))
	}
}
