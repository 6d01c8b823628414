package ingest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest"
)

func TestJiraJSON(t *testing.T) {
	posts := postsIn(t, "a", fixture(t, "issue.json"))
	p := posts[0]
	expect(t, "issue", *p.Issue, ingest.Issue{
		Key: "JDK-9900001", Type: "Bug", Status: "Resolved", Resolution: "Fixed", Priority: "P3",
		Components: []string{"hotspot"}, Subcomponent: "compiler", Labels: []string{"performance"},
		CPU: []string{"x86_64", "aarch64"}, OS: []string{"linux"}, Affects: []string{"24", "25"}, FixVersions: []string{"27"},
		IntroducedIn: "24", IntroBuild: "b02", FixBuild: "b16", Resolved: time.Date(2026, 4, 1, 6, 30, 12, 0, time.UTC),
		Links: []ingest.IssueLink{{"backported by", "JDK-9900002", ""}, {"caused by", "JDK-9900000", ""}},
	})
	expect(t, "post", []string{p.Topic, p.List, p.URL, p.Author, p.Body}, []string{
		"JDK-9900001", "JDK", "https://bugs.example.org/browse/JDK-9900001", "Ada Example",
		"Since 24:\n\n  Copy::<init>   12.3 ± 0.1\nSee JDK-9900000\n\nEnvironment:\nLinux",
	})
	expect(t, "comments", []any{posts[1].Key, posts[1].Parent, posts[1].Bot, posts[2].Bot}, []any{"JDK-9900001/11", p.Key, false, true})
}

func TestJiraXMLAgreesWithJSON(t *testing.T) {
	xml := postsIn(t, "a", fixture(t, "issues.xml"))
	for i, want := range postsIn(t, "a", fixture(t, "issue.json")) {
		want.Rank, want.AllComments = ingest.RankJiraXML, i == 0
		expect(t, want.Key, ingest.Shown(xml[i]), ingest.Shown(want))
	}
}

func TestOnlyABackportFolds(t *testing.T) {
	xml := fixture(t, "issues.xml")
	posts := postsIn(t, "a", xml)
	backport, comment := posts[3], posts[4]
	expect(t, "backport", []any{backport.Topic, backport.Joins, backport.Issue.Resolution, comment.Topic}, []any{"JDK-9900001", []string{"JDK-9900001"}, "", "JDK-9900001"})
	bug := postsIn(t, "a", strings.Replace(xml, "<type>Backport", "<type>Bug", 1))[3]
	expect(t, "a bug with that link", []any{bug.Topic, len(bug.Joins)}, []any{"JDK-9900002", 0})
}

func TestJiraOddities(t *testing.T) {
	expect(t, "control characters", onePost(t, ingest.JiraXML, "<item><key>A-1</key><description>a\x1bb&#27;c&#x1;d&#9;e\xff</description></item>").Body, "a b c d\te\ufffd")
	other := onePost(t, ingest.JiraJSON, `{"key": "a-1", "fields": {"description": null, "reporter": null, "customfield_10000": "x", "customfield_10006": 7}}`)
	expect(t, "another site's fields", *other.Issue, ingest.Issue{Key: "A-1"})
	expect(t, "a JEP is Markdown", onePost(t, ingest.JiraJSON, `{"key": "JDK-9900003", "fields": {"issuetype": {"name": "JEP"}}}`).Markdown, true)
}

func TestGitHubPull(t *testing.T) {
	posts := postsIn(t, "a", fixture(t, "pull.json"))
	expect(t, "issue", *posts[0].Issue, ingest.Issue{Key: samplePull, Type: "Pull request", Status: "Integrated", Labels: []string{"integrated"}, Resolved: time.Date(2026, 3, 8, 8, 0, 0, 0, time.UTC)})
	expect(t, "footer", strings.HasSuffix(posts[0].Footer, "JDK-9900001"), true)
	var got []any
	for _, p := range posts {
		got = append(got, p.Author, p.Body, p.Bot)
	}
	expect(t, "posts", got, []any{
		"bsample", "Inlines it.", false,
		"ghost", "How much faster?", false,
		"aexample", "`src/Copy.java` line 4:\n\n> ```\n>  b\n> +c\n> +d\n> ```\n\nWhy d?", false,
		"bsample", "For the tail.", false,
		"aexample", "Approved.", true,
		"bsample", "/integrate", true,
		"openjdk[bot]", "Pushed as commit 0123abcd.", true,
	})
}

func TestGitHubElsewhere(t *testing.T) {
	const at = `"html_url": "https://github.com/Example/Widgets/`
	for fields, want := range map[string]string{
		at + `issues/7", "state": "open"`:                                       "Issue Open",
		at + `issues/7", "state": "closed", "labels": [{"name": "integrated"}]`: "Issue Closed",
		at + `pull/7", "state": "closed", "merged_at": null`:                    "Pull request Closed",
		at + `pull/7", "state": "closed", "merged_at": "2026-03-08T08:00:00Z"`:  "Pull request Integrated",
	} {
		p := onePost(t, ingest.GitHubJSON, `{"number": 7, `+fields+`}`)
		expect(t, fields, []string{p.Key, p.Issue.Type + " " + p.Issue.Status}, []string{"example/widgets#7", want})
	}
	expect(t, "comment", onePost(t, ingest.GitHubJSON, `{"id": 5, `+at+`issues/7#issuecomment-5"}`).Key, "example/widgets#7/pc5")
}
