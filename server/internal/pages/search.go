package pages

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/route"
)

type searchView struct {
	*index.Results
	Query     string
	Sorted    string // the order that the URL asks for
	Sorts     []choice
	Chips     []choice
	Groups    []facet
	Histogram []year
	Pager     pager
}

// A choice is a link that changes one thing about the page.
type choice struct {
	Text, Link string
	Count      int
	Active     bool
}

func (s *Site) search(r *http.Request) (page, error) {
	if !r.URL.Query().Has("q") {
		return s.front(r)
	}
	pager, err := newPager(r)
	if err != nil {
		return page{}, err
	}
	v := searchView{Query: r.FormValue("q"), Sorted: r.FormValue("sort")}
	v.Results, err = s.ix.Search(r.Context(), index.Request{Query: v.Query, Sort: v.Sorted, Offset: pager.offset(), Limit: pageSize})
	if err != nil {
		return page{}, err
	}
	if v.Total == 0 {
		if p, empty, err := s.empty(r); empty || err != nil {
			return p, err
		}
	}
	v.Pager, v.Groups, v.Histogram = pager.over(v.Total, r), v.facets(), v.histogram()
	for _, f := range v.Filters {
		v.Chips = append(v.Chips, choice{Text: f.Text, Link: v.link(f.Without)})
	}
	for _, order := range [][2]string{{"relevance", "Best"}, {"date", "Newest"}, {"oldest", "Oldest"}} {
		v.Sorts = append(v.Sorts, choice{Text: order[1], Link: route.Search(v.Query) + "&sort=" + order[0], Active: order[0] == v.Sort})
	}
	return page{
		template: "search", Title: cmp.Or(v.Query, "All threads"), Section: "search", Query: v.Query,
		Feed: route.With("/feed", "q", v.Query), View: v,
	}, nil
}

// link is the search for another query, in the same order.
func (v *searchView) link(query string) string {
	if v.Sorted == "" {
		return route.Search(query)
	}
	return route.Search(query) + "&sort=" + v.Sorted
}

// A facet shows its first values, and folds the rest.
type facet struct {
	index.Field
	Open        bool
	First, More []choice
}

var facetTitles = map[string]string{
	"has": "Contains", "jdk": "JDK", "good": "Last good JDK", "bad": "First bad JDK", "fixed": "Fixed in",
	"arch": "Architecture", "gc": "Collector", "reason": "Inlining failure",
}

func (v *searchView) facets() (all []facet) {
	const unfolded = 6
	for _, field := range index.Fields() {
		f := facet{Field: field, Open: slices.Contains([]string{"class", "has", "jdk", "fixed", "source"}, field.Name)}
		f.Name = cmp.Or(facetTitles[field.Name], strings.ToUpper(field.Name[:1])+field.Name[1:])
		for _, value := range v.Facets[field.Name] {
			c := v.choice(value)
			switch f.Open = f.Open || c.Active; {
			case c.Link == "":
			case len(f.First) < unfolded || c.Active:
				f.First = append(f.First, c)
			default:
				f.More = append(f.More, c)
			}
		}
		if len(f.More) == 1 { // as long as the line that would fold it
			f.First, f.More = append(f.First, f.More...), nil
		}
		if len(f.First) > 0 && field.Name != "year" {
			all = append(all, f)
		}
	}
	return all
}

// choice has no link for a value that is a hidden address.
func (v *searchView) choice(value index.FacetValue) choice {
	c := choice{Text: value.Value, Count: value.Count, Active: value.Active}
	if value.Active || value.Toggle != "" {
		c.Link = v.link(value.Toggle)
	}
	return c
}
