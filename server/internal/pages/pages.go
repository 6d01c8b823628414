// Package pages is the web interface.
package pages

import (
	"net/http"

	"github.com/perflore/perflore/server/internal/api"
	"github.com/perflore/perflore/server/internal/public"
)

// A Site answers with pages.
type Site struct{}

// Register adds the pages' routes to mux.
func Register(*http.ServeMux, *public.Index, []api.Operation) *Site { return &Site{} }

// Refuse answers with an error.
func (*Site) Refuse(w http.ResponseWriter, _ *http.Request, r public.Refusal) {
	http.Error(w, r.Message, r.Status)
}
