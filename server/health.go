package server

import (
	"fmt"
	"net/http"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/public"
)

// health asks the full-text index and the store each a question that costs nothing.
func health(ix *public.Index) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		_, err := ix.Search(r.Context(), index.Request{Query: "title:healthz", Limit: 1, NoFacets: true})
		if err == nil {
			_, err = ix.Lookup(r.Context(), []string{"JDK-1000000"})
		}
		if err != nil {
			http.Error(w, ix.Explain(err).Message, http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	}
}
