package classify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/prose"
)

// prefersOlder finds a claim that is made by praising the older of two releases:
// "JDK 8 is faster than JDK 17", "inlined on 21, but not on 22", "not as fast as on 21".
func prefersOlder(s *statement) bool {
	w := s.words
	if !slices.ContainsFunc(w, isJDK) || surmise.In(w) {
		return false
	}
	f := findReleases(s, false)
	if s.speaksOf(fallsShort) && (s.speaksOf(speed|better) || aboutCost.In(w)) {
		return len(f.good) > 0
	}
	return s.asserts(better|complains) && f.isStepBack() || lostOptimization(s).isStepBack()
}

var (
	aboutCost = prose.Compile(cost + "|heap")
	lost      = prose.Compile("not|longer|anymore|fail|stop")
	usedTo    = prose.Compile("used to")
	pivot     = prose.Compile("but|whereas|while|,|;")
)

// lostOptimization reads a sentence with two releases, of which one optimizes and one does not.
func lostOptimization(s *statement) finding {
	w := s.words
	if !s.speaksOf(optimization) {
		return finding{}
	}
	for at := range pivot.All(w) {
		a, b := w[:at], w[at:]
		first, second := a.Values(prose.JDK), b.Values(prose.JDK)
		switch {
		case len(first) != 1 || len(second) != 1:
		case !lost.In(a) && (lost.In(b) || usedTo.In(a)):
			return finding{good: first, bad: second}
		case lost.In(a) && !lost.In(b):
			return finding{good: second, bad: first}
		}
	}
	return finding{}
}

// acts has a JDK for the subject of a change, and ends where its consequence begins.
var acts = prose.Compile("#jdk ~1 change|tighten|remove|replace|switch|drop|rewrote|rework|disable|move|turn|add|enable " +
	"~8 ,|and|so|which")

// blamedRelease reads "JDK 18 reworked reflection, and our mapper got slower".
func (s *statement) blamedRelease() string {
	if !s.asserts(worse|became) || s.speaksOf(better) {
		return ""
	}
	start, end, ok := acts.Find(s.words)
	const latestStart = 1 // after "Because" or "Although"
	if !ok || start > latestStart || len(s.words.Values(prose.JDK)) != 1 || mendsCost.In(s.words) {
		return ""
	}
	if _, said := meanings(s.words[end:]); said&(worse|became) == 0 {
		return ""
	}
	return s.words[start].Value
}

var mendsCost = prose.Compile("fix|gone|away|solve|resolve|was|were|had|previously|earlier|older|before|without",
	"no longer")

var slowerThan = prose.Compile("slower|longer|worse|higher|more|degradation ..8 than|compared ..4 " + version)

// favoursNewer recognises "JDK 17 is slower than JDK 21", which tells of an improvement,
// and two vendors' builds of one release.
func favoursNewer(w prose.Words) bool {
	if start, end, ok := transition.Find(w); ok && w[start].Stem == "from" { // "Going from 17 to 8 is much worse."
		pair := w[start:end].Values(prose.JDK)
		if _, said := meanings(w); jdk.Compare(pair[0], pair[len(pair)-1]) > 0 && said&worse != 0 && said&better == 0 {
			return true
		}
	}
	_, end, ok := slowerThan.Find(w)
	if !ok {
		return false
	}
	against := w[end-1]
	subjects := w[:end-1].Values(against.Stem)
	switch {
	case len(subjects) == 0:
		return false
	case isJDK(against):
		return jdk.Compare(subjects[len(subjects)-1], against.Value) <= 0
	}
	return isOlder(subjects[len(subjects)-1], against.Value)
}

// isOlder orders two versions of a product other than the JDK.
func isOlder(a, b string) bool { return slices.Compare(numbersIn(a), numbersIn(b)) < 0 }

func numbersIn(version string) []int {
	var numbers []int
	for part := range strings.FieldsFuncSeq(version, isNoDigit) {
		n, _ := strconv.Atoi(part)
		numbers = append(numbers, n)
	}
	return numbers
}
