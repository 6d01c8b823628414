package cases

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/link"
)

// An Event is one step of a case.
type Event struct {
	Date time.Time `json:"date"`
	// Kind is "cause", "report", "bug", "workaround", "pull", "fix", "backport", "backout", "redo" or "sibling".
	Kind string `json:"kind"`
	Ref  string `json:"ref"`
	Text string `json:"text"`
	// Thread is the indexed thread that shows it, if there is one, and else URL is its page upstream.
	Thread string `json:"thread,omitempty"`
	URL    string `json:"url,omitempty"`
}

// timeline orders the steps whose dates are known.
func (g *graph) timeline(c *chain, h *History, regressions, siblings []edge) []Event {
	var events []Event
	for _, cause := range h.Causes {
		events = append(events, g.causeEvents(cause)...)
	}
	for _, n := range c.nodes() {
		events = append(append(events, opened(n, n.Title)), g.workaroundEvents(n)...)
	}
	if c.bug != nil {
		events = append(append(events, g.pullEvents(c.bug)...), fixEvents(c.bug, h.Fix)...)
	}
	for _, e := range regressions {
		events = append(events, opened(e.to, "regression: "+e.to.Title))
	}
	for _, e := range siblings {
		events = append(events, Event{Date: e.to.Created, Kind: "sibling", Ref: e.to.Ref, Text: e.to.Title, Thread: e.to.Ref})
	}
	events = slices.DeleteFunc(events, func(e Event) bool { return e.Date.IsZero() })
	slices.SortStableFunc(events, func(a, b Event) int { return cmp.Or(a.Date.Compare(b.Date), strings.Compare(a.Ref, b.Ref)) })
	return events
}

func (g *graph) causeEvents(cause Change) (events []Event) {
	for _, step := range cause {
		for _, p := range step.Pushes {
			e := Event{Date: p.Date, Kind: "cause", Ref: step.Issue, Text: "backported to " + p.Name(), Thread: step.Issue}
			switch {
			case step.Kind != "":
				e.Kind, e.Text = string(step.Kind), "the cause was "+reworked(step.Kind, p)
			case p.Issue == step.Issue:
				e.Text = g.node(step.Issue).Title + " (in " + p.Name() + ")"
			}
			events = append(events, e)
		}
	}
	return events
}

func reworked(kind fact.Rework, push fact.Fix) string {
	if kind == fact.Backout {
		return "backed out in " + push.Name()
	}
	return "redone in " + push.Name()
}

// workaroundEvents gives one for each post, since its flags often work only together.
func (g *graph) workaroundEvents(n *node) (events []Event) {
	flags := n.Facts.Workarounds
	if len(flags) == 0 {
		return nil
	}
	dates := g.store.PostDates(n.ID)
	for i, w := range flags {
		if i > 0 && flags[i-1].Post == w.Post {
			events[len(events)-1].Text += " " + w.Flag
		} else {
			events = append(events, Event{Date: dates[w.Post], Kind: "workaround", Ref: n.Ref, Text: w.Flag, Thread: n.Ref})
		}
	}
	return events
}

// pullEvents dates the pull requests that are not indexed by the bots' notices.
func (g *graph) pullEvents(bug *node) (events []Event) {
	dates := g.store.PostDates(bug.ID)
	for _, e := range g.edges(bug, link.FixedBy, link.ReviewedIn) {
		if !e.to.indexed() {
			events = append(events, Event{Date: dates[e.Post], Kind: "pull", Ref: e.to.Ref, Text: "submitted for review", URL: e.URL})
		}
	}
	return events
}

func fixEvents(bug *node, fix Change) (events []Event) {
	for _, p := range bug.Facts.Change.Pushes {
		e := Event{Date: p.Date, Kind: "backport", Ref: p.Issue, Text: "fixed in " + p.Name(), Thread: bug.Ref}
		if p.Issue == bug.Ref {
			e.Kind = "fix"
		}
		if p.Failed {
			e.Text = "pushed to " + p.Name() + `, and marked "Fix failed"`
		}
		events = append(events, e)
	}
	for _, step := range fix {
		for _, p := range step.Pushes {
			if step.Kind != "" {
				events = append(events, Event{Date: p.Date, Kind: string(step.Kind), Ref: p.Issue, Text: reworked(step.Kind, p), Thread: step.Issue})
			}
		}
	}
	return events
}

func opened(n *node, text string) Event {
	e := Event{Date: n.Created, Kind: "report", Ref: n.Ref, Text: text, Thread: n.Ref}
	switch {
	case n.isBug():
		e.Kind = "bug"
	case n.isReview():
		e.Kind = "pull"
	}
	return e
}
