package cases

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
)

// The verdicts of a [Status].
const (
	Fixed       = "fixed"
	Affected    = "affected"
	NotAffected = "not affected"
	Unknown     = "unknown"
)

// IsClear reports whether a verdict says that the JDK does not have the problem.
func IsClear(verdict string) bool { return verdict == Fixed || verdict == NotAffected }

// A History is all that the records say of one problem's JDKs. Each record
// has the shape of a fix: a version, who said so, and when.
type History struct {
	Bug        string    `json:"bug,omitempty"`
	Resolution string    `json:"resolution,omitempty"` // the tracker's, or one of the two below
	Reported   time.Time `json:"reported,omitzero"`
	Fix        Change    `json:"fix,omitempty"`
	// TestOnly marks a regression whose fix changed only tests, as by a longer timeout.
	TestOnly bool     `json:"test_only,omitempty"`
	Causes   []Change `json:"causes,omitempty"`

	Introduced *fact.Fix  `json:"introduced,omitempty"` // the tracker's Introduced In Version
	Seen       []fact.Fix `json:"seen,omitempty"`       // where it was found, which need not be where it began
	Good       []fact.Fix `json:"good,omitempty"`       // where it was found to be absent
	Exempt     []string   `json:"exempt,omitempty"`     // labels such as 22-na
}

// Resolutions of perflore's own.
const (
	unresolved = "Unresolved"
	unread     = "not indexed"
)

// A Status says whether one JDK has a problem.
type Status struct {
	Verdict string
	Why     string
	Source  string    // the issue or thread that it rests on
	Date    time.Time // of that record
	// AsOf is set where the verdict rests on there being no fix or backport, and is the date of the records.
	AsOf    time.Time
	Missing []string // issues that could settle an unknown verdict
}

func (f finding) status(verdict, why string) Status {
	return Status{Verdict: verdict, Why: why, Source: f.record.Issue, Date: f.record.Date, Missing: f.missing}
}

// Status judges v by records that were read up to asOf, and claims no more than they do.
func (h *History) Status(v jdk.Version, asOf time.Time) Status {
	return h.judge(question{Version: v, asOf: asOf})
}

// Verdict is that of [History.Status], without its reasons.
func (h *History) Verdict(v jdk.Version, asOf time.Time) string {
	return h.judge(question{Version: v, asOf: asOf, terse: true}).Verdict
}

func (h *History) judge(q question) Status {
	switch {
	case q.Floating:
		return Status{Verdict: Unknown, Why: "this name stands for any update; give the one that java -version prints"}
	case q.OtherVM:
		return Status{Verdict: Unknown, Why: "its virtual machine is not HotSpot, and OpenJDK's records do not cover it"}
	}
	fix := h.fixIn(q)
	if fix.is == jdk.Yes {
		return fix.status(Fixed, fix.why)
	}
	if q.Line == jdk.PerformancePack {
		return Status{Verdict: Unknown, Why: "it has the HotSpot of a later release, and no fix is recorded for it"}
	}
	problem := h.problemIn(q)
	switch {
	case problem.is == jdk.No:
		return problem.status(NotAffected, problem.why)
	case problem.is == jdk.Maybe && len(h.Fix) == 0:
		return problem.status(Unknown, problem.why)
	case problem.is == jdk.Maybe:
		problem.missing, problem.record = slices.Concat(problem.missing, fix.missing), cmp.Or(problem.record, fix.record)
		return problem.status(Unknown, problem.why+"; "+fix.why)
	}
	fix.record = cmp.Or(fix.record, problem.record)
	if fix.is == jdk.Maybe {
		return fix.status(Unknown, problem.why+"; "+fix.why)
	}
	s := fix.status(Affected, problem.why+"; "+fix.why)
	if !fix.later && !shippedBefore(q.Version, fix.record.Date) {
		s.AsOf = q.asOf
	}
	return s
}

