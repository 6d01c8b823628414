package compare

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// A Flame is a frame of two profiles' merged stacks. Its shares, from 0 to 1, include its callees.
type Flame struct {
	Symbol              string
	Baseline, Candidate float64
	Noise               bool     // chance could explain the difference
	Callees             []*Flame // by name
}

// slimmestFlame is the least share that is kept, which is about a pixel.
const slimmestFlame = 0.001

// Flames merges the stacks of two profiles under a root with no symbol. It returns nil unless both have stacks.
func Flames(baseline, candidate *artifact.Artifact) *Flame {
	if baseline.Stacks == nil || candidate.Stacks == nil {
		return nil
	}
	m := flameMerger{root: &Flame{Baseline: 1, Candidate: 1, Noise: true}, byPlace: map[flamePlace]*Flame{}}
	m.add(baseline, nil)
	m.add(candidate, nil)
	m.add(baseline, func(f *Flame, share float64) { f.Baseline += share })
	m.add(candidate, func(f *Flame, share float64) { f.Candidate += share })
	for _, f := range m.byPlace {
		f.Noise = isSamplingNoise(f.Baseline, f.Candidate, baseline.Samples, candidate.Samples)
		slices.SortFunc(f.Callees, bySymbol)
	}
	slices.SortFunc(m.root.Callees, bySymbol)
	return m.root
}

func bySymbol(a, b *Flame) int { return strings.Compare(a.Symbol, b.Symbol) }

type flameMerger struct {
	root    *Flame
	byPlace map[flamePlace]*Flame
}

type flamePlace struct {
	caller *Flame
	key    string
}

// mostFlames bounds a graph of very deep stacks.
const mostFlames = 20_000

// add walks a profile's frames. Without count it makes a flame of each that is wide enough;
// with it, it counts every frame that has one.
func (m *flameMerger) add(a *artifact.Artifact, count func(f *Flame, share float64)) {
	keys, flames := make([]string, len(a.Stacks.Symbols)), make([]*Flame, len(a.Stacks.Frames))
	for i, total := range a.Stacks.Totals() {
		frame, caller, share := a.Stacks.Frames[i], m.root, float64(total)/float64(a.Samples)
		if frame.Caller >= 0 {
			caller = flames[frame.Caller]
		}
		if caller == nil {
			continue
		}
		symbol := a.Stacks.Symbols[frame.Symbol]
		if keys[frame.Symbol] == "" {
			keys[frame.Symbol] = artifact.SymbolKey(symbol)
		}
		place := flamePlace{caller, keys[frame.Symbol]}
		if count == nil && m.byPlace[place] == nil && share >= slimmestFlame && len(m.byPlace) < mostFlames {
			m.byPlace[place] = &Flame{Symbol: artifact.PlainSymbol(symbol)}
			caller.Callees = append(caller.Callees, m.byPlace[place])
		}
		if flames[i] = m.byPlace[place]; flames[i] != nil && count != nil {
			count(flames[i], share)
		}
	}
}
