// Package feed offers any query as an Atom feed.
package feed

import (
	"cmp"
	"encoding/xml"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/route"
)

const entries = 50

// Atom's text is plain unless it says otherwise, so a reader never takes a post for HTML.
type feed struct {
	XMLName  xml.Name  `xml:"http://www.w3.org/2005/Atom feed"`
	ID       string    `xml:"id"`
	Title    string    `xml:"title"`
	Subtitle string    `xml:"subtitle,omitempty"`
	Updated  time.Time `xml:"updated"`
	Links    []link    `xml:"link"`
	Entries  []entry   `xml:"entry"`
}

type entry struct {
	ID        string    `xml:"id"`
	Title     string    `xml:"title"`
	Author    string    `xml:"author>name"`
	Published time.Time `xml:"published"`
	Updated   time.Time `xml:"updated"`
	Links     []link    `xml:"link"`
	Category  category  `xml:"category"`
	Summary   string    `xml:"summary"`
}

type link struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type category struct {
	Term string `xml:"term,attr"`
}

// Handler answers /feed?q= with the newest threads that match.
func Handler(ix *public.Index) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		query := r.FormValue("q")
		res, err := ix.Search(r.Context(), index.Request{Query: query, Sort: "date", Limit: entries, NoFacets: true})
		if err != nil {
			refusal := ix.Explain(err)
			http.Error(w, refusal.Message, refusal.Status)
			return
		}
		f := newFeed(origin(r), query, res.Hits)
		if ix.Invented {
			f.Subtitle = "This is the demo: all of its content is invented."
		}
		w.Header().Set("Content-Type", "application/atom+xml; charset=utf-8")
		_, _ = io.WriteString(w, xml.Header)
		enc := xml.NewEncoder(w)
		enc.Indent("", "  ")
		_ = enc.Encode(f) // the client has gone
	}
}

func origin(r *http.Request) string {
	if r.Header.Get("X-Forwarded-Proto") == "https" {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

func newFeed(origin, query string, hits []index.Hit) feed {
	f := feed{
		ID: "urn:perflore:query:" + url.PathEscape(cmp.Or(query, "*")), Title: "perflore: " + cmp.Or(query, "all threads"), Updated: epoch,
		Links: []link{{"self", origin + route.With("/feed", "q", query)}, {"alternate", origin + route.Search(query)}},
	}
	for _, h := range hits {
		e := newEntry(origin, h)
		if f.Entries = append(f.Entries, e); e.Updated.After(f.Updated) {
			f.Updated = e.Updated
		}
	}
	return f
}

// epoch dates what has no date, which Atom does not allow.
var epoch = time.Unix(0, 0).UTC()

func newEntry(origin string, h index.Hit) entry {
	e := entry{
		ID: "urn:perflore:thread:" + url.PathEscape(h.ID), Title: h.Title, Author: cmp.Or(h.Author, "unknown"),
		Published: cmp.Or(h.Date, epoch), Updated: cmp.Or(h.Updated, h.Date, epoch),
		Links: []link{{"alternate", origin + route.Thread(h.ID)}}, Category: category{h.Class}, Summary: h.Snippet,
	}
	if len(h.FixVersions) > 0 {
		e.Summary = "Fixed in " + strings.Join(h.FixVersions, ", ") + ". " + e.Summary
	}
	if route.IsWeb(h.URL) {
		e.Links = append(e.Links, link{"via", h.URL})
	}
	return e
}
