package cases

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/link"
)

const (
	// likeWords is the confidence from which words alone suggest a link.
	likeWords = 0.1
	// A terse bug need not read as one of performance, if it has the report's very words.
	sameWords = 0.3
	// Several problems can show in one benchmark or callee, so a shared artifact needs some words too.
	sameArtifact, someWords = 0.5, 0.01
	mostInferred            = 3
	// A bug that is filed later than this is seldom filed from the report.
	filingWindow = 365 * 24 * time.Hour
)

// A Likeness is a thread whose text is like another's.
type Likeness struct {
	ID         string
	Confidence float64
	Words      float64 // the confidence without artifacts
	Reasons    []string
}

// Similar finds the threads like ref that pass a search filter, the likeliest first.
type Similar func(ref, filter string, limit int) []Likeness

// inferLinks suggests the bug of a report that names none, or the reports of a
// bug. They depend on all else that is indexed, so they are never stored.
func (v *viewer) inferLinks(c *chain, causes []edge, similar Similar) []Link {
	subjects, filter := []*node{c.bug}, "-source:jira"
	if c.bug == nil {
		subjects, filter = c.nodes()[:min(len(c.members)+1, mostInferred)], "source:jira"
	}
	var links []Link
	for _, subject := range subjects {
		if !subject.indexed() || subject.Verdict.Class == classify.Other || subject.isReview() {
			continue
		}
		for _, hit := range similar(subject.Ref, filter, 2*mostInferred) {
			other := v.node(hit.ID)
			repeated := slices.ContainsFunc(links, func(l Link) bool { return l.Target == hit.ID })
			like := hit.Words >= likeWords || hit.Confidence >= sameArtifact && hit.Words >= someWords
			alike := hit.Words >= sameWords || like && other.Verdict.Class != classify.Other
			if alike && !repeated && len(links) < mostInferred && v.mayJoin(c, subject, other, causes) {
				links = append(links, v.inferred(other, hit))
			}
		}
	}
	return links
}

// mayJoin rules out the look-alikes that are known to be something else.
func (g *graph) mayJoin(c *chain, subject, other *node, causes []edge) bool {
	if c.has(other) || other.isReview() || other.isBug() == subject.isBug() || g.onOtherCPUs(subject, other) {
		return false
	}
	for _, n := range c.nodes() {
		if _, ruled := g.ruled[[2]*node{n, other}]; ruled {
			return false
		}
	}
	report, bug := subject, other
	if subject.isBug() {
		report, bug = other, subject
	}
	if report == other && g.chainOf(report).bug != nil || leadsTo(causes, other) {
		return false
	}
	// A report that names a bug as a sibling or a cause knows of it, and that it is not its own.
	if slices.ContainsFunc(g.read(report).edges, func(e edge) bool { return e.to == bug && e.Type != link.Mentions && e.Type != link.CitedBy }) ||
		slices.ContainsFunc(g.edges(report, link.Mentions), func(e edge) bool { return e.to == bug && link.IsAside(e.Evidence) }) {
		return false
	}
	return couldReport(report, bug)
}

// onOtherCPUs reports whether both threads have CPUs, and none in common.
func (g *graph) onOtherCPUs(a, b *node) bool {
	mine, theirs := g.cpus(a), g.cpus(b)
	return len(mine) > 0 && len(theirs) > 0 &&
		!slices.ContainsFunc(mine, func(arch string) bool { return slices.Contains(theirs, arch) })
}

// cpus are those that a thread's problem is confined to, or else those that it names.
func (g *graph) cpus(n *node) []string {
	if confined := n.Verdict.ConfinedTo.Arch; len(confined) > 0 {
		return confined
	}
	return g.store.NamedCPUs(n.ID)
}

// couldReport checks the dates. Users run a JDK for years, so a report may well follow the fix.
func couldReport(report, bug *node) bool {
	return report.Created.IsZero() || bug.Created.Sub(report.Created) <= filingWindow
}

func (v *viewer) inferred(other *node, hit Likeness) Link {
	l := v.public([]edge{{to: other}})[0]
	l.Type, l.Inferred = link.Tracks, true
	l.Evidence = fmt.Sprintf("inferred from the text, with confidence %.2f: %s", hit.Confidence, strings.Join(hit.Reasons, "; "))
	if other.isBug() {
		l.Type = link.TrackedBy
	}
	theirs := v.caseOf(other)
	l.CausedBy, l.Pulls, l.Workarounds = theirs.CausedBy, theirs.Pulls, theirs.Workarounds
	return l
}
