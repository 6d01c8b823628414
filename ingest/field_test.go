package ingest_test

import (
	"reflect"
	"testing"

	"github.com/perflore/perflore/ingest"
)

// A field that Fill does not know would be erased by any thin export.
func TestFillKnowsEveryFieldOfAnIssue(t *testing.T) {
	full := postsIn(t, "a", fixture(t, "issue.json"))[0]
	fields := reflect.ValueOf(full.Issue).Elem()
	for i := range fields.NumField() {
		if f := fields.Field(i); f.IsZero() && f.Kind() == reflect.String {
			f.SetString("set")
		} else if f.IsZero() {
			t.Fatalf("the fixture lacks %s", fields.Type().Field(i).Name)
		}
	}
	thin := onePost(t, ingest.JiraJSON, `{"key": "JDK-9900001", "fields": {}}`)
	full = ingest.WithNothingAbsent(full)
	thin.Fill(&full)
	expect(t, "issue", *thin.Issue, *full.Issue)
	expect(t, "post", []any{thin.Title, thin.Author, thin.Date, thin.Body}, []any{full.Title, full.Author, full.Date, full.Body})
}

func TestSites(t *testing.T) {
	for _, c := range [][3]string{
		{"https://bugs.openjdk.java.net/browse/JDK-1", "JDK-1", "bugs.openjdk.org"},
		{"http://127.0.0.1:8080", "JDK-1", "bugs.openjdk.org"},
		{"http://127.0.0.1:8080", "PERF-1", "127.0.0.1:8080"},
		{"https://Issues.example.org:443/jira/rest/api/2/issue/7", "PERF-1", "issues.example.org/jira"},
		{"https://acme.example.net/jira/software/c/projects/PERF/issues/PERF-1", "PERF-1", "acme.example.net"},
		{"http://jira/browse/PERF-1", "PERF-1", "jira."},
		{"https://api.github.com/repos/a/b/issues/1", "a/b#1", "github.com"},
		{"https://git.example.org/api/v3/repos/a/b/issues/1", "a/b#1", "git.example.org"},
	} {
		link, key, site := c[0], c[1], c[2]
		expect(t, link, ingest.SiteOf(link, key), site)
		if sited := ingest.OnSite(site, key); !ingest.IsOpenJDK(site, ingest.Project(key)) {
			got, _ := ingest.RefKey(sited)
			expect(t, sited, []any{got, ingest.PlainKey(sited), ingest.Ref(sited).IsIssue()}, []any{sited, key, true})
		}
	}
}
