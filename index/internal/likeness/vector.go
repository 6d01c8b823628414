package likeness

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
)

// Rarity gives terms their inverse document frequency.
type Rarity struct {
	Docs int
	Of   map[string]int
}

func (r Rarity) idf(term string) float64 { return r.idfOf(r.Of[term]) }

func (r Rarity) idfOf(docs int) float64 { return math.Log(float64(r.Docs+2) / float64(docs+1)) }

// A title says in ten words what a pasted log buries, so its share of the vector is fixed.
const titleShare = 0.55

// A Vector is a profile's tf-idf weights, of length 1.
type Vector struct {
	*Profile
	rarity  Rarity
	weights map[string]float64
}

// Weigh makes the profile's vector.
func (p *Profile) Weigh(r Rarity) Vector {
	tfidf := func(counts map[string]float64) map[string]float64 {
		weights := make(map[string]float64, len(counts))
		for term, count := range counts {
			weights[term] = math.Log1p(count) * r.idf(term)
		}
		return unit(weights)
	}
	weights := tfidf(p.counts)
	for term, w := range tfidf(p.title) {
		weights[term] += titleShare * w
	}
	return Vector{p, r, unit(weights)}
}

func unit(weights map[string]float64) map[string]float64 {
	length := math.Sqrt(dot(weights, weights))
	for term := range weights {
		weights[term] /= max(length, 1e-9)
	}
	return weights
}

// dot adds in fixed point, so that equal candidates tie exactly however maps are walked.
func dot(a, b map[string]float64) float64 {
	const one = 1 << 32
	var sum int64
	for term, x := range a {
		sum += int64(x * b[term] * one)
	}
	return float64(sum) / one
}

// telling returns the terms for which keep holds, the most telling first.
func (v Vector) telling(keep func(term string) bool) (terms []string) {
	for term := range v.weights {
		if keep(term) {
			terms = append(terms, term)
		}
	}
	slices.SortFunc(terms, func(a, b string) int {
		return cmp.Or(cmp.Compare(v.weights[b], v.weights[a]), strings.Compare(a, b))
	})
	return terms
}

const (
	probeTerms = 30
	signBoost  = 2
)

// Probe returns the nodes that nominate candidates. indexed says that the subject is itself among the docs.
func (v Vector) Probe(indexed bool) (nodes []fulltext.Node) {
	r := v.rarity
	terms := v.telling(func(term string) bool {
		return v.weights[term] > 0 && (r.Of[term] > 1 || r.Of[term] == 1 && !indexed)
	})
	for _, term := range terms[:min(len(terms), probeTerms)] {
		nodes = append(nodes, fulltext.Node{Op: fulltext.Text, Terms: []string{term}, Boost: v.weights[term]})
	}
	for _, s := range v.signs {
		if strength := s.strength * r.specificity(s.symbol); strength > 0 {
			nodes = append(nodes, filter.Is(s.kind.field, s.symbol).Boosted(signBoost*strength))
		}
	}
	return nodes
}
