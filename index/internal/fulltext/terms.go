package fulltext

import "strings"

// Terms are those of one text field, in order. They lie in one string, so they keep no post
// in memory, and the collector need not trace the million terms of a batch.
type Terms struct {
	text string
	ends []int32
}

// NewTerms copies terms.
func NewTerms(terms ...string) Terms {
	t, end := Terms{strings.Join(terms, ""), make([]int32, len(terms))}, 0
	for i, term := range terms {
		end += len(term)
		t.ends[i] = int32(end)
	}
	return t
}

// Len counts the terms, gaps too.
func (t Terms) Len() int { return len(t.ends) }

// All yields each term.
func (t Terms) All(yield func(string) bool) {
	var start int32
	for _, end := range t.ends {
		if !yield(t.text[start:end]) {
			return
		}
		start = end
	}
}
