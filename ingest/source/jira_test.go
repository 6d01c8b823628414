package source_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/ingesttest"
	"github.com/perflore/perflore/ingest/source"
)

var longAgo = time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)

// bugsEvery returns n performance bugs, oldest first, and their keys.
func bugsEvery(step time.Duration, n int) (bugs []ingesttest.Bug, keys []string) {
	for i := range n {
		keys = append(keys, fmt.Sprint("JDK-", 9900000+i))
		bugs = append(bugs, ingesttest.Bug{Key: keys[i], Label: "performance", Updated: longAgo.Add(time.Duration(i) * step)})
	}
	return bugs, keys
}

func jiraOf(t *testing.T, bugs ...ingesttest.Bug) (*ingesttest.Jira, *mirror) {
	j := ingesttest.NewJira(t, bugs...)
	return j, mirrorOf(quickClient().Jira(j.URL, source.JiraOptions{JQL: "project = JDK AND labels = performance order by created"}))
}

func TestJiraReadsPastPageAndOffsetCaps(t *testing.T) {
	for _, c := range []struct {
		step time.Duration
		n    int
		lax  bool
	}{{time.Hour, 100, false}, {7 * time.Second, 100, false}, {0, 30, false}, {time.Hour, 100, true}, {time.Hour, 0, false}} {
		bugs, keys := bugsEvery(c.step, c.n)
		j, m := jiraOf(t, append(bugs, ingesttest.Bug{Key: "JDK-9909999", Updated: longAgo})...)
		j.Lax = c.lax
		if m.mustSync(t).wantNames(t, keys...); len(m.order) != c.n {
			t.Errorf("%+v: yielded %d records", c, len(m.order))
		}
	}
}

func TestJiraSecondSyncIsShortAndHasNoBlindHours(t *testing.T) {
	bugs, _ := bugsEvery(time.Hour, 50)
	j, m := jiraOf(t, bugs...)
	m.mustSync(t)
	j.Requests()
	m.mustSync(t)
	wantFewRequests(t, j.Requests(), 2) // the query, and the backouts

	// One is within the site's offset from UTC; the other reached the search index late.
	newest := bugs[49].Updated
	j.Bugs[3].Summary, j.Bugs[3].Updated = "soon after", newest.Add(time.Second)
	j.Bugs[4].Summary, j.Bugs[4].Updated = "indexed late", newest.Add(-2*time.Minute)
	m.mustSync(t).wantText(t, bugs[3].Key, "soon after")
	m.wantText(t, bugs[4].Key, "indexed late")
}

func TestJiraLosesNothingToAnEditDuringTheScan(t *testing.T) {
	for _, step := range []time.Duration{time.Hour, 0} {
		for victim := range 25 {
			bugs, keys := bugsEvery(step, 25)
			j, m := jiraOf(t, bugs...)
			requests := 0
			j.Before = func(http.ResponseWriter, *http.Request) bool {
				if requests++; requests == 3 {
					j.Bugs[victim].Summary, j.Bugs[victim].Updated = "edited", longAgo.AddDate(0, 1, 0)
					j.Bugs[24].Hidden = victim != 24
				}
				return false
			}
			m.mustSync(t).wantNames(t, keys...)
			m.wantText(t, keys[victim], "edited")
		}
	}
}

func TestJiraSinceAndAChangedQuery(t *testing.T) {
	bugs, keys := bugsEvery(24*time.Hour, 20)
	j, m := jiraOf(t, append(bugs, ingesttest.Bug{Key: "JDK-9909999", Updated: longAgo})...)
	m.since = bugs[10].Updated
	if m.mustSync(t).wantNames(t, keys[10:]...); m.last.Covers != "since 2024-03-11" {
		t.Errorf("covers %q", m.last.Covers)
	}
	m.since = time.Time{}
	m.mustSync(t).wantNames(t, keys...)
	m.source = quickClient().Jira(j.URL, source.JiraOptions{JQL: ""})
	m.mustSync(t).wantNames(t, append(keys, "JDK-9909999")...)
	m.source = quickClient().Jira(j.URL, source.JiraOptions{JQL: "colour = red"})
	_ = m.mustFail(t, `rejected the setting jql of this source in perflore.toml: searching: HTTP 400 Bad Request: "error in the JQL query: field 'colour' does not exist"`)
}

var backported = []ingesttest.Bug{
	{Key: "JDK-9900001", Label: "performance", Updated: longAgo, Comments: []string{"c1", "c2", "c3", "c4", "c5", "c6", "the seventh"}},
	{Key: "JDK-9900002", BackportOf: "JDK-9900001", Updated: longAgo},
	{Key: "JDK-9900003", BackportOf: "JDK-9900001", Updated: longAgo, Hidden: true},
	{Key: "JDK-9900004", BackportOf: "JDK-9900005", Updated: longAgo},
}

