package release

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// The verdicts of an [Answer].
const (
	Fixed       = "fixed"
	Affected    = "affected"
	NotAffected = "not affected"
	Unknown     = "unknown"
)

// A Record ties a version to whoever said so, and when.
type Record struct {
	Version string
	Build   string // "b14"
	Source  string // a bug, a backport or a thread
	Date    time.Time
}

// A History is all that is recorded of one problem's versions.
type History struct {
	Fixes []Record
	// Origins are where the problem is known to begin: its cause's fix
	// versions, backports included, or else the tracker's "introduced in".
	Origins []Record
	Seen    []Record // where it was found, which need not be where it began
	Good    []Record // where it was found to be absent
	// Open is the bug, if it is still unresolved, dated by its latest post.
	Open *Record
	// UnreadFixes and UnreadOrigins are backports of the fix and of the cause
	// that are linked but not indexed, so that their versions are unknown.
	UnreadFixes, UnreadOrigins []string
}

// An Answer says whether one version has the problem.
type Answer struct {
	Verdict string
	Why     string
	Record  // that it rests on
}

// An entry is a record whose version could be read.
type entry struct {
	Record
	v Version
}

func (e entry) String() string { return strings.TrimSpace(e.Version + " " + e.Build) }

func (e entry) answer(verdict, format string, args ...any) Answer {
	return Answer{verdict, fmt.Sprintf(format, args...), e.Record}
}

// entries returns the records from the oldest version to the newest.
func entries(records []Record) []entry {
	var list []entry
	for _, r := range records {
		if v, ok := Parse(r.Version); ok {
			if r.Build != "" {
				v.Build = buildNumber(r.Build)
			}
			list = append(list, entry{r, v})
		}
	}
	slices.SortStableFunc(list, func(a, b entry) int { return a.v.Compare(b.v) })
	return list
}

func find(list []entry, wanted func(Version) bool) (entry, bool) {
	i := slices.IndexFunc(list, func(e entry) bool { return wanted(e.v) })
	if i < 0 {
		return entry{}, false
	}
	return list[i], true
}

// Answer judges v, and claims no more than the records do. Above all, an
// update that has no record of a backport is not thereby known to lack one.
func (h History) Answer(v Version) Answer {
	fixes := entries(h.Fixes)
	if fix, ok := find(fixes, v.Contains); ok {
		return fix.answer(Fixed, "the fix is in %s", fix)
	}
	if seen, ok := find(entries(h.Seen), func(o Version) bool { return v == o && o.Update > 0 }); ok {
		return seen.answer(Affected, "the problem was found in %s", seen)
	}
	if a, ok := h.absent(v); ok {
		return a
	}
	start, started := find(entries(slices.Concat(h.Origins, h.Seen)), v.Contains)
	if fix, ok := find(fixes, v.sameLine); ok && (started || fix.v.Update > 0 && len(h.Origins) == 0) {
		return fix.answer(Affected, "the fix came only with %s", fix)
	}
	switch {
	case !started:
		return Answer{Verdict: Unknown, Why: "no record says whether the problem goes back to this version"}
	case v.Update == 0 && v.Feature == start.v.Feature:
		return start.answer(Affected, "the problem is in %s", start)
	case h.Open != nil:
		return Answer{Affected, fmt.Sprintf("the problem is in %s, and the bug is unresolved", start), *h.Open}
	case len(fixes) == 0:
		return start.answer(Unknown, "the problem is in %s, and no record says whether it has been fixed since", start)
	}
	if fix, ok := find(fixes, func(o Version) bool { return o.Update == 0 }); ok && v.Update == 0 {
		return fix.answer(Affected, "the problem is in %s, and the fix came only with %s", start, fix)
	}
	return h.noBackport(v, fixes, start)
}

// AnswerEarly judges an early build of v whose number is not known, such as 22-ea.
func (h History) AnswerEarly(v Version) Answer {
	last := h.Answer(v)
	v.Build = 1
	if h.Answer(v).Verdict != last.Verdict {
		last.Verdict, last.Why = Unknown, "it depends on the build, which 'java -version' gives after the +: "+last.Why
	}
	return last
}

// absent answers for a version from before the problem.
func (h History) absent(v Version) (Answer, bool) {
	origins := entries(h.Origins)
	if _, ok := find(entries(slices.Concat(h.Origins, h.Seen)), v.Contains); ok {
		// JBS lists "21" as affected even where the cause came with 21.0.3.
		origin, later := find(origins, func(o Version) bool { return v.sameLine(o) && v.Compare(o) < 0 })
		if _, has := find(origins, v.Contains); has || !later {
			return Answer{}, false
		}
		return origin.answer(NotAffected, "the problem came only with %s", origin), true
	}
	if origin, ok := find(origins, v.sameLine); ok {
		return origin.answer(NotAffected, "the problem came only with %s", origin), true
	}
	good := entries(h.Good)
	if g, ok := find(good, func(o Version) bool { return v == o }); ok {
		return g.answer(NotAffected, "%s was found to be free of it", g), true
	}
	// An update that needed the fix had the problem.
	if _, ok := find(entries(h.Fixes), func(o Version) bool { return o.Feature == v.Feature && o.Update > 0 }); ok {
		return Answer{}, false
	}
	origin, ok := find(origins, func(o Version) bool { return o.Feature >= v.Feature })
	switch {
	case ok && v.Update > 0 && origin.v.Feature == v.Feature:
		return origin.answer(Unknown, "the problem came with %s, and nothing is recorded of this line of updates", origin), true
	case ok && v.Update > 0 && len(h.UnreadOrigins) > 0:
		return origin.answer(Unknown, "the problem came with %s, but its cause has backports that are not indexed (%s)", origin, strings.Join(h.UnreadOrigins, ", ")), true
	case ok:
		return origin.answer(NotAffected, "the problem came only with %s", origin), true
	}
	if g, ok := find(good, func(o Version) bool { return o.Contains(v) || o.Update == 0 && o.Feature >= v.Feature }); ok {
		return g.answer(NotAffected, "the problem came after %s, which was found to be free of it", g), true
	}
	return Answer{}, false
}

func (h History) noBackport(v Version, fixes []entry, start entry) Answer {
	a := start.answer(Unknown, "the problem is in %s, and no backport of the fix to this line of updates is recorded", start)
	if other, ok := find(fixes, func(o Version) bool { return o.Feature == v.Feature }); ok {
		a.Why += fmt.Sprintf("; %s has it, but Oracle's updates and OpenJDK's are recorded apart", other)
	}
	if len(h.UnreadFixes) > 0 {
		a.Why += fmt.Sprintf("; some backports are not indexed (%s)", strings.Join(h.UnreadFixes, ", "))
	}
	return a
}
