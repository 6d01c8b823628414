package pages_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/perflore/perflore/server/internal/servertest"
)

// All content here is invented.

const goodTree = `@ 19   org.example.Cursor::row (22 bytes)   inline (hot)
  @ 3   org.example.Bounds::check (58 bytes)   inline (hot)
    @ 21   jdk.internal.util.Preconditions::checkIndex (22 bytes)   (intrinsic)
  @ 9   org.example.Slice::dup (21 bytes)   inline (hot)
`

const badTree = `@ 19   org.example.Cursor::row (22 bytes)   inline (hot)
  @ 3   org.example.Bounds::check (331 bytes)   failed to inline: hot method too big
  @ 9   org.example.Slice::dup (21 bytes)   inline (hot)
`

const reportTitle = "Slices are slower since JDK 25"

const sample = "../../../cmd/perflore/sample"

// archive has a regression with two trees, and threads that each of two facets leaves out.
func archive() string {
	report := "This is a performance regression: scanning slices is three times slower on JDK 25 than on JDK 24.\n\nJDK 24:\n" + servertest.Table(5) +
		"\nJDK 25:\n" + servertest.Table(15) + "\nJDK 24:\n" + goodTree + "\nJDK 25:\n" + badTree
	return servertest.Mail("report", "", reportTitle, report) +
		servertest.Mail("answer", "report", "Re: "+reportTitle, "As a workaround, use -XX:FreqInlineSize=340.") +
		servertest.Mail("startup", "", "Startup regression with slices", "A performance regression: startup is 30% slower on JDK 21 than on JDK 17.") +
		servertest.Mail("docs", "", "Typo in the javadoc of slices", "It says slize.")
}

// hostile is text that would run, or fetch from the server at beacon, if a page took it for markup.
func hostile(beacon string) (title, body string) {
	tag := `"'><img/src=` + beacon + `/img/onerror=alert(1)>`
	return `Hostile </title><script>alert(1)</script>` + tag, strings.Join([]string{
		"Hostile <script>alert(1)</script> from mallory@secret.example.org " + tag,
		"<iframe src=" + beacon + "/frame></iframe><style>*{display:none}</style>",
		"[click](javascript:alert(1)) [data](data:text/html,x) <javascript:alert(1)> [spaced](<JaVa\tScRiPt:alert(1)>) [near](//" + beacon[len("http://"):] + ")",
		"![pixel](" + beacon + "/pixel.png) " + beacon + `/"onmouseover="alert(1) javascript://example.org/%0Aalert(1)`,
		"eve&#64;secret.example.org and -XX:Flag=" + tag,
		"> " + tag,
		"</pre></svg>" + tag + ":\n" + strings.ReplaceAll(servertest.Table(5), "Copy.small", "Copy.<script>"),
		"@ 1   Hostile::<script> (5 bytes)   failed to inline: " + tag,
		"0x00007f0000000010:   mov    %rax,%rbx   ; " + tag + "\n0x00007f0000000013:   jmp    0x00007f0000000010",
	}, "\n\n")
}

// serveHostile serves that text as a mail and as a GitHub issue, which is Markdown.
func serveHostile(t *testing.T, beacon string) servertest.Server {
	title, body := hostile(beacon)
	quoted := func(text string) []byte {
		encoded, err := json.Marshal(text)
		check(t, err)
		return encoded
	}
	issue := filepath.Join(t.TempDir(), "issues.json")
	check(t, os.WriteFile(issue, fmt.Appendf(nil, `[{"url": "https://api.github.com/repos/example/vm/issues/1", "id": 1, "number": 1,
		"repository_url": "https://api.github.com/repos/example/vm", "html_url": "https://github.com/example/vm/issues/1", "state": "open",
		"created_at": "2026-01-02T03:04:05Z", "user": {"login": "<b>mallory</b>"}, "title": %s, "body": %s}]`, quoted(title), quoted(body)), 0o600))
	return servertest.Serve(t, servertest.Index(t, servertest.Mail("hostile", "", title, body), issue))
}

func check(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func parse(t testing.TB, reply servertest.Reply) *goquery.Document {
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(reply.Body))
	check(t, err)
	return doc
}

func visit(t testing.TB, s servertest.Server, path string) *goquery.Document {
	t.Helper()
	reply := s.Ask(t, "GET "+path, "")
	if reply.Status != http.StatusOK {
		t.Fatalf("%s: status %d", path, reply.Status)
	}
	return parse(t, reply)
}

func texts(doc *goquery.Document, selector string) []string {
	return doc.Find(selector).Map(func(_ int, s *goquery.Selection) string { return strings.Join(strings.Fields(s.Text()), " ") })
}

func wantTexts(t *testing.T, doc *goquery.Document, selector string, want ...string) {
	t.Helper()
	if got := texts(doc, selector); !slices.Equal(got, want) {
		t.Errorf("%s = %q, want %q", selector, got, want)
	}
}

func href(t testing.TB, doc *goquery.Document, selector string) string {
	t.Helper()
	link, ok := doc.Find(selector).Attr("href")
	if !ok {
		t.Fatalf("no link at %s", selector)
	}
	return link
}

// crawl visits every page that links lead to from start, but goes no further from a search. It returns their number.
func crawl(t *testing.T, s servertest.Server, start string, each func(path string, reply servertest.Reply)) int {
	queue, seen := []string{start}, map[string]bool{start: true}
	for ; len(queue) > 0; queue = queue[1:] {
		reply := s.Ask(t, "GET "+queue[0], "")
		if reply.Status != http.StatusOK {
			t.Errorf("%s: status %d", queue[0], reply.Status)
		}
		if !strings.HasPrefix(reply.Header.Get("Content-Type"), "text/html") {
			continue
		}
		if each(queue[0], reply); queue[0] != start && strings.HasPrefix(queue[0], "/?q=") {
			continue
		}
		for _, link := range parse(t, reply).Find(`[href^="/"]`).EachIter() {
			if path, _, _ := strings.Cut(link.AttrOr("href", ""), "#"); !seen[path] {
				seen[path], queue = true, append(queue, path)
			}
		}
	}
	return len(seen)
}
