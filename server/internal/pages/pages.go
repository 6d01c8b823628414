// Package pages is the web interface. Every state is in the URL, and the one
// script only adds completion and keys.
package pages

import (
	"bytes"
	"html/template"
	"net/http"

	"github.com/perflore/perflore/server/internal/api"
	"github.com/perflore/perflore/server/internal/public"
)

// A Site answers with pages.
type Site struct {
	// DataOption is what a command needs in order to work on this site's data folder: " --data DIR".
	DataOption string

	ix        *public.Index
	templates map[string]*template.Template
}

// A page is what the layout needs, and the data of one template.
type page struct {
	template string
	status   int

	Title   string
	Section string // the entry of the menu that it belongs to
	Query   string // for the search box
	Sort    string // for the search box to keep
	Feed    string
	Front   bool // the search box is the page's own, not the header's
	Demo    bool
	View    any
}

// Register adds the pages' routes to mux.
func Register(mux *http.ServeMux, ix *public.Index, operations []api.Operation) *Site {
	s := &Site{ix: ix, templates: parseTemplates()}
	for pattern, build := range map[string]func(*http.Request) (page, error){
		"GET /{$}":             s.search,
		"GET /thread/{ref...}": s.thread,
		"GET /upgrade":         s.upgrade,
		"GET /artifacts":       s.artifacts,
		"GET /artifact/{id}":   s.artifact,
		"GET /diff":            s.diff,
		"GET /paste":           s.pasteForm,
		"POST /paste":          s.paste,
		"GET /sources":         s.sources,
		"GET /help":            func(*http.Request) (page, error) { return help(operations), nil },
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			r.Body = http.MaxBytesReader(w, r.Body, public.MaxBody)
			if p, err := build(r); err != nil {
				s.Refuse(w, r, ix.Explain(err))
			} else {
				s.render(w, p)
			}
		})
	}
	registerStatic(mux)
	return s
}

// Refuse answers with an error page, which keeps the query so that it can be mended.
func (s *Site) Refuse(w http.ResponseWriter, r *http.Request, refusal public.Refusal) {
	view := struct {
		public.Refusal
		Ref string
	}{Refusal: refusal}
	if refusal.Status == http.StatusNotFound {
		view.Ref = r.PathValue("ref")
	}
	s.render(w, page{
		template: "error", status: refusal.Status, Title: http.StatusText(refusal.Status),
		Query: r.URL.Query().Get("q"), View: view,
	})
}

// render sends a whole page or none.
func (s *Site) render(w http.ResponseWriter, p page) {
	p.Demo = s.ix.Invented
	var html bytes.Buffer
	if err := s.templates[p.template].ExecuteTemplate(&html, "layout", p); err != nil {
		refusal := s.ix.Explain(err)
		http.Error(w, refusal.Message, refusal.Status)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(max(p.status, http.StatusOK))
	_, _ = html.WriteTo(w) // the client has gone
}
