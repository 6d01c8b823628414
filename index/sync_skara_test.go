package index_test

import (
	"crypto/sha256"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/ingesttest"
)

const skaraRule, skaraPull = "\n\n-------------\n\n", "https://git.openjdk.org/jdk/pull/99001"

func skaraID(item string) string {
	sum := sha256.Sum256([]byte("openjdk.jdk.99001" + item))
	return base64.URLEncoding.EncodeToString(sum[:]) + ".00000000-0000-4000-8000-000000000000@github.com"
}

func jdkSource(hub *ingesttest.GitHub) string {
	return strings.Replace(gitHubSource(hub), "example/vm", "openjdk/jdk", 1)
}

func TestReviewMailAndPullRequestAreOneThread(t *testing.T) {
	mail := ingesttest.NewHyperKitty(t,
		ingesttest.Mail{ID: skaraID("fc"), Subject: "RFR: 9900001: Copy faster", Body: "Please review." + skaraRule + "PR: " + skaraPull, Date: march},
		ingesttest.Mail{ID: skaraID("pc2"), Parent: skaraID("fc"), Subject: "Re: RFR: 9900001: Copy faster", Body: "Numbers?" + skaraRule + "PR Comment: " + skaraPull + "#issuecomment-2", Date: march},
		ingesttest.Mail{ID: "human@example.org", Parent: skaraID("pc2"), Subject: "Re: RFR: 9900001: Copy faster", Body: "From the list.", Date: march})
	hub := ingesttest.NewGitHub(t,
		ingesttest.Item{Repo: "openjdk/jdk", Kind: ingesttest.Pull, Number: 99001, Title: "9900001: Copy faster", Body: "Please review.", Updated: march},
		ingesttest.Item{Repo: "openjdk/jdk", Kind: ingesttest.Comment, Number: 99001, Body: "Numbers?", Updated: march},
		ingesttest.Item{Repo: "openjdk/jdk", Kind: ingesttest.Comment, Number: 99001, Login: "mlbridge[bot]", Updated: march,
			Body: "<!-- Bridged id (" + base64.StdEncoding.EncodeToString([]byte("human@example.org")) + ") -->\nFrom the list\\."})
	s := newSynced(t, mailSource("demo-dev", mail.Page), jdkSource(hub))
	s.sync()
	if ids, thread := s.threadIDs(), s.thread(ingest.MailID("human@example.org")); len(ids) != 1 || thread.ID != "openjdk/jdk#99001" || len(thread.Posts) != 3 {
		t.Errorf("threads = %q, posts = %+v", ids, thread.Posts)
	}
}

func TestMailThatMergesRemarksShowsEachOnce(t *testing.T) {
	review := ingesttest.Mail{ID: skaraID("rv7"), Parent: skaraID("fc"), Subject: "Re: RFR: 9900001: Copy faster", Date: march,
		Body: "Two remarks:\n\nsrc/Copy.java line 12:\n\n> 12: copy();\n\nHoist this.\n\nsrc/Copy.java line 40:\n\nUnroll that." + skaraRule +
			"PR Review: " + skaraPull + "#pullrequestreview-7\nPR Review Comment: " + skaraPull + "#discussion_r2\nPR Review Comment: " + skaraPull + "#discussion_r3"}
	items := []ingesttest.Item{
		{Kind: ingesttest.Pull, Title: "9900001: Copy faster"},
		{Kind: ingesttest.ReviewComment, Body: "Hoist this."},
		{Kind: ingesttest.ReviewComment, Body: "Unroll that."},
		{Kind: ingesttest.Comment, Login: "openjdk[bot]", Body: "Pushed as commit 0123456789abcdef0123456789abcdef01234567."},
	}
	for i := range items {
		items[i].Repo, items[i].Number, items[i].Updated = "openjdk/jdk", 99001, march
	}
	s := newSynced(t, mailSource("demo-dev", ingesttest.NewHyperKitty(t, review).Page), jdkSource(ingesttest.NewGitHub(t, items...)))
	for _, step := range []struct{ source, status string }{{"mail", ""}, {"github", "Integrated"}} {
		s.sync(step.source)
		thread := s.thread("openjdk/jdk#99001")
		var text strings.Builder
		for _, p := range thread.Posts {
			text.WriteString(p.Body + "\n")
		}
		for _, remark := range []string{"Two remarks:", "Hoist this.", "Unroll that."} {
			if n := strings.Count(text.String(), remark); n != 1 {
				t.Errorf("after %s, %q is there %d times:\n%s", step.source, remark, n, &text)
			}
		}
		if thread.Status != step.status {
			t.Errorf("after %s, status = %q, want %q", step.source, thread.Status, step.status)
		}
	}
}
