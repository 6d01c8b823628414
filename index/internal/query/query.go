// Package query reads what users type into the search box, and compiles it
// into the trees that a search engine runs.
//
// No text is a syntax error. What does not read as an operator or a filter is
// searched as words, with a note where the user probably meant something else.
package query

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
)

// A Query matches threads that satisfy all of its clauses.
type Query struct {
	Text    string
	Clauses []Clause
	Sort    string // from sort:date and the like
	Notes   []string
	exact   bool // it spells out an AND

	endsWell func() bool // [Query.takesFilter], worked out once for all the values of all facets
}

// A Clause is one atom, or several joined by OR.
type Clause struct {
	Any        []Atom
	Start, End int // in the text
}

// An Atom is a word, a phrase, a filter, or clauses in brackets.
type Atom struct {
	Not    bool
	Field  string // of a filter
	Value  string
	Quoted bool
	Group  []Clause // empty but not nil for "()"
	filter fulltext.Node
}

// Match matches the threads that have a filter's value, whatever Not says.
func (a Atom) Match() fulltext.Node { return a.filter }

// Rewrite replaces what each filter with a name matches, for one whose values are not in the index.
func (q *Query) Rewrite(name string, replace func(fulltext.Node) fulltext.Node) {
	rewrite(q.Clauses, name, replace)
}

func rewrite(clauses []Clause, name string, replace func(fulltext.Node) fulltext.Node) {
	for _, c := range clauses {
		for i := range c.Any {
			if a := &c.Any[i]; a.Field == name {
				a.filter = replace(a.filter)
			} else {
				rewrite(a.Group, name, replace)
			}
		}
	}
}

func (a Atom) isWord() bool { return a.Field == "" && a.Group == nil && !a.Quoted }

// Filter returns the clause's atom if the clause is a single filter.
func (c Clause) Filter() (Atom, bool) { return c.Any[0], len(c.Any) == 1 && c.Any[0].Field != "" }

// HasWords reports whether the clause has anything but filters.
func (c Clause) HasWords() bool {
	return slices.ContainsFunc(c.Any, func(a Atom) bool {
		return a.Field == "" && (len(a.Group) == 0 || slices.ContainsFunc(a.Group, Clause.HasWords))
	})
}

// Without returns the query's text less one clause.
func (q *Query) Without(c Clause) string {
	before, after := strings.TrimSpace(q.Text[:c.Start]), strings.TrimSpace(q.Text[c.End:])
	for _, and := range []string{"AND", "&&"} {
		if before = strings.TrimSuffix(before, " "+and); before == "" {
			after = strings.TrimPrefix(after, and+" ")
		}
	}
	return strings.TrimSpace(before + " " + after)
}

// Find returns the clause that is the filter name:value, however the value is spelled.
func (q *Query) Find(name, value string) (Clause, bool) {
	want, err := filter.Named(name).Match(value)
	for _, c := range q.Clauses {
		if a, ok := c.Filter(); ok && err == nil && !a.Not && a.Field == name && a.filter.String() == want.String() {
			return c, true
		}
	}
	return Clause{}, false
}

// takesFilter reports whether a filter can be written after the query.
func (q *Query) takesFilter() bool {
	const name, value = "label", "in quotes"
	parsed, err := Parse(strings.TrimSpace(q.Text) + " " + filter.Text(name, value))
	if err != nil {
		return true // the search names the limit
	}
	last, ok := Atom{}, false
	if n := len(parsed.Clauses); n > len(q.Clauses) {
		last, ok = parsed.Clauses[n-1].Filter()
	}
	return ok && !last.Not && last.Field == name && parsed.exact == q.exact
}

// Toggle returns the query's text with the filter name:value added, or removed if it was there.
func (q *Query) Toggle(name, value string) string {
	if c, ok := q.Find(name, value); ok {
		return q.Without(c)
	}
	text, added := strings.TrimSpace(q.Text), filter.Text(name, value)
	if q.endsWell() {
		return strings.TrimSpace(text + " " + added)
	}
	// An open quote or a last operator took the filter, so it goes in front. There a first operator would.
	if first := strings.TrimLeft(text, ") \t"); startsWithOperator(first) {
		text = "(" + first + ")"
	}
	return added + " " + text
}
