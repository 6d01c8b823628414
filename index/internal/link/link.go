// Package link reads what one thread says of others, of its fix, and of flags
// that work around it. It looks at that thread alone, so the order in which
// threads arrive cannot matter.
package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/remedy"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// Find reads an extracted thread, whose class says how readily a change is taken for its cause.
func Find(t *thread.Thread, v fact.Verdict) fact.Facts {
	title := prose.ReadTitle(t)
	said := statements(t, v, title)
	links := slices.Concat(
		trackerLinks(t),
		reviewLinks(t, title),
		botLinks(t),
		proseLinks(t, title, said),
	)
	links = append(links, causes(t, v, title, said, links)...)
	links = append(links, mentions(t, said)...)
	f := fact.Facts{Links: strongest(t, links), Change: readChange(t), Diagnostics: remedy.Diagnostics(t)}
	f.Workarounds, f.DropFlags = remedy.Find(t, v.Class == classify.Regression)
	return f
}

// Set replaces the link of t to l.Target with l, or removes it if l has no type.
func Set(f *fact.Facts, t *thread.Thread, l fact.Link) {
	if at := slices.IndexFunc(f.Links, func(old fact.Link) bool { return old.Target == l.Target }); at >= 0 {
		l.URL = f.Links[at].URL
		f.Links = slices.Delete(f.Links, at, at+1)
	}
	if l.Type != "" {
		f.Links = strongest(t, append(f.Links, l))
	}
}

// strongest keeps for each target the first link of its most telling type.
func strongest(t *thread.Thread, links []fact.Link) []fact.Link {
	slices.SortStableFunc(links, func(a, b fact.Link) int {
		return cmp.Or(Rank(a.Type)-Rank(b.Type), strings.Compare(a.Target, b.Target))
	})
	seen := map[string]bool{t.ID: true, "": true}
	links = slices.DeleteFunc(links, func(l fact.Link) bool {
		repeated := seen[l.Target]
		seen[l.Target] = true
		return repeated
	})
	for i := range links {
		links[i].URL = cmp.Or(links[i].URL, pageOf(t, links[i].Target))
	}
	return links
}

// pageOf returns the page of a bug or pull request that t names, or "".
func pageOf(t *thread.Thread, key string) string {
	lead := t.Lead()
	if ingest.PlainKey(key) != key { // it names its site, but not how to reach it
		return ""
	}
	if ref := ingest.Ref(key); ref.Kind() == ingest.GitHubIssue {
		repo, number := ref.Split()
		site := ingest.GitHubSite
		if lead.Source == "github" && lead.Site != "" && (repo == lead.List || !ingest.IsOpenJDK(site, repo)) {
			site = lead.Site
		}
		return "https://" + site + "/" + repo + "/issues/" + number // GitHub redirects a pull request
	}
	site, _, onJira := strings.Cut(lead.URL, "/browse/")
	if onJira && ingest.Ref(key).Kind() == ingest.JiraIssue &&
		(!strings.HasPrefix(key, "JDK-") || strings.HasPrefix(ingest.PlainKey(t.ID), "JDK-")) {
		return site + "/browse/" + key
	}
	if strings.HasPrefix(key, "JDK-") {
		return JBSPage(key)
	}
	return ""
}
