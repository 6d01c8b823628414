package cases

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/fact"
)

// news lists, oldest first, the dated steps that change what somebody with the problem should do.
func (g *graph) news(c *chain, causes []edge, h *History) (events []Event) {
	for _, n := range c.nodes() {
		for _, e := range g.workaroundEvents(n) {
			e.Text = "workaround " + e.Text
			events = append(events, e)
		}
		for _, e := range causes {
			if e.Post != "" && slices.ContainsFunc(n.Facts.Links, func(l fact.Link) bool { return l.Post == e.Post }) {
				events = append(events, Event{Date: g.store.PostDates(n.ID)[e.Post], Text: "traced to " + e.to.Ref})
			}
		}
	}
	if c.bug != nil {
		events = append(events, fixEvents(c.bug, h.Fix)...)
	}
	events = slices.DeleteFunc(events, func(e Event) bool { return e.Date.IsZero() })
	slices.SortFunc(events, func(a, b Event) int { return cmp.Or(a.Date.Compare(b.Date), strings.Compare(a.Text, b.Text)) })
	return events
}
