package index

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/link"
)

const (
	// inferConfidence is the likeness from which a link is suggested.
	inferConfidence = 0.5
	// A terse bug need not read as one of performance, if it has the report's very words.
	sameWords    = 0.8
	mostInferred = 3
	// A bug that is filed later than this is seldom filed from the report.
	filingWindow = 365 * 24 * time.Hour
)

// inferLinks suggests the bug of a report that names none, or the reports of a
// bug. They depend on all else that is indexed, so they are never stored.
func (ix *Index) inferLinks(g *graph, c *chain, causes []edge) []Link {
	subjects, filter := []*node{c.bug}, "-source:jira"
	if c.bug == nil {
		subjects, filter = c.nodes()[:min(len(c.members)+1, mostInferred)], "source:jira"
	}
	var links []Link
	for _, subject := range subjects {
		if !subject.indexed() || subject.Verdict.Class == classify.Other || subject.isReview() || g.err != nil {
			continue
		}
		like, err := ix.Similar(g.ctx, SimilarRequest{Ref: subject.Ref, Filter: filter, Limit: 2 * mostInferred})
		if err != nil {
			// The written links are still worth showing.
			ix.opt.Log.Warn("no links could be inferred", "thread", subject.Ref, "error", err)
			break
		}
		for _, hit := range like.Hits {
			other := g.node(hit.ID)
			repeated := slices.ContainsFunc(links, func(l Link) bool { return l.Target == hit.ID })
			alike := hit.Confidence >= sameWords || hit.Confidence >= inferConfidence && hit.Class != classify.Other
			if alike && !repeated && len(links) < mostInferred && g.mayJoin(c, subject, other, causes) {
				links = append(links, g.inferred(other, hit))
			}
		}
	}
	return links
}

// mayJoin rules out the look-alikes that are known to be something else.
func (g *graph) mayJoin(c *chain, subject, other *node, causes []edge) bool {
	if c.has(other) || other.isReview() || other.isBug() == subject.isBug() {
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
	if report == other && g.chainOf(report).bug != nil || slices.Contains(targets(causes), other.Ref) {
		return false
	}
	// A report that names a bug as a sibling or a cause knows of it, and that it is not its own.
	if slices.ContainsFunc(g.read(report).edges, func(e edge) bool { return e.to == bug && e.Type != link.Mentions && e.Type != link.CitedBy }) ||
		slices.ContainsFunc(g.edges(report, link.Mentions), func(e edge) bool { return e.to == bug && link.IsAside(e.Evidence) }) {
		return false
	}
	return couldReport(report, bug)
}

// couldReport checks the dates. Users run a JDK for years, so a report may well follow the fix.
func couldReport(report, bug *node) bool {
	return report.Created.IsZero() || bug.Created.Sub(report.Created) <= filingWindow
}

func (g *graph) inferred(other *node, hit SimilarHit) Link {
	l := edge{to: other}.public()
	l.Type, l.Inferred = link.Tracks, true
	l.Evidence = fmt.Sprintf("inferred from the text, with confidence %.2f: %s", hit.Confidence, strings.Join(hit.Reasons, "; "))
	if other.isBug() {
		l.Type = link.TrackedBy
	}
	theirs := g.chainOf(other)
	l.CausedBy, l.Pulls = targets(g.causesOf(theirs)), g.pullsOf(theirs)
	l.Workarounds, _ = g.flagsOf(theirs)
	return l
}
