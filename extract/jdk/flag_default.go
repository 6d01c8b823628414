package jdk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

// DescribeFlag says in a few words what the JDKs on x86-64 make of a HotSpot flag, the latest first:
// "default 15; default 9 in JDK 8". It is "" for a name that has neither a default nor a restriction.
func DescribeFlag(name string) string {
	h := flagtable.Lookup(name)
	if len(h) > 0 && h[len(h)-1].State == flagtable.Debug && latest(h).State == "" {
		return inWords(flagtable.Entry{State: flagtable.Debug})
	}
	var parts []string
	for end := len(h); end > 0; {
		start, words := end-1, inWords(h[end-1])
		for start > 0 && inWords(h[start-1]) == words {
			start--
		}
		switch {
		case words == "" || h[start].State == flagtable.Absent && start == 0:
		case end == len(h):
			parts = append(parts, words)
		default:
			parts = append(parts, words+" in JDK "+spanOf(start, end-1))
		}
		end = start
	}
	if first := slices.IndexFunc(h, func(e flagtable.Entry) bool { return e.State != flagtable.Absent }); first > 0 {
		parts = append(parts, fmt.Sprintf("not in JDK %s", spanOf(0, first-1)))
	}
	return strings.Join(parts, "; ")
}

func inWords(e flagtable.Entry) string {
	switch e.State {
	case flagtable.Absent, flagtable.Ignored:
		return "removed"
	case flagtable.Debug:
		return "only debug builds can set it"
	}
	var words []string
	switch e.Default {
	case "", flagtable.Ergonomic:
	case "true":
		words = append(words, "on by default")
	case "false":
		words = append(words, "off by default")
	default:
		words = append(words, "default "+e.Default)
	}
	if e.Unlock != "" {
		words = append(words, "needs "+unlockOption(e.Unlock))
	}
	return strings.Join(words, ", ")
}

// spanOf names a stretch of columns, by feature release where it has all the updates of one.
func spanOf(first, last int) string {
	name := func(column int, whole bool) string {
		if whole {
			return fmt.Sprint(probed()[column].Feature)
		}
		return flagtable.JDKs()[column]
	}
	from := name(first, columnsOf(probed()[first].Feature)[0] == first)
	to := name(last, slices.Max(columnsOf(probed()[last].Feature)) == last)
	if from == to {
		return from
	}
	return from + " to " + to
}
