// Package filter defines the filters of the query language. One table, [All],
// gives each its name, its help, its values in a thread, and the spellings that
// find a value. To add a filter, add a row there.
package filter

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/fulltext"
)

// A Filter keeps the threads that have a value.
type Filter struct {
	Name, Help string
	// A facet's values are indexed as written, to be counted, beside the spellings that match them.
	Facet bool
	// Visible says that the value appears in the text, so a snippet can show it.
	Visible bool
	// Choices lists the values, where they are fixed.
	Choices []string

	values    func(*subject) []string     // in any order; repeats and "" are dropped
	normal    func(folded string) string  // one form of a value, whether typed or found
	spellings func(value string) []string // what finds a normal value; defaults to itself
	// compile stands in for normal and spellings, where what is typed is no value but a range or a phrase.
	compile func(typed string) (fulltext.Node, error)
}

// Named returns the filter with a name or alias, in any case, or nil.
func Named(name string) *Filter {
	name = strings.ToLower(name)
	i := slices.IndexFunc(All, func(f Filter) bool { return f.Name == name || f.Name == aliases[name] })
	if i < 0 {
		return nil
	}
	return &All[i]
}

// Match matches the threads that have what was typed after the filter's colon.
func (f *Filter) Match(typed string) (fulltext.Node, error) {
	if f.compile != nil {
		return f.compile(typed)
	}
	value := f.normalize(typed)
	if value == "" {
		return fulltext.Node{}, fmt.Errorf("%s: needs a value", f.Name)
	}
	if f.Choices != nil && !slices.Contains(f.Choices, value) {
		return fulltext.Node{}, fmt.Errorf("%s: takes %s", f.Name, strings.Join(f.Choices, ", "))
	}
	return fulltext.HasKeyword(f.matchField(), value), nil
}

// Is matches the threads with a filter's value.
func Is(name, value string) fulltext.Node {
	f := Named(name)
	return fulltext.HasKeyword(f.matchField(), f.normalize(value))
}

// matchField is the keyword field that holds a filter's spellings.
func (f *Filter) matchField() string { return f.Name + "_match" }

func (f *Filter) normalize(value string) string {
	if value = Fold(value); f.normal != nil {
		return f.normal(value)
	}
	return value
}

// Fold gives a value in lower case, with single spaces and no quotes.
func Fold(s string) string { return strings.ToLower(strings.Join(strings.Fields(unquote(s)), " ")) }

// IsQuote reports whether r opens or closes a phrase. Word processors and phones curl quotes.
func IsQuote(r rune) bool { return r == '"' || r == '“' || r == '”' || r == '„' }

func unquote(s string) string {
	return strings.Map(func(r rune) rune {
		if IsQuote(r) {
			return -1
		}
		return r
	}, s)
}

// Text spells a filter so that it parses as one.
func Text(name, value string) string {
	value = unquote(value)
	if strings.ContainsFunc(value, unicode.IsSpace) || strings.HasPrefix(value, ":") {
		value = `"` + value + `"`
	}
	return name + ":" + value
}

func inTitle(typed string) (fulltext.Node, error) {
	terms := analyze.Phrase(typed)
	if len(terms) == 0 {
		return fulltext.Node{}, errors.New("title: needs a word")
	}
	return fulltext.Node{Op: fulltext.Text, Field: fulltext.FieldNames[fulltext.Title], Terms: terms}, nil
}
