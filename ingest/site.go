package ingest

import (
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"github.com/perflore/perflore/ingest/internal/skara"
)

// A site is a tracker's host, with any port and any path above its own pages: "issues.apache.org/jira".
const (
	GitHubSite = "github.com"
	jbsSite    = "bugs." + openJDKDomain
)

// What follows the site in the address of an issue.
var (
	jiraSiteEndRE = regexp.MustCompile(`/(?:browse|rest/api|si|secure|projects|jira/(?:software|core))/`)
	siteRE        = regexp.MustCompile(`^` + sitePattern + `$`)
)

// A site has a dot or a port, which tells it from the owner of a repository.
const sitePattern = `[\w-]+(?:\.[\w.-]*(?::\d+)?|:\d+)(?:/[\w.-]+)*`

// SiteOf returns the tracker that has the page or API address link of the issue key, or "".
func SiteOf(link, key string) string {
	u, err := url.Parse(link)
	if err != nil || u.Host == "" {
		return ""
	}
	site := strings.TrimSuffix(strings.TrimSuffix(currentHost(u.Host), ":443"), ":80")
	if !strings.ContainsAny(site, ".:") {
		site += "."
	}
	home := GitHubSite
	if strings.Contains(key, "#") {
		if site = strings.TrimPrefix(site, "api."); site == "git."+openJDKDomain {
			return GitHubSite
		}
	} else {
		home, site = jbsSite, site+strings.ToLower(jiraSiteEndRE.Split(u.Path+"/", 2)[0])
	}
	// OpenJDK's own project on this machine is a tunnel to it, or a stand-in.
	if project := Project(key); isLoopback(u.Hostname()) && IsOpenJDK(home, project) && (home == GitHubSite || project == "JDK") {
		return home
	}
	if site = strings.TrimSuffix(site, "/"); !siteRE.MatchString(site) || len(site) > maxNameSize {
		return strings.ToLower(hashKey("", site)[:8]) + ".invalid"
	}
	return site
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}

// IsOpenJDK reports whether a site's project is OpenJDK's own, which mail and other trackers cite by key alone.
func IsOpenJDK(site, project string) bool {
	return site == jbsSite || site == GitHubSite && strings.HasPrefix(project, skara.Owner+"/")
}

// OnSite returns the key that means one site's issue or comment, whatever other sites have:
// "jira.example.org/PERF-1", "git.example.org/owner/repo#7".
func OnSite(site, key string) string { return site + "/" + key }

var sitedRefRE = regexp.MustCompile(`^(` + sitePattern + `)/([A-Za-z]\w*-\d+(?:/\w+)?|[\w.-]+/[\w.-]+#\d+(?:/[a-z]{2}\d+)?)$`)

// PlainKey undoes [OnSite]. It returns any other key as it is.
func PlainKey(key string) string {
	if host, _, ok := strings.Cut(key, "/"); !ok || !strings.ContainsAny(host, ".:") { // see sitePattern
		return key
	}
	if m := sitedRefRE.FindStringSubmatch(key); m != nil {
		return m[2]
	}
	return key
}

// Project returns the Jira project or GitHub repository in the plain key of an issue or comment, or "".
func Project(key string) string {
	if repo, _, ok := strings.Cut(key, "#"); ok {
		return repo
	}
	if project, _, ok := strings.Cut(key, "-"); ok && !strings.Contains(project, ":") {
		return project
	}
	return ""
}

// IssueKey returns the issue in the plain key of an issue or comment, or "".
func IssueKey(key string) string {
	project := Project(key)
	if project == "" {
		return ""
	}
	number, _, _ := strings.Cut(key[len(project):], "/")
	return key[:len(project)+len(number)]
}

// joinOnSite lets p's issue be found by the name that says its site. OpenJDK's need none.
func (p *Post) joinOnSite() {
	if p.Site == "" || IsOpenJDK(p.Site, Project(p.Topic)) {
		return
	}
	if p.Issue != nil {
		p.join(OnSite(p.Site, p.Key))
	}
	if p.Issue != nil || p.Source != "jira" {
		p.join(OnSite(p.Site, p.Topic))
	}
}
