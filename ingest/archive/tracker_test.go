package archive

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/limit"
)

const csvSample = `Summary,Issue key,Issue Type,Status,Resolution,Reporter,Created,Updated,Fix Version/s,Fix Version/s,Labels,Labels,` +
	`Description,Inward issue link (Causes),Custom field (Verification),Comment,Comment
"Sums, when long, are slower",JDK-9900001,Bug,Closed,Fixed,ada,04/Mar/24 1:05 PM,16/Mar/24 12:30 AM,23,22.0.1,c2,performance,` +
	`"'-XX:-UseSuperWord helps.
It says ""slow"".",JDK-9900000,Fix failed,"05/Mar/24 9:00 AM;bo;Seen; twice.",A bare note
Open one,JDK-9900002,Bug,Open,Unresolved,bo,04/Mar/24 1:05 PM,04/Mar/24 1:05 PM,,,,,,,,,
`

func TestJiraCSV(t *testing.T) {
	posts := postsIn(t, "a.csv", csvSample)
	if len(posts) != 4 {
		t.Fatalf("got %d posts", len(posts))
	}
	expect(t, "issue", *posts[0].Issue, ingest.Issue{
		Key: "JDK-9900001", Type: "Bug", Status: "Closed", Resolution: "Fixed", Labels: []string{"c2", "performance"},
		FixVersions: []string{"23", "22.0.1"}, Verification: "Fix failed", Links: []ingest.IssueLink{{Phrase: "caused by", Key: "JDK-9900000"}},
	})
	expect(t, "opening", []string{posts[0].Title, posts[0].Body, stamp(posts[0].Date), stamp(posts[0].Edited)},
		[]string{"Sums, when long, are slower", "-XX:-UseSuperWord helps.\nIt says \"slow\".", "2024-03-04T13:05:00Z", "2024-03-16T00:30:00Z"})
	expect(t, "comments", []string{posts[1].Body, posts[2].Author, posts[2].Body}, []string{"A bare note", "bo", "Seen; twice."})
	expect(t, "resolution", posts[3].Issue.Resolution, "")

	for form, text := range map[string]string{
		"title and blank rows": "My filter,,\n,,\n" + csvSample + ",,,\n",
		"Windows":              "\ufeff" + strings.ReplaceAll(csvSample, "\n", "\r\n"),
		"upper case":           strings.Replace(csvSample, "Summary,Issue key", "SUMMARY, ISSUE KEY", 1),
		"month first":          regexp.MustCompile(`(\d\d)/Mar/24`).ReplaceAllString(csvSample, "3/$1/2024"),
		"day first":            strings.ReplaceAll(csvSample, "/Mar/24", "/03/2024"),
	} {
		expect(t, form, postsIn(t, "export.txt", text), posts)
	}
}

func TestJiraCSVFaults(t *testing.T) {
	const header, good = "Issue key;Summary;Created\n", "A-9;Fine;2024-03-04\n"
	for row, want := range map[string]string{
		"A-1;Slow;03/04/2024\n":      `a.csv:2: error: created: "03/04/2024" may have the day or the month first`,
		"A-1;Slow;soon\n":            `a.csv:2: error: created: "soon" is not a date`,
		"A-1;Slow;13/13/2024\n":      `a.csv:2: error: created: "13/13/2024" is not a date`,
		"Total;2;\n":                 `a.csv:2: error: the row's issue key is "TOTAL"`,
		"A-1;Slow;very;2024-03-04\n": "a.csv:2: error: the row has more cells",
	} {
		if got := outcomes(itemsIn("a.csv", header+row+good)); len(got) != 2 || !strings.HasPrefix(got[0], want) || got[1] != "a.csv:3: jira-json" {
			t.Errorf("%q: got %q", row, got)
		}
	}
	expect(t, "bare CR", outcomes(itemsIn("a.csv", strings.ReplaceAll(header+good, "\n", "\r"))),
		[]string{"a.csv: error: its lines end in a bare CR (convert them to LF)"})
	if got := outcomes(itemsIn("a.csv", header+good+`A-1;"Cut`)); len(got) != 2 || !strings.Contains(got[1], "a.csv:3: error: the CSV is cut off") {
		t.Errorf("got %q", got)
	}
}

