package query

import (
	"math"
	"slices"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
)

// These outweigh any sum of BM25 scores, and so make tiers.
const (
	allWordsBoost = 1_000
	pinnedBoost   = 10_000
)

// People come here about performance, so threads about it get a head start of
// about half a word. A complaint such as "slow" does not tell them apart: it
// counts little itself, and lengthens the head start.
const (
	headStart          = 1.0
	complaintHeadStart = 1.6
	complaintWeight    = 0.4
)

// A Plan is a compiled query.
type Plan struct {
	// Marks are the terms to highlight.
	Marks map[string]bool
	// Terms counts those of them that were typed and say something.
	Terms int

	required []fulltext.Node // filters, phrases, negations: never widened
	words    []word
	rank     []fulltext.Node
}

type compiler struct {
	Plan
	resolve func(key string) (id string)
	typed   map[string]bool
}

// Compile plans the query. resolve gives the id of the thread that holds a key, or "".
func (q *Query) Compile(resolve func(key string) string) *Plan {
	c := &compiler{Plan: Plan{Marks: map[string]bool{}}, resolve: resolve, typed: map[string]bool{}}
	var words []word
	for _, clause := range q.Clauses {
		if a := clause.Any[0]; len(clause.Any) == 1 && a.Field == "" && !a.Not && !a.Quoted {
			words = append(words, c.words(a)...)
		} else {
			c.require(clause)
		}
	}
	relate(words)
	excuse(words)
	if slices.ContainsFunc(words, func(w word) bool { return !w.stop }) {
		words = slices.DeleteFunc(words, func(w word) bool { return w.stop })
	}
	for _, w := range words {
		if !slices.ContainsFunc(c.Plan.words, func(seen word) bool { return seen.strict.String() == w.strict.String() }) {
			c.Plan.words = append(c.Plan.words, w)
			c.reward(w)
		}
	}
	c.favourPerformance()
	c.Terms = max(1, len(c.typed))
	// Text of which nothing is searchable, such as an address, finds nothing rather than everything.
	if len(q.Clauses) > 0 && len(c.required) == 0 && len(words) == 0 && !q.isWildcard() {
		c.required = append(c.required, not(allOf()))
	}
	return &c.Plan
}

func (q *Query) isWildcard() bool { return len(q.Clauses) == 1 && q.Clauses[0].Any[0].Value == "*" }

func not(n fulltext.Node) fulltext.Node {
	return fulltext.Node{Op: fulltext.Not, Kids: []fulltext.Node{n}}
}

// Except matches every thread but one.
func Except(id string) fulltext.Node { return not(fulltext.HasKeyword(filter.IDField, id)) }

func (c *compiler) require(clause Clause) {
	var choices []fulltext.Node
	for _, a := range clause.Any {
		n, ok := c.atom(a)
		if ok && a.Not {
			n = not(n)
		}
		if ok {
			choices = append(choices, n)
		}
	}
	if len(choices) > 0 {
		c.required = append(c.required, anyOf(choices...))
	}
}

func (c *compiler) atom(a Atom) (fulltext.Node, bool) {
	if a.Field != "" {
		if filter.Named(a.Field).Visible && !a.Not {
			terms := analyze.Phrase(filter.ShortSymbol(a.Value))
			c.mark(text(terms...))
			c.count(terms)
		}
		if a.filter.Op == fulltext.Text && !a.Not {
			c.rank = append(c.rank, a.filter)
		}
		return a.filter, true
	}
	words := c.words(a)
	if !a.Quoted && !a.Not {
		relate(words)
	}
	var all []fulltext.Node
	for _, w := range words {
		all = append(all, w.strict)
		if !a.Not {
			c.reward(w)
		}
	}
	return allOf(all...), len(all) > 0
}

// reward ranks and highlights a word.
func (c *compiler) reward(w word) {
	if w.isComplaint() {
		c.rank = append(c.rank, w.strict.Boosted(complaintWeight))
	} else {
		c.rank = append(c.rank, w.strict)
	}
	for _, part := range w.parts {
		c.rank = append(c.rank, part.Boosted(partWeight))
	}
	if w.pinned != "" {
		c.rank = append(c.rank, fulltext.HasKeyword(filter.IDField, w.pinned).Boosted(pinnedBoost))
	}
	c.mark(w.strict)
	c.count(w.terms)
}

func (c *compiler) count(terms []string) {
	for _, term := range terms {
		if !analyze.IsStopWord(term) {
			c.typed[term] = true
		}
	}
}

func (c *compiler) favourPerformance() {
	if len(c.rank) == 0 {
		return
	}
	by := headStart
	if slices.ContainsFunc(c.Plan.words, word.isComplaint) {
		by = complaintHeadStart
	}
	// Scores spread further apart as a query grows.
	by *= math.Sqrt(float64(max(1, len(c.Plan.words))))
	c.rank = append(c.rank, filter.Is("class", "performance").Boosted(by), filter.Is("class", "regression").Boosted(by))
}

func (c *compiler) mark(n fulltext.Node) {
	if n.Op == fulltext.Text {
		for _, term := range n.Terms {
			c.Marks[term] = true
		}
	}
	for _, kid := range n.Kids {
		c.mark(kid)
	}
}

// Ranked reports whether the query has anything to rank by.
func (p *Plan) Ranked() bool { return len(p.rank) > 0 }

// Words returns the number of words that may be missing from a widened hit.
func (p *Plan) Words() int { return len(p.words) }

// AllWords matches the threads that have every word, whatever the filters say.
func (p *Plan) AllWords() fulltext.Node {
	all := make([]fulltext.Node, len(p.words))
	for i, w := range p.words {
		all[i] = w.strict
	}
	return allOf(all...)
}

// Strict asks for the threads that satisfy the whole query.
func (p *Plan) Strict() fulltext.Request {
	all := slices.Clone(p.required)
	for _, w := range p.words {
		all = append(all, w.strict)
	}
	return fulltext.Request{Match: allOf(all...), Rank: p.rank}
}

// Widened asks also for threads with a third of the words, ranked after those that have all.
func (p *Plan) Widened() fulltext.Request {
	// A complaint alone makes no hit.
	telling := slices.DeleteFunc(slices.Clone(p.words), word.isComplaint)
	if len(telling) == 0 {
		telling = p.words
	}
	some := fulltext.Node{Op: fulltext.Or, Min: max(1, (len(telling)+1)/3)}
	for _, w := range telling {
		some.Kids = append(some.Kids, w.strict)
		if len(w.parts) > 0 && len(p.words) > 1 {
			some.Kids[len(some.Kids)-1] = anyOf(w.strict, anyOf(w.parts...))
		}
	}
	allWords := fulltext.Node{Op: fulltext.And, Kids: []fulltext.Node{p.AllWords()}, Boost: allWordsBoost}
	return fulltext.Request{Match: allOf(append(slices.Clone(p.required), some)...), Rank: append(slices.Clone(p.rank), allWords)}
}
