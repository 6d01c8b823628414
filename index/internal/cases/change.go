package cases

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
)

// A Change is a fix or a cause as it went through the releases: its own step, then its backouts and redos, in order.
type Change []Step

// A Step is one issue's part in a [Change], with its backports.
type Step struct {
	Issue  string      `json:"issue"`
	Kind   fact.Rework `json:"kind,omitempty"`   // empty for the change itself
	Pushes []fact.Fix  `json:"pushes,omitempty"` // Failed only where no backout accounts for it
	// Unread lists the issues that may record further pushes, and are not indexed.
	Unread []string `json:"unread,omitempty"`
	// Pooled lists the backports that are fixed in a placeholder such as 21-pool.
	Pooled []string `json:"pooled,omitempty"`
	// Doubt says why a JDK that has the step may not have its effect.
	Doubt string `json:"doubt,omitempty"`
	// Feature confines a step without pushes to the updates of one release.
	Feature int `json:"feature,omitempty"`
}

// A question is a JDK that is asked about, with the date up to which the records were read.
type question struct {
	jdk.Version
	asOf  time.Time
	terse bool // only the verdict is wanted, and wording the reasons would be a third of the work
}

// A finding answers a part of a question, with the record that it rests on.
type finding struct {
	is      jdk.Certainty
	why     string // a clause about "it": the change, or the problem
	record  fact.Fix
	missing []string // issues that could settle a Maybe
	undone  bool     // a backout took the change out, or may have
	redone  bool     // a redo is what brought it in
	later   bool     // the change reaches this line of updates with a later one
}

func (q question) found(is jdk.Certainty, record fact.Fix, format string, args ...any) finding {
	if q.terse {
		return finding{is: is, record: record}
	}
	return finding{is: is, record: record, why: fmt.Sprintf(format, args...)}
}

// foundIn is [question.found] for a reason that names the record's release first.
func (q question) foundIn(is jdk.Certainty, record fact.Fix, reason string, more ...string) finding {
	if q.terse {
		return finding{is: is, record: record}
	}
	args := []any{record.Name()}
	for _, arg := range more {
		args = append(args, arg)
	}
	return q.found(is, record, reason, args...)
}

// in finds whether the change is in effect in a JDK.
func (c Change) in(q question) finding {
	state := c[0].in(q)
	if state.is == jdk.No && c[0].predates(q.Version) {
		return state // and so it predates any redo
	}
	for _, step := range c[1:] {
		switch next := step.in(q); {
		case step.Kind == fact.Backout:
			state = state.less(q, step, next)
		case next.is > state.is || next.is == jdk.Yes:
			next.why, next.undone = "was redone by "+step.Issue+", which "+next.why, next.is != jdk.Yes
			next.redone = true
			state = next
		case state.undone && state.is == jdk.No && next.later:
			state.why += ", and was redone only in " + next.record.Name()
		}
	}
	return state
}

// less takes a backout from what the earlier steps left.
func (f finding) less(q question, backout Step, held finding) finding {
	switch {
	case f.is == jdk.No || held.is == jdk.No:
		return f
	case held.is == jdk.Maybe:
		held.why = "may have been backed out by " + backout.Issue + ", which " + held.why
	case f.is == jdk.Yes && pushedAgain(f.record, held.record):
		held = q.foundIn(jdk.Maybe, held.record, "was backed out in %s, yet is recorded in %s", f.record.Name())
	default:
		held = q.foundIn(jdk.No, held.record, "was backed out in %s by %s", backout.Issue)
	}
	held.undone = true
	return held
}

// pushedAgain reports whether a push follows its own backout. The bots also
// record a merge so, and the records cannot tell the two apart.
func pushedAgain(push, backout fact.Fix) bool {
	return versionOf(push).Compare(versionOf(backout)) > 0 && !push.Date.Before(backout.Date)
}

// in finds whether a JDK has the step.
func (s Step) in(q question) finding {
	is, push := s.latestPush(q.Version)
	switch {
	case is == jdk.No:
		return s.lacking(q)
	case push.Failed:
		return q.foundIn(jdk.Maybe, push, `is marked "Fix failed" in %s, and no backout or redo of it was found`)
	case is == jdk.Maybe && (q.Early || q.IsPreview()):
		return q.foundIn(jdk.Maybe, push, "came with %s, so the answer depends on builds that are not known")
	case is == jdk.Maybe:
		return q.foundIn(jdk.Maybe, push, "is in %s, and need not have been carried forward")
	case s.Doubt != "":
		return q.foundIn(jdk.Maybe, push, "is in %s but %s", s.Doubt)
	}
	return q.foundIn(jdk.Yes, push, "is in %s")
}

// latestPush returns the push that v is surest to have, and of several the latest.
func (s Step) latestPush(v jdk.Version) (is jdk.Certainty, push fact.Fix) {
	for _, p := range s.Pushes {
		at := versionOf(p)
		has := v.Contains(at)
		// After a release has branched, the next one gets a change by a push of its own, and that one counts.
		if at.Feature < v.Feature && (has == jdk.Maybe || at.Stabilising()) {
			switch {
			case s.pushedTo(at.Feature + 1):
				continue
			case s.Kind == fact.Backout:
				has = min(has, jdk.Maybe) // a change is often taken out of the release alone
			}
		}
		if has > is || has == is && has != jdk.No && at.Compare(versionOf(push)) > 0 {
			is, push = has, p
		}
	}
	return is, push
}

