package cases

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
)

// historyOf gathers what the chain and its causes record of JDKs.
func (g *graph) historyOf(c *chain, causes []edge) History {
	h := History{Reported: c.opener().Created}
	for _, e := range causes {
		h.Causes = append(h.Causes, g.causeChange(e.to, c))
	}
	for _, n := range c.byAuthority() {
		h.addSightings(n, n == c.bug || c.bug == nil || c.bug.Issue == nil)
	}
	h.Seen, h.Good = releases(h.Seen), releases(h.Good)
	if c.bug == nil || !fact.IsJDKBug(c.bug.Ref) {
		return h
	}
	h.Bug, h.Resolution = c.bug.Ref, unread
	if issue := c.bug.Issue; issue != nil {
		h.Resolution = cmp.Or(issue.Resolution, unresolved)
		h.TestOnly = c.lead().isRegression() && slices.Contains(issue.Labels, "noreg-self")
		h.Exempt = slices.DeleteFunc(slices.Clone(issue.Labels), func(label string) bool { return !strings.HasSuffix(label, "-na") })
	}
	if fix := g.changeOf(c.bug); slices.ContainsFunc(fix, func(s Step) bool { return len(s.Pushes) > 0 && s.Kind != fact.Backout }) {
		h.Fix = fix
	}
	return h
}

// addSightings notes where a thread says that the problem is and is not. The
// tracker's fields count only for the main bug: nobody corrects a duplicate's.
func (h *History) addSightings(n *node, withFields bool) {
	said := func(version string) fact.Fix { return fact.Fix{Version: version, Issue: n.Ref, Date: n.Created} }
	if !n.isReview() {
		h.Good, h.Seen = append(h.Good, said(n.Verdict.Good)), append(h.Seen, said(n.Verdict.Bad))
	}
	if !withFields || n.Issue == nil || !fact.IsJDKBug(n.Ref) {
		return
	}
	h.Seen = append(h.Seen, n.Facts.Change.KnownIn...)
	for _, version := range n.Issue.Affects {
		h.Seen = append(h.Seen, said(version))
	}
	if origin := said(n.Issue.IntroducedIn); isRelease(origin) && h.Introduced == nil {
		origin.Build = n.Issue.IntroBuild
		h.Introduced = &origin
	}
}

func isRelease(record fact.Fix) bool {
	_, ok := jdk.ParseRelease(record.Version, record.Build)
	return ok
}

// releases keeps one record of each JDK, the newest first.
func releases(records []fact.Fix) []fact.Fix {
	records = slices.DeleteFunc(slices.Clone(records), func(r fact.Fix) bool { return !isRelease(r) })
	slices.SortStableFunc(records, func(a, b fact.Fix) int { return versionOf(b).Compare(versionOf(a)) })
	return slices.CompactFunc(records, func(a, b fact.Fix) bool { return a.Version == b.Version && a.Build == b.Build && a.Failed == b.Failed })
}

// causeChange is changeOf for a cause, which need not be a bug.
func (g *graph) causeChange(cause *node, c *chain) Change {
	if !fact.IsJDKBug(cause.Ref) {
		return Change{{Issue: cause.Ref, Doubt: "leads to no indexed JDK bug", Unread: []string{cause.Ref}}}
	}
	change := g.changeOf(cause, c.nodes()...)
	for i, s := range change {
		// A change is mostly redone in order to be rid of the regression that had it backed out.
		if s.Kind == fact.Redo && len(s.Pushes) > 0 && !g.node(s.Issue).firstPushed().Before(c.opener().Created) {
			change[i].Doubt = "need not have the problem"
		}
	}
	return change
}

// changeOf follows a bug's change through its backouts and redos.
func (g *graph) changeOf(bug *node, witnesses ...*node) Change {
	g.used[bug] = true
	reworks := g.reworksOf(bug)
	change := Change{g.stepOf(bug, "")}
	for _, r := range reworks {
		if step := g.stepOf(r.node, r.kind); len(step.Pushes) > 0 {
			change = append(change.beforeRedo(step), step)
		}
	}
	change.explainFailures()
	for _, lead := range g.unreadReworks(bug, reworks, witnesses...) {
		step := Step{Issue: lead.Issue, Kind: lead.Kind, Doubt: "is not indexed", Unread: []string{lead.Issue}}
		// Issues are cloned for many reasons, so a clone passes for a redo only where one is called for.
		if isClone := len(lead.Names()) == 0 && lead.Kind == fact.Redo; !isClone {
			change = append(change.beforeRedo(step), step)
		} else if change.hasBackout() {
			change = append(change, step)
		}
	}
	return change
}

