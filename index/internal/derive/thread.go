package derive

import (
	"cmp"
	"context"
	"slices"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// corrections are indexed by the keys at both their ends.
type corrections map[string][]store.Correction

func (j Job) correctionsByKey(ctx context.Context) (corrections, error) {
	all, err := j.Store.Corrections(ctx)
	byKey := corrections{}
	for _, c := range all {
		byKey[c.Subject] = append(byKey[c.Subject], c)
		if c.Field == store.LinkField {
			byKey[c.Target] = append(byKey[c.Target], c)
		}
	}
	return byKey, err
}

// analyse classifies and links an extracted thread, as corrected.
func (all corrections) analyse(t *thread.Thread, trackers combine.Trackers) (fact.Verdict, fact.Facts) {
	own := map[string]bool{}
	var mine []store.Correction
	if len(all) > 0 {
		for _, p := range t.Posts {
			for _, key := range []string{p.Key, p.Topic, ingest.OnSite(p.Site, p.Topic)} {
				if !own[key] {
					own[key], mine = true, append(mine, all[key]...)
				}
			}
		}
	}
	slices.SortFunc(mine, func(a, b store.Correction) int { return cmp.Compare(a.ID, b.ID) })
	class := ""
	for _, c := range mine {
		if c.Field == store.ClassField {
			class = c.Value
		}
	}
	verdict := classify.As(t, class)
	facts := link.Find(t, verdict)
	facts.Links = onOwnSites(t, facts.Links, trackers)
	for _, c := range mine {
		switch {
		case c.Field == store.ClassField:
		case own[c.Subject]:
			facts.Links = withoutLinksTo(facts.Links, c.Target)
			link.Set(&facts, t, fact.Link{Type: c.Value, Target: c.Target, Evidence: c.Evidence(), Post: t.Lead().Key})
		default:
			facts.Links = withoutLinksTo(facts.Links, c.Subject)
			link.Set(&facts, t, fact.Link{Target: c.Subject})
		}
	}
	return verdict, facts
}
