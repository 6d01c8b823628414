package query

import (
	"slices"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
)

// A Plan is a compiled query.
type Plan struct {
	// Marks are the terms to highlight.
	Marks map[string]bool
	// Terms counts those of them that were typed and say something.
	Terms int

	words     []word          // may be missing from a widened hit
	required  []fulltext.Node // phrases, negations and most filters: never widened
	facets    []fulltext.Node // the filters that a click on a facet can add: never widened either
	rank      []fulltext.Node
	headStart float64  // the most that a thread's class adds to its score
	pinned    []string // the threads that the query names
	exact     bool     // whoever writes AND wants every word
}

type compiler struct {
	Plan
	resolve     func(key string) (id string)
	typed       map[string]bool
	afterChange bool // the words say that things were better once
}

// Compile plans the query. resolve gives the id of the thread that holds a key, or "".
func (q *Query) Compile(resolve func(key string) string) *Plan {
	c := &compiler{Plan: Plan{Marks: map[string]bool{}, exact: q.exact}, resolve: resolve, typed: map[string]bool{}}
	var words []word
	for _, clause := range q.Clauses {
		if a := clause.Any[0]; len(clause.Any) == 1 && a.isWord() && !a.Not {
			words = append(words, c.split(a)...)
		} else {
			c.require(clause)
		}
	}
	c.keep(words)
	c.favourPerformance()
	c.Terms = max(1, len(c.typed))
	// Text of which nothing is searchable, such as an address, finds nothing rather than everything.
	if len(q.Clauses) > 0 && len(c.required)+len(c.facets)+len(c.words) == 0 && !q.isWildcard() {
		c.required = append(c.required, not(allOf()))
	}
	return &c.Plan
}

func (q *Query) isWildcard() bool { return len(q.Clauses) == 1 && q.Clauses[0].Any[0].Value == "*" }

// keep takes the query's plain words, less stop words and repeats.
func (c *compiler) keep(words []word) {
	readReleases(words)
	relate(words)
	excuse(words)
	c.afterChange = slices.ContainsFunc(words, func(w word) bool { return w.release || analyze.IsChange(w.typed) })
	anyTells := slices.ContainsFunc(words, func(w word) bool { return !w.stop })
	for _, w := range words {
		repeat := slices.ContainsFunc(c.words, func(seen word) bool { return seen.strict.String() == w.strict.String() })
		if !repeat && (!w.stop || !anyTells) {
			c.words = append(c.words, w)
		}
	}
	for _, w := range c.words {
		c.reward(w)
	}
}

func (c *compiler) require(clause Clause) {
	n, ok := c.clause(clause, true)
	if a, single := clause.Filter(); single && !a.Not && filter.Named(a.Field).Facet {
		c.facets = append(c.facets, n)
	} else if ok {
		c.required = append(c.required, n)
	}
}

// clause compiles what a clause matches, unless none of it is searchable. What is wanted is ranked and highlighted.
func (c *compiler) clause(clause Clause, wanted bool) (_ fulltext.Node, ok bool) {
	var choices []fulltext.Node
	for _, a := range clause.Any {
		if all := c.atom(a, wanted != a.Not); len(all) > 0 && a.Not {
			choices = append(choices, not(allOf(all...)))
		} else if len(all) > 0 {
			choices = append(choices, allOf(all...))
		}
	}
	return anyOf(choices...), len(choices) > 0
}

// atom lists all that a thread must have to match a, whatever Not says.
func (c *compiler) atom(a Atom, wanted bool) (all []fulltext.Node) {
	switch {
	case a.Group != nil:
		for _, clause := range a.Group {
			if n, ok := c.clause(clause, wanted); ok {
				all = append(all, n)
			}
		}
		return all
	case a.Field != "":
		if wanted {
			c.rewardFilter(a)
		}
		return []fulltext.Node{a.filter}
	}
	words := c.split(a)
	if !a.Quoted && wanted {
		relate(words)
	}
	for _, w := range words {
		if !wanted && w.pinned != "" { // the threads that mention a bug are not that bug
			w.strict = among([]string{w.pinned})
		}
		if all = append(all, w.strict); wanted {
			c.reward(w)
		}
	}
	return all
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

func (c *compiler) count(terms []string) {
	for _, term := range terms {
		if !analyze.IsStopWord(term) {
			c.typed[term] = true
		}
	}
}

// Ranked reports whether the query has anything to rank by.
func (p *Plan) Ranked() bool { return len(p.rank) > 0 }

// Strict asks for the threads that satisfy the whole query.
func (p *Plan) Strict() fulltext.Request { return p.request(p.allWords()...) }

func (p *Plan) request(words ...fulltext.Node) fulltext.Request {
	req := fulltext.Request{Match: allOf(slices.Concat(p.facets, p.required, words)...), Rank: slices.Clone(p.rank)}
	if len(p.pinned) > 0 {
		req.Rank = append(req.Rank, among(p.pinned).Boosted(pinnedBoost))
	}
	return req
}

func (p *Plan) allWords() []fulltext.Node {
	all := make([]fulltext.Node, len(p.words))
	for i, w := range p.words {
		all[i] = w.strict
	}
	return all
}

// Except matches every thread but one.
func Except(id string) fulltext.Node { return not(among([]string{id})) }

func among(ids []string) fulltext.Node { return fulltext.HasKeyword(filter.IDField, ids...) }

func not(n fulltext.Node) fulltext.Node {
	return fulltext.Node{Op: fulltext.Not, Kids: []fulltext.Node{n}}
}
