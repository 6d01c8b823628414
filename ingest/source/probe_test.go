package source_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest/ingesttest"
	"github.com/perflore/perflore/ingest/source"
)

// wantFinding compares the mark and the text of what Check says on subject.
func wantFinding(t *testing.T, from source.Source, subject, want string) {
	t.Helper()
	found := from.Check(t.Context())
	for _, f := range found {
		mark := "ok "
		if !f.OK {
			mark = "FAIL "
		} else if f.Unchecked {
			mark = "? "
		}
		if f.Subject == subject && strings.HasPrefix(mark+f.Text, want) {
			return
		}
	}
	t.Errorf("no %s %q in %+v", subject, want, found)
}

func TestCheckPassesOnlyPagingThatItSaw(t *testing.T) {
	for _, c := range []struct {
		n            int
		noLinks      bool
		ignored      string
		repo, search string
	}{
		{20, false, "", "ok sorted", "ok sorted"},
		{20, true, "", "FAIL more issues follow, and no Link", "ok sorted"},
		{20, false, "direction order", "FAIL the issues are not newest first", "FAIL the issues are not newest first"},
		{20, false, "since updated:", "FAIL asked for the oldest update", "FAIL asked with updated:"},
		{2, true, "since updated:", "? not checked", "? not checked"},
	} {
		items, _ := itemsEvery(longAgo, time.Hour, c.n, ingesttest.Issue)
		for i := range items {
			items[i].Title = "Slower on JDK 21"
		}
		g, m := gitHubOf(t, items...)
		g.NoLinks, g.Ignored = c.noLinks, strings.Fields(c.ignored)
		wantFinding(t, m.source, "paging", c.repo)
		wantFinding(t, searchOf(g), "paging", c.search)
	}
	bugs, _ := bugsEvery(0, 5)
	_, m := jiraOf(t, bugs...)
	wantFinding(t, m.source, "paging", "? not checked")
}

func TestQueryThatSelectsNothingIsTold(t *testing.T) {
	_, m := jiraOf(t)
	wantFinding(t, m.source, "jql", "FAIL the query selects no issues")
	if m.mustSync(t); len(m.warnings) != 1 || m.last.Covers != "all history" {
		t.Errorf("warnings = %q, covers %q", m.warnings, m.last.Covers)
	}
}

func TestErrorPageIsNamed(t *testing.T) {
	for status, want := range map[int]string{200: "(HTTP 200 from ", 403: "HTTP 403 Forbidden (from "} {
		j, m := jiraOf(t)
		j.Before = func(w http.ResponseWriter, _ *http.Request) bool { ingesttest.ErrorPage(w, status); return true }
		_ = m.mustFail(t, want+j.URL.String()+`rest/api/2/search, a page titled "Technical difficulties")`)
	}
}

func TestEstimateGoesFromTheCursor(t *testing.T) {
	now := time.Now().Add(-time.Minute)
	items, _ := itemsEvery(longAgo, time.Hour, 20, ingesttest.Pull) // its other two lists are empty
	reports, _ := reportsEvery(time.Hour, 20)
	bugs, _ := bugsEvery(time.Hour, 20)
	hub, repo := gitHubOf(t, items...)
	found := ingesttest.NewGitHub(t, reports...)
	jira, site := jiraOf(t, bugs...)
	old := ingesttest.Mail{ID: "old@example.org", Subject: "Old", Body: "Text", Date: now.Add(-time.Hour)}
	late := ingesttest.Mail{ID: "late@example.org", Subject: "Late", Body: "Text", Date: now}
	kitty, piper := ingesttest.NewHyperKitty(t, old), ingesttest.NewPipermail(t, old)
	for name, c := range map[string]struct {
		*mirror
		addOne func()
	}{
		"repository": {repo, func() { hub.Items[3].Updated = now }},
		"search":     {mirrorOf(searchOf(found)), func() { found.Items[2].Updated = now }},
		"jira":       {site, func() { jira.Bugs[3].Updated = now }},
		"hyperkitty": {mirrorOf(quickClient().HyperKitty("demo-dev", kitty.Page)), func() { kitty.Mails = append(kitty.Mails, late) }},
		"pipermail":  {mirrorOf(quickClient().Pipermail("demo-dev", piper.Page)), func() { piper.Mails = append(piper.Mails, late) }},
	} {
		c.mustSync(t)
		for want := range 2 {
			if cost, err := c.source.Estimate(t.Context(), c.last.Cursor, c.since); err != nil || cost.Items != want {
				t.Errorf("%s: %+v, %v; want %d items", name, cost, err, want)
			}
			c.addOne()
		}
	}
}
