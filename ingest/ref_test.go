package ingest_test

import (
	"testing"

	"github.com/perflore/perflore/ingest"
)

func TestRefKnowsItsKind(t *testing.T) {
	for ref, want := range map[ingest.Ref]ingest.RefKind{
		"JDK-9900001": ingest.JiraIssue, "JDK-9900001/14": ingest.JiraComment, "a-1/b#2": ingest.GitHubIssue, "a/b#2/pc3": ingest.GitHubRemark,
		"mail:AB": ingest.MailMessage, "skara:a-1": ingest.MailMessage, "pipermail:example.org/a-dev/1": ingest.MailMessage, "file:AB": ingest.FilePost,
		"": ingest.UnknownRef, "0123abc": ingest.UnknownRef, "https://example.org/a#1": ingest.UnknownRef,
	} {
		expect(t, string(ref), ref.Kind(), want)
	}
	for ref, want := range map[ingest.Ref]string{"JDK-99": "JDK 99", "a-1/b#2": "a-1/b 2", "skara:a-1": " "} {
		project, number := ref.Split()
		expect(t, string(ref), project+" "+number, want)
	}
}
