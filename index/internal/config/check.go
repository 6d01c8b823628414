package config

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

const gitHubHost = "api.github.com"

var (
	listRE = regexp.MustCompile(`^\w[\w.+-]*$`)
	repoRE = regexp.MustCompile(`^(?:https://github\.com/)?(\w[\w-]*/\.?[\w-][\w.-]*?)(?:\.git)?/?$`)
)

func (c *Config) check() error {
	err := cmp.Or(checkEach("mail", c.Mail), checkEach("jira", c.Jira), checkEach("github", c.GitHub), c.Sync.check(), c.Search.check())
	if err == nil {
		c.placeToken()
		c.separateNames()
	}
	return err
}

func checkEach[T any, P interface {
	*T
	check() error
}](table string, sources []T) error {
	for i := range sources {
		if err := P(&sources[i]).check(); err != nil {
			return fmt.Errorf("[[%s]] number %d: %w", table, i+1, err)
		}
	}
	return nil
}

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
	j.JQL = strings.TrimSpace(strings.ReplaceAll(j.JQL, "\r\n", "\n"))
	if j.URL.Host == "bugs.openjdk.org" {
		j.Name, j.JQL = cmp.Or(j.Name, "jbs"), cmp.Or(j.JQL, jbsQuery)
	}
	j.Name = cmp.Or(j.Name, "jira")
	return nil
}

func (g *GitHub) check() error {
	m := repoRE.FindStringSubmatch(strings.TrimSpace(g.Repo))
	if m == nil {
		return fmt.Errorf(`repo is %q; want one such as "openjdk/jdk"`, g.Repo)
	}
	g.Repo, g.Name = m[1], cmp.Or(g.Name, m[1])
	g.API.orElse(gitHubHost, "/")
	return nil
}

// placeToken gives GITHUB_TOKEN to one host alone: GitHub's, or else the first.
func (c *Config) placeToken() {
	home := max(0, slices.IndexFunc(c.GitHub, func(g GitHub) bool { return g.API.Host == gitHubHost }))
	for i, g := range c.GitHub {
		if g.API.Host == c.GitHub[home].API.Host {
			c.GitHub[i].TokenEnv = cmp.Or(g.TokenEnv, "GITHUB_TOKEN")
		}
	}
}

// separateNames numbers repeats, such as one list in both its archives.
func (c *Config) separateNames() {
	taken := map[string]bool{}
	claim := func(s *Source) {
		for n, name := 2, s.Name; taken[strings.ToLower(s.Name)]; n++ {
			s.Name = fmt.Sprint(name, "-", n)
		}
		taken[strings.ToLower(s.Name)] = true
	}
	claim(&Source{Name: Citations})
	for i := range c.Mail {
		claim(&c.Mail[i].Source)
	}
	for i := range c.Jira {
		claim(&c.Jira[i].Source)
	}
	for i := range c.GitHub {
		claim(&c.GitHub[i].Source)
	}
}

// Citations names the step that fetches cited issues, so no source can.
const Citations = "citations"

func (s Sync) check() error {
	switch {
	case !(s.RequestsPerSecond > 0):
		return errors.New("sync.requests_per_second must be above 0")
	case !(s.TimeoutSeconds > 0 && s.TimeoutSeconds <= 3600):
		return errors.New("sync.timeout_seconds must be above 0, and at most 3600")
	case !(s.BackoffSeconds > 0 && s.BackoffSeconds <= 60):
		return errors.New("sync.backoff_seconds must be above 0, and at most 60")
	case s.Citations < 0:
		return errors.New("sync.citations must be 0 or more")
	}
	return nil
}

func (s Search) check() error {
	switch {
	case s.OpenSearch != "" && !strings.HasPrefix(s.OpenSearch, "http://") && !strings.HasPrefix(s.OpenSearch, "https://"):
		return errors.New(`search.opensearch must be a URL such as "http://127.0.0.1:9200"`)
	case strings.Contains(s.OpenSearch, "@"):
		return errors.New("search.opensearch must not hold a login; set PERFLORE_OPENSEARCH_USER and PERFLORE_OPENSEARCH_PASSWORD")
	case s.Index == "":
		return errors.New("search.index must not be empty")
	case s.Shards < 1:
		return errors.New("search.shards must be 1 or more")
	case s.Replicas < 0:
		return errors.New("search.replicas must be 0 or more")
	}
	return nil
}

// keysBeside lists the keys of the table that an unknown key is in.
func keysBeside(key []string) string {
	table := reflect.TypeFor[Config]()
	if f, ok := table.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, key[0]) }); ok {
		if table = f.Type; table.Kind() == reflect.Slice {
			table = table.Elem()
		}
	}
	var keys []string
	for _, f := range reflect.VisibleFields(table) {
		if name := f.Tag.Get("toml"); name != "" {
			keys = append(keys, name)
		}
	}
	return strings.Join(keys, ", ")
}
