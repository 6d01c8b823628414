package ingest_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/perflore/perflore/ingest"
)

// checkPosts holds posts to what [Post] promises.
func checkPosts(t *testing.T, posts []ingest.Post) {
	t.Helper()
	for _, p := range posts {
		for _, text := range []string{p.Key, p.List, p.URL, p.MessageID, p.Title, p.Author, p.Address, p.Body, p.Footer} {
			if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00") {
				t.Errorf("unclean text %q in %+v", text, p)
			}
		}
		keys := append([]string{"", p.Key}, p.Joins...)
		if slices.Sort(keys); len(slices.Compact(keys)) != len(p.Joins)+2 || p.Parent == p.Key {
			t.Errorf("key %q has parent %q and joins %q", p.Key, p.Parent, p.Joins)
		}
	}
}

var sampleFiles = []string{"hyperkitty.mbox", "page.html", "issues.xml", "issue.json", "pull.json"}

// fuzzFormat goes beneath Parse, which would hide a panic.
func fuzzFormat(f *testing.F, format ingest.Format, seeds ...string) {
	for _, name := range sampleFiles {
		for _, r := range recordsIn(f, name, fixture(f, name)) {
			if r.Format == format {
				f.Add(r.Data)
			}
		}
	}
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r := ingest.Record{Format: format, Parent: "1@example.org", URL: "https://example.org/a.html", Data: data}
		digest := r.Digest()
		if posts, err := ingest.ParseFormat(r); err == nil {
			for i := range posts {
				posts[i].URL = ingest.WebURL(posts[i].URL)
			}
			checkPosts(t, posts)
		}
		expect(t, "digest after parsing", r.Digest(), digest)
	})
}

func FuzzMail(f *testing.F) {
	fuzzFormat(f, ingest.Mail, emlSample,
		"Message-ID: <"+skaraID("pc1")+">\nReferences: <"+skaraID("fc")+">\n\nText"+pullFooter,
		"Date: 2 Mar 26 9:00 PM GMT+1\nContent-Type: text/plain; format=flowed; charset=latin1\n\n> a \n> b\nAn HTML attachment was scrubbed...\nURL: <x>\n")
}

func FuzzMailPage(f *testing.F) { fuzzFormat(f, ingest.MailPage) }

func FuzzMailAttachment(f *testing.F) {
	fuzzFormat(f, ingest.MailAttachment, `<blockquote><pre>a</pre><a href="http://a">b</a></blockquote><td>`)
}

func FuzzJiraXML(f *testing.F)  { fuzzFormat(f, ingest.JiraXML) }
func FuzzJiraJSON(f *testing.F) { fuzzFormat(f, ingest.JiraJSON) }
func FuzzGitHub(f *testing.F)   { fuzzFormat(f, ingest.GitHubJSON) }

func FuzzText(f *testing.F) {
	fuzzFormat(f, ingest.Text, "# A\n[Ada]\nA::b at 1 (line 2)", "---\ntitle: a\n---\n", "A\nAda a at b.org\nMon Mar  2 09:00:05 UTC 2026\n")
}

func FuzzRefKey(f *testing.F) {
	f.Add("<https://github.com/openjdk/jdk/pull/1>")
	f.Add("a@example.org")
	f.Fuzz(func(t *testing.T, ref string) {
		if key, ok := ingest.RefKey(ref); ok && !strings.HasPrefix(key, "pipermail:") {
			again, _ := ingest.RefKey(key)
			expect(t, "the key of a key", again, key)
		}
	})
}
