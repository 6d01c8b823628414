package side

import (
	"regexp"
	"slices"
	"strings"
)

// A series of runs varies more than the build, or goes through more than two builds.

var assignmentRE = regexp.MustCompile(`[A-Za-z][\w.]*=[\w.]+`)

// conditions returns what a label sets beside its release: the other fields of
// "G1, JDK 21", or the assignment of "JDK 21 threads=8".
func conditions(label, release string) (found []string) {
	release = strings.ToLower(release[strings.LastIndexByte(release, ' ')+1:])
	fields := strings.Split(strings.ToLower(label), ", ")
	own := -1
	for i, field := range fields {
		if strings.Contains(field, release) && (own < 0 || !strings.Contains(field, "=")) {
			own = i
		}
	}
	for i, field := range fields {
		assignments := assignmentRE.FindAllString(field, -1)
		if i == own {
			assignments = slices.DeleteFunc(assignments, func(a string) bool { return strings.Contains(a, release) })
		} else if assignments == nil {
			found = append(found, field)
		}
		found = append(found, assignments...)
	}
	return found
}

// setting is what two labels share if they differ only in their side.
func (s *Side) setting() string {
	if s.conditions != nil && s.toggle == 0 {
		return strings.Join(s.conditions, " ")
	}
	return s.rest
}

// conflicts reports whether two releases ran with different values of one setting.
func (s *Side) conflicts(other *Side) bool {
	return s.version != other.version && slices.ContainsFunc(s.conditions, func(own string) bool {
		name, _, assigned := strings.Cut(own, "=")
		return assigned && !slices.Contains(other.conditions, own) &&
			slices.ContainsFunc(other.conditions, func(c string) bool { return strings.HasPrefix(c, name+"=") })
	})
}

// leadsUpTo reports whether s is an earlier release than the one that other
// has yet to patch: "JDK 21" and "JDK 26 without my fix".
func (s *Side) leadsUpTo(other *Side) bool {
	if s.rank != released || other.rank != old || s.version.compare(other.version) >= 0 || s.conditions != nil {
		return false
	}
	last := strings.ToLower(other.Phrase[strings.LastIndexByte(other.Phrase, ' ')+1:])
	return changeNouns[last] || last == "unpatched"
}

// patchedFrom returns the baseline of run i among the runs at. Of "JDK 21",
// "master" and "patched", the patch is measured against master.
func patchedFrom(sides []*Side, at []int, earliest, i int) int {
	if sides[i].rank != changed || sides[earliest].rank != released {
		return earliest
	}
	for _, j := range at {
		if sides[j].isMainline() && sides[j].rest == "" || sides[earliest].leadsUpTo(sides[j]) {
			return j
		}
	}
	return earliest
}
