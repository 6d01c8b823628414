package server

import (
	"fmt"
	"net/http"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/public"
)

// health asks a question that costs nothing, but that both the store and the full-text index must answer.
func health(ix *public.Index) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if _, err := ix.Search(r.Context(), index.Request{Query: "title:healthz", Limit: 1, NoFacets: true}); err != nil {
			http.Error(w, ix.Explain(err).Message, http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	}
}
