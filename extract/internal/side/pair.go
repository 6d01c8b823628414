package side

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
)

// Order returns -1 if the labels make a the baseline of b, +1 if they make b
// the baseline of a, and 0 if either says too little.
func Order(a, b *Side) int {
	switch {
	case a.reverted != b.reverted || a.both || b.both:
		return 0
	case a.isRevision() && b.rank == current, b.isRevision() && a.rank == current:
		return 0
	case a.conflicts(b):
		return 0
	case a.leadsUpTo(b):
		return -1
	case b.leadsUpTo(a):
		return +1
	case a.rank != b.rank && a.rank != unranked && b.rank != unranked:
		return cmp.Compare(a.rank, b.rank)
	case a.version.compare(b.version) != 0:
		return a.version.compare(b.version)
	case precedes(a, b):
		return -1
	case precedes(b, a):
		return +1
	case a.toggle*b.toggle < 0 && a.build() == b.build():
		return a.toggle
	}
	return 0
}

// precedes reports whether a is the baseline of b by more than rank or release.
func precedes(a, b *Side) bool {
	return a.rank == b.rank && switchesOn(a, b) && !switchesOn(b, a) ||
		b.isCurrentBranch() && a.isMainline() ||
		a.rank == old && b.rank == unranked && b.toggle > 0 || // "without the fix", "with it"
		a.rank == unranked && a.toggle < 0 && b.rank == changed
}

// switchesOn reports whether b turns on a flag that a turns off.
func switchesOn(a, b *Side) bool {
	return slices.ContainsFunc(a.flags, func(flag string) bool {
		return flag[0] == '-' && slices.Contains(b.flags, "+"+flag[1:])
	})
}

// isRevision recognises "v2", which may be an old release or a second patch.
func (s *Side) isRevision() bool {
	return s.rank == released && s.version.product == "v" && !strings.Contains(s.Phrase, ".")
}

func (s *Side) isMainline() bool {
	word, _, _ := strings.Cut(strings.ToLower(s.Phrase), " ")
	return s.rank == current && (word == "main" || word == "master" || word == "mainline" || word == "trunk")
}

func (s *Side) isCurrentBranch() bool { return strings.EqualFold(s.Phrase, "current branch") }

// build is the rank, less what an instruction set's level gave it.
func (s *Side) build() rank {
	if s.rank == released && (s.version.product == "avx" || s.version.product == "sse") {
		return unranked
	}
	return s.rank
}

// implies reports whether one label is plain enough to make base the baseline
// of other, though the second label names no build.
func implies(base, other *Side, baseFirst bool) bool {
	switch {
	case base.reverted || other.reverted || other.both, base.isElsewhere(other):
		return false
	case base.both:
		return base.firm && baseFirst && other.rank != old && other.rank != released
	case base.yardstick && base.rank != unranked && base.rank != changed:
		return !baseFirst && !other.Known()
	case base.rank == old || base.rank == current:
		// A feature switched off, and then the default, is as often a patch's own before and after.
		return base.firm && other.rank == unranked &&
			(baseFirst || base.rank == old || strings.EqualFold(base.Phrase, "default") && other.toggle >= 0)
	case !base.Known() && base.rest != "" && other.toggle > 0 && addsFeature(base.rest, other.rest):
		return true
	case other.rank == changed:
		return other.firm && base.rank == unranked
	case base.toggle < 0 && other.toggle == 0 && other.rest != "":
		return strings.HasSuffix(base.rest, " "+other.rest) // "no intrinsic", "intrinsic"
	}
	return other.flags != nil && base.toggle == 0 && baseFirst && base.rank == other.rank
}

func (s *Side) isElsewhere(other *Side) bool {
	return s.machines != nil && other.machines != nil && s.machines[0] != other.machines[0] &&
		isSystem(s.machines[0]) == isSystem(other.machines[0])
}

// addsFeature recognises "C2" beside "C2 with SVE", and not "C2 with 8 threads".
func addsFeature(plain, other string) bool {
	for _, with := range [...]string{" with ", " w/ "} {
		if feature, ok := strings.CutPrefix(other, plain+with); ok {
			return !figure.IsDigit(feature[0])
		}
	}
	return false
}

// A Pair holds two indexes into the sides given to [Pairs].
type Pair struct{ Baseline, Candidate int }

// Pairs matches the measurements of one benchmark, given their labels in the
// order of the text.
func Pairs(sides []*Side) []Pair {
	pairs := pairBySetting(sides)
	// A yardstick is for the run before it, whatever follows.
	for i := 1; i < len(sides); i++ {
		if sides[i].yardstick && implies(sides[i], sides[i-1], false) &&
			!slices.ContainsFunc(pairs, func(p Pair) bool { return p.Baseline == i || p.Candidate == i }) {
			pairs = append(pairs, Pair{i, i - 1})
		}
	}
	return pairs
}

