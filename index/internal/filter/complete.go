package filter

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// completesByPrefix says that the filter has too many values to read them all, so it keeps terms in [CompletionField].
func (f *Filter) completesByPrefix() bool { return f.matchesValues() && (!f.Facet || f.Name == "bug") }

// flagLeadRE matches what stands before a flag's name.
var flagLeadRE = regexp.MustCompile(`^(?:-?(?i:xx):)?[+-]*`)

func (f *Filter) completionTerms(values []string) (terms []string) {
	if !f.completesByPrefix() {
		return nil
	}
	for _, value := range values {
		starts := []string{f.normalize(value)}
		switch f.Name {
		case "bench", "method", "failed":
			value = ShortSymbol(value)
			short := f.normalize(value)
			starts = []string{short, short[strings.LastIndexByte(short, '.')+1:]}
		case "flag":
			value, _, _ = strings.Cut(value, "=")
			signed := f.normalize(value)
			value, starts = flagLeadRE.ReplaceAllString(value, ""), []string{signed, strings.TrimLeft(signed, "+-")}
		}
		for _, start := range starts {
			terms = append(terms, f.Name+":"+start+"\t"+value)
		}
	}
	return terms
}

// Complete returns up to n values that finish what was typed, the commonest first, with their numbers of threads.
func (f *Filter) Complete(
	ctx context.Context, s fulltext.Searcher, typed string, n int,
) (all []fulltext.Count, err error) {
	switch {
	case f.completesByPrefix():
		all, err = f.completeByPrefix(ctx, s, typed, n)
	case f.Facet:
		const commonest = 5000
		all, err = s.Terms(ctx, f.Name, "", commonest)
		all = slices.DeleteFunc(all, func(c fulltext.Count) bool { return !startsAWord(typed, c.Term) })
	}
	for _, choice := range f.Choices {
		if startsAWord(typed, choice) && !slices.ContainsFunc(all, func(c fulltext.Count) bool { return c.Term == choice }) {
			all = append(all, fulltext.Count{Term: choice})
		}
	}
	return all[:min(n, len(all))], err
}

// completeByPrefix keeps a flag's sign, or its lack of one, as it was typed.
func (f *Filter) completeByPrefix(
	ctx context.Context, s fulltext.Searcher, typed string, n int,
) (all []fulltext.Count, _ error) {
	lead := ""
	if f.Name == "flag" {
		lead = flagLeadRE.FindString(typed)
	}
	terms, err := s.Terms(ctx, CompletionField, f.Name+":"+f.normalize(typed), 2*n) // a value has two terms at most
	for _, t := range terms {
		_, value, _ := strings.Cut(t.Term, "\t")
		if !slices.ContainsFunc(all, func(c fulltext.Count) bool { return c.Term == lead+value }) {
			all = append(all, fulltext.Count{Term: lead + value, Docs: t.Docs})
		}
	}
	return all, err
}

// startsAWord reports whether value has what was typed at its start, after a space, or after a slash.
func startsAWord(typed, value string) bool {
	typed, value = Fold(typed), " "+Fold(value)
	return strings.Contains(value, " "+typed) || strings.Contains(value, "/"+typed)
}
