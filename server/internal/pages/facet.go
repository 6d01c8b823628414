package pages

import (
	"cmp"
	"slices"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/spell"
)

// A facet shows its first values, and folds the rest.
type facet struct {
	index.Field
	Title       string
	Open        bool
	First, More []choice
	Cut         bool   // it has still more values
	All         string // the page that shows them, unless this is it
}

var facetTitles = map[string]string{
	"has": "Contains", "jdk": "JDK", "good": "Last good JDK", "bad": "First bad JDK", "fixed": "Fixed in",
	"arch": "Architecture", "gc": "Collector", "reason": "Inlining failure",
}

var openFacets = []string{"class", "has", "jdk", "fixed", "source"}

// facets leaves out the years, which the histogram shows.
func (v *searchView) facets() (all []facet) {
	for _, field := range index.Fields() {
		if f := v.facet(field); len(f.First) > 0 && field.Name != "year" {
			all = append(all, f)
		}
	}
	return all
}

func (v *searchView) facet(field index.Field) facet {
	const unfolded = 6
	whole := field.Name == v.request.Facet
	f := facet{
		Field: field, Title: cmp.Or(facetTitles[field.Name], spell.Capital(field.Name)),
		Open: whole || slices.Contains(openFacets, field.Name), Cut: slices.Contains(v.CutFacets, field.Name),
	}
	if !whole {
		f.All = v.link(v.request.Query) + "&facet=" + field.Name + "#facet-" + field.Name
	}
	for _, value := range v.Results.Facets[field.Name] {
		c := v.choice(value)
		switch f.Open = f.Open || c.Active; {
		case c.Link == "":
		case len(f.First) < unfolded || c.Active || whole:
			f.First = append(f.First, c)
		default:
			f.More = append(f.More, c)
		}
	}
	if len(f.More) == 1 { // as long as the line that would fold it
		f.First, f.More = append(f.First, f.More...), nil
	}
	return f
}