func pairBySetting(sides []*Side) []Pair {
	var pairs []Pair
	settings, left := bySetting(sides)
	for _, setting := range settings {
		found := pairRuns(sides, setting)
		if len(found) == 0 {
			left = append(left, setting...)
		}
		pairs = append(pairs, found...)
	}
	// The only baseline there is serves the other candidates too.
	if len(pairs) == 1 && !slices.ContainsFunc(left, func(i int) bool { return sides[i].rank != changed }) {
		left = append(left, pairs[0].Baseline)
	} else if len(pairs) == 1 && len(left) == 1 && sides[left[0]].leadsUpTo(sides[pairs[0].Baseline]) {
		return append(pairs, Pair{left[0], pairs[0].Baseline})
	}
	slices.Sort(left)
	return append(pairs, pairRuns(sides, left)...)
}

// bySetting groups the labels that differ only in their side, as "before, x64"
// and "after, x64" do, whatever stands between them. The bare ones have no setting.
func bySetting(sides []*Side) (groups [][]int, bare []int) {
	at := map[string]int{}
	named := map[string]bool{}
	for _, s := range sides {
		if s.rest != "" && s.Known() {
			named[s.setting()] = true
		}
	}
	for i, s := range sides {
		setting := s.setting()
		if setting == "" {
			bare = append(bare, i)
			continue
		}
		// "x64, intrinsic" beside "x64, default": its last word is its side.
		if last := strings.LastIndexByte(setting, ' '); !s.Known() && last > 0 && !named[setting] &&
			named[setting[:last]] {
			setting = setting[:last]
		}
		g, ok := at[setting]
		if !ok {
			g, at[setting] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups, bare
}

// alike reports whether two labels name the same side.
func alike(a, b *Side) bool {
	return a.rank == b.rank && a.both == b.both && a.toggle == b.toggle && slices.Equal(a.flags, b.flags) &&
		a.version == b.version && (a.Known() || a.rest == b.rest)
}

// pairRuns cuts the measurements into experiments, each of which opens on the
// same side as the first, and pairs within each.
func pairRuns(sides []*Side, at []int) (pairs []Pair) {
	if pairs = pairNeighbours(sides, at); pairs != nil {
		return pairs
	}
	for len(at) > 1 {
		first := sides[at[0]]
		repeats, end := 1, 1
		for ; end < len(at) && alike(first, sides[at[end]]); end++ {
			repeats++
		}
		for end < len(at) && !alike(first, sides[at[end]]) {
			end++
		}
		switch {
		case repeats == 1:
			pairs = append(pairs, pairExperiment(sides, at[:end])...)
		case end == 2 && first.both && first.firm: // "before/after" over a table that has each row twice
			pairs = append(pairs, Pair{at[0], at[1]})
		case end == 2*repeats && first.Known(): // all the baselines, then all the candidates
			for i := range repeats {
				pairs = append(pairs, pairExperiment(sides, []int{at[i], at[repeats+i]})...)
			}
		case end == repeats+1 && first.rank == changed: // several patches, then their baseline
			pairs = append(pairs, pairExperiment(sides, at[:end])...)
		default:
			pairs = append(pairs, pairExperiment(sides, at[repeats-1:end])...)
		}
		at = at[end:]
	}
	return pairs
}

// pairNeighbours pairs measurements that come two by two, whichever of the same
// two sides leads each time. It returns nil if they do not.
func pairNeighbours(sides []*Side, at []int) (pairs []Pair) {
	if len(at)%2 == 1 {
		return nil
	}
	for two := range slices.Chunk(at, 2) {
		p := Pair{two[0], two[1]}
		if order := Order(sides[two[0]], sides[two[1]]); order == 0 {
			return nil
		} else if order > 0 {
			p = Pair{two[1], two[0]}
		}
		pairs = append(pairs, p)
		if first := pairs[0]; !alike(sides[p.Baseline], sides[first.Baseline]) ||
			!alike(sides[p.Candidate], sides[first.Candidate]) {
			return nil
		}
	}
	return pairs
}

// pairExperiment sets each measurement against the earliest among them, and a patch against what it patches.
func pairExperiment(sides []*Side, at []int) (pairs []Pair) {
	base := at[max(0, slices.IndexFunc(at, func(i int) bool { return sides[i].Known() && !sides[i].both }))]
	for _, i := range at {
		if Order(sides[i], sides[base]) < 0 {
			base = i
		}
	}
	for _, i := range at {
		if from := patchedFrom(sides, at, base, i); Order(sides[from], sides[i]) < 0 {
			pairs = append(pairs, Pair{from, i})
		}
	}
	if len(pairs) > 0 {
		return pairs
	}
	for _, i := range at[1:] {
		other := sides[i]
		if implies(sides[at[0]], other, true) && (len(at) == 2 || other.rest != "") {
			pairs = append(pairs, Pair{at[0], i})
		} else if len(at) == 2 && implies(other, sides[at[0]], false) {
			pairs = append(pairs, Pair{i, at[0]})
		}
	}
	return pairs
}
