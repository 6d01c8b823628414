package email

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestSender(t *testing.T) {
	for from, want := range map[string]string{
		"ada at example.org (Ada (Lab) Example)":     "Ada (Lab) Example|ada@example.org",
		"ada at example.org (=?latin1?Q?Zo=EB?=)":    "Zoë|ada@example.org",
		"ada at example.org (ada at example.org)":    "ada@example.org|ada@example.org",
		`"Example, \"Ada\" (Lab)" <ada@example.org>`: `Example, "Ada" (Lab)|ada@example.org`,
		"=?x-unknown?Q?Ada?= <ada(a)example.org>":    "Ada|ada@example.org",
		"<ada@example.org>":                          "ada@example.org|ada@example.org",
		"Ada at the lab":                             "Ada at the lab|",
	} {
		if name, address := Sender(from); name+"|"+address != want {
			t.Errorf("Sender(%q) = %q, %q; want %s", from, name, address, want)
		}
	}
}

func TestParseDate(t *testing.T) {
	want := time.Date(2026, 3, 2, 17, 5, 0, 0, time.UTC)
	for _, s := range []string{
		"Mon, 2 Mar 2026 18:05:00 +0100 (MET DST)", "2 MAR 26 09:05 PST", "Mon Mar  2 10:05:00 MST 2026", "Mon Mar 2 17:05:00 2026",
		"lun., 02 mars 126 5:05:00 PM", "March 2, 2026 22:35 GMT+05:30", "2 Mar 2026 11:05:00 --0600", "2026-03-02T09:05:00.000-0800",
	} {
		if got := ParseDate(s); !got.Equal(want) {
			t.Errorf("ParseDate(%q) = %v", s, got)
		}
	}
	for _, s := range []string{"", "Sat, 2 Nov 0176 16:07:02 -0752", "soon", "31 Feb 2026 10:00", "01/02/2026", "2 2026 10:00"} {
		if got := ParseDate(s); !got.IsZero() {
			t.Errorf("ParseDate(%q) = %v, want none", s, got)
		}
	}
}

func TestAncestors(t *testing.T) {
	for header, want := range map[string]string{
		"References: <a@x>\n\t<b@x>,<c@\n x> <cut@\nIn-Reply-To: <b@x>":               "a@x c@x b@x",
		"references: <> <null> <@x> <1> <own@x>\nMESSAGE-ID: <own@x> (added)":         "",
		"In-Reply-To: <a@x>; from <ada@example.org> on Monday":                        "a@x",
		"In-Reply-To: Message from Ada <ada@example.org> of Monday":                   "",
		"In-Reply-To: Ada <ada@example.org>":                                          "",
		"In-Reply-To: Message from Ada <ada@example.org> of Monday <20260302.1@x>":    "20260302.1@x",
		"In-Reply-To: ada@example.org's message of Monday":                            "",
		"In-Reply-To: 123.456@x":                                                      "123.456@x",
		"Subject: a fold that\nlost its indent\nIn-Reply-To: =?utf-8?q?=3Ca=40x=3E?=": "a@x",
	} {
		h, _ := Split([]byte(header))
		if got := strings.Join(h.Ancestors(), " "); got != want {
			t.Errorf("%q: got %q, want %q", header, got, want)
		}
	}
}

func TestAncestorsKeepsRootAndLatest(t *testing.T) {
	var h Header
	for i := range 500 {
		h.References += fmt.Sprintf("<m%d@x>", i)
	}
	if ids := h.Ancestors(); len(ids) != maxReferences || ids[0] != "m0@x" || ids[len(ids)-1] != "m499@x" {
		t.Errorf("got %q", ids)
	}
}

func TestRestoreAtSigns(t *testing.T) {
	for _, text := range []string{
		"; - a.B::invoke@23 (line 41)", "> ; - a.B::lambda$run$0@-1\n> (line 4)", "  ; - a.B::get@7\n", "a.B::get@7",
		"at java.base@25/java.lang.Object.wait", "(java.base@21.0.2-ea/Native Method)", "java.lang.Object@1b6d3586.",
		"call <memcpy@plt>", "Ada <ada@example.org> wrote", "mailto:ada@example.org", "https://example.org/list/a-dev@example.org/x",
	} {
		for _, disguise := range []string{" at ", "(a)"} {
			if got := RestoreAtSigns(strings.ReplaceAll(text, "@", disguise)); got != text {
				t.Errorf("with %q: got %q, want %q", disguise, got, text)
			}
		}
	}
	for _, text := range []string{
		"A::b at 23 ns/op", "it peaks in A::b at 23", "look at example.org", "f(a)b", "f(a)b.size()", "Bench.run at 5ns/op",
		"Bench.run at 12/s", "java.util.HashMap at 1000000", "at at at ", "(a)(a)",
	} {
		if got := RestoreAtSigns(text); got != text {
			t.Errorf("changed %q to %q", text, got)
		}
	}
}