func (s Step) pushedTo(feature int) bool {
	return slices.ContainsFunc(s.Pushes, func(p fact.Fix) bool {
		v := versionOf(p)
		return v.Feature == feature && v.Update == 0
	})
}

// lacking judges a JDK that has none of the known pushes.
func (s Step) lacking(q question) finding {
	if len(s.Pushes) == 0 {
		return s.unrecorded(q)
	}
	first, next := s.nearest(q.Version), s.nextOnLine(q.Version)
	var f finding
	switch {
	case next != nil:
		f = q.foundIn(jdk.No, *next, "came only with %s")
		f.later = true
	case q.Update == 0 || q.terse:
		f = q.foundIn(jdk.No, first, "came only with %s")
	case len(s.Unread)+len(s.Pooled) > 0:
		f = q.foundIn(jdk.No, first, "was made after this update came out, and is in %s")
	default:
		f = q.foundIn(jdk.No, first, "is in %s, and has no backport to %s", lineOf(q.Version))
	}
	switch {
	case s.predates(q.Version) || next != nil && rulesOut(*next, q.Version):
	case len(s.Unread) > 0:
		f = q.foundIn(jdk.Maybe, f.record, "is in %s, and may be in this JDK too: %s", notIndexed(s.Unread))
		f.missing = s.Unread
	case len(s.Pooled) > 0:
		f = q.foundIn(jdk.Maybe, f.record, "is in %s, and the backport %s names no release", s.Pooled[0])
	// Any fix may yet be backed out, and one that was elsewhere is no different.
	case s.Kind != fact.Backout && next == nil && q.Update > 0 && q.Due().After(q.asOf):
		f = q.foundIn(jdk.Maybe, first, "is in %s, and this update is newer than the records")
	}
	return f
}

func (s Step) unrecorded(q question) finding {
	f := q.found(jdk.Maybe, fact.Fix{Issue: s.Issue}, "%s", s.Doubt)
	if s.Feature != 0 && s.Feature != q.Feature {
		f.is = jdk.No
	}
	f.missing = s.Unread
	return f
}

// nextOnLine returns the first push to a release that is made from v. Both vendors' are made from a shared update, and v's own wins a tie.
func (s Step) nextOnLine(v jdk.Version) (next *fact.Fix) {
	for i, p := range slices.Backward(s.Pushes) {
		at := versionOf(p)
		if at.SameLine(v) && at.CompareRelease(v) >= 0 && (next == nil || at.Line == v.Line && at.CompareRelease(versionOf(*next)) == 0) {
			next = &s.Pushes[i]
		}
	}
	return next
}

// nearest returns the push that a user of v will care about most: another vendor's of the same release, or else the mainline's.
func (s Step) nearest(v jdk.Version) fact.Fix {
	for _, p := range slices.Backward(s.Pushes) {
		if versionOf(p).Feature >= v.Feature {
			return p
		}
	}
	return s.Pushes[0]
}

// predates reports whether v was out before the step was first pushed anywhere.
// The main issue records that push, and backports only follow it.
func (s Step) predates(v jdk.Version) bool {
	return slices.ContainsFunc(s.Pushes, func(p fact.Fix) bool {
		at := versionOf(p)
		return p.Issue == s.Issue && (shippedBefore(v, p.Date) || v.Update == 0 && at.Update == 0 && v.Feature < at.Feature-1)
	})
}

// rulesOut reports whether a push to a later update shows that v had no need of
// a backport of its own. The update just before is the exception: what is
// pushed to it late is merged into the next, and recorded there too.
func rulesOut(next fact.Fix, v jdk.Version) bool {
	at, step := versionOf(next), 1
	if v.Feature <= 8 {
		step = 10
	}
	return at.CompareRelease(v) == 0 || at.Update > v.Update+step || shippedBefore(v, next.Date)
}

// shippedBefore reports whether v was certainly out on a date.
func shippedBefore(v jdk.Version, date time.Time) bool {
	const (
		slip      = 14 * 24 * time.Hour // how far a release may be from its place in the calendar
		patchTime = 92 * 24 * time.Hour // a patch release can come at any time until the next update
	)
	due := v.Due()
	if v.Patch > 0 || v.Line == jdk.OraclePatch {
		return !due.IsZero() && due.Add(slip+patchTime).Before(date)
	}
	return !due.IsZero() && due.Add(slip).Before(date)
}

func lineOf(v jdk.Version) string {
	if v.Shared() {
		return v.Number()
	}
	return fmt.Sprintf("%s of %d", v.Line, v.Feature)
}

func notIndexed(keys []string) string {
	const named = 4
	switch {
	case len(keys) == 1:
		return keys[0] + " is not indexed"
	case len(keys) > named:
		return fmt.Sprintf("%s and %d more backports are not indexed", strings.Join(keys[:named-1], ", "), len(keys)-named+1)
	}
	return strings.Join(keys, ", ") + " are not indexed"
}
