package archive

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/perflore/perflore/ingest/internal/limit"
)

const (
	emlSample   = "Received: by example.org\nFrom: Ada <ada@example.org>\nMessage-ID: <eml@example.org>\n\nHello\n"
	indexSample = "<html><title>The demo-dev Archives</title></html>"
	issueLine   = `{"key": "JDK-9900001", "fields": {"summary": "a } in \"text\\"}}` + "\n"
)

func TestFolder(t *testing.T) {
	inFolder(t, map[string]string{
		".git/config":        "x",
		"2026-April.txt.gz":  gzipped("<html>Forbidden</html>"),
		"2026-March.txt":     pipermailText("1", "one") + pipermailText("2", "two"),
		"2026-May.txt.gz":    gzipped(""),
		"README.md":          "About",
		"a.headers.json":     `{"url": "/repos/o/r/issues", "status": 200}`,
		"all.tgz":            gzipped(tarred("._x", "x", "bad.gz", "\x1f\x8b\x08", "index.html", indexSample, "x/990002.html", fixture(t, "page.html"), "y.gz", gzipped(issueLine))),
		"box/.Sent/cur/1:2,": emlSample,
		"box/cur/2":          emlSample,
		"box/tmp/3":          emlSample,
		"logo.png":           "\x89PNG\r\n\x1a\n\x00\x00\x00\r",
		"misnamed.csv":       fixture(t, "issues.xml"),
		"note.JIRA":          "[JDK-9900001] A title\n",
		"run.sh":             "echo",
	})
	var done, total int64
	items := slices.Collect(ReadFiles([]string{"."}, FileOptions{Progress: func(d, all int64) {
		if d < done || d > all {
			t.Errorf("progress went from %d to %d of %d", done, d, all)
		}
		done, total = d, all
	}}))
	expect(t, "items", outcomes(items), []string{
		".git: skipped: hidden file",
		"2026-April.txt.gz: error: HTML or XML of another kind",
		"2026-March.txt:1: mail",
		"2026-March.txt:9: mail",
		"2026-May.txt.gz: skipped: empty file",
		"README.md: skipped: not an archive",
		"a.headers.json: skipped: JSON of another kind",
		"all.tgz: ._x: skipped: hidden file",
		"all.tgz: bad.gz: error: the gzip is cut off",
		"all.tgz: index.html: skipped: index page",
		"all.tgz: x/990002.html: mail-page",
		"all.tgz: y.gz:1: jira-json",
		"box/.Sent/cur/1:2,: mail",
		"box/cur/2: mail",
		"logo.png: skipped: binary file",
		"misnamed.csv:3: jira-xml",
		"misnamed.csv:41: jira-xml",
		"note.JIRA: text",
		"run.sh: skipped: not an archive",
	})
	if done != total || total == 0 {
		t.Errorf("progress ended at %d of %d", done, total)
	}
	for stop := range items { // the runtime panics if an iterator goes on after a break
		n := 0
		for range ReadFiles([]string{"."}, FileOptions{}) {
			if n++; n > stop {
				break
			}
		}
	}
}

func TestMissingFileAndLinkLoop(t *testing.T) {
	inFolder(t, map[string]string{"d/a.eml": emlSample})
	if err := os.Symlink(".", "d/loop"); err != nil {
		t.Skip("no symbolic links:", err)
	}
	items := slices.Collect(ReadFiles([]string{"gone", "d"}, FileOptions{}))
	if !errors.Is(items[0].Err, os.ErrNotExist) {
		t.Errorf("first item = %s", outcome(items[0]))
	}
	expect(t, "the rest", outcomes(items[1:]), []string{"d/a.eml: mail", "d/loop: skipped: link to a folder above"})
}

