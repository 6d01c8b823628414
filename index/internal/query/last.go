package query

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/index/internal/filter"
)

// An Unfinished is the word or filter with which a query ends, while it is being typed.
type Unfinished struct {
	Before string         // all the text before it, with its minus and brackets
	Filter *filter.Filter // nil for a word
	Value  string         // the word, or the filter's value so far
	named  bool           // Before has the filter's name, as in gc:(g1 OR z
}

// quoting compiles a pattern in which Q stands for the quotation marks.
func quoting(pattern string) *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(pattern, "Q", `"“”„`))
}

const filterName = `(?:^|[\s(|])-?([A-Za-z]+):`

var (
	lastFilterRE = quoting(filterName + `(?:\s*[Q]([^Q]*)[Q]?|\s+([^\s:Q]+)|((?:[^\s:|][^\s|]*)?))$`)
	// One of several values: gc:(g1 OR z, author:("Bo Lark" OR "Ada Q, or gc:g1|z.
	lastChoiceRE = quoting(filterName + `(?:\s*\((?:(?:[Q][^Q]*[Q]|[^Q)])*[\s(|])?|[^\sQ()]*\|)(-?[Q][^Q]*|[^\sQ()|]*)$`)
	lastWordRE   = quoting(`[^\s(|Q]*$`)
)

// Last finds what is being typed at the end of text. A filter's value may have spaces, inside quotes.
func Last(text string) Unfinished {
	m := lastChoiceRE.FindStringSubmatch(text)
	if m != nil && filter.Named(m[1]) != nil && !startsWithFilter(unsigned(m[2])) {
		value := unsigned(m[2])
		return Unfinished{strings.TrimSuffix(text, value), filter.Named(m[1]), strings.TrimFunc(value, filter.IsQuote), true}
	}
	if m := lastFilterRE.FindStringSubmatch(text); m != nil && filter.Named(m[1]) != nil {
		name := len(text) - len(m[0]) + strings.Index(m[0], m[1])
		return Unfinished{Before: text[:name], Filter: filter.Named(m[1]), Value: m[2] + m[3] + m[4]}
	}
	word := unsigned(lastWordRE.FindString(text))
	return Unfinished{Before: strings.TrimSuffix(text, word), Value: word}
}

// unsigned drops a minus that negates.
func unsigned(word string) string {
	if negatedRE.MatchString(word) && !filter.StartsWithOption(word) {
		return word[len("-"):]
	}
	return word
}

// Spell gives what is to follow Before, for a finished word or value.
func (u Unfinished) Spell(value string) string {
	switch {
	case u.Filter == nil:
		return value
	case u.named:
		return filter.Quote(value)
	}
	return filter.Text(u.Filter.Name, value)
}
