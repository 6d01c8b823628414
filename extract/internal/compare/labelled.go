package compare

import (
	"cmp"
	"path"
	"slices"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/side"
)

// Labelled compares the measurements of one kind of artifact that their labels
// make a baseline and its candidate. The order is that of the candidates.
func Labelled(artifacts []artifact.Found, kind artifact.Kind) (found []Comparison) {
	p := pairing{sides: side.Cache{}}
	var across []measurement
	for i := range artifacts {
		if a := &artifacts[i].Artifact; a.Kind == kind {
			across = append(across, p.within(a)...)
		}
	}
	identify(across)
	p.pair(across, func(m measurement) string {
		if m.source.Format == "hyperfine" { // each side has the program in a folder of its own
			program, arguments := lex.CutWord(m.Benchmark)
			return path.Base(program) + " " + arguments
		}
		if m.label != m.Label { // a column that is no side, such as a machine
			return m.key + m.Label
		}
		return m.key
	})
	slices.SortStableFunc(p.pairs, func(a, b [2]measurement) int { return cmp.Compare(a[1].order, b[1].order) })
	for _, pair := range p.pairs {
		if c, ok := newComparison(pair[0], pair[1]); ok {
			found = append(found, c)
		}
	}
	return found
}

// A pairing collects the pairs of measurements in a text.
type pairing struct {
	sides side.Cache
	pairs [][2]measurement
	count int // of the measurements so far
}

// within labels the measurements of one artifact, and pairs the sides that it
// holds. If it has none, it returns them to be paired with those of others.
func (p *pairing) within(a *artifact.Artifact) (left []measurement) {
	all := measurements(a)
	sided := slices.ContainsFunc(all, func(m measurement) bool { return p.sides.Of(m.Label).Known() })
	for i := range all {
		m := &all[i]
		if m.label, m.order = a.Label, p.count; sided && m.Label != "" {
			m.label = m.Label
		}
		m.side = p.sides.Of(m.label)
		p.count++
	}
	key := func(m measurement) string {
		if a.Format == "hyperfine" { // the commands are the sides of one benchmark
			return ""
		}
		return m.key
	}
	if !sided {
		return all
	}
	if identify(all); p.pair(all, key) {
		return nil
	}
	return all
}

// pair pairs the measurements that have one key, and reports whether it found any.
func (p *pairing) pair(all []measurement, key func(measurement) string) bool {
	before := len(p.pairs)
	for _, group := range groupBy(all, key) {
		sides := make([]*side.Side, len(group))
		for i, m := range group {
			sides[i] = m.side
		}
		for _, pair := range side.Pairs(sides) {
			p.pairs = append(p.pairs, [2]measurement{group[pair.Baseline], group[pair.Candidate]})
		}
	}
	return len(p.pairs) > before
}

// groupBy keeps the order of the text, within the groups and among them.
func groupBy(all []measurement, key func(measurement) string) (groups [][]measurement) {
	place := map[string]int{}
	for _, m := range all {
		k := key(m)
		if _, seen := place[k]; !seen {
			place[k], groups = len(groups), append(groups, nil)
		}
		groups[place[k]] = append(groups[place[k]], m)
	}
	return groups
}
