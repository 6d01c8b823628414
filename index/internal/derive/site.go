package derive

import (
	"slices"

	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// onOwnSites keeps each link from leading to another tracker's issue with the same key.
func onOwnSites(t *thread.Thread, links []fact.Link, trackers combine.Trackers) []fact.Link {
	moved := false
	for i, l := range links {
		if len(trackers[ingest.Project(l.Target)]) > 0 {
			links[i].Target = trackers.Resolve(l.Target, siteMeant(t.Lead(), l))
			moved = moved || links[i].Target != l.Target
		}
	}
	if !moved {
		return links
	}
	seen := map[string]bool{t.ID: true}
	return slices.DeleteFunc(links, func(l fact.Link) bool {
		repeated := seen[l.Target]
		seen[l.Target] = true
		return repeated
	})
}

// siteMeant allows for a tracker that is read at another address than it gives itself.
func siteMeant(lead *thread.Post, l fact.Link) string {
	site := ingest.SiteOf(l.URL, l.Target)
	if lead.Source == "jira" && site == ingest.SiteOf(lead.URL, l.Target) {
		return lead.Site
	}
	return site
}

// withoutLinksTo drops the links to key, on whichever site, for a correction to take their place.
func withoutLinksTo(links []fact.Link, key string) []fact.Link {
	return slices.DeleteFunc(links, func(l fact.Link) bool {
		return l.Target != key && ingest.PlainKey(l.Target) == ingest.PlainKey(key)
	})
}
