package cases

import (
	"cmp"
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/link"
)

const (
	mostReworks = 20
	// A backout that gives only a title is taken for that of a change pushed so shortly before, even if no link joins them.
	backoutWindow = 60 * 24 * time.Hour
)

// A rework is a backout or redo of a change, and what it does to it.
type rework struct {
	*node
	kind link.Rework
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

func (n *node) reworks() link.Subject { return n.Facts.Change.Reworks }

// turned makes a redo of the backout of a backout.
func turned(kind, of link.Rework) link.Rework {
	if of == link.Backout {
		return link.Redo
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
	return slices.ContainsFunc(n.Facts.Change.Pushes, func(p link.Fix) bool { return p.Failed })
}

// effectOf returns what n does to a change, or "" if it is about another.
func effectOf(n, change *node, reworked bool) link.Rework {
	subject, own := n.reworks(), change.Facts.Change
	keys := append([]string{change.Ref}, own.Backports...)
	named := slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(subject.Bugs, key) })
	if own.Reworks.Kind == link.Backout {
		// It shares its title with the change that it takes back, whose redo is none of its own.
		if named && subject.Kind == link.Backout {
			return link.Backout
		}
		return ""
	}
	linked := hasLink(change, "", n.Ref) || slices.ContainsFunc(keys, func(key string) bool { return hasLink(n, "", key) })
	follows := !cmp.Or(n.firstPushed(), n.Created).Before(change.firstPushed())
	sameTitle := subject.Title != "" && subject.Title == own.Title
	switch {
	case named, follows && sameTitle && (linked || hasFailed(change) || soonAfter(n, change) || reworked && subject.Kind == link.Redo):
		return subject.Kind
	case follows && linked && subject.Kind == link.Backout && hasFailed(change):
		return link.Backout
	case follows && hasLink(change, "is cloned by", n.Ref) && subject.Kind != link.Backout && (subject.Kind == link.Redo || reworked):
		return link.Redo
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
	return slices.ContainsFunc(change.Facts.Change.Pushes, func(p link.Fix) bool { return n.Created.Sub(p.Date).Abs() < backoutWindow })
}

// unreadReworks returns the linked issues that look like backouts or redos of a
// change and are not indexed. The witnesses are further threads whose links count.
func (g *graph) unreadReworks(change *node, reworks []rework, witnesses ...*node) (leads []link.Lead) {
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
			repeated := slices.ContainsFunc(leads, func(l link.Lead) bool { return l.Issue == lead.Issue })
			if (named || open) && !repeated && change.reworks().Kind != link.Backout && !g.node(lead.Issue).indexed() {
				leads = append(leads, lead)
			}
		}
	}
	slices.SortStableFunc(leads, func(a, b link.Lead) int { return cmp.Compare(a.Kind, b.Kind) })
	return leads
}
