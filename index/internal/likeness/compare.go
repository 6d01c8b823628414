package likeness

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/filter"
)

// A feature is a filter whose shared values are evidence of a shared cause.
type feature struct {
	field     string
	weight    float64 // log-odds, when all values are shared
	nominates bool    // rare enough to find candidates by
	key       func(value string) string
	says      string
}

func same(value string) string { return value }

var features = []feature{
	{"failed", 2.5, true, filter.ShortSymbol, "both fail to inline %s"},
	{"reason", 0.8, false, same, "same inlining failure: %s"},
	{"bench", 2, true, filter.ShortSymbol, "same benchmark: %s"},
	{"method", 1.2, true, filter.ShortSymbol, "same methods: %s"},
	{"insn", 1, false, same, "similar instruction mix: %s"},
	{"flag", 0.4, false, same, "same flags: %s"},
	{"bad", 0.5, false, filter.Release, "both began in JDK %s"},
	{"jdk", 0.15, false, filter.Release, "both name JDK %s"},
}

// Likeness is the cosine of the words, times a power of the days apart: a
// problem tends to be reported again soon. The power was chosen on duplicates
// that Apache Hadoop's contributors linked; docs/search.md has the method.
const (
	daysPower   = -0.18
	unknownDays = 200
	// The confidence is one half at this likeness, and rises with its cube.
	even      = 0.17
	steepness = 3
)

// A Match is a candidate's likeness to the subject.
type Match struct {
	Confidence float64

	subject, other Vector
	days           float64 // apart
}

// Compare measures a candidate against the subject v.
func (v Vector) Compare(other Vector) Match {
	m := Match{subject: v, other: other, days: unknownDays}
	if !v.date.IsZero() && !other.date.IsZero() {
		m.days = math.Abs(v.date.Sub(other.date).Hours()) / 24
	}
	likeness := (dot(v.weights, other.weights) + 0.02) * math.Pow(m.days+5, daysPower)
	odds := steepness * math.Log(likeness/even)
	for _, f := range features {
		_, overlap := f.shared(v.Profile, other.Profile)
		odds += f.weight * overlap
	}
	m.Confidence = 1 / (1 + math.Exp(-odds))
	return m
}

// shared returns the values that both have, and their share of all, from 0 to 1.
func (f feature) shared(a, b *Profile) (values []string, overlap float64) {
	if len(a.filters[f.field]) == 0 || len(b.filters[f.field]) == 0 {
		return nil, 0
	}
	keys := func(p *Profile) map[string]bool {
		set := map[string]bool{}
		for _, value := range p.filters[f.field] {
			set[f.key(value)] = true
		}
		return set
	}
	mine, theirs := keys(a), keys(b)
	for key := range mine {
		if theirs[key] {
			values = append(values, key)
		}
	}
	slices.Sort(values)
	return values, float64(len(values)) / math.Sqrt(float64(len(mine)*len(theirs)))
}

// Reasons says what the two have in common, the strongest evidence first.
func (m Match) Reasons() []string {
	var strong, weak []string
	for _, f := range features {
		values, overlap := f.shared(m.subject.Profile, m.other.Profile)
		if len(values) == 0 || f.field == "insn" && overlap < 0.5 {
			continue
		}
		if reason := fmt.Sprintf(f.says, some(values, 3)); f.weight > 0.5 {
			strong = append(strong, reason)
		} else {
			weak = append(weak, reason)
		}
	}
	if a, b := m.subject.title, m.other.title; dot(a, b) > 0.5*math.Sqrt(dot(a, a)*dot(b, b)) {
		strong = append(strong, "a similar title")
	}
	if words := m.sharedWords(6); len(words) > 0 {
		strong = append(strong, "shared words: "+strings.Join(words, ", "))
	}
	if m.days < 1 {
		weak = append(weak, "begun within a day of each other")
	} else if m.days <= 30 {
		weak = append(weak, fmt.Sprintf("begun within %.0f days of each other", math.Floor(m.days)+1))
	}
	return slices.Concat([]string{}, strong, weak)
}

func some(values []string, n int) string {
	if len(values) <= n {
		return strings.Join(values, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(values[:n], ", "), len(values)-n)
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
