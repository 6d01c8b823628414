package ingest_test

import (
	"strings"
	"testing"

	"github.com/perflore/perflore/ingest"
)

func TestParseRefuses(t *testing.T) {
	for _, c := range []struct {
		format     ingest.Format
		data, want string
	}{
		{"fax", "", `unknown format "fax"`},
		{ingest.Mail, "Just text", "no mail header"},
		{ingest.MailPage, "<html><title>The demo-dev Archives</title></html>", "not a Pipermail message page"},
		{ingest.MailPage, ingest.ArticleStart + "<pre>Half", "cut off"},
		{ingest.MailAttachment, "Text", "names no message"},
		{ingest.JiraXML, "<item></item>", "no issue key"},
		{ingest.JiraXML, strings.Repeat("<a>", ingest.MaxRecordValues+1), "over the limit of 1000000 values"},
		{ingest.JiraXML, "<item><key>A-1</key><comments>" + strings.Repeat("<comment/>", ingest.MaxComments+1) + "</comments></item>", "over the limit of 20000 comments"},
		{ingest.GitHubJSON, `{"id": 1}`, "no URL"},
		{ingest.GitHubJSON, `{"html_url": "https://github.com/a/b/pull/1"}`, "neither a number nor an id"},
		{ingest.Text, " \n", "empty"},
	} {
		if _, err := ingest.Parse(ingest.Record{Format: c.format, Data: []byte(c.data)}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %.40q: error = %v, want %q", c.format, c.data, err, c.want)
		}
	}
}

func TestLongTextIsCutAtALine(t *testing.T) {
	const line = "a line of a log, 1.5 ± 0.1\n"
	posts, err := ingest.Parse(ingest.Record{Format: ingest.Mail, Data: []byte("Subject: Log\n\n" + strings.Repeat(line, ingest.MaxPostText/len(line)+9))})
	if want := strings.Repeat(line, ingest.MaxPostText/len(line)) + "\n(the rest is not read: over the limit of 8 MiB)"; err != nil || posts[0].Body != want {
		t.Errorf("the text is not the lines that fit and a note; error = %v", err)
	}
}

func TestCommentsDoNotMultiplyLongNames(t *testing.T) {
	long := strings.Repeat("±", 50_000)
	posts, err := ingest.Parse(ingest.Record{Format: ingest.JiraXML, Data: []byte(`<item><key>A-1</key><link>https://` + long + `/browse/A-1</link><summary>a` + long +
		`</summary><reporter username="ada">` + long + `</reporter><comments><comment id="1" author="ada">Text</comment></comments></item>`)})
	if err != nil {
		t.Fatal(err)
	}
	checkPosts(t, posts)
	if c := posts[1]; len(c.Title) != ingest.MaxNameSize-1 || len(c.Author) != ingest.MaxNameSize || len(c.URL) > 2*ingest.MaxNameSize {
		t.Errorf("the comment's title, author and URL have %d, %d and %d bytes", len(c.Title), len(c.Author), len(c.URL))
	}
}
