package likeness

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/filter"
)

// A sign is what an artifact shows to be hot, failing or measured. One rare
// sign in common makes two reports alike, whatever else they hold.
type sign struct {
	kind     *signKind
	symbol   string  // without its package
	reason   string  // of a failure
	strength float64 // the confidence that it gives if the symbol is rare
}

// A signKind names the filter under which a thread has such symbols.
type signKind struct{ field, says string }

var (
	failing  = &signKind{"failed", "both fail to inline %s"}
	hot      = &signKind{"method", "names what is hot: %s"}
	measured = &signKind{"bench", "same benchmark: %s"}

	signKinds = []*signKind{failing, hot, measured}
)

// No labelled set has artifacts, so these are judged and not fitted.
const (
	failingStrength  = 0.9
	hotStrength      = 0.9 // of a symbol that takes all the time
	measuredStrength = 0.6
	otherReason      = 0.5 // the callee fails in both, but not for the same reason
	inPassing        = 0.1 // a thread that is not about speed names the method, as a stack trace does

	leastHot  = 0.05
	mostSigns = 100 // of a kind
)

func signsOf(r *extract.Report) []sign {
	return slices.Concat(failingSigns(r), hotSigns(r), measuredSigns(r))
}

// failingSigns trusts an excerpt to show what matters. Of a whole log it leaves
// out the cold calls, and what the JDK compiles of its own at start-up.
func failingSigns(r *extract.Report) (signs []sign) {
	for _, f := range r.Failures() {
		if len(r.Logs) == 0 || !f.Incidental && !f.InJDK {
			signs = appendSign(signs, sign{failing, shortName(f.Callee), f.Reason, failingStrength})
		}
	}
	return signs
}

func hotSigns(r *extract.Report) (signs []sign) {
	for symbol, share := range r.Hot() {
		if share >= leastHot && !strings.HasPrefix(symbol, "[") { // "[unknown]"
			signs = append(signs, sign{hot, shortName(symbol), "", hotStrength * math.Sqrt(share)})
		}
	}
	slices.SortFunc(signs, func(a, b sign) int {
		return cmp.Or(cmp.Compare(b.strength, a.strength), strings.Compare(a.symbol, b.symbol))
	})
	return signs[:min(len(signs), mostSigns)]
}

func measuredSigns(r *extract.Report) (signs []sign) {
	for _, a := range r.Artifacts {
		for _, row := range a.Rows {
			if a.Format != "prose" {
				signs = appendSign(signs, sign{measured, shortName(row.Benchmark), "", measuredStrength})
			}
		}
	}
	return signs
}

func appendSign(signs []sign, s sign) []sign {
	if len(signs) == mostSigns || slices.ContainsFunc(signs, func(o sign) bool { return o.symbol == s.symbol }) {
		return signs
	}
	return append(signs, s)
}

func shortName(symbol string) string { return filter.ShortSymbol(filter.Symbol(symbol)) }

var separators = strings.NewReplacer("::", ".", "#", ".")

func symbolKey(symbol string) string { return strings.ToLower(separators.Replace(shortName(symbol))) }

// sharedSigns returns the subject's signs of a kind that the other has, the strongest first.
func (v Vector) sharedSigns(kind *signKind, other *Profile) (shared []sign) {
	var spellings map[string]string
	for _, s := range v.signs {
		if s.kind != kind {
			continue
		}
		if spellings == nil {
			spellings = other.symbols(kind)
		}
		// The other's spelling is shown, so that nothing of a pasted text is echoed.
		if s.symbol = spellings[symbolKey(s.symbol)]; s.symbol == "" {
			continue
		}
		if s.strength *= v.rarity.specificity(s.symbol) * s.relevance(other); s.strength > 0 {
			shared = append(shared, s)
		}
	}
	slices.SortStableFunc(shared, func(a, b sign) int { return cmp.Compare(b.strength, a.strength) })
	return shared
}

func (s sign) relevance(other *Profile) float64 {
	switch {
	case s.kind == failing && !other.hasReason(s.reason):
		return otherReason
	case s.kind == hot && slices.Contains(other.filters["class"], "other") &&
		!slices.Contains(other.filters["has"], "profile"):
		return inPassing
	}
	return 1
}

func (p *Profile) symbols(kind *signKind) map[string]string {
	spellings := map[string]string{}
	for _, value := range p.filters[kind.field] {
		spellings[symbolKey(value)] = shortName(value)
	}
	return spellings
}

func (p *Profile) hasReason(reason string) bool {
	return slices.ContainsFunc(p.filters["reason"], func(r string) bool { return strings.EqualFold(r, reason) })
}

// signConfidence is that of the strongest shared sign. A long tree or table
// shares something with anything, so it counts by how much of it is shared.
func signConfidence(kind *signKind, shared []sign, other *Profile) float64 {
	if len(shared) == 0 {
		return 0
	}
	if kind == hot {
		return shared[0].strength
	}
	return shared[0].strength * math.Sqrt(float64(len(shared))/float64(len(other.symbols(kind))))
}

// A symbol tells nothing if its rarest word has less than this share of the
// highest possible idf, and all that it can from the second on. Among 5,000
// threads, that is a word in 100 and a word in 6.
const commonWord, rareWord = 0.5, 0.85

// specificity is 0 for a symbol of common words, such as String::length, and 1 for a rare one.
func (r Rarity) specificity(symbol string) float64 {
	const leastDocs = 1000 // a smaller index would make every word seem common
	r.Docs = max(r.Docs, leastDocs)
	rarest := 0.0
	for _, t := range analyze.Append(nil, symbol) {
		if n := r.Of[t.Term]; n > 0 {
			rarest = max(rarest, r.idfOf(n)/r.idfOf(1))
		}
	}
	return min(1, max(0, (rarest-commonWord)/(rareWord-commonWord)))
}

func (kind *signKind) reason(shared []sign) string {
	const most = 3
	var names []string
	for _, s := range shared[:min(len(shared), most)] {
		names = append(names, s.symbol)
	}
	list := strings.Join(names, ", ")
	if len(shared) > most {
		list += fmt.Sprintf(" and %d more", len(shared)-most)
	}
	return fmt.Sprintf(kind.says, list)
}
