package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest/source"
)

// The kinds of source. Each is the name of its table in the file.
const (
	KindMail   = "mail"
	KindJira   = "jira"
	KindGitHub = "github"
)

// An Entry is one configured source.
type Entry struct {
	Kind string
	table
}

// A table is what a kind of source must provide.
type table interface {
	Common() *Source
	// Open makes the source, and contacts nothing yet.
	Open(client *source.Client, stored source.StoredIssues) Opened
	check() error
}

// Entries returns all sources. This is the one list of their kinds.
func (c *Config) Entries() []Entry {
	return slices.Concat(entries(KindMail, c.Mail), entries(KindJira, c.Jira), entries(KindGitHub, c.GitHub))
}

func entries[T any, P interface {
	*T
	table
}](kind string, tables []T) (all []Entry) {
	for i := range tables {
		all = append(all, Entry{kind, P(&tables[i])})
	}
	return all
}

// An Opened is a source that is ready to be read.
type Opened struct {
	source.Source
	// List is what its posts are counted under. If it is empty and OneList is set, the first issue tells.
	List    string
	OneList bool
	Search  bool // its posts are counted under its own name
	// Rationed is set where the allowance is too small for anything but what cases cite.
	Rationed bool
}

// Source is what every kind of source has.
type Source struct {
	Name  string `toml:"name"` // unique
	Since Date   `toml:"since"`
	// Private also takes what the source marks as not public.
	Private bool `toml:"private"`
}

// Mail is one list's archive.
type Mail struct {
	Source
	List    string `toml:"list"`
	Archive string `toml:"archive"` // HyperKitty or Pipermail
	URL     URL    `toml:"url"`
}

// The kinds of mail archive.
const (
	HyperKitty = "hyperkitty"
	Pipermail  = "pipermail"
)

// Jira is one query of a site.
type Jira struct {
	Source
	URL      URL    `toml:"url"`
	JQL      string `toml:"jql"`
	First    string `toml:"first"`
	TokenEnv string `toml:"token_env"`
}

// GitHub is one repository, or one search over all.
type GitHub struct {
	Source
	Repo     string `toml:"repo"`
	Search   string `toml:"search"`
	API      URL    `toml:"api"`
	TokenEnv string `toml:"token_env"`
	Reviews  bool   `toml:"reviews"`
}

// Common returns the settings that every kind has.
func (s *Source) Common() *Source { return s }

// Open implements [table].
func (m *Mail) Open(client *source.Client, _ source.StoredIssues) Opened {
	if m.Archive == Pipermail {
		return Opened{Source: client.Pipermail(m.List, &m.URL.URL), List: m.List}
	}
	return Opened{Source: client.HyperKitty(m.List, &m.URL.URL), List: m.List}
}

// Open implements [table].
func (j *Jira) Open(client *source.Client, stored source.StoredIssues) Opened {
	opt := source.JiraOptions{JQL: j.JQL, First: j.First, Token: token(j.TokenEnv), Stored: stored}
	return Opened{Source: client.Jira(&j.URL.URL, opt), OneList: true}
}

// Open implements [table].
func (g *GitHub) Open(client *source.Client, _ source.StoredIssues) Opened {
	secret := token(g.TokenEnv)
	rationed := g.TokenEnv == gitHubTokenEnv && secret == ""
	if g.Search != "" {
		return Opened{Source: client.GitHubSearch(&g.API.URL, g.Search, secret), Search: true, Rationed: rationed}
	}
	return Opened{Source: client.GitHub(&g.API.URL, g.Repo, secret, g.Reviews), List: strings.ToLower(g.Repo), Rationed: rationed}
}

func token(variable string) string { return strings.TrimSpace(os.Getenv(variable)) }

const (
	gitHubHost     = "api.github.com"
	gitHubTokenEnv = "GITHUB_TOKEN"
)

var (
	listRE = regexp.MustCompile(`^\w[\w.+-]*$`)
	repoRE = regexp.MustCompile(`^(?:https://github\.com/)?(\w[\w-]*/\.?[\w-][\w.-]*?)(?:\.git)?/?$`)
)

func (m *Mail) check() error {
	m.List, _, _ = strings.Cut(strings.ToLower(strings.TrimSpace(m.List)), "@")
	if !listRE.MatchString(m.List) {
		return fmt.Errorf(`list is %q; want a name such as "panama-dev"`, m.List)
	}
	if m.Archive = strings.ToLower(m.Archive); m.Archive == "" && strings.Contains(m.URL.Path, "/pipermail/") {
		m.Archive = Pipermail
	}
	m.Archive, m.Name = cmp.Or(m.Archive, HyperKitty), cmp.Or(m.Name, m.List)
	switch m.Archive {
	case HyperKitty:
		m.URL.orElse("mail.openjdk.org", "/archives/list/"+m.List+"@openjdk.org/")
	case Pipermail:
		m.URL.orElse("mail.openjdk.org", "/pipermail/"+m.List+"/")
		m.URL.Path = strings.TrimSuffix(m.URL.Path, "index.html")
	default:
		return fmt.Errorf("archive is %q; want %q or %q", m.Archive, HyperKitty, Pipermail)
	}
	return nil
}

func (j *Jira) check() error {
	if j.URL.Host == "" {
		return errors.New(`url is missing; want the site, such as "https://bugs.openjdk.org"`)
	}
	j.URL.Path = strings.TrimSuffix(strings.TrimSuffix(j.URL.Path, "/"), "/rest/api/2")
	j.JQL, j.First = cleanQuery(j.JQL), cleanQuery(j.First)
	if j.URL.Host == "bugs.openjdk.org" {
		j.Name, j.JQL, j.First = cmp.Or(j.Name, "jbs"), cmp.Or(j.JQL, jbsQuery), cmp.Or(j.First, jbsFirst)
	}
	j.Name = cmp.Or(j.Name, "jira")
	return nil
}

func cleanQuery(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) }

func (g *GitHub) check() error {
	g.API.orElse(gitHubHost, "/")
	if g.Search = strings.Join(strings.Fields(g.Search), " "); g.Search != "" {
		return g.checkSearch()
	}
	m := repoRE.FindStringSubmatch(strings.TrimSpace(g.Repo))
	if m == nil {
		return fmt.Errorf(`repo is %q; want one such as "openjdk/jdk", or a search`, g.Repo)
	}
	g.Repo, g.Name = m[1], cmp.Or(g.Name, m[1])
	return nil
}

// GitHub would join a second bound to sync's own with OR.
var ownQualifierRE = regexp.MustCompile(`(?i)(?:^|[ (-])(?:updated|sort):`)

func (g *GitHub) checkSearch() error {
	switch {
	case g.Repo != "":
		return errors.New("it has both repo and search; put repo:OWNER/NAME in the search, or make two sources")
	case g.Reviews:
		return errors.New("reviews is for a repo, not for a search")
	case ownQualifierRE.MatchString(g.Search):
		return errors.New("search must not have updated: or sort:, which sync sets; bound it with since")
	}
	g.Name = cmp.Or(g.Name, "search")
	return nil
}

// placeToken gives GITHUB_TOKEN to one host alone: GitHub's, or else the first.
func (c *Config) placeToken() {
	home := max(0, slices.IndexFunc(c.GitHub, func(g GitHub) bool { return g.API.Host == gitHubHost }))
	for i, g := range c.GitHub {
		if g.API.Host == c.GitHub[home].API.Host {
			c.GitHub[i].TokenEnv = cmp.Or(g.TokenEnv, gitHubTokenEnv)
		}
	}
}
