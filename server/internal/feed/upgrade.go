package feed

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/route"
	"github.com/perflore/perflore/server/present"
)

// UpgradeHandler answers /upgrade/feed with the cases of a report that changed last.
func UpgradeHandler(ix *public.Index) http.HandlerFunc { return serve(ix, upgradeFeed) }

func upgradeFeed(ix *public.Index, r *http.Request) (feed, error) {
	u, err := ix.Upgrade(r.Context(), public.UpgradeRequest(r.URL.Query()))
	if err != nil {
		return feed{}, err
	}
	f := feed{
		ID: "urn:perflore:upgrade:" + url.PathEscape(route.Upgrade(u)), Title: plain("perflore: upgrade " + present.UpgradeTitle(u)), Updated: epoch,
		Links: []link{{"self", origin(r) + route.UpgradeFeed(u)}, {"alternate", origin(r) + route.Upgrade(u)}},
	}
	for _, group := range present.Groups(u) {
		for _, c := range group.Cases {
			f.Entries = append(f.Entries, upgradeEntry(origin(r), group, c))
		}
	}
	slices.SortStableFunc(f.Entries, func(a, b entry) int { return b.Updated.Compare(a.Updated) })
	if f.Entries = f.Entries[:min(len(f.Entries), entries)]; len(f.Entries) > 0 {
		f.Updated = f.Entries[0].Updated
	}
	return f, nil
}

// upgradeEntry has what a subscriber acts on in its id, so that a reader shows any change to that as a new entry.
func upgradeEntry(origin string, group present.Group, c index.UpgradeCase) entry {
	facts := present.CaseFacts(c)
	standing := group.Title // with what a later entry for the same case may add
	if c.FixedBy != "" && group.Name != "fixed" {
		standing += ", fixed in " + c.FixedBy
	}
	for _, w := range c.Workarounds {
		facts = append(facts, "workaround "+w.Flag)
	}
	if len(c.Workarounds) > 0 {
		standing += ", with a workaround"
	}
	// A backout undoes a fix, and without this the entry would get its old id again.
	for _, backout := range c.Backouts {
		facts = append(facts, "backed out in "+backout.Version)
	}
	state := sha256.Sum256([]byte(group.Name + "\n" + strings.Join(facts, "\n")))
	return entry{
		ID:    fmt.Sprintf("urn:perflore:case:%s:%x", url.PathEscape(c.ID), state[:6]),
		Title: plain(standing + ": " + c.Title), Author: "perflore", Published: cmp.Or(c.Updated, epoch), Updated: cmp.Or(c.Updated, epoch),
		Links: []link{{"alternate", origin + route.Thread(c.Threads[0])}}, Category: category{group.Name},
		Summary: plain(strings.TrimSpace(fmt.Sprintf("%s: %s. %s", c.ID, strings.Join(facts, "; "), present.Symptom(c)))),
	}
}
