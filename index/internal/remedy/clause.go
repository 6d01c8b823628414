package remedy

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/prose"
)

// A group is flags that stand together, as words [start, end) of their clause.
type group struct {
	start, end int
	flags      []string
}

func is(stems ...string) func(prose.Word) bool {
	return func(w prose.Word) bool { return slices.Contains(stems, w.Stem) }
}

var (
	contrasts = is("but", ";", "wherea", "however", "whil", "although", "though") // as stems
	joins     = is("and", "or", ",", "either", "plu", prose.Flag)
)

// groupsIn finds the runs of flags in w.
func groupsIn(w prose.Words) []group {
	var groups []group
	for i, word := range w {
		if word.Stem != prose.Flag {
			continue
		}
		last := len(groups) - 1
		// In "with -XX:+A, -XX:-B helps" one comma parts the two, where a list would go on with "and".
		if last < 0 || slices.ContainsFunc(w[groups[last].end:i], func(w prose.Word) bool { return !joins(w) }) ||
			i == groups[last].end+1 && w[i-1].Stem == "," && groups[last].start == 1 && i+1 < len(w) && !joins(w[i+1]) {
			groups, last = append(groups, group{start: i}), last+1
		}
		groups[last].end, groups[last].flags = i+1, append(groups[last].flags, word.Value)
	}
	return groups
}

// clauses cuts "A did not help, but B does" in two, and "it fails with A, passes with B" likewise.
func clauses(w prose.Words) []prose.Words {
	var parts []prose.Words
	for len(w) > 0 {
		end := slices.IndexFunc(w, contrasts)
		if end < 0 {
			end = len(w)
		}
		parts, w = append(parts, betweenGroups(w[:end])...), w[min(end+1, len(w)):]
	}
	return parts
}

func betweenGroups(w prose.Words) []prose.Words {
	var parts []prose.Words
	start, groups := 0, groupsIn(w)
	for i := 1; i < len(groups); i++ {
		for at := groups[i].start - 1; at >= groups[i-1].end; at-- {
			if is(",", "and", "so")(w[at]) {
				parts, start = append(parts, w[start:at]), at+1
				break
			}
		}
	}
	return append(parts, w[start:])
}

// folded returns w with each group as one word, so that a pattern sees the same for one flag as for five.
func folded(w prose.Words) (prose.Words, []group) {
	var short prose.Words
	groups, from := groupsIn(w), 0
	for i, g := range groups {
		short, from = append(short, w[from:g.start+1]...), g.end
		groups[i].start, groups[i].end = len(short)-1, len(short)
	}
	return append(short, w[from:]...), groups
}

// covers reports whether one of the phrases has w[at] in it.
func covers(p *prose.Phrases, w prose.Words, at int) bool {
	for start, end := range p.All(w) {
		if start <= at && at < end {
			return true
		}
	}
	return false
}

// actionOn says what a clause does with the flags at w[at].
func actionOn(w prose.Words, at int) action {
	const reach = 5
	from := at
	for from > max(0, at-reach) && !is(",", prose.Flag)(w[from-1]) {
		from--
	}
	// The nearest verb decides: "removed the old options and added X", "run without X".
	a, nearest := add, -1
	for start, end := range removes.All(w[from : at+1]) {
		// In "the drop with X" and "X drops the time" nothing is removed.
		if start == 0 || !is("the", "a", "performanc", "throughput", prose.Percent)(w[from+start-1]) {
			a, nearest = drop, end
		}
	}
	for start := range adds.All(w[from:at]) {
		if start >= nearest {
			a = add
		}
	}
	if covers(removedAfter, w, at) {
		return drop
	}
	return a
}

// An outcome is what a clause says came of a change.
type outcome int

const (
	untold outcome = iota
	unchanged
	gained   // something got better
	passed   // a test ran
	relieved // the trouble ended
)

func outcomeOf(w prose.Words) outcome {
	const reach = 4
	start, _, told := relief.Find(w)
	switch {
	case noUse.In(w), told && negation.Before(w, start, reach) && !absent.In(w):
		return unchanged
	case absent.In(w), relief.In(w), helps.In(w):
		return relieved
	case passes.In(w):
		return passed
	}
	if moved := movement(w); moved != untold {
		return moved
	}
	if gain.In(w) {
		return gained
	}
	return untold
}

var fromTo = prose.Compile("from ~2 #quantity ~1 to ~2 #quantity")

// movement reads "from 90 s to 41 s".
func movement(w prose.Words) outcome {
	start, end, ok := fromTo.Find(w)
	if !ok {
		return untold
	}
	before, dimension := w[start+slices.IndexFunc(w[start:], is(prose.Quantity))].Amount()
	after, other := w[end-1].Amount()
	if dimension == prose.Rate {
		before, after = after, before
	}
	switch {
	case dimension != other || before == 0 || after == 0:
		return untold
	case after < before*noise:
		return gained
	case dimension == prose.Size: // more memory may be the price of a remedy
		return untold
	}
	return unchanged
}

// isSetting reports whether the flags at w[at] are only the circumstances of what the clause says.
func isSetting(w prose.Words, at int) bool {
	if covers(setsAside, w, at) {
		return true
	}
	for start, end := range showsUnder.All(w[:at+1]) {
		// "No crash with X", "it goes away with X" and "we avoid the crash by using X" are about X.
		ended := covers(absent, w, start) || relief.In(w[start:end]) || averts.In(w[:end]) && !otherRemedy.In(w) &&
			slices.ContainsFunc(w[:start], is("can", "to", "possibl"))
		if end == at+1 && !ended {
			return true
		}
	}
	return false
}

// restricts reports whether a flag switches something off, as a workaround does and a test's configuration seldom does.
func restricts(flag string) bool {
	return hasAnyPrefix(flag, []string{"-XX:-", "-XX:DisableIntrinsic", "-XX:UseAVX", "-XX:UseSVE", "-Xint"}) ||
		strings.HasSuffix(flag, "=false")
}

// isBasic reports whether a flag is one that nobody would remove to be rid of a slowdown that shows with it.
func isBasic(flag string) bool {
	return jdk.ChoosesCollector(flag) || hasAnyPrefix(flag, []string{"-Xm", "-Xss"})
}

var asWorkaround = prose.Compile("as a ~1 workaround")

// retires reports whether w is about ending a workaround, or about a flag that has lost its use.
func retires(w prose.Words) bool { return retiresWorkaround.In(w) && !asWorkaround.In(w) }
