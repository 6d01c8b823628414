package classify

import (
	"slices"

	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/release"
)

var (
	betterThan = prose.Compile("faster|quicker ..8 than|compared ..4 #jdk", "perform|run|ran|scale ~2 better ..8 than|compared ..4 #jdk")
	notAsGood  = prose.Compile("not ~3 as ~2 fast|quick|efficient|performant ..6 as ..5 #jdk", "not perform|scale as well ..6 as ..5 #jdk")
	optimizes  = prose.Compile(optimized + "|autovectorize")
	lost       = prose.Compile("not|longer|anymore|fail|stop")
	usedTo     = prose.Compile("used to")
	turn       = prose.Compile("but|whereas|while|,|;")
)

// contrast finds a claim that is made by praising the older of two releases:
// "JDK 8 is faster than JDK 17", "inlined on 21, but not on 22". Bad may be unknown.
func contrast(w prose.Words) (good, bad string, ok bool) {
	jdks := w.Values(prose.JDK)
	if len(jdks) == 0 || surmise.In(w) {
		return "", "", false
	}
	if _, end, found := notAsGood.Find(w); found {
		good = w[end-1].Value
		if others := slices.DeleteFunc(jdks, func(v string) bool { return v == good }); len(others) > 0 {
			return good, others[0], release.Compare(good, others[0]) < 0
		}
		return good, "", true
	}
	if len(jdks) != 2 {
		return "", "", false
	}
	if asserts(betterThan, w) {
		return jdks[0], jdks[1], release.Compare(jdks[0], jdks[1]) < 0
	}
	good, bad = lostOptimization(w)
	return good, bad, good != "" && release.Compare(good, bad) < 0
}

// lostOptimization takes a sentence with two releases, and returns the one
// that optimizes and the one that does not.
func lostOptimization(w prose.Words) (with, without string) {
	if !optimizes.In(w) {
		return "", ""
	}
	for at := range turn.All(w) {
		a, b := w[:at], w[at:]
		first, second := a.Values(prose.JDK), b.Values(prose.JDK)
		switch {
		case len(first) != 1:
		case !lost.In(a) && (lost.In(b) || usedTo.In(a)):
			return first[0], second[0]
		case lost.In(a) && !lost.In(b):
			return second[0], first[0]
		}
	}
	return "", ""
}
