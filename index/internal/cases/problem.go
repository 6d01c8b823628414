package cases

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
)

// problemIn finds whether a JDK would have the problem, but for the fix. It
// has three witnesses: the cause, where the problem was seen, and where it was
// not. Where they disagree it takes no side.
func (h *History) problemIn(q question) finding {
	if f, ok := h.exemption(q); ok {
		return f
	}
	cause := h.originIn(q)
	seen, wasSeen := findRecord(h.Seen, q.has)
	good, wasGood := findRecord(h.Good, q.isClearedBy)
	// The tracker's "21" stands for all of 21's updates, so a word on one update outranks it.
	looselySeen := wasSeen && versionOf(seen).Update == 0
	switch {
	case cause.undone:
		return cause
	case wasGood && cause.is == jdk.Yes:
		return q.found(jdk.Maybe, good, "the records disagree: %s, yet %s was found to be free of it", cause.why, good.Name())
	case wasGood && cause.is == jdk.Maybe && !wasSeen, wasGood && looselySeen && versionOf(good).Update > 0 && q.SameLine(versionOf(good)):
		return q.foundIn(jdk.No, good, "%s was found to be free of it")
	case cause.is == jdk.Yes, !wasSeen, cause.is == jdk.No && cause.later && looselySeen:
		return cause
	case cause.is == jdk.No:
		return q.foundIn(jdk.Maybe, seen, "the records disagree: it is recorded against %s, yet %s", cause.why)
	case wasGood:
		return q.foundIn(jdk.Maybe, seen, "the records disagree: it is recorded against %s, yet %s was found to be free of it", good.Name())
	case looselySeen && versionOf(seen).Feature == q.Feature && h.awaitsCause(q):
		cause.why = fmt.Sprintf("it is recorded against %s, which may mean a later update; %s", seen.Name(), cause.why)
		return cause
	}
	return q.foundIn(jdk.Yes, seen, "the problem was found in %s")
}

// awaitsCause reports whether a commit or pull request is blamed whose bug is still to be found, and may prove to have
// come with an update after q. A sync saves a blamed bug with its victim, but finds these only later.
func (h *History) awaitsCause(q question) bool {
	return len(q.UpdatesUntil(h.Reported)) > 0 && slices.ContainsFunc(h.Causes, func(c Change) bool { return !fact.IsJDKBug(c[0].Issue) })
}

// isClearedBy reports whether the JDK is no newer than one that was found to be
// good. A later update of an older release may have got the cause as a backport.
func (q question) isClearedBy(good jdk.Version) bool {
	return q.CompareRelease(good) <= 0 && (q.SameLine(good) || q.Update == 0 && good.Update == 0 || shippedBefore(q.Version, good.Due()))
}

// originIn finds whether a JDK has what brought the problem in.
func (h *History) originIn(q question) finding {
	cause := h.causeIn(q)
	if cause.is != jdk.Maybe || cause.undone || h.Introduced == nil {
		return cause
	}
	record, origin := *h.Introduced, versionOf(*h.Introduced)
	switch has := q.Contains(origin); {
	case has == jdk.Yes:
		return q.foundIn(jdk.Yes, record, "the problem came with %s")
	case has == jdk.Maybe:
		return q.foundIn(jdk.Maybe, record, "the problem came with %s, so the answer depends on builds that are not known")
	case q.SameLine(origin) && (origin.Update > 0 || q.Update == 0), shippedBefore(q.Version, workBegan(origin)),
		q.Update == 0 && q.Feature < origin.Feature && (len(h.Causes) == 0 || q.Feature < origin.Feature-1):
		f := q.foundIn(jdk.No, record, "the problem came only with %s")
		f.later = q.SameLine(origin)
		return f
	case len(h.Causes) == 0:
		// The field names the cause's own release, and none of its backports.
		return q.foundIn(jdk.Maybe, record, "the problem came with %s, and its cause is not known, so it may be in this JDK too")
	}
	cause.why = fmt.Sprintf("the problem came with %s, but %s", record.Name(), cause.why)
	return cause
}

// workBegan returns a date before which nothing was pushed to a feature release. It is zero for an update.
func workBegan(v jdk.Version) time.Time {
	const monthsInTheMaking = 10
	if v.Update > 0 || v.Due().IsZero() {
		return time.Time{}
	}
	return v.Due().AddDate(0, -monthsInTheMaking, 0)
}

// causeIn is sure only where all the causes agree, since it may take two changes to make a problem.
func (h *History) causeIn(q question) finding {
	all := q.found(jdk.Maybe, fact.Fix{}, "no record says whether the problem goes back to this JDK")
	for i, cause := range h.Causes {
		f := cause.in(q)
		f.why = "its cause, " + cause[0].Issue + ", " + f.why
		switch {
		case i == 0:
			all = f
		case f.is != all.is:
			all.is, all.why = jdk.Maybe, all.why+"; "+f.why
			all.missing, all.undone = slices.Concat(all.missing, f.missing), all.undone || f.undone
		case f.is == jdk.Maybe:
			all.missing, all.undone = slices.Concat(all.missing, f.missing), all.undone || f.undone
		}
	}
	return all
}

// exemption reads the labels that say where an issue does not apply.
func (h *History) exemption(q question) (finding, bool) {
	bug := fact.Fix{Issue: h.Bug}
	for _, label := range h.Exempt {
		name := strings.TrimSuffix(label, "-na")
		if from, err := strconv.Atoi(name); err == nil && h.endsAt(from, q.Feature) {
			return q.found(jdk.No, bug, "the bug is labelled %s: it does not apply to this release", label), true
		} else if err == nil && from == q.Feature {
			return q.found(jdk.Maybe, bug, "the records disagree: the bug is recorded against %d, and labelled %s", from, label), true
		}
	}
	// Maintainers put these on what they will not backport, for whatever reason.
	for _, label := range []string{fmt.Sprintf("jdk%du-na", q.Feature), "openjdk-na", "oraclejdk-na"} {
		if slices.Contains(h.Exempt, label) && !q.Shared() && (label == "oraclejdk-na") == (q.Line != jdk.OpenJDK) {
			return q.found(jdk.Maybe, bug, "the bug is labelled %s, so it may not apply to %s", label, lineOf(q.Version)), true
		}
	}
	return finding{}, false
}

// endsAt reports whether the label from-na covers a feature release. It covers
// the later ones too, unless the issue is recorded against one of them: people
// also use it to say that an older release is spared.
func (h *History) endsAt(from, feature int) bool {
	if feature < from {
		return false
	}
	records := h.Seen
	if len(h.Fix) > 0 {
		records = slices.Concat(records, h.Fix[0].Pushes)
	}
	_, contradicted := findRecord(records, func(v jdk.Version) bool { return v.Feature == from || feature > from && v.Feature > from })
	_, wasEarlier := findRecord(records, func(v jdk.Version) bool { return v.Feature < from })
	return !contradicted && (feature == from || wasEarlier)
}
