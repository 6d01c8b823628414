// Package fulltext is the narrow interface to a search engine. Terms and query
// trees are made before they get here, so an engine never sees a user's text.
package fulltext

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// The text fields, ranked together by BM25F.
const (
	Title   = iota
	Lead    // the opening post
	Replies // all other posts
	TextFields
)

// FieldNames names the text fields.
var FieldNames = [TextFields]string{"title", "lead", "replies"}

// FieldWeights says how much a word counts in each text field.
var FieldWeights = [TextFields]float64{5, 1.5, 0.4}

// K1 is BM25's saturation. It is high so that a title's weight still tells.
const K1 = 2

// B is BM25's usual weight of a field's length.
const B = 0.75

// Gap stands between terms that must not form a phrase.
const Gap = ""

// These keyword fields hold a Doc's Date and Updated as "2006-01-02", for ranges.
const (
	DayField        = "day"
	UpdatedDayField = "updated_range"
)

// A Doc is a thread.
type Doc struct {
	ID       string
	Deleted  bool
	Date     time.Time // when it began; zero if unknown
	Updated  time.Time // when it last changed; likewise
	Text     [TextFields]Terms
	Keywords map[string][]string // exact terms by field, each once
}

// A Checkpoint says how much of the store an index covers.
type Checkpoint struct {
	Generation string `json:"generation"` // empty for a new index
	Seq        int64  `json:"seq"`
}

// ErrCorrupt marks an error that only a rebuild mends.
var ErrCorrupt = errors.New("the full-text index is damaged")

// ErrMissing marks an error that catching up mends.
var ErrMissing = errors.New("the full-text index is missing")

// ErrUnavailable marks an error of the cluster that has the index.
var ErrUnavailable = errors.New("the search cluster is down, or refuses requests")

// A Searcher reads an index. It is safe for concurrent use.
type Searcher interface {
	Search(ctx context.Context, req Request) (Result, error)
	// Frequencies counts the docs that have each term in any text field.
	// A common term's count may include docs that were lately replaced.
	Frequencies(ctx context.Context, terms []string) (Frequencies, error)
	// Terms returns up to n of a keyword field's terms that start with prefix, the commonest first.
	Terms(ctx context.Context, field, prefix string, n int) ([]Count, error)
}

// An Engine is an index with its one writer.
type Engine interface {
	Searcher
	Checkpoint(ctx context.Context) (Checkpoint, error)
	// Rebuild begins an empty index, which later batches fill.
	Rebuild(ctx context.Context) error
	// Apply stores docs. The checkpoint moves only if all of them are durable.
	Apply(ctx context.Context, docs []Doc, reached Checkpoint) error
	// Publish follows the last batch of a run. After it, searches see them all.
	Publish(ctx context.Context) error
	Close() error
}

// A Verifier is an [Engine] that keeps its own files, and can read them all for damage.
type Verifier interface {
	Verify() error
}

// An Order is a way to sort hits. Ties go to the newer doc, then the lesser id. In each, undated docs come last.
type Order int

// The orders.
const (
	ByScore Order = iota
	Newest
	Oldest
	LastUpdated
)

// Everything is the Limit that asks for all hits.
const Everything = 1 << 30

// A Request is one search.
type Request struct {
	Match         Node   // which docs are hits
	Rank          []Node // whose scores are summed
	Order         Order
	Offset, Limit int
	Facets        []Facet
	Tallies       []Node // for each, the hits that match it too are counted
}

// A Facet asks for the terms of a keyword field that are commonest in the hits.
type Facet struct {
	Field string
	Size  int
}

// A Result answers a Request.
type Result struct {
	Total   int
	Hits    []Hit
	Facets  map[string][]Count // the commonest first, then by term
	Tallies []int
}

// A Hit is a doc's id and score.
type Hit struct {
	ID    string
	Score float64
}

// A Count is the number of docs with a term.
type Count struct {
	Term string
	Docs int
}

// Frequencies are the statistics behind idf.
type Frequencies struct {
	Docs int
	Of   []int // for each term asked
}

// An Op is the kind of a [Node].
type Op string

// The kinds of node, with what each matches and scores.
const (
	Text    Op = "text"    // Terms in a row in one text field, or in the title alone if Field says so; BM25F
	Keyword Op = "keyword" // any of Terms in Field; 1
	Range   Op = "range"   // a term of Field from Terms[0] up to but not including Terms[1]; 1
	And     Op = "and"     // all Kids, so every doc if there are none; 1
	Or      Op = "or"      // any of Kids, or at least Min of them; the best kid's
	Not     Op = "not"     // not Kids[0]; 1
)

// A Node is a query tree.
type Node struct {
	Op    Op       `json:"op"`
	Field string   `json:"field,omitempty"`
	Terms []string `json:"terms,omitempty"`
	Kids  []Node   `json:"kids,omitempty"`
	Min   int      `json:"min,omitempty"`
	Boost float64  `json:"boost,omitempty"` // multiplies the score; 0 means 1
}

// HasKeyword matches the docs that have any of the terms in a keyword field.
func HasKeyword(field string, terms ...string) Node {
	return Node{Op: Keyword, Field: field, Terms: terms}
}

// Weight is the factor on the node's score.
func (n Node) Weight() float64 {
	if n.Boost == 0 {
		return 1
	}
	return n.Boost
}

// Boosted returns the node with its score multiplied.
func (n Node) Boosted(by float64) Node {
	n.Boost = n.Weight() * by
	return n
}

// String prints what the node matches, as an S-expression.
func (n Node) String() string {
	field := ""
	if n.Field != "" {
		field = n.Field + ":"
	}
	switch {
	case n.Op == Range:
		return fmt.Sprintf("%s[%s,%s)", field, n.Terms[0], n.Terms[1])
	case len(n.Terms) == 1:
		return field + n.Terms[0]
	case len(n.Terms) > 1:
		return field + `"` + strings.Join(n.Terms, " ") + `"`
	}
	words := []string{string(n.Op)}
	if n.Min > 1 {
		words[0] = fmt.Sprintf("%d-of", n.Min)
	}
	for _, kid := range n.Kids {
		words = append(words, kid.String())
	}
	return "(" + strings.Join(words, " ") + ")"
}
