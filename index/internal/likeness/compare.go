package likeness

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/analyze"
)

// A Model gives the log-odds that two reports are of one problem, as a weight for each of the [Match]'s Inputs.
type Model [3]float64

// Fitted is the logistic regression on the duplicates that Apache Hadoop's
// contributors linked. docs/search.md has the method, and TestFitLikeness repeats it.
var Fitted = Model{2.53, 3.52, -0.52}

// Probability applies the model.
func (m Model) Probability(inputs [3]float64) float64 {
	odds := 0.0
	for i, weight := range m {
		odds += weight * inputs[i]
	}
	return 1 / (1 + math.Exp(-odds))
}

const (
	// unknownDays stands for the days between a pasted text and a thread. It is about the median of Hadoop's duplicates.
	unknownDays = 40
	// leastWords keeps one shared word from making a short text like anything.
	leastWords  = 2
	leastCosine = 0.02
	// A sentence has too few words for a high cosine with any thread. These log-odds
	// are fitted to symptoms whose issue is known.
	symptomOdds = 1.75
)

// A Match is a candidate's likeness to the subject.
type Match struct {
	Confidence float64
	Words      float64 // the confidence that words and dates give alone
	// Inputs are 1, and the logarithms of the cosine of the words and of the days apart.
	Inputs [3]float64

	subject, other Vector
	days           float64  // apart; negative if not known
	signs          [][]sign // shared, by kind
}

// Compare measures a candidate against the subject v.
func (v Vector) Compare(other Vector) Match {
	m := Match{subject: v, other: other, days: -1}
	days, cosine := float64(unknownDays), 0.0
	if !v.date.IsZero() && !other.date.IsZero() {
		days = math.Abs(v.date.Sub(other.date).Hours()) / 24
		m.days = days
	}
	if m.wordsCount() {
		cosine = dot(v.weights, other.weights)
	}
	m.Inputs = [3]float64{1, math.Log(cosine + leastCosine), math.Log1p(days)}
	model := Fitted
	if v.brought == aSymptom {
		model[0] += symptomOdds
	}
	m.Words = model.Probability(m.Inputs)
	doubt := 1 - m.Words
	for _, kind := range signKinds {
		shared := v.sharedSigns(kind, other.Profile)
		m.signs = append(m.signs, shared)
		doubt *= 1 - signConfidence(kind, shared, other.Profile)
	}
	m.Confidence = 1 - doubt
	return m
}

func (m Match) wordsCount() bool {
	return m.subject.brought != aRun && (len(m.subject.counts) > fewTerms || len(m.sharedWords(leastWords)) == leastWords)
}

// Empty reports whether the two have nothing in common that counts.
func (m Match) Empty() bool {
	return !m.wordsCount() && !slices.ContainsFunc(m.signs, func(shared []sign) bool { return len(shared) > 0 })
}

// Reasons says what the two have in common, the strongest evidence first.
func (m Match) Reasons() []string {
	reasons := []string{}
	for i, kind := range signKinds {
		if len(m.signs[i]) > 0 {
			reasons = append(reasons, kind.reason(m.signs[i]))
		}
	}
	if a, b := m.subject.title, m.other.title; dot(a, b) > 0.5*math.Sqrt(dot(a, a)*dot(b, b)) {
		reasons = append(reasons, "a similar title")
	}
	if words := m.sharedWords(6); len(words) > 0 && m.wordsCount() {
		reasons = append(reasons, "shared words: "+strings.Join(words, ", "))
	}
	if m.days >= 0 && m.days < 1 {
		reasons = append(reasons, "begun within a day of each other")
	} else if m.days >= 1 && m.days <= 30 {
		reasons = append(reasons, fmt.Sprintf("begun within %.0f days of each other", math.Floor(m.days)+1))
	}
	return reasons
}

// sharedWords spells the most telling shared terms as the candidate does, so that nothing of a pasted text is echoed.
func (m Match) sharedWords(n int) (words []string) {
	spellings := map[string]string{}
	for _, t := range analyze.Append(nil, m.other.text) {
		if spellings[t.Term] == "" {
			spellings[t.Term] = m.other.text[t.Start:t.End]
		}
	}
	for _, term := range m.subject.telling(func(term string) bool { return len(spellings[term]) > 1 }) {
		word := spellings[term]
		if !slices.ContainsFunc(words, func(w string) bool { return strings.Contains(w, word) }) {
			words = append(slices.DeleteFunc(words, func(w string) bool { return strings.Contains(word, w) }), word)
		}
		if len(words) == n {
			break
		}
	}
	return words
}
