package pages_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/perflore/perflore/server/internal/servertest"
)

// All content here is invented.

const crowdFigures = `it was:

Benchmark   (aLongNameOfAParameter)  (anotherLongName)  Mode  Cnt  Score   Error  Units
Copy.small     ONE_RATHER_LONG_VALUE  ANOTHER_LONG_ONE  avgt   30  5.000 ± 0.100  ns/op

it was:

0x00007f0000000010:   vmovdqu 0x10(%r11,%r8,4),%ymm0   ;*iaload {reexecute=0 rethrow=0 return_oop=0}
                                                       ; - (reexecute) org.example.shop.Till::total@3 (line 7)
0x00007f0000000017:   vpaddd %ymm0,%ymm1,%ymm0
0x00007f000000001b:   nop
`

const crowdListing = `0x00007f0000000020:   nop
0x00007f0000000021:   add    $0x1,%rax
0x00007f0000000025:   add    $0x2,%rbx
`

const longTitle = "Quokka regression in the pouch allocator, which shows only when very many joeys are weighed at the same time"

func crowdBug(n int, title, more string) string {
	const description = "A performance regression: 3x slower on JDK 21 than on JDK 17. " +
		"See [the log](https://example.org/log).\n```\nint a;\n```\nProse."
	return fmt.Sprintf(`{"key": "JDK-99001%02d", "fields": {"summary": %q, "description": %q,
		"components": [{"name": "hotspot"}], "customfield_10008": {"name": "compiler"},
		"created": "2026-04-0%[1]dT10:00:00.000+0000" %[4]s}}`, n, title, description, more)
}

const crowdDuplicate = `, "resolution": {"name": "Duplicate"},
	"issuelinks": [{"type": {"name": "Duplicate", "outward": "duplicates"}, "outwardIssue": {"key": "JDK-9900101"}}]`

const crowdFix = `, "resolution": {"name": "Fixed"}, "resolutiondate": "2026-05-01T10:00:00.000+0000",
	"fixVersions": [{"name": "22"}]`

// crowdPull is a pull request in GitHub's Markdown, and a mail that Skara bridged to it.
func crowdPull() (pull, comment string) {
	const body = "## Plan\n**Ask** @<!-- -->bob about [the notes][1].\n\n" +
		"See <a href=\"https://example.org/a\">this</a>.\n\n[1]: https://example.org/notes"
	bridged := "<!-- Bridged id (" + base64.StdEncoding.EncodeToString([]byte("bridged@example.org")) + ") -->\n" +
		"*Mailing list message from [Bo](mailto:bo@example.org) on [demo-dev](mailto:demo-dev@example.org):*\n\n" +
		`Is it @<!-- -->Stable\?`
	const url = "https://github.com/openjdk/jdk/pull/99001"
	pull = fmt.Sprintf(`[{"url": "https://api.github.com/repos/openjdk/jdk/issues/99001", "id": 1, "number": 99001,
		"repository_url": "https://api.github.com/repos/openjdk/jdk", "html_url": %q, "state": "open", "title": "Numbat",
		"created_at": "2026-01-02T03:04:05Z", "user": {"login": "ada-example"}, "body": %q}]`, url, body)
	comment = fmt.Sprintf(`[{"id": 9, "html_url": "%s#issuecomment-9", "created_at": "2026-01-03T03:04:05Z",
		"issue_url": "https://api.github.com/repos/openjdk/jdk/issues/99001",
		"user": {"login": "mlbridge[bot]"}, "body": %q}]`, url, bridged)
	return pull, comment
}

// serveCrowd serves more authors than a facet shows, more threads than a page,
// a case of two threads, a pull request, and an undated note.
func serveCrowd(t *testing.T) string {
	const flags = "Both -XX:-TieredCompilation and -XX:+TieredCompilation, see JDK-9900001 and JDK-9900002. " +
		"It is read in org.example.TieredCompilation."
	mbox := archive() + servertest.Mail("figures", "", "Figures", crowdFigures) +
		servertest.Mail("listing", "", "Listing", crowdListing) + servertest.Mail("flags", "", "Flags", flags)
	for i := range 21 {
		mail := servertest.Mail(fmt.Sprint("m", i), "", "Wombat", "Burrows.")
		from := fmt.Sprintf("From: Writer No%02d <w@example.org>", i)
		mbox += strings.Replace(mail, "From: ada@private.example.org", from, 1)
	}
	dir := t.TempDir()
	pull, comment := crowdPull()
	for name, text := range map[string]string{
		"bug.json": crowdBug(1, "Quokka regression", crowdFix), "copy.json": crowdBug(2, longTitle, crowdDuplicate),
		"pull.json": pull, "comments.json": comment,
		"note.md": "# An undated note\n\n- [x] done :warning: <img alt=\"plot\" src=\"https://example.org/p.png\">\n",
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return string(servertest.Serve(t, servertest.Index(t, mbox, dir)))
}