func TestJiraFetchesAllCommentsAndBackports(t *testing.T) {
	for _, strict := range []bool{false, true} {
		j, m := jiraOf(t, backported...)
		j.Strict = strict
		m.mustSync(t).wantNames(t, "JDK-9900001", "JDK-9900002")
		m.wantText(t, "JDK-9900001", "the seventh")
	}
}

func linked(phrase, key string) ingest.Issue {
	return ingest.Issue{Links: []ingest.IssueLink{{Phrase: phrase, Key: key}}}
}

func TestJiraSavesACaseInOnePageAfterAllBackouts(t *testing.T) {
	bugs := []ingesttest.Bug{
		{Key: "JDK-1", Label: "performance", Issue: linked("caused by", "JDK-2")},
		{Key: "JDK-2", Summary: "Batch the copies", Issue: linked("relates to", "JDK-20")},
		{Key: "JDK-3", BackportOf: "JDK-2"},
		{Key: "JDK-4", Parent: "JDK-3", Summary: "Release Note: Copies may be slower"},
		{Key: "JDK-5", Issue: linked("duplicates", "JDK-1")},
		{Key: "JDK-10", Summary: "[BACKOUT] Batch the copies"},
		{Key: "JDK-11", BackportOf: "JDK-10"},
		{Key: "JDK-20", Summary: "Back up the output"},
		{Key: "JDK-21", Parent: "JDK-2", Summary: "Port it"},
	}
	for i := range bugs {
		bugs[i].Updated = longAgo.AddDate(0, -i, 0)
	}
	_, m := jiraOf(t, bugs...)
	var pages [][]string
	for page, err := range m.source.Fetch(t.Context(), "", longAgo.Add(-time.Hour)) {
		if err != nil {
			t.Fatal(err)
		}
		if len(page.Records) > 0 {
			pages = append(pages, slices.Sorted(slices.Values(recordNames(page.Records))))
		}
	}
	if got, want := fmt.Sprint(pages), "[[JDK-10 JDK-11] [JDK-1 JDK-2 JDK-3 JDK-4 JDK-5]]"; got != want {
		t.Errorf("pages = %s, want %s", got, want)
	}
}

func TestJiraReadsTheTellingQueryFirst(t *testing.T) {
	bugs, keys := bugsEvery(time.Hour, 30)
	bugs[2].Summary = "Copies got slower"
	j := ingesttest.NewJira(t, bugs...)
	m := mirrorOf(quickClient().Jira(j.URL, source.JiraOptions{JQL: "project = JDK", First: "summary ~ slower"}))
	if m.mustSync(t).wantNames(t, keys...); m.order[0] != keys[2] || len(m.order) != len(keys) {
		t.Errorf("order = %q", m.order)
	}
	j.Requests()
	m.mustSync(t)
	wantFewRequests(t, j.Requests(), 2)
	if got := fmt.Sprint(m.source.Stages(m.last.Cursor, m.since)); got != "[{backouts true} {regressions true} {history true}]" {
		t.Errorf("stages = %s", got)
	}
}

func TestJiraFetchIssue(t *testing.T) {
	j := ingesttest.NewJira(t, backported...)
	site := quickClient().Jira(j.URL, source.JiraOptions{JQL: "project = JDK"})
	for key, want := range map[string][]string{
		"JDK-9900001": {"JDK-9900001", "JDK-9900002"},
		"JDK-9900002": {"JDK-9900002", "JDK-9900001"},
		"JDK-9900003": nil,
	} {
		if records, err := site.FetchIssues(t.Context(), []string{key}); err != nil || !slices.Equal(recordNames(records), want) {
			t.Errorf("%s: got %q, %v; want %q", key, recordNames(records), err, want)
		}
	}
	if !site.Serves("JDK-9900001") || site.Serves("SKARA-1") || site.Serves("JDK-1/../2") {
		t.Error("serves the wrong keys")
	}
	j.Before = func(w http.ResponseWriter, _ *http.Request) bool { ingesttest.ErrorPage(w, 403); return true }
	if _, err := site.FetchIssues(t.Context(), []string{"JDK-9900001"}); err == nil {
		t.Error("took a proxy's 403 for a confidential issue")
	}
}

func TestJiraBlamesTheSettingAtFault(t *testing.T) {
	j := ingesttest.NewJira(t)
	for setting, opt := range map[string]source.JiraOptions{
		"jql":   {JQL: "colour = red", First: "summary ~ slower"},
		"first": {JQL: "project = JDK", First: "colour = red"},
	} {
		_ = mirrorOf(quickClient().Jira(j.URL, opt)).mustFail(t, "rejected the setting "+setting+" of this source")
	}
}

func TestJiraThatIgnoresOffsetsFails(t *testing.T) {
	bugs, _ := bugsEvery(0, 20)
	j, m := jiraOf(t, bugs...)
	j.Before = func(_ http.ResponseWriter, r *http.Request) bool {
		_ = r.ParseForm()
		r.Form.Del("startAt")
		return false
	}
	_ = m.mustFail(t, "startAt=7 and got that at 0")
}
