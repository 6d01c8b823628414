package ingest_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest"
)

func TestHyperKittyExport(t *testing.T) {
	posts := postsIn(t, "a.mbox", fixture(t, "hyperkitty.mbox"))
	first, reply := posts[0], posts[1]
	expect(t, "header", []string{first.Title, first.Author, first.Address, first.List, stamp(first.Date)},
		[]string{"Lookups take 4 µs more", "Zoë Example", "zoe@example.org", "demo-dev", "2026-03-02T09:00:00Z"})
	expect(t, "body", first.Body, "MapBench.get  avgt  10  7.5 ± 0.1  us/op\nFrom the listing:\n  ; - demo.MapBench::get@7 (line 12)\n\n[attachment: run.log]\nMapBench.put  9.0 ± 0.2")
	expect(t, "HTML-only reply", []string{reply.Author, reply.Parent, reply.Body}, []string{"Sample, Bo", first.Key, "> It is slower.\n\nSame here."})
}

func TestCopiesOfAMailShareAKeyAndRankByDamage(t *testing.T) {
	const id = "Message-ID: <a+b=@example.org>\n"
	copies := []ingest.Post{
		onePost(t, ingest.Mail, id+"\ntext"),
		onePost(t, ingest.MailPage, fixture(t, "page.html")),
		onePost(t, ingest.Mail, id+"To: demo-dev@example.org\nContent-Type: multipart/mixed; boundary=\"===============1==\"\n\ntext"),
		onePost(t, ingest.Mail, id+"Received: by example.org\n\ntext"),
	}
	for i, p := range copies {
		if p.Key != ingest.MailID("a+b=@example.org") || i > 0 && p.Rank <= copies[i-1].Rank {
			t.Errorf("copy %d has key %s and rank %d", i, p.Key, p.Rank)
		}
	}
}

func TestMailWithoutIDIsKeyedByContent(t *testing.T) {
	key := func(id, body string) string {
		return onePost(t, ingest.Mail, "From: ada@example.org\n"+id+"\n"+body).Key
	}
	expect(t, "a repeat", key("Message-ID: <>\n", "one\r\n"), key("", "one"))
	if key("Message-ID: <null>\n", "one") == key("Message-ID: <null>\n", "two") {
		t.Error("a constant id made two messages one")
	}
}

func TestMailDateFallsBackOnArrival(t *testing.T) {
	arrived := time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	for _, date := range []string{"", "soon", "Thu, 1 Jan 1970 00:00:00 +0000", "2 Mar 2096 09:00:00 +0000"} {
		expect(t, date, parsed(t, ingest.Record{Format: ingest.Mail, Date: arrived, Data: []byte("Subject: x\nDate: " + date + "\n\n")})[0].Date, arrived)
	}
}

func TestMailLinks(t *testing.T) {
	const (
		message = "/message/4KJZH2V3J4TIZPNUBHTEATBLLQS4VLKW/"
		openJDK = "https://mail.openjdk.org/archives/list/panama-dev@openjdk.org" + message
		month   = "https://example.org/pipermail/demo-dev/2026-March/"
	)
	for _, c := range []struct{ list, url, header, want, join string }{
		{"demo-dev", "https://example.org/archives/list/demo-dev@example.org/", "", "https://example.org/archives/list/demo-dev@example.org" + message, ""},
		{"demo-dev", month + "000012.html", "", month + "000012.html", "pipermail:example.org/demo-dev/12"},
		{"demo-dev", month + "date.html", "", month + "date.html", ""},
		{"panama-dev", "https://mail.openjdk.org/pipermail/panama-dev/2026-March/date.html", "", openJDK, ""},
		{"panama-dev", "", "", openJDK, ""},
		{"", "", "List-Post: <mailto:panama-dev@openjdk.java.net>\n", openJDK, ""},
		{"", "", "To: bo@example.org\nCc: Panama <panama-dev@openjdk.org>\n", openJDK, ""},
		{"panama-dev", "", "List-Id: <panama-dev.example.org>\n", "", ""},
		{"demo-dev", "", "", "", ""},
		{"demo-dev", "javascript:alert(1)", "", "", ""},
	} {
		p := parsed(t, ingest.Record{Format: ingest.Mail, List: c.list, URL: c.url, Data: []byte(c.header + "Message-ID: <plain-1@example.org>\n\n")})[0]
		expect(t, c.list+c.url+c.header, []string{p.URL, strings.Join(p.Joins, " ")}, []string{c.want, c.join})
	}
}