func TestDropScrubNotices(t *testing.T) {
	const html = "An HTML attachment was scrubbed...\nURL: <https://x/attachment.htm>\n"
	for text, want := range map[string]string{
		"Hi\n" + nextPart + "\n" + html: "Hi",
		html:                            "[attachment: attachment.htm] https://x/attachment.htm",
		"Hi\n" + nextPart + "\n" + html + nextPart + "\nMore": "Hi\n\n\n\nMore",
		"> " + nextPart + "\n> An HTML attachment" + scrubbed: "> " + nextPart + "\n> An HTML attachment" + scrubbed,

		"Hi\n" + nextPart + "\nA non-text attachment was scrubbed...\nName: a.asc\nType: application/pgp-signature\nUrl : https://x/a": "Hi",
		"Hi" + nextPart + "\nAn embedded message was scrubbed...\nFrom: bo\nSubject: Slow\n\tcopies\nSize: 1\nUrl: https://x/a\nBye":   "Hi\n[attachment: Slow] https://x/a\nBye",
	} {
		if got := Trim(DropScrubNotices(text)); got != want {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestCutListFooter(t *testing.T) {
	const footer = footerRule + "\ndemo-dev mailing list\nhttps://example.org/mailman/listinfo/demo-dev"
	for text, want := range map[string]string{"Hi\n" + footer: "Hi", "Hi\n" + footer + "\nPS": "Hi\n" + footer + "\nPS"} {
		if got, _ := CutListFooter(text); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func multipart(kind string, parts ...string) string {
	boundary := fmt.Sprintf("b%d.", len(strings.Join(parts, "")))
	return "Content-Type: multipart/" + kind + "; boundary=" + boundary + "\n\n--" + boundary + "\n" + strings.Join(parts, "\n--"+boundary+"\n") + "\n--" + boundary + "--\n"
}

func contentOf(message string) (string, error) {
	h, body := Split([]byte(message))
	text, attachments, err := Content(&h, body)
	text = Trim(text)
	for _, a := range attachments {
		text += "|" + a.Name + "=" + a.Text
	}
	return text, err
}

func TestContent(t *testing.T) {
	const plain, html = "Content-Type: text/plain", "Content-Type: text/html\n\n<b>rich</b>"
	for _, c := range []struct{ name, message, want string }{
		{"declared charset", plain + "; charset=windows-1252\n\n1 \xb1 2", "1 ± 2"},
		{"undeclared charset", "Subject: a\n\n1 \xb1 2", "1 \ufffd 2"},
		{"unknown charset", plain + "; charset=martian\n\ntext", "text"},
		{"malformed type", plain + "; charset\n\ntext", "text"},
		{"unknown encoding", "Content-Transfer-Encoding: rot13\n\ntext", "text"},
		{"base64 with a footer", "Content-Transfer-Encoding: base64\n\ndGV4dCEh\n___\n", "text!!"},
		{"no blank line", "Subject: a\nThe text\ngoes on", "The text\ngoes on"},
		{"flowed", plain + "; format=flowed\n\n  A.b  1.0 \nns/op\n>> one \n>> two\n-- \nAda", " A.b  1.0 ns/op\n>> one two\n-- \nAda"},
		{"alternative", multipart("alternative", plain+"\n\ntext", html), "text"},
		{"HTML with a list footer", multipart("mixed", html, "\n"+footerRule), "rich\n\n" + footerRule},
		{"no boundary", "Content-Type: multipart/mixed; boundary=x\n\ntext", "text"},
		{"no last boundary", "Content-Type: multipart/mixed; boundary=x\n\n--x\n\ntext\n", "text"},
		{"part without a header", multipart("mixed", "one, at once", plain+"\n\ntwo"), "one, at once\n\ntwo"},
		{"files", multipart("signed", "\ntext", "Content-Type: image/png; name=a.png\n\nx", "Content-Type: application/zip\n\n\x00\x01", "Content-Type: application/pgp-signature\n\nx"), "text|a.png=|application/zip="},
		{"forwarded", multipart("mixed", "\ntext", "Content-Type: message/rfc822\n\nFrom: bo\nSubject: s\n\ninner"), "text|forwarded message=From: bo\nSubject: s\n\ninner"},
		{"huge attachment", plain + "; name=a.log\n\n" + strings.Repeat("x", maxAttachmentSize+1), "|a.log=(not read: over the limit of 8 MiB)"},
	} {
		if got, err := contentOf(c.message); got != c.want || err != nil {
			t.Errorf("%s: got %.200q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestContentLimits(t *testing.T) {
	deep := "\ntext"
	for range maxNesting + 1 {
		deep = multipart("mixed", deep)
	}
	for want, message := range map[string]string{"limit of 20 deep": deep, "limit of 1000 MIME parts": multipart("mixed", slices.Repeat([]string{"\nx"}, maxParts)...)} {
		if _, err := contentOf(message); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want the %s", err, want)
		}
	}
}
