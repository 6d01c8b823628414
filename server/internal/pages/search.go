package pages

import (
	"cmp"
	"net/http"
	"regexp"
	"strings"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/route"
)

type searchView struct {
	*index.Results
	request   index.Request
	Sorts     []choice
	Chips     []choice
	Facets    []facet
	Histogram []year
	Undated   []choice // one, if any hit has no date
	Pager     pager
}

// A choice is a link that changes one thing about the page.
type choice struct {
	Text, Link string
	Count      int
	Active     bool
}

// sortRE matches an order that is typed into a query.
var sortRE = regexp.MustCompile(`(?i)(?:^|\s+)sort:\s*(?:relevance|date|oldest|updated)\b`)

func (s *Site) search(r *http.Request) (page, error) {
	if !r.URL.Query().Has("q") {
		return s.front(r)
	}
	v := searchView{request: index.Request{Query: r.FormValue("q"), Facet: r.FormValue("facet"), Limit: pageSize}}
	// The search box sends the last order along, which must not beat one that has just been typed.
	if !sortRE.MatchString(v.request.Query) {
		v.request.Sort = r.FormValue("sort")
	}
	var err error
	v.Pager, err = turnPage(r, func(offset int) (total int, err error) {
		v.request.Offset = offset
		if v.Results, err = s.ix.Search(r.Context(), v.request); err != nil {
			return 0, err
		}
		return v.Total, nil
	})
	if err != nil {
		return page{}, err
	}
	if v.Total == 0 {
		if p, empty, err := s.empty(r); empty || err != nil {
			return p, err
		}
	}
	v.addChoices()
	query := v.request.Query
	return page{
		template: "search", Title: cmp.Or(query, "All threads"), Section: "search", Query: query, Sort: v.request.Sort,
		Feed: route.With("/feed", "q", query), View: v,
	}, nil
}

func (v *searchView) addChoices() {
	years := v.Results.Facets["year"]
	if n := len(years); n > 0 && years[n-1].Value == index.Undated {
		years, v.Undated = years[:n-1], []choice{v.choice(years[n-1])}
	}
	v.Facets, v.Histogram = v.facets(), v.histogram(years)
	for _, f := range v.Filters {
		v.Chips = append(v.Chips, choice{Text: f.Text, Link: v.link(f.Without)})
	}
	unsorted := route.Search(strings.TrimSpace(sortRE.ReplaceAllString(v.request.Query, "")))
	orders := [][2]string{{"relevance", "Best"}, {"date", "Newest"}, {"oldest", "Oldest"}, {"updated", "Updated"}}
	if !v.Ranked {
		orders = orders[1:]
	}
	for _, order := range orders {
		v.Sorts = append(v.Sorts, choice{Text: order[1], Link: unsorted + "&sort=" + order[0], Active: order[0] == v.Sort})
	}
}

// link is the search for another query, in the same order.
func (v *searchView) link(query string) string {
	if v.request.Sort == "" {
		return route.Search(query)
	}
	return route.Search(query) + "&sort=" + v.request.Sort
}

// choice has no link for a value that is a hidden address.
func (v *searchView) choice(value index.FacetValue) choice {
	c := choice{Text: value.Value, Count: value.Count, Active: value.Active}
	if value.Active || value.Toggle != "" {
		c.Link = v.link(value.Toggle)
	}
	return c
}
