package query

import (
	"math"
	"slices"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
)

// A hit's score is the sum of its words' BM25F scores. These say what else counts, against a word that tells.
const (
	synonymWeight = 0.85
	partWeight    = 0.7 // some of a compound name
	// "Slow" and "takes" say that something costs too much, and not what.
	complaintWeight = 0.5
	// "We noticed after upgrading" is in every sufferer's sentence and few bugs, so its words are rare and say nothing.
	narrativeWeight = 0.2
)

// People come here about performance, so threads about it get a head start of
// about half a word. A complaint lengthens it.
const (
	headStart          = 1.0
	complaintHeadStart = 2.0
	// A query that speaks of a change, or of one JDK, is after a regression.
	regressionFactor = 1.3
)

// pinnedBoost outweighs any sum of scores, so that a bug comes before the threads that mention it.
const pinnedBoost = 10_000

// A query of this many words, stop words apart, is taken for a sentence: a description and no list of keywords.
const sentenceWords = 4

// isSentence reports whether the query has so many words that the right thread is likely to lack one.
func (p *Plan) isSentence() bool { return len(p.words) >= sentenceWords }

func (p *Plan) weight(w word) float64 {
	switch {
	case w.isComplaint():
		return complaintWeight
	case p.isSentence() && w.narrative:
		return narrativeWeight
	}
	return 1
}

// telling returns the words that say what the query is about.
// The JDK that somebody runs is none, since it is seldom the one that the bug names.
func (p *Plan) telling() []word {
	return slices.DeleteFunc(slices.Clone(p.words), func(w word) bool { return p.weight(w) < 1 || w.release })
}

// reward ranks and highlights a word.
func (c *compiler) reward(w word) {
	c.rank = append(c.rank, w.strict.Boosted(c.weight(w)))
	for _, part := range w.parts {
		c.rank = append(c.rank, part.Boosted(partWeight*c.weight(w)))
	}
	if w.pinned != "" {
		c.pinned = append(c.pinned, w.pinned)
	}
	if !c.isSentence() || !w.narrative {
		c.mark(w.strict)
		c.count(w.terms)
	}
}

func (c *compiler) rewardFilter(a Atom) {
	if filter.Named(a.Field).Visible {
		terms := analyze.Phrase(filter.ShortSymbol(a.Value))
		c.mark(text(terms...))
		c.count(terms)
	}
	if a.filter.Op == fulltext.Text {
		c.rank = append(c.rank, a.filter)
	}
}

func (c *compiler) favourPerformance() {
	if len(c.rank) == 0 {
		return
	}
	by := headStart
	if c.isSentence() || slices.ContainsFunc(c.words, word.isComplaint) {
		by = complaintHeadStart
	}
	// Scores spread further apart as a query grows.
	by *= math.Sqrt(float64(max(1, len(c.telling()))))
	c.rank = append(c.rank, filter.Is("class", "performance").Boosted(by))
	if c.afterChange {
		by *= regressionFactor
	}
	c.headStart = by
	c.rank = append(c.rank, filter.Is("class", "regression").Boosted(by))
}
