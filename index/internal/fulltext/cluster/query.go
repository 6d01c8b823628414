package cluster

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// maxClauses is the default of indices.query.bool.max_clause_count, which counts a query's leaves.
const maxClauses = 1024

// A query is a node of OpenSearch's query DSL. One field is set; maps are by index field.
type query struct {
	MatchNone     *struct{}           `json:"match_none,omitempty"`
	Term          map[string]term     `json:"term,omitempty"`
	AnyTerm       map[string][]string `json:"terms,omitempty"`
	Prefix        map[string]term     `json:"prefix,omitempty"`
	Phrase        map[string]phrase   `json:"match_phrase,omitempty"`
	Range         map[string]bounds   `json:"range,omitempty"`
	Bool          *boolean            `json:"bool,omitempty"`
	DisMax        *disMax             `json:"dis_max,omitempty"`
	ConstantScore *constantScore      `json:"constant_score,omitempty"`
	ScriptScore   *scriptScore        `json:"script_score,omitempty"`
}

type (
	term struct {
		Value string  `json:"value"`
		Boost float64 `json:"boost,omitempty"`
	}
	phrase struct {
		Terms string  `json:"query"`
		Boost float64 `json:"boost,omitempty"`
	}
	bounds struct {
		From   string `json:"gte"`
		Before string `json:"lt"`
	}
	boolean struct {
		Filter  []query `json:"filter,omitempty"`
		Should  []query `json:"should,omitempty"`
		MustNot []query `json:"must_not,omitempty"`
		Least   int     `json:"minimum_should_match,omitempty"`
	}
	disMax struct {
		Queries []query `json:"queries"`
	}
	constantScore struct {
		Filter query   `json:"filter"`
		Boost  float64 `json:"boost"`
	}
	scriptScore struct {
		Query  query  `json:"query"`
		Script script `json:"script"`
	}
	script struct {
		Source string             `json:"source"`
		Params map[string]float64 `json:"params"`
	}
)

var (
	matchNone  = query{MatchNone: &struct{}{}}
	everything = query{Bool: &boolean{}}
)

func each[T any](nodes []fulltext.Node, compile func(fulltext.Node) T) []T {
	all := make([]T, len(nodes))
	for i, n := range nodes {
		all[i] = compile(n)
	}
	return all
}

// match compiles what n matches.
func match(n fulltext.Node) query {
	switch n.Op {
	case fulltext.Text:
		return inRow(cmp.Or(n.Field, anyTextField), n.Terms, 0)
	case fulltext.Keyword:
		return query{AnyTerm: map[string][]string{keywordPrefix + n.Field: n.Terms}}
	case fulltext.Range:
		return query{Range: map[string]bounds{keywordPrefix + n.Field: {n.Terms[0], n.Terms[1]}}}
	case fulltext.And:
		return query{Bool: &boolean{Filter: each(n.Kids, match)}}
	case fulltext.Not:
		return query{Bool: &boolean{MustNot: each(n.Kids, match)}}
	}
	if least := max(1, n.Min); least <= len(n.Kids) {
		return query{Bool: &boolean{Should: each(n.Kids, match), Least: least}}
	}
	return matchNone
}

func inRow(field string, terms []string, boost float64) query {
	if len(terms) == 1 {
		return query{Term: map[string]term{field: {terms[0], boost}}}
	}
	return query{Phrase: map[string]phrase{field: {strings.Join(terms, " "), boost}}}
}

// A ranker compiles scores. It has idf over the whole index, which no shard knows.
type ranker struct {
	docs   int
	having map[string]int // by text node
}

// scoredTexts lists the text nodes whose idf counts.
func scoredTexts(nodes []fulltext.Node) (texts []fulltext.Node) {
	for _, n := range nodes {
		switch n.Op {
		case fulltext.Text:
			texts = append(texts, n)
		case fulltext.Or:
			texts = append(texts, scoredTexts(n.Kids)...)
		}
	}
	return texts
}

// A scorer is a query with the most that it can score, and its number of leaves.
type scorer struct {
	query
	most    float64
	clauses int
}

func (r ranker) score(n fulltext.Node) scorer {
	switch n.Op {
	case fulltext.Text:
		return r.bm25f(n)
	case fulltext.Or:
		s := scorer{query: query{DisMax: &disMax{}}}
		for _, kid := range n.Kids {
			if k := r.score(kid.Boosted(n.Weight())); k.most > 0 {
				s.DisMax.Queries, s.most, s.clauses = append(s.DisMax.Queries, k.query), max(s.most, k.most), s.clauses+k.clauses
			}
		}
		return s
	}
	return scorer{query{ConstantScore: &constantScore{match(n), n.Weight()}}, n.Weight(), leaves(n)}
}

func (r ranker) bm25f(n fulltext.Node) scorer {
	df := float64(r.having[n.String()])
	if df == 0 {
		return scorer{}
	}
	var fields []query
	for f, field := range fulltext.FieldNames {
		if n.Field == "" || n.Field == field {
			// OpenSearch runs the script once for each term of a phrase, and adds the results.
			fields = append(fields, inRow(field, n.Terms, fulltext.FieldWeights[f]/float64(len(n.Terms))))
		}
	}
	idf := n.Weight() * math.Log(1+(float64(r.docs)-df+0.5)/(df+0.5))
	saturate := script{"params.idf * _score / (_score + params.k1)", map[string]float64{"idf": idf, "k1": fulltext.K1}}
	return scorer{query{ScriptScore: &scriptScore{query{Bool: &boolean{Should: fields}}, saturate}}, idf, len(fields)}
}

// leaves counts the clauses of match(n). A negation has one for "everything".
func leaves(n fulltext.Node) (sum int) {
	if len(n.Kids) == 0 || n.Op == fulltext.Not {
		sum = 1
	}
	for _, kid := range n.Kids {
		sum += leaves(kid)
	}
	return sum
}

// rank compiles a request's scores. Where the clauses run out, the weakest do not count.
func (r ranker) rank(req fulltext.Request) (should []query) {
	scorers := each(req.Rank, r.score)
	slices.SortStableFunc(scorers, func(a, b scorer) int { return cmp.Compare(b.most, a.most) })
	room := maxClauses - leaves(req.Match)
	for _, s := range scorers {
		if s.most > 0 && s.clauses < room {
			should, room = append(should, s.query), room-s.clauses
		}
	}
	return should
}