func TestMessagePage(t *testing.T) {
	p := onePost(t, ingest.MailPage, fixture(t, "page.html"))
	expect(t, "header", []string{p.Title, p.Author, p.Address, p.List, p.MessageID, p.Parent, stamp(p.Date), p.URL}, []string{
		"Slow copies", "Ada Example", "ada@example.org", "panama-dev", "a+b=@example.org", "", "2013-09-01T03:15:00Z",
		"https://mail.openjdk.org/pipermail/panama-dev/2013-August/990002.html",
	})
	expect(t, "body", p.Body, "> Is it slower?\n\nCopyBench.small  avgt  30  12.3 ± 0.1  ns/op\n  ; - demo.CopyBench::copy@23 (line 41)")
	expect(t, "joins", p.Joins, []string{"pipermail:mail.openjdk.org/panama-dev/990002", "pipermail:mail.openjdk.org/panama-dev/990001"})
}

func TestOddMessagePages(t *testing.T) {
	with := func(changes ...string) ingest.Post {
		return onePost(t, ingest.MailPage, strings.NewReplacer(changes...).Replace(fixture(t, "page.html")))
	}
	expect(t, "joins without a quote", len(with("&gt;<i>", "<i>").Joins), 1)
	expect(t, "joins after another subject", len(with("<H1>Slow", "<H1>Fast").Joins), 1)
	expect(t, "Latin-1", with("Ada Example", "Zo\xeb").Author, "Zoë")
	expect(t, "no <pre>", strings.HasPrefix(with("<PRE>", "", "</PRE>", "").Body, "> Is it slower? CopyBench"), true)
	old := with("Re%3A%20", "", "%3C", "", "%3E", "")
	expect(t, "before Mailman 2.1.10", []string{old.MessageID, old.Parent}, []string{"", ingest.MailID("a+b=@example.org")})
}

func TestScrubbedAttachment(t *testing.T) {
	for name, data := range map[string]string{"run.txt": "12.3 ± 0.1\r\n", "attachment.htm": "<tt>\n&lt;p&gt;12.3&nbsp;&amp;plusmn; 0.1&lt;/p&gt;<br>\n</tt>"} {
		p := parsed(t, ingest.Record{Format: ingest.MailAttachment, Parent: "<1@example.org>", URL: "https://example.org/a/" + name, Data: []byte(data)})[0]
		expect(t, name, []any{p.Attachment, p.Title, p.Parent, p.Body}, []any{true, name, ingest.MailID("1@example.org"), "12.3 ± 0.1"})
	}
}

func TestDigest(t *testing.T) {
	base := recordsIn(t, "a", fixture(t, "hyperkitty.mbox"))[0]
	again := base
	again.Data, again.Date = bytes.ReplaceAll(base.Data, []byte("1111111111111111111"), []byte("0000000000000000007")), time.Now()
	expect(t, "with another boundary", again.Digest(), base.Digest())
	seen := map[[16]byte]bool{base.Digest(): true}
	for i, change := range []func(*ingest.Record){
		func(r *ingest.Record) { r.Format = ingest.Text },
		func(r *ingest.Record) { r.List = "x" },
		func(r *ingest.Record) { r.URL = "x" },
		func(r *ingest.Record) { r.Parent = "x" },
		func(r *ingest.Record) { r.Data = bytes.Replace(r.Data, []byte("7.5"), []byte("7.6"), 1) },
	} {
		r := base
		if change(&r); seen[r.Digest()] {
			t.Errorf("change %d keeps the digest", i)
		}
		seen[r.Digest()] = true
	}
}
