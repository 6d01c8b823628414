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
	Kind string    `json:"kind"` // "cause", "report", "bug", "pull", "fix" or "backport"
	Ref  string    `json:"ref"`
	Text string    `json:"text"`
}

// timeline orders the steps whose dates are known.
func (g *graph) timeline(c *chain, causes []edge) []Event {
	var events []Event
	for _, e := range causes {
		for _, fix := range g.read(e.to).facts.Fixes {
			text := "backported to " + fixName(fix)
			if fix.Issue == e.to.Ref {
				text = e.to.Title + " (in " + fixName(fix) + ")"
			}
			events = append(events, Event{fix.Date, "cause", e.to.Ref, text})
		}
	}
	for _, n := range c.nodes() {
		events = append(events, opened(n, n.Title))
	}
	if c.bug != nil {
		for _, fix := range g.read(c.bug).facts.Fixes {
			kind := "backport"
			if fix.Issue == c.bug.Ref {
				kind = "fix"
			}
			events = append(events, Event{fix.Date, kind, fix.Issue, "fixed in " + fixName(fix)})
		}
	}
	for _, e := range g.regressionsOf(cmp.Or(c.bug, c.start), c) {
		events = append(events, opened(e.to, "regression: "+e.to.Title))
	}
	events = slices.DeleteFunc(events, func(e Event) bool { return e.Date.IsZero() })
	slices.SortFunc(events, func(a, b Event) int {
		return cmp.Or(a.Date.Compare(b.Date), strings.Compare(a.Ref, b.Ref), strings.Compare(a.Text, b.Text))
	})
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