// fixIn finds whether a JDK has the fix. Its reason is a whole clause.
func (h *History) fixIn(q question) finding {
	if len(h.Fix) == 0 {
		return h.withoutFix(q)
	}
	f := h.Fix.in(q)
	f.why = "the fix " + f.why
	switch {
	case f.is == jdk.Yes && h.TestOnly:
		f.is, f.why = jdk.Maybe, f.why+", but is labelled noreg-self: it changes only tests"
	case f.is != jdk.No || f.later:
	case h.Resolution == "Delivered" && !shippedBefore(q.Version, h.Reported):
		f = q.foundIn(jdk.Maybe, f.record, "the change that fixed it in %s is not known, and may have been backported")
	case !f.undone && h.Fix.onlyInUpdatesBefore(q.Feature):
		// Fixes go to the mainline first, unless it has no need of them.
		f = q.foundIn(jdk.Maybe, f.record, "it was fixed in updates alone, such as %s, so later releases may never have needed the fix")
	}
	return f
}

func (c Change) onlyInUpdatesBefore(feature int) bool {
	return !slices.ContainsFunc(c[0].Pushes, func(p fact.Fix) bool {
		v := versionOf(p)
		return v.Update == 0 || v.Feature >= feature
	})
}

// withoutFix finds whether a problem for which no fix is recorded may be gone all the same.
func (h *History) withoutFix(q question) finding {
	bug := fact.Fix{Issue: h.Bug}
	switch h.Resolution {
	case unresolved:
		return q.found(jdk.No, bug, "the bug is unresolved")
	case "Won't Fix", "Future Project":
		return q.found(jdk.No, bug, "the bug was closed as %s", h.Resolution)
	case "Fixed":
		return q.found(jdk.Maybe, bug, "the bug is fixed, but in no release that its records name")
	case "Not an Issue", "External", "Withdrawn", "Cannot Reproduce", "Incomplete":
		return q.found(jdk.Maybe, bug, "the bug was closed as %s", h.Resolution)
	}
	// A release that was still being made when the problem was found in it may have come out with a fix.
	if seen, ok := findRecord(h.Seen, q.isRelease); ok && (h.Resolution != unread || shippedBefore(q.Version, h.Reported)) {
		return q.found(jdk.No, seen, "no fix is recorded")
	}
	f := q.found(jdk.Maybe, bug, "no record says whether it has been fixed since")
	if h.Resolution == unread {
		f.why, f.missing = fmt.Sprintf("its bug, %s, is not indexed", h.Bug), []string{h.Bug}
	}
	return f
}

// isRelease reports whether o is the very release that is asked about, in any build.
func (q question) isRelease(o jdk.Version) bool { return q.CompareRelease(o) == 0 && q.SameLine(o) }

func (q question) has(o jdk.Version) bool { return q.Contains(o) == jdk.Yes }

// findRecord returns the record with the newest version that is wanted.
func findRecord(records []fact.Fix, wanted func(jdk.Version) bool) (fact.Fix, bool) {
	i := slices.IndexFunc(records, func(r fact.Fix) bool { return wanted(versionOf(r)) })
	if i < 0 {
		return fact.Fix{}, false
	}
	return records[i], true
}

// IsOfJDK tells a problem of the JDK from a library's own: it has a JDK bug, is laid to one, or began with a JDK.
func (h *History) IsOfJDK() bool {
	return h.Bug != "" || len(h.Seen) > 0 || slices.ContainsFunc(h.Causes, func(c Change) bool { return fact.IsJDKBug(c[0].Issue) })
}

// UpdatesNamed returns the updates of a feature release that any record is of.
func (h *History) UpdatesNamed(feature int) (named []jdk.Version) {
	for _, records := range h.records() {
		for _, record := range records {
			if v := versionOf(record); v.Feature == feature && v.Update > 0 {
				named = append(named, v)
			}
		}
	}
	return named
}

// records lists all that name a release, in several lists.
func (h *History) records() [][]fact.Fix {
	all := [][]fact.Fix{h.Seen, h.Good}
	if h.Introduced != nil {
		all = append(all, []fact.Fix{*h.Introduced})
	}
	for _, step := range append(slices.Concat(h.Causes...), h.Fix...) {
		all = append(all, step.Pushes)
	}
	return all
}
