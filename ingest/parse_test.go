package ingest

import (
	"strings"
	"testing"
)

func TestParseRefuses(t *testing.T) {
	for _, c := range []struct {
		format     Format
		data, want string
	}{
		{"fax", "", `unknown format "fax"`},
		{Mail, "Just text", "no mail header"},
		{MailPage, indexSample, "not a Pipermail message page"},
		{MailPage, beginArticle + "<pre>Half", "cut off"},
		{MailAttachment, "Text", "names no message"},
		{JiraXML, "<item></item>", "no issue key"},
		{JiraXML, strings.Repeat("<a>", maxRecordValues+1), "over the limit of 1000000 values"},
		{JiraXML, "<item><key>A-1</key><comments>" + strings.Repeat("<comment/>", maxComments+1) + "</comments></item>", "over the limit of 20000 comments"},
		{JiraJSON, `{"self": "https://example.org/rest/api/3/issue/1", "fields": {"description": {}}}`, "/rest/api/2/"},
		{GitHubJSON, `{"id": 1}`, "no URL"},
		{GitHubJSON, `{"html_url": "https://github.com/a/b/pull/1"}`, "neither a number nor an id"},
		{Text, " \n", "empty"},
	} {
		if _, err := Parse(Record{Format: c.format, Data: []byte(c.data)}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %.40q: error = %v, want %q", c.format, c.data, err, c.want)
		}
	}
}
