package filter

import (
	"maps"
	"slices"
)

// Keyword fields that are no filter.
const (
	// IDField holds a thread's public id.
	IDField = "id"
	// LinkField holds the keys that a thread links to, other than JDK bugs.
	LinkField = "link"
	// CompletionField holds "filter:folded prefix<TAB>value" for values that are worth completing.
	CompletionField = "completion"
)

// No name is longer; a longer value is pasted junk, and engines refuse huge terms.
const maxValue = 400

// Keywords turns the values of a thread's filters into the terms to index.
func Keywords(id string, filters map[string][]string) map[string][]string {
	terms := make(map[string][]string, 2*len(filters)+2)
	terms[IDField] = []string{id}
	for name, values := range filters {
		values = slices.DeleteFunc(slices.Clone(values), func(v string) bool { return len(v) > maxValue })
		f := Named(name)
		if f == nil || f.Facet {
			terms[name] = values
		}
		if f != nil && f.ordered != nil {
			terms[rangeField(name)] = distinct(f.ordered(values))
		}
		if f != nil && f.matchesValues() {
			terms[matchField(name)] = f.allSpellings(values)
			terms[CompletionField] = append(terms[CompletionField], f.completionTerms(values)...)
		}
	}
	terms[CompletionField] = distinct(terms[CompletionField])
	maps.DeleteFunc(terms, func(_ string, all []string) bool { return len(all) == 0 })
	return terms
}

func (f *Filter) allSpellings(values []string) (all []string) {
	for _, value := range values {
		if f.spellings != nil {
			all = append(all, f.spellings(f.normalize(value))...)
		} else {
			all = append(all, f.normalize(value))
		}
	}
	return distinct(all)
}
