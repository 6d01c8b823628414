package filter

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/fulltext"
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
		if f == nil || f.Facet || f.compile != nil {
			terms[name] = values
		}
		if f == nil || f.compile != nil {
			continue
		}
		var matching []string
		for _, value := range values {
			if f.spellings != nil {
				matching = append(matching, f.spellings(f.normalize(value))...)
			} else {
				matching = append(matching, f.normalize(value))
			}
			if !f.Facet || f.Name == "bug" {
				terms[CompletionField] = append(terms[CompletionField], f.completions(value)...)
			}
		}
		terms[f.matchField()] = distinct(matching)
	}
	if all := terms[CompletionField]; all != nil {
		terms[CompletionField] = distinct(all)
	}
	return terms
}

func (f *Filter) completions(value string) []string {
	starts := []string{f.normalize(value)}
	switch f.Name {
	case "bench", "method", "failed":
		value = ShortSymbol(value)
		short := f.normalize(value)
		starts = []string{short, short[strings.LastIndexByte(short, '.')+1:]}
	case "flag":
		value, _, _ = strings.Cut(value, "=")
		starts = []string{strings.TrimLeft(f.normalize(value), "+-")}
	}
	for i, start := range starts {
		starts[i] = f.Name + ":" + start + "\t" + value
	}
	return starts
}

// CompletionPrefix says which terms complete a value that is being typed.
// A facet's terms are its values as written, and must be sifted by the caller.
func CompletionPrefix(field, typed string) (indexField, prefix string, ok bool) {
	f := Named(field)
	switch {
	case f == nil || f.compile != nil && !f.Facet:
		return "", "", false
	case f.Facet && f.Name != "bug":
		return f.Name, "", true
	case f.Name == "flag":
		return CompletionField, "flag:" + strings.TrimLeft(f.normalize(typed), "+-"), true
	}
	return CompletionField, f.Name + ":" + f.normalize(typed), true
}

// Completed returns the value that a term from [CompletionPrefix] stands for.
func Completed(term fulltext.Count) string { return term.Term[strings.IndexByte(term.Term, '\t')+1:] }
