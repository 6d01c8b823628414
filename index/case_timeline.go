package index

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/link"
)

// An Event is one step of a case.
type Event struct {
	Date time.Time `json:"date"`
	Kind string    `json:"kind"` // "cause", "report", "bug", "workaround", "pull", "fix", "backport" or "sibling"
	Ref  string    `json:"ref"`
	Text string    `json:"text"`
}

// timeline orders the steps whose dates are known.
func (g *graph) timeline(c *chain, causes []edge) []Event {
	var events []Event
	for _, e := range causes {
		events = append(events, g.causeEvents(e.to)...)
	}
	for _, n := range c.nodes() {
		events = append(append(events, opened(n, n.Title)), g.workaroundEvents(n)...)
	}
	if c.bug != nil {
		events = append(events, g.fixEvents(c.bug)...)
	}
	for _, e := range g.regressionsOf(cmp.Or(c.bug, c.start), c) {
		events = append(events, opened(e.to, "regression: "+e.to.Title))
	}
	for _, e := range g.siblingsOf(c, causes) {
		events = append(events, Event{e.to.Created, "sibling", e.to.Ref, e.to.Title})
	}
	events = slices.DeleteFunc(events, func(e Event) bool { return e.Date.IsZero() })
	slices.SortStableFunc(events, func(a, b Event) int { return cmp.Or(a.Date.Compare(b.Date), strings.Compare(a.Ref, b.Ref)) })
	return events
}

func (g *graph) causeEvents(cause *node) []Event {
	var events []Event
	for _, fix := range g.read(cause).facts.Fixes {
		text := "backported to " + fixName(fix)
		if fix.Issue == cause.Ref {
			text = cause.Title + " (in " + fixName(fix) + ")"
		}
		events = append(events, Event{fix.Date, "cause", cause.Ref, text})
	}
	return events
}

// workaroundEvents gives one for each post, since its flags often work only together.
func (g *graph) workaroundEvents(n *node) []Event {
	var events []Event
	flags := g.read(n).facts.Workarounds
	for i, w := range flags {
		if i > 0 && flags[i-1].Post == w.Post {
			events[len(events)-1].Text += " " + w.Flag
		} else {
			events = append(events, Event{g.dateOf(n, w.Post), "workaround", n.Ref, w.Flag})
		}
	}
	return events
}

func (g *graph) fixEvents(bug *node) []Event {
	var events []Event
	for _, e := range g.edges(bug, link.FixedBy, link.ReviewedIn) {
		// Of a pull request that is not indexed, the bot's notice gives the date.
		if !e.to.indexed() {
			events = append(events, Event{g.dateOf(bug, e.Post), "pull", e.to.Ref, "submitted for review"})
		}
	}
	for _, fix := range bug.facts.Fixes {
		kind := "backport"
		if fix.Issue == bug.Ref {
			kind = "fix"
		}
		events = append(events, Event{fix.Date, kind, fix.Issue, "fixed in " + fixName(fix)})
	}
	return events
}

func opened(n *node, text string) Event {
	kind := "report"
	switch {
	case n.isBug():
		kind = "bug"
	case n.isReview():
		kind = "pull"
	}
	return Event{n.Created, kind, n.Ref, text}
}

func fixName(fix link.Fix) string { return strings.TrimSpace(fix.Version + " " + fix.Build) }
