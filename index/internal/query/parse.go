// Package query reads what users type into the search box, and compiles it
// into the trees that a search engine runs.
//
// No text is a syntax error. What does not read as an operator or a filter is
// searched as words, with a note where the user probably meant something else.
package query

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
)

// Limits on a query. Longer text is a job for similar.
const (
	MaxBytes = 4096
	MaxTerms = 200
)

const notNote = "NOT was searched as a word; to leave a word out, write -word"

// A Query matches threads that satisfy all of its clauses.
type Query struct {
	Text    string
	Clauses []Clause
	Sort    string // from sort:date and the like
	Notes   []string
}

// A Clause is one atom, or several joined by OR.
type Clause struct {
	Any        []Atom
	Start, End int // in the text
}

// An Atom is a word, a phrase or a filter.
type Atom struct {
	Not    bool
	Field  string // of a filter
	Value  string
	Quoted bool
	filter fulltext.Node
}

// Match matches the threads that have a filter's value, whatever Not says.
func (a Atom) Match() fulltext.Node { return a.filter }

// Parse fails only on text past the limits.
func Parse(text string) (*Query, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the query has %d bytes, and the limit is %d; give long text to similar", len(text), MaxBytes)
	}
	text = strings.ToValidUTF8(text, " ")
	if n := len(analyze.Phrase(text)); n > MaxTerms {
		return nil, fmt.Errorf("the query has %d terms, and the limit is %d; give long text to similar", n, MaxTerms)
	}
	q := &Query{Text: text}
	or := false
	for start := skipSpace(text, 0); start < len(text); {
		atom, end := q.atom(start)
		if text[start:end] == "NOT" && !slices.Contains(q.Notes, notNote) {
			q.Notes = append(q.Notes, notNote)
		}
		switch last := len(q.Clauses) - 1; {
		case text[start:end] == "OR" && last >= 0 && skipSpace(text, end) < len(text):
			or = true
		case atom.Field == "sort":
			q.Sort = strings.ToLower(atom.Value)
		case or:
			q.Clauses[last].Any, q.Clauses[last].End, or = append(q.Clauses[last].Any, atom), end, false
		default:
			q.Clauses = append(q.Clauses, Clause{Any: []Atom{atom}, Start: start, End: end})
		}
		start = skipSpace(text, end)
	}
	return q, nil
}

func skipSpace(text string, at int) int {
	return len(text) - len(strings.TrimLeftFunc(text[at:], unicode.IsSpace))
}

func wordEnd(text string, at int) int {
	if n := strings.IndexFunc(text[at:], unicode.IsSpace); n >= 0 {
		return at + n
	}
	return len(text)
}

var fieldRE = regexp.MustCompile(`^([A-Za-z]+):[^\s:]`)

func (q *Query) atom(start int) (a Atom, end int) {
	text, at := q.Text, start
	if next, _ := utf8.DecodeRuneInString(text[at+1:]); text[at] == '-' && (unicode.IsLetter(next) || filter.IsQuote(next)) && !filter.StartsWithOption(text[at:]) {
		a.Not, at = true, at+1
	}
	if m := fieldRE.FindStringSubmatch(text[at:]); m != nil {
		if f := filter.Named(m[1]); f != nil {
			a.Value, a.Quoted, end = value(text, at+len(m[1])+1)
			var err error
			if a.filter, err = f.Match(a.Value); err == nil {
				a.Field = f.Name
				return a, end
			}
			q.Notes = append(q.Notes, fmt.Sprintf("%s was searched as words: %v", text[at:end], err))
		}
	}
	a.Value, a.Quoted, end = value(text, at)
	if _, n := jdk.ScanNamed(text[at:]); n > 0 {
		end = wordEnd(text, at+n) // "JDK 23" is one word
		a.Value = text[at:end]
	}
	return a, end
}

// value reads a word or a phrase. A quote that is never closed is part of a word.
func value(text string, at int) (v string, quoted bool, end int) {
	if r, size := utf8.DecodeRuneInString(text[at:]); filter.IsQuote(r) {
		if n := strings.IndexFunc(text[at+size:], filter.IsQuote); n >= 0 {
			_, closing := utf8.DecodeRuneInString(text[at+size+n:])
			return text[at+size : at+size+n], true, at + size + n + closing
		}
	}
	end = wordEnd(text, at)
	return text[at:end], false, end
}

// Filter returns the clause's atom if the clause is a single filter.
func (c Clause) Filter() (Atom, bool) { return c.Any[0], len(c.Any) == 1 && c.Any[0].Field != "" }

// Without returns the query's text less one clause.
func (q *Query) Without(c Clause) string {
	return strings.TrimSpace(strings.TrimSpace(q.Text[:c.Start]) + " " + strings.TrimSpace(q.Text[c.End:]))
}

// Find returns the clause that is the filter field:value.
func (q *Query) Find(field, value string) (Clause, bool) {
	for _, c := range q.Clauses {
		if a, ok := c.Filter(); ok && !a.Not && a.Field == field && filter.Fold(a.Value) == filter.Fold(value) {
			return c, true
		}
	}
	return Clause{}, false
}

// Toggle returns the query's text with the filter field:value added, or removed if it was there.
func (q *Query) Toggle(field, value string) string {
	if c, ok := q.Find(field, value); ok {
		return q.Without(c)
	}
	text, added := strings.TrimSpace(q.Text), filter.Text(field, value)
	after := strings.TrimSpace(text + " " + added)
	parsed, err := Parse(after)
	if err != nil {
		return after // the search names the limit
	}
	if _, ok := parsed.Find(field, value); ok || len(q.Clauses) == 0 {
		return after
	}
	// An open quote or a last OR took the filter, so it goes in front. There a first OR would, unless it is spelled as a word.
	if first := q.Clauses[0].Start; q.Text[first:wordEnd(q.Text, first)] == "OR" {
		text = strings.TrimSpace(q.Text[:first] + "or" + q.Text[first+len("OR"):])
	}
	return added + " " + text
}
