package compare

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// An Unpaired is a result that only one side has.
type Unpaired struct {
	Benchmark string            `json:"benchmark"`
	Params    map[string]string `json:"params"`
	Mode      string            `json:"mode,omitempty"`
	Threads   int               `json:"threads,omitempty"`
	Role      Role              `json:"role"`
	Side      string            `json:"side"` // that has it: "baseline" or "candidate"
	Why       string            `json:"why"`  // "the candidate ran it with 8 threads"
}

// unpaired explains the measurements that are left of each side, given all of both.
func unpaired(leftBases, leftNexts, bases, nexts []measurement) []Unpaired {
	return append(explain(leftBases, leftNexts, nexts, Baseline, Candidate),
		explain(leftNexts, leftBases, bases, Candidate, Baseline)...)
}

// byName has the first measurement of each name, and of each name with params.
func byName(all []measurement) map[string]*measurement {
	first := map[string]*measurement{}
	for i := len(all) - 1; i >= 0; i-- {
		name, exact := all[i].names()
		first[name], first[exact] = &all[i], &all[i]
	}
	return first
}

// explain sets each of left against the first of the other side that has its name and params, or else its
// name. One in another package counts only if it is left too: with a partner, it is another benchmark.
func explain(left, othersLeft, others []measurement, side, otherSide string) (found []Unpaired) {
	if len(left) == 0 {
		return nil
	}
	free, taken := byName(othersLeft), byName(others)
	for _, m := range left {
		name, exact := m.names()
		alike := func(other *measurement) *measurement {
			if other == nil || inOtherPackage(m, other) {
				return nil
			}
			return other
		}
		nearest := cmp.Or(free[exact], alike(taken[exact]), free[name], alike(taken[name]))
		u := Unpaired{m.Benchmark, m.Params, m.Mode, m.Threads, m.role(), side, ""}
		if u.Why = "the " + otherSide + " " + contrast(m, nearest); u.Params == nil {
			u.Params = map[string]string{}
		}
		found = append(found, u)
	}
	return found
}

// namesakes pairs the measurements that have one name and params, and were run in different ways.
func namesakes(bases, nexts []measurement) (pairs [][2]measurement) {
	named := map[string]measurement{}
	for _, m := range nexts {
		_, exact := m.names()
		named[exact] = m
	}
	for _, m := range bases {
		if _, exact := m.names(); named[exact].Row != nil {
			pairs = append(pairs, [2]measurement{m, named[exact]})
		}
	}
	return pairs
}

// names returns the benchmark's name without its package, and that with its params.
func (m measurement) names() (name, exact string) {
	_, name = artifact.SplitPackage(m.Benchmark)
	return name, fmt.Sprint(name, "\x00", m.Params)
}

func inOtherPackage(m measurement, other *measurement) bool {
	own, theirs := packageOf(m.Row), packageOf(other.Row)
	return !abridgesPackage(own, theirs) && !abridgesPackage(theirs, own)
}

func contrast(m measurement, other *measurement) string {
	if other == nil {
		return "lacks it"
	}
	switch {
	case inOtherPackage(m, other):
		return "has it in the package " + packageOf(other.Row)
	case !maps.Equal(m.Params, other.Params):
		return "ran it with other params"
	case m.Mode != other.Mode && m.Mode != "" && other.Mode != "":
		return "ran it in the mode " + other.Mode
	case m.Threads != other.Threads && m.Threads > 0 && other.Threads == 1:
		return "ran it with 1 thread"
	case m.Threads != other.Threads && m.Threads > 0 && other.Threads > 0:
		return fmt.Sprintf("ran it with %d threads", other.Threads)
	case m.NormalizedUnit != other.NormalizedUnit:
		return "measured it in " + cmp.Or(other.Unit, "no unit")
	case m.VMOptions != nil && other.VMOptions != nil && m.options() != other.options():
		return "did not run it with the JVM options " + cmp.Or(*m.VMOptions, "left empty")
	}
	return "has no row that is surely the same"
}
