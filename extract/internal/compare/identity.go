package compare

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// A trait tells benchmarks of one name apart, and a table may show it in part or not at all.
type trait struct {
	of func(*artifact.Row) string
	// abridges reports whether short could be how another table writes full.
	abridges func(short, full string) bool
}

var traits = []trait{{packageOf, abridgesPackage}, {threadsOf, isUnknown}, {paramNames, isUnknown}}

func packageOf(r *artifact.Row) string {
	name, _, _ := strings.Cut(r.Benchmark, ":")
	pkg, _ := artifact.SplitPackage(name)
	return pkg
}

// abridgesPackage knows JMH's two ways: it drops what all benchmarks share, and cuts "org.example" to "o.e".
func abridgesPackage(short, full string) bool {
	parts, whole := strings.Split(short, "."), strings.Split(full, ".")
	if short == "" || len(parts) > len(whole) {
		return short == ""
	}
	return slices.EqualFunc(parts, whole[len(whole)-len(parts):], func(part, name string) bool {
		return part == name || len(part) == 1 && strings.HasPrefix(name, part)
	})
}

func threadsOf(r *artifact.Row) string {
	if r.Threads == 0 {
		return ""
	}
	return strconv.Itoa(r.Threads)
}

func paramNames(r *artifact.Row) string {
	if _, unnamed := r.Params["param1"]; unnamed {
		return ""
	}
	return strings.ToLower(strings.Join(slices.Sorted(maps.Keys(r.Params)), "\x00"))
}

func isUnknown(short, _ string) bool { return short == "" }

// identify gives one key to the measurements that are of one benchmark. An
// abridged trait counts as the full one only if nothing else could be meant.
func identify(all []measurement) {
	groups := map[string][]*measurement{}
	for i := range all {
		m := &all[i]
		m.key = artifact.RowKey(m.Row)
		groups[m.key] = append(groups[m.key], m)
	}
	for _, group := range groups {
		for _, t := range traits {
			t.extendKeys(group)
		}
	}
}

// mostVariants bounds the spellings of one trait that are set against each other, so that time stays linear.
const mostVariants = 32

func (t trait) extendKeys(group []*measurement) {
	// Two spellings in one table are two things, as "Read.get" and "heap.Read.get" are.
	type table struct {
		source *artifact.Artifact
		label  string
	}
	values, first, distinct := make([]string, len(group)), map[table]string{}, map[string]bool{}
	for i, m := range group {
		values[i] = t.of(m.Row)
		if other, seen := first[table{m.source, m.Label}]; !seen {
			first[table{m.source, m.Label}] = values[i]
		} else if other != values[i] && (t.abridges(other, values[i]) || t.abridges(values[i], other)) {
			distinct[other], distinct[values[i]] = true, true
		}
	}
	variants := slices.Compact(slices.Sorted(slices.Values(values)))
	full := map[string]string{}
	for _, value := range variants {
		if full[value] = value; len(variants) <= mostVariants && !distinct[value] {
			full[value] = t.complete(value, variants)
		}
	}
	for i, m := range group {
		m.key += full[values[i]] + "\x01"
	}
}

// complete returns the one variant that short stands for, or else short.
func (t trait) complete(short string, variants []string) string {
	fits := slices.DeleteFunc(slices.Clone(variants), func(v string) bool { return !t.abridges(short, v) })
	for _, full := range fits {
		if !slices.ContainsFunc(fits, func(v string) bool { return v != full && !t.abridges(v, full) }) {
			return full
		}
	}
	return short
}
