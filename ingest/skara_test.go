package ingest_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/skara"
)

const (
	samplePull = "openjdk/jdk#99001"
	pullFooter = "\n\n-------------\n\nPR: https://git.openjdk.java.net/jdk/pull/99001"
)

func skaraID(item string) string {
	return skara.Hash(samplePull, item) + ".00000000-0000-4000-8000-000000000001@github.com"
}

func reviewMail(t *testing.T, id, parent, body string) ingest.Post {
	t.Helper()
	return onePost(t, ingest.Mail, fmt.Sprintf("From: Ada <duke@openjdk.org>\nSubject: RFR: 9900001\nMessage-ID: <%s>\nIn-Reply-To: <%s>\n\n%s", id, parent, body))
}

func TestSkaraHashOfARealMail(t *testing.T) {
	expect(t, "hash", skara.Hash("openjdk/valhalla#636", "pc1033707131"), "NhSVKAt13kgOclQuEjJ_L2pnBbNtwe52eXKVPgpOLqM=")
}

func TestMailAndGitHubCopiesOfARemarkAreOne(t *testing.T) {
	posts := postsIn(t, "pull.json", fixture(t, "pull.json"))
	for i, c := range []struct{ item, parent string }{{"fc", ""}, {"pc71", "fc"}, {"rc72", "fc"}, {"rc73", "rc72"}, {"rv74", "fc"}} {
		parent := ""
		if c.parent != "" {
			parent = skaraID(c.parent)
		}
		mail, comment := reviewMail(t, skaraID(c.item), parent, "Text"+pullFooter), posts[i]
		expect(t, c.item, []string{mail.Key, mail.Parent, mail.Topic, mail.Body}, []string{comment.Key, comment.Parent, samplePull, "Text"})
		if mail.Bot || mail.Rank >= comment.Rank || !slices.Contains(mail.Joins, ingest.MailID(mail.MessageID)) {
			t.Errorf("%s: mail = %+v", c.item, mail)
		}
		if key, _ := ingest.RefKey(mail.MessageID); key != comment.Key && !slices.Contains(comment.Joins, key) {
			t.Errorf("%s: its Message-ID does not find the comment", c.item)
		}
	}
}

func TestSkaraBoilerplate(t *testing.T) {
	for _, c := range []struct {
		item, text, body string
		bot              bool
	}{
		{"in", "This pull request has now been integrated.", "This pull request has now been integrated.", true},
		{"cn", "Closed.", "Closed.", true},
		{"rv1", "On Monday, Bo wrote:\n\n> Text\n\nMarked as reviewed by ada (Reviewer).", "On Monday, Bo wrote:\n\n> Text\n\nMarked as reviewed by ada (Reviewer).", true},
		{"rv2", "Marked as reviewed by ada (Reviewer).\n\nBut mind the tail.", "Marked as reviewed by ada (Reviewer).\n\nBut mind the tail.", false},
		{"ha01", "> Text\n\nBo has updated the pull request incrementally with one additional commit since the last revision:\n\n  Tidy", "> Text", false},
		{"pc1", "A\n\n-------------\n\nB", "A\n\n-------------\n\nB", false},
	} {
		p := reviewMail(t, skaraID(c.item), "", c.text+pullFooter)
		expect(t, c.item, []any{p.Body, p.Bot, strings.HasSuffix(p.Footer, "/pull/99001")}, []any{c.body, c.bot, true})
	}
	expect(t, "push notice", onePost(t, ingest.Mail, "Subject: git: openjdk/jdk: 9900001: Inline\n\nChangeset: 0123abcd").Bot, true)
}

func TestPastedFooterJoinsNothing(t *testing.T) {
	p := reviewMail(t, "human@example.org", "", "Is this related?"+pullFooter)
	expect(t, "post", []any{p.Topic, p.Footer, len(p.Joins)}, []any{"", "", 0})
}

func TestBridgedReplyIsItsMail(t *testing.T) {
	mail := reviewMail(t, "human@example.org", skaraID("fc"), "Try -XX:+Foo\n> PR: https://git.openjdk.org/jdk/pull/99001")
	expect(t, "parent", mail.Parent, samplePull)
	body := "<!-- Bridged id (" + base64.StdEncoding.EncodeToString([]byte("human@example.org")) + ") -->\n" +
		"*Mailing list message from [Ada](mailto:ada@example.org) on [demo-dev](mailto:demo-dev@example.org):*\n\nTry \\-XX\\:\\+Foo @<!-- -->Stable"
	by := func(login string) ingest.Post {
		return onePost(t, ingest.GitHubJSON, fmt.Sprintf(`{"id": 9, "html_url": "https://github.com/openjdk/jdk/pull/99001", "updated_at": "2026-03-06T09:00:00Z", "user": {"login": %q}, "body": %q}`, login, body))
	}
	p := by("mlbridge[bot]")
	expect(t, "copy", []any{p.Key, p.Author, p.Body, p.Bot, p.Edited.IsZero(), p.Rank < mail.Rank}, []any{mail.Key, "Ada", "Try -XX:+Foo @Stable", false, true, true})
	if by("mallory").Key == mail.Key {
		t.Error("a person's comment passed for the mail")
	}
}
