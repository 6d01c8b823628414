package index

import (
	"cmp"
	"context"
	"slices"

	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/query"
)

// Limits on the values of one facet.
const (
	facetSize     = 12
	openFacetSize = 500 // of the one that [Request.Facet] names, and of the years
)

// Undated is the value of the facet "year" for threads that have no date.
const Undated = filter.Undated

// A FacetValue counts the hits that a filter would keep.
type FacetValue struct {
	Value  string `json:"value"`
	Count  int    `json:"count"`
	Active bool   `json:"-"` // the query has this filter
	Toggle string `json:"-"` // the query with this filter added, or removed if active
}

// askFacets asks for one value more than is shown, which tells whether a list is cut.
func askFacets(open string) (facets []fulltext.Facet) {
	for _, f := range filter.All {
		if f.Facet {
			facets = append(facets, fulltext.Facet{Field: f.Name, Size: shownValues(f.Name, open) + 1})
		}
	}
	return facets
}

func shownValues(name, open string) int {
	if name == open || name == "year" {
		return openFacetSize
	}
	return facetSize
}

// fillFacets gives res the commonest values in the hits of ask, and those that the query has chosen.
//
// A filter finds more than the value as it is written: good:20 finds 20.0.1, and author:Ada finds
// Ada Quill. So the engine counts once more, with the very filters that a click would add.
func (ix *Index) fillFacets(
	ctx context.Context, res *Results, q *query.Query, ask fulltext.Request, found fulltext.Result,
) error {
	recount := fulltext.Request{Match: ask.Match}
	for _, facet := range ask.Facets {
		common := found.Facets[facet.Field]
		if len(common) == facet.Size {
			common, res.CutFacets = common[:facet.Size-1], append(res.CutFacets, facet.Field)
		}
		values, filters := facetValues(q, filter.Named(facet.Field), common)
		res.Facets[facet.Field], recount.Tallies = values, append(recount.Tallies, filters...)
	}
	counted, err := ix.fulltext.Search(ctx, recount)
	if err != nil {
		return err
	}
	for _, facet := range ask.Facets {
		values := res.Facets[facet.Field]
		for i := range values {
			values[i].Count, counted.Tallies = counted.Tallies[0], counted.Tallies[1:]
		}
		slices.SortStableFunc(values, facetOrder(facet.Field))
	}
	return nil
}

// facetValues returns values without their counts, and what each matches. Spellings that match alike are one value.
func facetValues(
	q *query.Query, f *filter.Filter, common []fulltext.Count,
) (values []FacetValue, filters []fulltext.Node) {
	values, seen := []FacetValue{}, map[string]bool{}
	add := func(value string) {
		if n, err := f.Match(value); err == nil && !seen[n.String()] {
			_, active := q.Find(f.Name, value)
			values = append(values, FacetValue{Value: value, Active: active, Toggle: q.Toggle(f.Name, value)})
			filters, seen[n.String()] = append(filters, n), true
		}
	}
	for _, c := range common {
		add(c.Term)
	}
	for _, c := range q.Clauses {
		// A list that is cut may lack a value that the query has chosen.
		if a, ok := c.Filter(); ok && !a.Not && a.Field == f.Name && len(common) == facetSize && f.Name != "year" {
			add(a.Value)
		}
	}
	return values, filters
}

// facetOrder puts the commonest value first, but the latest year, with the undated last.
func facetOrder(name string) func(a, b FacetValue) int {
	if name != "year" {
		return func(a, b FacetValue) int { return b.Count - a.Count }
	}
	year := func(v FacetValue) string {
		if v.Value == Undated {
			return ""
		}
		return v.Value
	}
	return func(a, b FacetValue) int { return cmp.Compare(year(b), year(a)) }
}
