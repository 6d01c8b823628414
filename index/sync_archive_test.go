package index_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/archive"
	"github.com/perflore/perflore/ingest/ingesttest"
)

var parentRE = regexp.MustCompile(`<parent[^>]*>([^<]+)</parent>`)

// bugsIn turns an export of JBS into what the stand-in serves.
func bugsIn(t *testing.T, path string) (bugs []ingesttest.Bug) {
	for item := range archive.ReadFiles([]string{path}, archive.FileOptions{}) {
		posts, err := ingest.Parse(item.Record)
		if item.Skipped != "" {
			continue
		} else if err != nil {
			t.Fatal(item.Place, item.Err, err)
		}
		p := posts[0]
		bug := ingesttest.Bug{
			Key: p.Key, Summary: p.Title, Description: p.Body, Label: strings.Join(p.Issue.Labels, " "), Created: p.Date, Updated: p.Edited, Issue: *p.Issue,
		}
		if m := parentRE.FindSubmatch(item.Record.Data); m != nil {
			bug.Parent = string(m[1])
		}
		for _, c := range posts[1:] {
			login := c.Author
			if c.Bot {
				login = "dukebot"
			}
			bug.Comments, bug.Commenters = append(bug.Comments, c.Body), append(bug.Commenters, login)
		}
		bugs = append(bugs, bug)
	}
	return bugs
}

func defaultConfig(t *testing.T) string {
	var text strings.Builder
	if err := index.WriteConfig(&text, t.TempDir()); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// defaultJira returns the default [[jira]] table, aimed at the stand-in.
func defaultJira(t *testing.T, j *ingesttest.Jira) string {
	table := regexp.MustCompile(`(?m)^\[\[jira\]\]\n(?:\w.*\n)+`).FindString(defaultConfig(t))
	return strings.Replace(table, "https://bugs.openjdk.org", j.URL.String(), 1)
}

// groups has the place of each case in a few upgrade reports.
func (s *synced) groups() map[[2]string]string {
	all := map[[2]string]string{}
	for _, pair := range [][2]string{{"17.0.9", "21"}, {"21", "21.0.2"}, {"21.0.1", "21.0.8"}, {"21.0.5", "23"}} {
		report, err := s.Upgrade(s.t.Context(), index.UpgradeRequest{From: pair[0], To: pair[1]})
		if err != nil {
			s.t.Fatal(err)
		}
		var groups map[string]json.RawMessage
		text, _ := json.Marshal(report)
		_ = json.Unmarshal(text, &groups)
		for _, group := range []string{"new", "remaining", "fixed", "unknown"} {
			var cases []struct{ ID string }
			_ = json.Unmarshal(groups[group], &cases)
			for _, c := range cases {
				all[[2]string{c.ID, pair[0] + " to " + pair[1]}] = group
			}
		}
	}
	return all
}

func TestDefaultSyncReportsAsAnImportOfAllDoes(t *testing.T) {
	path := os.Getenv("PERFLORE_TEST_JBS")
	if path == "" {
		t.Skip("set PERFLORE_TEST_JBS to an XML export of JBS")
	}
	jira := ingesttest.NewJira(t, bugsIn(t, path)...)
	jira.PageCap, jira.OffsetCap, jira.CommentCap = 1000, 10_000, 1000
	s, imported := newSynced(t, defaultJira(t, jira)), newSynced(t)
	requests, stages := 0, ""
	_, err := s.Sync(t.Context(), index.SyncOptions{Progress: func(r index.SyncResult) {
		if requests += len(jira.Requests()); fmt.Sprint(r.Stages) != stages {
			stages = fmt.Sprint(r.Stages)
			t.Logf("after %d requests: %s", requests, stages)
		}
	}})
	if t.Logf("%d requests in all", requests); err != nil {
		t.Fatal(err)
	}
	if _, err := imported.Import(t.Context(), []string{path}, index.ImportOptions{}); err != nil {
		t.Fatal(err)
	}
	got, want, stored := s.groups(), imported.groups(), s.threadIDs()
	for place, group := range want {
		if !slices.Contains(stored, place[0]) {
			t.Logf("the query misses %s", place)
		} else if got[place] != group {
			t.Errorf("%s: %q after a sync, %q after an import", place, got[place], group)
		}
	}
	for place, group := range got {
		if want[place] == "" {
			t.Errorf("%s: %q only after a sync", place, group)
		}
	}
	t.Logf("compared %d entries; the sync stored %d threads", len(want), len(stored))
}
