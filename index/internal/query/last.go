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
}

var (
	lastFilterRE = regexp.MustCompile(`(?:^|[\s(])-?([A-Za-z]+):(?:\s*["“”„]([^"“”„]*)["“”„]?|\s+([^\s:"“”„]+)|((?:[^\s:]\S*)?))$`)
	lastWordRE   = regexp.MustCompile(`[^\s("“”„]*$`)
)

// Last finds what is being typed at the end of text. A filter's value may have spaces, inside quotes.
func Last(text string) Unfinished {
	if m := lastFilterRE.FindStringSubmatch(text); m != nil && filter.Named(m[1]) != nil {
		name := len(text) - len(m[0]) + strings.Index(m[0], m[1])
		return Unfinished{text[:name], filter.Named(m[1]), m[2] + m[3] + m[4]}
	}
	word := lastWordRE.FindString(text)
	if negatedRE.MatchString(word) && !filter.StartsWithOption(word) {
		word = word[len("-"):]
	}
	return Unfinished{Before: strings.TrimSuffix(text, word), Value: word}
}
