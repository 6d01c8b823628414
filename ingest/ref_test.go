package ingest_test

import (
	"testing"

	. "github.com/perflore/perflore/ingest"
)

func TestRefKnowsItsKind(t *testing.T) {
	for ref, want := range map[Ref]RefKind{
		"JDK-9900001": JiraIssue, "JDK-9900001/14": JiraComment, "a-1/b#2": GitHubIssue, "a/b#2/pc3": GitHubRemark,
		"mail:AB": MailMessage, "skara:a-1": MailMessage, "pipermail:example.org/a-dev/1": MailMessage, "file:AB": FilePost,
		"": UnknownRef, "0123abc": UnknownRef, "https://example.org/a#1": UnknownRef,
	} {
		expect(t, string(ref), ref.Kind(), want)
	}
	for ref, want := range map[Ref]string{"JDK-99": "JDK 99", "a-1/b#2": "a-1/b 2", "skara:a-1": " "} {
		project, number := ref.Split()
		expect(t, string(ref), project+" "+number, want)
	}
}