func TestNamedFiles(t *testing.T) {
	mail, xml := pipermailText("1", "one"), fixture(t, "issues.xml")
	damaged := []byte(gzipped(issueLine))
	damaged[len(damaged)-6]++
	for _, c := range []struct{ name, content, want string }{
		{"index.html", indexSample, "index.html: error: index page"},
		{"a", "", "a: error: empty file"},
		{"a", "PK\x03\x04", "a: error: packed other than by gzip or tar (unpack it first)"},
		{"a.mbox", "Forbidden", "a.mbox: error: not an archive"},
		{"a.eml", strings.ReplaceAll(emlSample, "\n", "\r"), "a.eml: error: its lines end in a bare CR (convert them to LF)"},
		{"a.mbox", strings.ReplaceAll(mail, "\n", "\r"), "a.mbox: error: its lines end in a bare CR (convert them to LF)"},
		{"a", `{"startAt": 0, "issues": [` + strings.Repeat("{},", maxPageIssues) + "{}]}", "a:1: error: the search page is over the limit of 100000 issues"},
		{"README", "A title", "README: text"},
		{"a.md", "<!-- draft -->\nA title", "a.md: text"},
		{"a.txt", "I got this:\n" + mail, "a.txt: text"},
		{"a.txt", "Saved\n" + mail + mail, "a.txt:1: error: " + errStrayText.Error() + "|a.txt:2: mail|a.txt:10: mail"},
		{"a", string(damaged), "a:1: jira-json|a:2: error: the gzip is damaged: gzip: invalid checksum"},
		{"a", tarred("m", mail+mail)[:512+len(mail)+150], "a: m:1: mail|a: m:9: error: the tar is cut off"},
		{"a", gzipped(gzipped(gzipped(gzipped(gzipped(gzipped(mail)))))), "a: error: gzip and tar are nested over the limit of 5 layers"},
		{"a", `{"startAt": 0, "issues": [` + issueLine + "," + issueLine + "]}", "a:1: jira-json|a:1: jira-json"},
		{"a", `{"startAt": 0, "issues": []}`, ""},
		{"a", "[\n" + issueLine + ",", "a:2: jira-json|a:3: error: the JSON is cut off"},
		{"a", issueLine + issueLine[:12] + "\n" + issueLine[:23] + "\n" + issueLine, "a:1: jira-json|a:2: error: the JSON is cut off|a:3: error: the JSON is cut off|a:4: jira-json"},
		{"a.jsonl", "Export\n\n" + issueLine, "a.jsonl:1: error: expected a JSON object|a.jsonl:3: jira-json"},
		{"a", "{\"key\" 1}\n" + issueLine, "a:1: error: bad JSON at byte 8 of the object: invalid character '1' after object key|a:2: jira-json"},
		{"a", issueLine + `{"message": "rate limit"}`, `a:1: jira-json|a:2: error: not a Jira or GitHub issue or comment: the server said "rate limit"`},
		{"a", strings.TrimSuffix(xml, "</channel></rss>\n"), "a:3: jira-xml|a:41: jira-xml|a:49: error: the XML is cut off"},
		{"a", strings.Replace(xml, "</item>", "", 1), "a:3: error: the <item> is not closed|a:41: jira-xml"},
		{"a", "<rss><channel><item><title>A blog</title></item></channel></rss>", "a: error: HTML or XML of another kind"},
	} {
		expect(t, c.want, strings.Join(outcomes(itemsIn(c.name, c.content)), "|"), c.want)
	}
}

func TestGzipBombIsRefused(t *testing.T) {
	var last Item
	r := fileReader{yield: func(item Item) bool { last = item; return true }, unpacked: freeExpansion - 1<<20}
	bomb := gzipped(pipermailText("1", strings.Repeat("x", 4<<20)))
	r.read(input{}, &meter{r: strings.NewReader(bomb), count: func(n int64) error { r.packed += n; return nil }})
	if !errors.Is(last.Err, limit.Err) || !strings.Contains(last.Err.Error(), "200 times") {
		t.Errorf("got %s", outcome(last))
	}
}

func TestHugeFileIsRefused(t *testing.T) {
	if _, err := readRecordData(endless(strings.Repeat("x", 32<<10)), "the file"); !errors.Is(err, limit.Err) {
		t.Errorf("error = %v", err)
	}
}

func TestFilesAsWindowsSavesThem(t *testing.T) {
	samples := map[string]string{"a.eml": emlSample, "a.txt": "A title\n\n[Zoë Example]\n\n12.3 ± 0.1\nns/op\n"}
	for _, name := range []string{"hyperkitty.mbox", "page.html", "issues.xml", "issue.json", "pull.json"} {
		samples[name] = fixture(t, name)
	}
	for name, text := range samples {
		crlf := strings.ReplaceAll(text, "\n", "\r\n")
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		for form, saved := range map[string]string{"CRLF": crlf, "BOM": "\ufeff" + text, "UTF-16": utf16, "gzipped UTF-16": gzipped(utf16), "blank lines": "\n\n" + text + "\n\n"} {
			expect(t, name+" with "+form, postsIn(t, name, saved), postsIn(t, name, text))
		}
	}
}

func TestListOfAFile(t *testing.T) {
	mail := pipermailText("1", "one")
	tagged := strings.Replace(mail, "Subject:", "List-Id: Demo <demo-dev.example.org>\nSubject:", 1)
	for _, c := range []struct{ path, content, option, want string }{
		{"widgets/2026-March.txt", mail, "", "widgets"},
		{"widgets/2026-March.txt", tagged, "", "demo-dev"},
		{"widgets/2026-March.txt", tagged, "Other-Dev@example.org", "other-dev"},
		{"Downloads/2026-March.txt", mail, "", ""},
		{"widgets/saved.mbox", mail, "", ""},
		{"panama-dev/cur/1", emlSample, "", "panama-dev"},
		{"loom-dev@openjdk.org-2026-03.mbox", mail, "", "loom-dev"},
		{"demo-dev/990002.html", fixture(t, "page.html"), "", "panama-dev"},
		{"demo-dev/a.json", issueLine, "demo-dev", "JDK"},
	} {
		t.Run(c.path, func(t *testing.T) {
			inFolder(t, map[string]string{c.path: c.content})
			items := slices.Collect(ReadFiles([]string{c.path}, FileOptions{List: c.option}))
			expect(t, "list", parsed(t, items[0].Record)[0].List, c.want)
		})
	}
}
