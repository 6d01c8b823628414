package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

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
	return append(explain(leftBases, slices.Concat(leftNexts, nexts), Baseline, Candidate),
		explain(leftNexts, slices.Concat(leftBases, bases), Candidate, Baseline)...)
}

// explain sets each of left against the first of others that has its name and
// params, or else its name.
func explain(left, others []measurement, side, otherSide string) (found []Unpaired) {
	nearest := map[string]*measurement{}
	for i := len(others) - 1; i >= 0 && len(left) > 0; i-- {
		name, exact := others[i].names()
		nearest[name], nearest[exact] = &others[i], &others[i]
	}
	for _, m := range left {
		name, exact := m.names()
		u := Unpaired{m.Benchmark, m.Params, m.Mode, m.Threads, m.role(), side, ""}
		if u.Why = "the " + otherSide + " " + contrast(m, cmp.Or(nearest[exact], nearest[name])); u.Params == nil {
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

func contrast(m measurement, other *measurement) string {
	if other == nil {
		return "lacks it"
	}
	switch own, theirs := packageOf(m.Row), packageOf(other.Row); {
	case !abridgesPackage(own, theirs) && !abridgesPackage(theirs, own):
		return "has it in the package " + theirs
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
	}
	return "has no row that is surely the same"
}
