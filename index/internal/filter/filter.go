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

	values    func(*subject) []string        // in any order; repeats and "" are dropped
	normal    func(folded string) string     // one form of a value, whether typed or found
	spellings func(value string) []string    // what finds a normal value; defaults to itself
	ordered   func(values []string) []string // terms that sort as the values do, for ranges
	// compile reads what is typed, where that may be more than a value: a range, or a phrase.
	compile func(typed string) (fulltext.Node, error)
}

// Named returns the filter with a name or alias, in any case, or nil.
func Named(name string) *Filter {
	name = strings.ToLower(name)
	alias := aliases[name]
	for i := range All {
		if f := &All[i]; f.Name == name || f.Name == alias {
			return f
		}
	}
	return nil
}

// Match matches the threads that have what was typed after the filter's colon.
func (f *Filter) Match(typed string) (fulltext.Node, error) {
	value := f.normalize(typed)
	if value == "" {
		return fulltext.Node{}, fmt.Errorf("%s: needs a value", f.Name)
	}
	if f.compile != nil {
		return f.compile(typed)
	}
	if f.Choices != nil && !slices.Contains(f.Choices, value) {
		return fulltext.Node{}, fmt.Errorf("%s: takes %s", f.Name, strings.Join(f.Choices, ", "))
	}
	return fulltext.HasKeyword(matchField(f.Name), value), nil
}

// Is matches the threads with a filter's value.
func Is(name, value string) fulltext.Node {
	f := Named(name)
	return fulltext.HasKeyword(matchField(f.Name), f.normalize(value))
}

// matchField is the keyword field that holds a filter's spellings.
func matchField(name string) string { return name + "_match" }

// rangeField is the keyword field that holds a filter's ordered terms.
func rangeField(name string) string { return name + "_range" }

// matchesValues reports whether the filter is ever typed with one of its values, and not only with a range.
func (f *Filter) matchesValues() bool { return f.compile == nil || f.normal != nil }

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
func Text(name, value string) string { return name + ":" + Quote(value) }

// Quote spells a filter's value so that it parses as one.
func Quote(value string) string {
	value = unquote(value)
	if strings.ContainsFunc(value, unicode.IsSpace) || strings.HasPrefix(value, ":") || strings.ContainsAny(value, "()|") {
		return `"` + value + `"`
	}
	return value
}

func inTitle(typed string) (fulltext.Node, error) {
	terms := analyze.Phrase(typed)
	if len(terms) == 0 {
		return fulltext.Node{}, errors.New("title: needs a word")
	}
	return fulltext.Node{Op: fulltext.Text, Field: fulltext.FieldNames[fulltext.Title], Terms: terms}, nil
}

// bug refuses what is no bug's key, so that a pasted "Bug: slow startup" is searched as words.
func bug(typed string) (fulltext.Node, error) {
	key := normalBug(Fold(typed))
	if !strings.HasPrefix(key, "jdk-") {
		return fulltext.Node{}, errors.New("bug: takes a JDK bug, such as 8317692 or JDK-8317692")
	}
	return fulltext.HasKeyword(matchField("bug"), key), nil
}
