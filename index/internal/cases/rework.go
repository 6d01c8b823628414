package cases

import (
	"cmp"
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/fact"
)

const (
	mostReworks = 20
	// A backout that gives only a title is taken for that of a change pushed so shortly before, even if no link joins them.
	backoutWindow = 60 * 24 * time.Hour
)

// A rework is a backout or redo of a change, and what it does to it.
type rework struct {
	*node
	kind fact.Rework
}

// reworksOf returns the indexed backouts and redos of a change, and of its redos, in the order in which they were pushed.
func (g *graph) reworksOf(change *node) []rework {
	family := []rework{{node: change}}
	for i := 0; i < len(family) && len(family) <= mostReworks; i++ {
		candidates := g.candidatesFor(family[i].node)
		// The backouts go first, since one makes a redo of the same title plausible.
		slices.SortStableFunc(candidates, func(a, b *node) int { return cmp.Compare(a.reworks().Kind, b.reworks().Kind) })
		for _, n := range candidates {
			known := slices.ContainsFunc(family, func(r rework) bool { return r.node == n })
			if kind := effectOf(n, family[i].node, len(family) > 1); !known && kind != "" {
				family = append(family, rework{n, turned(kind, family[i].kind)})
			}
		}
	}
	slices.SortStableFunc(family[1:], func(a, b rework) int {
		return cmp.Or(a.firstPushed().Compare(b.firstPushed()), cmp.Compare(a.kind, b.kind))
	})
	return family[1:]
}

func (n *node) reworks() fact.Subject { return n.Facts.Change.Reworks }

// turned makes a redo of the backout of a backout.
func turned(kind, of fact.Rework) fact.Rework {
	if of == fact.Backout {
		return fact.Redo
	}
	return kind
}

func (g *graph) candidatesFor(change *node) (candidates []*node) {
	refs := g.store.Seeking(change.Facts.Change.Names(change.Ref))
	for _, lead := range change.Facts.Change.Leads {
		refs = append(refs, lead.Issue)
	}
	if change.Issue != nil && hasFailed(change) {
		for _, l := range change.Issue.Links {
			refs = append(refs, l.Key)
		}
	}
	g.fetch(refs)
	for _, ref := range refs {
		candidates = append(candidates, g.node(ref))
	}
	return candidates
}

func hasFailed(n *node) bool {
	return slices.ContainsFunc(n.Facts.Change.Pushes, func(p fact.Fix) bool { return p.Failed })
}

// effectOf returns what n does to a change, or "" if it is about another.
func effectOf(n, change *node, reworked bool) fact.Rework {
	subject, own := n.reworks(), change.Facts.Change
	keys := append([]string{change.Ref}, own.Backports...)
	named := slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(subject.Bugs, key) })
	if own.Reworks.Kind == fact.Backout {
		// It shares its title with the change that it takes back, whose redo is none of its own.
		if named && subject.Kind == fact.Backout {
			return fact.Backout
		}
		return ""
	}
	linked := hasLink(change, "", n.Ref) || slices.ContainsFunc(keys, func(key string) bool { return hasLink(n, "", key) })
	follows := !cmp.Or(n.firstPushed(), n.Created).Before(change.firstPushed())
	sameTitle := subject.Title != "" && subject.Title == own.Title
	switch {
	case named, follows && sameTitle && (linked || hasFailed(change) || soonAfter(n, change) || reworked && subject.Kind == fact.Redo):
		return subject.Kind
	case follows && linked && subject.Kind == fact.Backout && hasFailed(change):
		return fact.Backout
	case follows && hasLink(change, "is cloned by", n.Ref) && subject.Kind != fact.Backout && (subject.Kind == fact.Redo || reworked):
		return fact.Redo
	}
	return ""
}

// firstPushed is zero for an issue that records no push of its own.
func (n *node) firstPushed() time.Time {
	for _, p := range n.Facts.Change.Pushes {
		if p.Issue == n.Ref {
			return p.Date
		}
	}
	return time.Time{}
}

func soonAfter(n, change *node) bool {
	return slices.ContainsFunc(change.Facts.Change.Pushes, func(p fact.Fix) bool { return n.Created.Sub(p.Date).Abs() < backoutWindow })
}

// unreadReworks returns the linked issues that look like backouts or redos of a
// change and are not indexed. The witnesses are further threads whose links count.
func (g *graph) unreadReworks(change *node, reworks []rework, witnesses ...*node) (leads []fact.Lead) {
	names := change.Facts.Change.Names(change.Ref)
	family := []*node{change}
	for _, r := range reworks {
		family, names = append(family, r.node), append(names, r.Facts.Change.Names(r.Ref)...)
	}
	for i, n := range append(family, witnesses...) {
		for _, lead := range n.Facts.Change.Leads {
			named := slices.ContainsFunc(lead.Names(), func(name string) bool { return slices.Contains(names, name) })
			// The title of a change that is not indexed is not known either.
			open := len(lead.Bugs) == 0 && (i < len(family) || !change.indexed())
			repeated := slices.ContainsFunc(leads, func(l fact.Lead) bool { return l.Issue == lead.Issue })
			if (named || open) && !repeated && change.reworks().Kind != fact.Backout && !g.node(lead.Issue).indexed() {
				leads = append(leads, lead)
			}
		}
	}
	slices.SortStableFunc(leads, func(a, b fact.Lead) int { return cmp.Compare(a.Kind, b.Kind) })
	return leads
}
