// Package link reads what one thread says of others, of its fix, and of flags
// that work around it. It looks at that thread alone, so the order in which
// threads arrive cannot matter.
package link

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/remedy"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// A Link points from a thread to a key, which need not be indexed.
type Link struct {
	Type     string `json:"type"`          // one of [Types]
	Target   string `json:"target"`        // as ingest.RefKey gives it, or a [Commit]
	URL      string `json:"url,omitempty"` // the target's page upstream, if known
	Evidence string `json:"evidence,omitempty"`
	Post     string `json:"post,omitempty"` // the key of the post that holds the evidence
	Line     int    `json:"line,omitempty"`
}

// A Fix is a version that a change was pushed to.
type Fix struct {
	Version string    `json:"version"`
	Build   string    `json:"build,omitempty"`
	Issue   string    `json:"issue"` // the main issue or backport that records it
	Date    time.Time `json:"date,omitzero"`
	Failed  bool      `json:"failed,omitempty"` // its Verification is "Fix failed"
}

// Name gives the version with its build: "22 b14".
func (f Fix) Name() string { return strings.TrimSpace(f.Version + " " + f.Build) }

// Facts are what a thread says by itself, whatever else is indexed. The store keeps their JSON, and the links apart.
type Facts struct {
	Links       []Link        `json:"-"` // one for each target, the most telling types first
	Change      Change        `json:"change,omitzero"`
	Workarounds []remedy.Flag `json:"workarounds,omitempty"`
	DropFlags   []remedy.Flag `json:"drop_flags,omitempty"`
	Diagnostics []string      `json:"diagnostics,omitempty"` // flags that print, log, verify or stress
}

// Find reads an extracted thread, whose class says how readily a change is taken for its cause.
func Find(t *thread.Thread, v classify.Verdict) Facts {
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
	f := Facts{Links: strongest(t, links), Change: readChange(t), Diagnostics: remedy.Diagnostics(t)}
	f.Workarounds, f.DropFlags = remedy.Find(t, v.Class == classify.Regression)
	return f
}

// Set replaces the link of t to l.Target with l, or removes it if l has no type.
func (f *Facts) Set(t *thread.Thread, l Link) {
	if at := slices.IndexFunc(f.Links, func(old Link) bool { return old.Target == l.Target }); at >= 0 {
		l.URL = f.Links[at].URL
		f.Links = slices.Delete(f.Links, at, at+1)
	}
	if l.Type != "" {
		f.Links = strongest(t, append(f.Links, l))
	}
}

// strongest keeps for each target the first link of its most telling type.
func strongest(t *thread.Thread, links []Link) []Link {
	slices.SortStableFunc(links, func(a, b Link) int {
		return cmp.Or(Rank(a.Type)-Rank(b.Type), strings.Compare(a.Target, b.Target))
	})
	seen := map[string]bool{t.ID: true, "": true}
	links = slices.DeleteFunc(links, func(l Link) bool {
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
	if repo, number, ok := strings.Cut(key, "#"); ok && !strings.Contains(repo, ":") {
		site := ingest.GitHubSite
		if lead.Source == "github" && lead.Site != "" && (repo == lead.List || !ingest.IsOpenJDK(site, repo)) {
			site = lead.Site
		}
		return "https://" + site + "/" + repo + "/issues/" + number // GitHub redirects a pull request
	}
	site, _, onJira := strings.Cut(lead.URL, "/browse/")
	if onJira && isIssueKey(key) && (!strings.HasPrefix(key, "JDK-") || strings.HasPrefix(ingest.PlainKey(t.ID), "JDK-")) {
		return site + "/browse/" + key
	}
	if strings.HasPrefix(key, "JDK-") {
		return JBSPage(key)
	}
	return ""
}

func isIssueKey(key string) bool {
	return strings.Contains(key, "-") && !strings.ContainsAny(key, ":/#")
}