const ghSample = `{"author": {"login": "ada", "is_bot": false}, "body": "Batches the copies.", "createdAt": "2024-03-04T10:00:00Z",
"comments": [{"id": "IC_x", "author": {"login": "github-actions"}, "body": "Built.", "createdAt": "2024-03-05T10:00:00Z",
	"url": "https://github.com/example/vm/pull/8#issuecomment-77"}],
"labels": [{"id": "LA_x", "name": "performance"}], "mergedAt": "2024-03-06T10:00:00Z", "number": 8,
"reviews": [{"id": "PRR_kwDOAAAAAc4AAAB7", "author": {"login": "bo"}, "body": "Good.", "state": "APPROVED", "submittedAt": "2024-03-05T11:00:00Z"}],
"state": "MERGED", "title": "Speed up copies", "url": "https://github.com/example/vm/pull/8"}`

func TestOutputOfGH(t *testing.T) {
	var got []string
	for _, p := range postsIn(t, "a.json", "["+ghSample+"]") {
		got = append(got, fmt.Sprint(p.Key, " ", p.Author, " ", p.Bot, " ", stamp(p.Date), " ", p.Body))
		if p.Issue != nil {
			got = append(got, fmt.Sprint(p.Issue.Type, " ", p.Issue.Status, " ", p.Issue.Labels, " ", p.CommentKeys))
		}
	}
	expect(t, "posts", got, []string{
		"example/vm#8 ada false 2024-03-04T10:00:00Z Batches the copies.",
		"Pull request Integrated [performance] [example/vm#8/pc77]",
		"example/vm#8/pc77 github-actions[bot] true 2024-03-05T10:00:00Z Built.",
		"example/vm#8/rv123 bo false 2024-03-05T11:00:00Z Good.",
	})
	expect(t, "without a URL", outcomes(itemsIn("a", `[{"number": 1, "title": "Slow", "state": "OPEN"}]`)),
		[]string{"a:1: error: it does not say which repository it is from: add url to the fields of gh --json"})
}

func TestJiraCloudDocument(t *testing.T) {
	text := func(s string) string { return fmt.Sprintf(`{"type": "text", "text": %q}`, s) }
	node := func(kind string, content ...string) string {
		return fmt.Sprintf(`{"type": %q, "attrs": {"level": 1}, "content": [%s]}`, kind, strings.Join(content, ","))
	}
	line := func(s string) string { return node("paragraph", text(s)) }
	issue := func(doc string) string { return `{"key": "PERF-1", "fields": {"description": ` + doc + `}}` }
	doc := node("doc",
		node("paragraph", text("See "), `{"type": "inlineCard", "attrs": {"url": "https://example.org/a"}}`, `{"type": "hardBreak"}`, text("now")),
		node("codeBlock", text("a  1\n b 2")),
		node("bulletList", node("listItem", line("one")), node("listItem", line("two"))),
		node("blockquote", line("said")),
		node("table", node("tableRow", node("tableHeader", line("JDK")), node("tableHeader", line("ms"))),
			node("tableRow", node("tableCell", line("21")), node("tableCell", line("5")))))
	expect(t, "body", postsIn(t, "a", issue(doc))[0].Body,
		"See https://example.org/a\nnow\n\na  1\n b 2\n\n- one\n- two\n\n> said\n\n| JDK | ms |\n|---|---|\n| 21 | 5 |")
	for range 50 {
		doc = node("blockquote", doc)
	}
	if _, err := ingest.Parse(ingest.Record{Format: ingest.JiraJSON, Data: []byte(issue(doc))}); !errors.Is(err, limit.Err) {
		t.Errorf("error = %v", err)
	}
}
