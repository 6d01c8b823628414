package combine

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
)

// Trackers has, for each Jira project and GitHub repository, the sites that
// records of it came from. An export that names no site counts as the site "".
type Trackers map[string][]string

// Shared reports whether keys of the project may collide.
func (t Trackers) Shared(project string) bool { return len(t[project]) > 1 }

// Resolve returns the name to look up for a key that was meant on the given
// site. It is the key itself, unless that could find another site's issue.
func (t Trackers) Resolve(key, site string) string {
	project := ingest.Project(key)
	others := slices.ContainsFunc(t[project], func(s string) bool { return s != site && s != "" })
	switch {
	case site == "" || strings.HasSuffix(site, unknownSite) || !others || ingest.IsOpenJDK(site, project):
		return key
	// JBS has had many addresses, and mirrors.
	case project == "JDK" && !slices.Contains(t[project], site):
		return key
	}
	return ingest.OnSite(site, key)
}

// openJDKSite returns OpenJDK's own site, if it has the project. Its keys are then no other site's.
func (t Trackers) openJDKSite(project string) string {
	if i := slices.IndexFunc(t[project], func(site string) bool { return ingest.IsOpenJDK(site, project) }); i >= 0 {
		return t[project][i]
	}
	return ""
}

// unknownSite ends the invented site of an issue whose export names none.
const unknownSite = ".invalid"

// placeSiteless gives the copies from an export that names no site to the site
// that has the same issue. A different issue with that key gets an invented site.
func placeSiteless(copies []*Copy, trackers Trackers) {
	siteless := func(c *Copy) bool { return c.Source == "jira" && c.Site == "" }
	if !slices.ContainsFunc(copies, siteless) {
		return
	}
	issues := slices.DeleteFunc(slices.Clone(copies), func(c *Copy) bool { return c.Source != "jira" || c.Issue == nil })
	sites := map[int64]string{} // by record
	for _, same := range groupBy(issues, func(c *Copy) string { return c.Key }) {
		placed := slices.DeleteFunc(slices.Clone(same), siteless)
		for _, c := range slices.DeleteFunc(same, func(c *Copy) bool { return !siteless(c) }) {
			c.Site = cmp.Or(siteAmong(placed, c), siteOfTopic(issues, c), trackers.openJDKSite(c.List), "export"+unknownSite)
			placed = append(placed, c)
			sites[c.Record] = c.Site
		}
	}
	for _, c := range copies {
		c.Site = cmp.Or(c.Site, sites[c.Record])
	}
}

func siteAmong(placed []*Copy, c *Copy) string {
	sameTitle := func(o *Copy) bool { return o.Title == c.Title }
	sameDay := func(o *Copy) bool { return SameDay(o.Date, c.Date) }
	for _, same := range []func(*Copy) bool{sameTitle, sameDay} {
		if i := slices.IndexFunc(placed, same); i >= 0 {
			return placed[i].Site
		}
	}
	if len(placed) > 0 {
		return c.Date.Format(time.DateOnly) + unknownSite
	}
	return ""
}

// SameDay reports whether two copies of an issue may have one day of creation.
func SameDay(a, b time.Time) bool {
	const zones = 26 * time.Hour // a CSV's times are local
	return a.IsZero() || b.IsZero() || a.Sub(b).Abs() <= zones
}

// siteOfTopic keeps a backport and its main issue on one site.
func siteOfTopic(issues []*Copy, c *Copy) string {
	if i := slices.IndexFunc(issues, func(o *Copy) bool { return o.Site != "" && o.Topic == c.Topic }); i >= 0 {
		return issues[i].Site
	}
	return ""
}

// A claim is one site's use of an issue's key.
type claim struct {
	site    string
	created time.Time // zero while only its comments or backports are known
	first   int64
}

// separateTrackers leaves each key to one site, and puts the site's name before it in the posts of the others.
func (r *Result) separateTrackers(trackers Trackers) {
	claims := claimsOf(r.Posts)
	holders := map[string]string{}
	for _, key := range sortedKeys(claims) {
		rivals := claims[key]
		if home := trackers.openJDKSite(ingest.Project(key)); home != "" {
			rivals = withClaim(rivals, claim{site: home, first: math.MaxInt64})
		}
		if len(rivals) < 2 {
			continue
		}
		holders[key] = slices.MinFunc(rivals, func(a, b claim) int { return stronger(a, b, key) }).site
		for _, c := range rivals {
			name := ingest.OnSite(c.site, key)
			r.Rivals = append(r.Rivals, Rival{key, name, renamed(key, c.site, holders), c.first})
		}
	}
	if len(holders) == 0 {
		return
	}
	r.Knotted = true
	for _, p := range r.Posts {
		if site := p.Site; site != "" {
			p.rename(func(name string) string { return renamed(name, site, holders) })
		}
	}
}

func renamed(name, site string, holders map[string]string) string {
	if holder, ok := holders[ingest.IssueKey(name)]; ok && holder != site {
		return ingest.OnSite(site, name)
	}
	return name
}

func claimsOf(posts []*Post) map[string][]claim {
	claims := map[string][]claim{}
	for _, p := range posts {
		if p.Topic == "" {
			continue
		}
		c := claim{site: p.Site, first: firstRecord(p.Copies)}
		claims[p.Topic] = withClaim(claims[p.Topic], c)
		if c.created = p.Date; p.Issue != nil {
			claims[p.Key] = withClaim(claims[p.Key], c)
		}
	}
	return claims
}

func withClaim(claims []claim, c claim) []claim {
	i := slices.IndexFunc(claims, func(old claim) bool { return old.site == c.site })
	if i < 0 {
		return append(claims, c)
	}
	claims[i].created, claims[i].first = cmp.Or(claims[i].created, c.created), min(claims[i].first, c.first)
	return claims
}

// stronger puts OpenJDK's site and github.com first, and then the older issue, which more links are likely to mean.
func stronger(a, b claim, key string) int {
	standing := func(c claim) int {
		switch {
		case c.site == ingest.GitHubSite || ingest.IsOpenJDK(c.site, ingest.Project(key)):
			return 0
		case strings.HasSuffix(c.site, unknownSite):
			return 3
		case c.created.IsZero():
			return 2
		}
		return 1
	}
	return cmp.Or(standing(a)-standing(b), a.created.Compare(b.created), strings.Compare(a.site, b.site))
}

// rename replaces each of p's names.
func (p *Post) rename(newName func(string) string) {
	p.Key, p.Parent, p.Topic = newName(p.Key), newName(p.Parent), newName(p.Topic)
	p.Joins = slices.Clone(p.Joins)
	for i, name := range p.Joins {
		p.Joins[i] = newName(name)
	}
	if p.Issue != nil {
		issue := *p.Issue
		issue.Key, p.Issue = p.Key, &issue
	}
}
