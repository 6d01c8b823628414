package compare

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// A HotspotDiff is a symbol's share of the self time in two profiles.
type HotspotDiff struct {
	Symbol           string  `json:"symbol"`
	BaselinePercent  float64 `json:"baseline_percent"`
	CandidatePercent float64 `json:"candidate_percent"`
	// Under is given for a method of the JDK, where there are stacks. It is the nearest caller outside
	// the JDK in most of the method's samples, on the side where its share is larger.
	Under string `json:"under,omitempty"`
	// Unlisted says that the side with 0 is a table of the hottest symbols, which may have cut this one off.
	Unlisted bool `json:"unlisted,omitempty"`
	// Noise says that chance could explain the difference, with as few samples as there are.
	Noise bool `json:"noise"`

	weight float64
}

// A flatProfile is self time by symbol.
type flatProfile struct {
	percents map[string]float64 // by key
	samples  int64              // 0 if not known
	floor    float64            // what a symbol that is not listed may have
}

func flatten(a *artifact.Artifact, spellings map[string]string) flatProfile {
	p := flatProfile{percents: map[string]float64{}, samples: a.Samples}
	sum, least := 0.0, math.Inf(1)
	for _, h := range a.Hotspots {
		key, self := artifact.SymbolKey(h.Symbol), *cmp.Or(h.SelfPercent, &h.Percent)
		if isAddress(key) {
			key, h.Symbol = unresolved, unresolved
		}
		spellings[key] = artifact.PlainSymbol(h.Symbol)
		p.percents[key] += self
		sum, least = sum+self, min(least, h.Percent)
	}
	if a.Stacks == nil {
		p.floor = max(0, min(least, 100-sum))
	}
	return p
}

// SelfTime gives a profile's percentages by plain symbol.
func SelfTime(a *artifact.Artifact) map[string]float64 {
	spellings, percents := map[string]string{}, map[string]float64{}
	for key, percent := range flatten(a, spellings).percents {
		percents[spellings[key]] = percent
	}
	return percents
}

// unresolved stands for all bare addresses, which differ in every run.
const unresolved = "[addresses without a symbol]"

func isAddress(symbol string) bool { return strings.HasPrefix(symbol, "0x") }

// A change counts for less if it may be noise, or if it only mirrors others:
// when one method takes longer, the share of every other falls.
const (
	noiseWeight  = 0.5
	mirrorWeight = 0.5
	fewerSamples = 0.8 // of the baseline's, below which the candidate is taken to have saved time
)

// Profiles compares self time by symbol, the most important change first.
func Profiles(baseline, candidate *artifact.Artifact) []HotspotDiff {
	spellings := map[string]string{}
	left, right := flatten(baseline, spellings), flatten(candidate, spellings)
	saved := right.samples > 0 && float64(right.samples) < fewerSamples*float64(left.samples)
	leftCallers, rightCallers := ownCallers(baseline.Stacks), ownCallers(candidate.Stacks)
	rows := make([]HotspotDiff, 0, len(spellings))
	for key, symbol := range spellings {
		l, inLeft := left.percents[key]
		r, inRight := right.percents[key]
		d := HotspotDiff{Symbol: symbol, BaselinePercent: hundredths(l), CandidatePercent: hundredths(r)}
		if d.Under = rightCallers[key]; l > r {
			d.Under = leftCallers[key]
		}
		if !inLeft {
			l, d.Unlisted = min(r, left.floor), left.floor > 0
		} else if !inRight {
			r, d.Unlisted = min(l, right.floor), right.floor > 0
		}
		d.Noise, d.weight = isSamplingNoise(l/100, r/100, left.samples, right.samples), math.Abs(r-l)
		if d.Noise {
			d.weight *= noiseWeight
		}
		if r > l == saved {
			d.weight *= mirrorWeight
		}
		rows = append(rows, d)
	}
	slices.SortFunc(rows, func(a, b HotspotDiff) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), strings.Compare(a.Symbol, b.Symbol))
	})
	return rows
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }

const (
	// FewSamples is the number below which a profile shows nothing.
	FewSamples = 20
	// leastDeviations is strict, since every symbol of a profile is tested.
	leastDeviations = 3
	// leastShift is all that can be asked where the samples are not known.
	leastShift = 0.01
)

// isSamplingNoise is the z-test of two proportions, with Yates's correction.
func isSamplingNoise(left, right float64, leftSamples, rightSamples int64) bool {
	shift := math.Abs(right - left)
	if leftSamples == 0 && rightSamples == 0 {
		return shift < leastShift
	}
	n, m := float64(cmp.Or(leftSamples, rightSamples)), float64(cmp.Or(rightSamples, leftSamples))
	pooled, spread := min(1, (left*n+right*m)/(n+m)), 1/n+1/m
	return min(n, m) < FewSamples || shift-spread/2 <= leastDeviations*math.Sqrt(pooled*(1-pooled)*spread)
}

// Shares are the parts of a run's time, from 0 to 1, that its methods take themselves.
type Shares map[string]float64

// SharesOf takes each method's largest share in any of the profiles.
func SharesOf(profiles []artifact.Artifact) Shares {
	var shares Shares
	for i := range profiles {
		for key, percent := range flatten(&profiles[i], map[string]string{}).percents {
			if shares == nil {
				shares = Shares{}
			}
			shares[key] = max(shares[key], percent/100)
		}
	}
	return shares
}

func (s Shares) of(methods ...string) (sum float64) {
	for _, m := range methods {
		sum += s[artifact.SymbolKey(m)]
	}
	return sum
}
