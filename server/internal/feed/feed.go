// Package feed offers any query as an Atom feed.
package feed

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/route"
	"github.com/perflore/perflore/server/internal/spell"
	"github.com/perflore/perflore/server/present"
)

// An update of the JDK brings hundreds of backports, and a reader that polls seldom must miss none.
const entries = 500

type feed struct {
	XMLName  xml.Name  `xml:"http://www.w3.org/2005/Atom feed"`
	ID       string    `xml:"id"`
	Title    text      `xml:"title"`
	Subtitle string    `xml:"subtitle,omitempty"`
	Updated  time.Time `xml:"updated"`
	Links    []link    `xml:"link"`
	Entries  []entry   `xml:"entry"`
}

type entry struct {
	ID        string    `xml:"id"`
	Title     text      `xml:"title"`
	Author    string    `xml:"author>name"`
	Published time.Time `xml:"published"`
	Updated   time.Time `xml:"updated"`
	Links     []link    `xml:"link"`
	Category  category  `xml:"category"`
	Summary   text      `xml:"summary"`
}

// A text says that it is plain, so that no reader takes a post for HTML.
type text struct {
	Type  string `xml:"type,attr"`
	Value string `xml:",chardata"`
}

type link struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type category struct {
	Term string `xml:"term,attr"`
}

// Handler answers /feed?q= with those of a search's threads that changed last.
func Handler(ix *public.Index) http.HandlerFunc { return serve(ix, searchFeed) }

// A source makes the feed that a request asks for.
type source func(*public.Index, *http.Request) (feed, error)

func serve(ix *public.Index, build source) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := render(ix, r, build)
		if err != nil {
			refusal := ix.Explain(err)
			http.Error(w, refusal.Message, refusal.Status)
			return
		}
		w.Header().Set("Content-Type", "application/atom+xml; charset=utf-8")
		// Readers poll. No date can say that nothing has changed, since old threads arrive late.
		w.Header().Set("ETag", fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(body)))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
	}
}

func searchFeed(ix *public.Index, r *http.Request) (feed, error) {
	query := strings.TrimSpace(r.FormValue("q"))
	res, err := ix.Search(r.Context(), index.Request{Query: query, Sort: "updated", Limit: entries, NoFacets: true})
	if err != nil {
		return feed{}, err
	}
	return newFeed(origin(r), query, res.Hits), nil
}

func render(ix *public.Index, r *http.Request, build source) ([]byte, error) {
	f, err := build(ix, r)
	if err != nil {
		return nil, err
	}
	if ix.Invented {
		f.Subtitle = "This is the demo: all of its content is invented."
	}
	body, err := xml.MarshalIndent(f, "", "  ")
	return append([]byte(xml.Header), body...), err
}

func origin(r *http.Request) string {
	if r.Header.Get("X-Forwarded-Proto") == "https" {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

func newFeed(origin, query string, hits []index.Hit) feed {
	f := feed{
		ID:    "urn:perflore:query:" + url.PathEscape(cmp.Or(query, "*")),
		Title: plain("perflore: " + cmp.Or(query, "all threads")), Updated: epoch,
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
		ID: "urn:perflore:thread:" + url.PathEscape(h.ID), Title: plain(h.Title),
		Author:    cmp.Or(present.Printable(h.Author), "unknown"),
		Published: cmp.Or(h.Date, epoch), Updated: cmp.Or(h.Updated, h.Date, epoch),
		Links: []link{{"alternate", origin + route.Thread(h.ID)}}, Category: category{h.Class},
		Summary: plain(standing(h.Summary) + h.Snippet),
	}
	// A reader shows an entry as new only if its id is. A reply is no news, but a fix or a workaround is.
	if c := h.LastChange; c != nil && c.Date.After(h.Date) {
		e.ID += fmt.Sprintf(":change:%d", c.Number)
		e.Title, e.Published = plain(spell.Capital(c.Text)+": "+h.Title), c.Date
		if c.Date.After(e.Updated) {
			e.Updated = c.Date
		}
	}
	if route.IsWeb(h.URL) {
		e.Links = append(e.Links, link{"via", present.Printable(h.URL)})
	}
	return e
}

// standing gives what a subscriber wants before the text: which JDKs, how much slower, and whether it is fixed.
func standing(s index.Summary) (text string) {
	if s.Good != "" {
		text += "Last good JDK " + s.Good + ". "
	}
	if s.Bad != "" {
		text += "First bad JDK " + s.Bad + ". "
	}
	if s.Slowdown > 1 {
		text += fmt.Sprintf("Up to %.2f times the cost. ", s.Slowdown)
	}
	if fixed := present.FixBadge(s, len(s.FixVersions)); fixed != "" {
		text += spell.Sentence(fixed) + " "
	}
	return text
}

func plain(s string) text { return text{"text", present.Printable(s)} }
