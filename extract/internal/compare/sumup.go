package compare

import (
	"fmt"
	"slices"
)

// SumUpMethods says in a sentence or two how the methods of two runs differ.
func SumUpMethods(changed []MethodDiff, compared int, sel Selection) string {
	scope := ""
	if sel.Package != "" {
		scope = " of calls from or to " + sel.Package
	}
	if compared == 0 {
		return "No method has a tree from the same compiler in both runs."
	}
	if len(changed) == 0 {
		return fmt.Sprintf("Inlining%s differs in none of the %d methods that both runs compiled.", scope, compared)
	}
	counts := fmt.Sprintf("Inlining%s differs in %d of the %d methods that both runs compiled.",
		scope, len(changed), compared)
	at := slices.IndexFunc(changed, func(m MethodDiff) bool { return !m.Incidental() })
	if at < 0 {
		return counts + " Every change of inlining is of a kind that two runs of one build also show."
	}
	m := changed[at]
	c := m.Changes[slices.IndexFunc(m.Changes, func(c CallChange) bool { return !c.Incidental })]
	if m.pair[1].Method == "" && m.Method == c.Callee { // with no header, the caller is not known
		return fmt.Sprintf("%s In one, %s.", counts, c.describe())
	}
	return fmt.Sprintf("%s In %s, %s.", counts, shortMethodName(m.Method), c.describe())
}

func (c CallChange) describe() string {
	const hidden = ". -Xlog writes none for a call that is virtual or not reached; -XX:+PrintInlining tells which"
	callee := shortMethodName(c.Callee)
	switch {
	case c.Candidate == noLine:
		return fmt.Sprintf("the baseline inlines %s, and the candidate's log has no line for that call%s", callee, hidden)
	case c.Baseline == noLine:
		return fmt.Sprintf("the candidate inlines %s, and the baseline's log has no line for that call%s", callee, hidden)
	case c.Baseline == NoCall:
		return fmt.Sprintf("only the candidate comes to %s, and does not inline it (%q)", callee, c.Candidate)
	case c.Candidate == NoCall:
		return fmt.Sprintf("only the baseline comes to %s, and does not inline it (%q)", callee, c.Baseline)
	}
	return fmt.Sprintf("%s went from %q to %q", callee, c.Baseline, c.Candidate)
}

// SumUpProfile says in a sentence or two how two profiles differ, and how far that can be trusted.
func SumUpProfile(rows []HotspotDiff, baselineSamples, candidateSamples int64) string {
	basis, counted := fmt.Sprintf("%d and %d samples", baselineSamples, candidateSamples), true
	if baselineSamples == 0 || candidateSamples == 0 {
		basis, counted = "the number of samples is not given, so chance cannot be ruled out", false
	}
	if counted && min(baselineSamples, candidateSamples) < FewSamples {
		return fmt.Sprintf("With %s, the profiles are too small to show a change; record for longer.", basis)
	}
	at := slices.IndexFunc(rows, func(d HotspotDiff) bool { return !d.Noise })
	switch {
	case at < 0 && counted:
		return fmt.Sprintf("No symbol's share of the self time changed by more than chance explains (%s).", basis)
	case at < 0:
		return "No symbol's share of the self time is known to have changed by a point or more."
	}
	d := rows[at]
	if d.Under != "" {
		d.Symbol += ", mostly under " + d.Under + ","
	}
	return fmt.Sprintf("%s went from %s to %s of the self time (%s).",
		d.Symbol, d.Share(d.BaselinePercent), d.Share(d.CandidatePercent), basis)
}

// Share spells one of the row's percentages.
func (d HotspotDiff) Share(percent float64) string {
	if percent == 0 && d.Unlisted {
		return "unlisted"
	}
	return fmt.Sprintf("%.1f%%", percent)
}
