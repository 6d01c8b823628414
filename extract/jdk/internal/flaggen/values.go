package main

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

// A setting is a value to try.
type setting struct{ name, value string }

func (s setting) option() string {
	if sign, ok := map[string]string{"true": "+", "false": "-"}[s.value]; ok {
		return "-XX:" + sign + s.name
	}
	return "-XX:" + s.name + "=" + s.value
}

var (
	// untried flags wait for a person, write into the JDK, or end the JVM on purpose.
	untried = regexp.MustCompile(`^(Pause(At|On)|DumpSharedSpaces|ShowMessageBox|PrintFlagsInitial|PrintSharedArchiveAndExit)`)
	// loners change what other flags may be, or are slow, so they are tried without company.
	loners = regexp.MustCompile(`^(Use\w+GC|EnableJVMCI\w*|Use(JVMCI|Graal)\w+|IgnoreUnrecognized\w+|Unlock\w+|` +
		`TieredCompilation|TieredStopAtLevel|UseInterpreter|UseCompiler|\w+ActAsServerClassMachine|DisplayVMOutput\w*)$`)
)

// markSureValues finds the values in range that stop the JVM: it tries both of each switch, a ladder
// of each number and nonsense for each string.
func (j *jvm) markSureValues(s survey) {
	ladders, final := map[string][]string{}, j.printFlags("-XX:+PrintFlagsFinal")
	var rounds [ladderRungs][]setting // a flag stands once in each, as its last value would hide the others
	stops := map[setting]bool{}
	for _, name := range s.names() {
		ladders[name] = ladder(s[name], final[name].Default)
		for i, value := range ladders[name] {
			switch tried := (setting{name, value}); {
			case untried.MatchString(name):
				stops[tried] = value != "false"
			case loners.MatchString(name):
				j.bisect([]setting{tried}, stops)
			default:
				rounds[i] = append(rounds[i], tried)
			}
		}
	}
	for _, round := range rounds {
		for _, group := range deal(round) {
			j.bisect(group, stops)
		}
	}
	for name, e := range s {
		e.Sure = sureValues(e, name, ladders[name], stops)
		s[name] = e
	}
}

// deal makes groups, with neighbours in the alphabet apart: related flags can excuse each other.
func deal(settings []setting) [][]setting {
	const groupSize = 12
	groups := make([][]setting, (len(settings)+groupSize-1)/groupSize)
	for i, s := range settings {
		groups[i%len(groups)] = append(groups[i%len(groups)], s)
	}
	return groups
}

// bisect adds to stops the settings of group that stop the JVM by themselves.
func (j *jvm) bisect(group []setting, stops map[setting]bool) {
	options := []string{"-XX:-CreateCoredumpOnCrash", "-XX:+SuppressFatalErrorMessage"} // a crash is quick without them
	for _, s := range group {
		options = append(options, s.option())
	}
	switch _, ok := j.startUnlocked(options...); {
	case ok:
	case len(group) == 1:
		stops[group[0]] = true
	default:
		j.bisect(group[:len(group)/2], stops)
		j.bisect(group[len(group)/2:], stops)
	}
}

const ladderRungs = 8

// ladder lists the values to try. The first is the one in use, and numbers rise after it.
func ladder(e flagtable.Entry, used string) []string {
	switch e.Type {
	case flagtable.Bool:
		return []string{strconv.FormatBool(used == "true"), strconv.FormatBool(used != "true")}
	case flagtable.String, flagtable.List:
		return []string{"nonsense"}
	case flagtable.Double:
		return []string{cmp.Or(used, "1")}
	case flagtable.Int, flagtable.Uint:
		return numberLadder(e.Range, used)
	}
	return nil
}

func numberLadder(allowed flagtable.Span, used string) []string {
	const unlimited, typicalLimit = 1 << 40, 256 << 20
	n, err := strconv.ParseInt(used, 10, 64)
	if err != nil || n > unlimited {
		n = typicalLimit
	}
	values := []string{strconv.FormatInt(n, 10)}
	for _, rung := range []int64{0, 1, n / 8, n / 2, n + 1, 2 * n, 8 * n} {
		if value := strconv.FormatInt(rung, 10); rung >= 0 && allowed.Holds(value) && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// sureValues gives [flagtable.Entry.Sure].
func sureValues(e flagtable.Entry, name string, values []string, stops map[setting]bool) string {
	stopped := func(value string) bool { return stops[setting{name, value}] }
	if !slices.ContainsFunc(values, stopped) {
		return ""
	}
	if e.Type == flagtable.Int || e.Type == flagtable.Uint {
		slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	}
	passed := slices.DeleteFunc(slices.Clone(values), stopped)
	if len(passed) == 0 {
		return "none"
	}
	first := slices.Index(values, passed[0])
	if len(passed) == 1 || !slices.Equal(passed, values[first:first+len(passed)]) {
		return strings.Join(passed, ",") // it takes only some, such as powers of two
	}
	low, high := passed[0], passed[len(passed)-1]
	if first == 0 {
		low = ""
	}
	if high == values[len(values)-1] {
		high = ""
	}
	return low + ".." + high
}