func (c Change) hasBackout() bool {
	return slices.ContainsFunc(c, func(s Step) bool { return s.Kind == fact.Backout })
}

// beforeRedo adds what a redo implies where no backout is known: that something was wrong with the change.
func (c Change) beforeRedo(redo Step) Change {
	if redo.Kind != fact.Redo || c.hasBackout() {
		return c
	}
	implied := Step{Issue: "an issue before " + redo.Issue, Kind: fact.Backout, Doubt: "was not found"}
	// The redo of one backport casts no doubt on other releases.
	if len(redo.Unread) == 0 && !slices.ContainsFunc(redo.Pushes, func(p fact.Fix) bool { return versionOf(p).Update == 0 }) {
		if newest, oldest := versionOf(redo.Pushes[0]), versionOf(redo.Pushes[len(redo.Pushes)-1]); newest.Feature == oldest.Feature {
			implied.Feature = newest.Feature
		}
	}
	return append(c, implied)
}

func (g *graph) stepOf(n *node, kind fact.Rework) Step {
	s := Step{Issue: n.Ref, Kind: kind, Pushes: n.Facts.Change.Pushes, Pooled: n.Facts.Change.Pooled}
	switch {
	case !n.indexed():
		s.Unread, s.Doubt = []string{n.Ref}, "is not indexed"
	case n.Issue == nil: // only backports of it are
		s.Unread, s.Doubt = []string{n.Ref}, mainUnread
	default:
		g.addLinkedBackports(&s, n)
	}
	if kind == fact.Backout && n.reworks().Partial {
		s.Doubt = "may take back only part of it"
	}
	if s.Pushes = releases(s.Pushes); len(s.Pushes) == 0 && n.Issue != nil {
		s.Doubt = "has no fix version"
	}
	return s
}

const mainUnread = "its main issue is not indexed"

// addLinkedBackports looks at the backports that are not folded into their bug.
func (g *graph) addLinkedBackports(s *Step, bug *node) {
	for _, l := range bug.Issue.Links {
		if l.Phrase != "backported by" || slices.Contains(bug.Facts.Change.Backports, l.Key) {
			continue
		}
		other := g.node(l.Key)
		if !other.indexed() {
			s.Unread = append(s.Unread, l.Key)
		}
		// A bug of its own can stand in for a backport to an update. Other such links are stray.
		for _, p := range other.Facts.Change.Pushes {
			if other != bug && versionOf(p).Update > 0 {
				s.Pushes = append(slices.Clip(s.Pushes), p)
			}
		}
	}
	slices.Sort(s.Unread)
}

// explainFailures clears "Fix failed" where a known backout is the reason for
// it. Elsewhere the change did not work, or its backout is missing; on a main
// issue, that casts doubt on the backports too.
func (c Change) explainFailures() {
	for i, s := range c {
		mainFailed := false
		for j, p := range s.Pushes {
			s.Pushes[j].Failed = p.Failed && !c[i+1:].backsOut(versionOf(p))
			mainFailed = mainFailed || s.Pushes[j].Failed && p.Issue == s.Issue
		}
		for j := range s.Pushes {
			s.Pushes[j].Failed = s.Pushes[j].Failed || mainFailed
		}
	}
}

func (c Change) backsOut(pushed jdk.Version) bool {
	return slices.ContainsFunc(c, func(s Step) bool {
		return s.Kind == fact.Backout && slices.ContainsFunc(s.Pushes, func(p fact.Fix) bool {
			at := versionOf(p)
			return at.Contains(pushed) != jdk.No && (at.Update == 0 || pushed.Update > 0 || at.Feature == pushed.Feature)
		})
	})
}
