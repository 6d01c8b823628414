package config

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

func (c *Config) check() error {
	numbers := map[string]int{}
	for _, e := range c.Entries() {
		numbers[e.Kind]++
		if err := e.check(); err != nil {
			return fmt.Errorf("[[%s]] number %d: %w", e.Kind, numbers[e.Kind], err)
		}
	}
	c.placeToken()
	c.separateNames()
	return cmp.Or(c.Sync.check(), c.Search.check())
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
	for _, e := range c.Entries() {
		claim(e.Common())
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
