package index

import (
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/store"
)

// A Group is the hits of one case on a page.
type Group struct {
	Hit        // the first of them
	Rest []Hit // whose Under is its id
}

// Groups returns the hits by case, in the order of each case's first.
func (r *Results) Groups() (groups []Group) {
	at := map[string]int{}
	for _, h := range r.Hits {
		if i, ok := at[h.Under]; ok {
			groups[i].Rest = append(groups[i].Rest, h)
		} else {
			at[h.ID], groups = len(groups), append(groups, Group{Hit: h})
		}
	}
	return groups
}

// gather puts each hit under the first of its case. Hits that are sorted by a date keep their places.
func (r *Results) gather() {
	first := map[string]string{}
	for i, h := range r.Hits {
		if r.Hits[i].Under = first[h.CaseID]; h.CaseID != "" && first[h.CaseID] == "" {
			first[h.CaseID] = h.ID
		}
	}
	if r.Sort != "relevance" {
		return
	}
	groups := r.Groups()
	r.Hits = r.Hits[:0]
	for _, g := range groups {
		r.Hits = slices.Concat(r.Hits, []Hit{g.Hit}, g.Rest)
	}
}

// A Change is the latest news of a case: a fix, a backport, a backout, a cause or a workaround.
type Change struct {
	Date   time.Time `json:"date"`
	Text   string    `json:"text"`   // "fixed in 21.0.8 b01"
	Number int       `json:"number"` // how many the case has had
}

func lastChange(c store.Brief) *Change {
	if c.Changes == 0 {
		return nil
	}
	return &Change{c.Changed, c.Change, c.Changes}
}
