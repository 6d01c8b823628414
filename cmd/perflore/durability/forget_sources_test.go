package durability

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest/ingesttest"
)

// issueJSON invents an issue of a site, with two comments, as Jira's REST API gives it.
func issueJSON(site, updated, first, second string) string {
	return fmt.Sprintf(`{"key":"KILN-1","self":"https://%s/rest/api/2/issue/1","fields":{"summary":"A kiln is slower",
		"description":"Since Monday.","created":"2024-01-01T10:00:00.000+0000","updated":"%sT10:00:00.000+0000",
		"comment":{"total":2,"comments":[{"id":"11","body":%[3]q},{"id":"12","body":%[4]q}]}},
		"renderedFields":{"comment":{"comments":[{"id":"11","body":%[3]q},{"id":"12","body":%[4]q}]}}}`, site, updated, first, second)
}

const issueXML = `<rss><channel><item><link>https://a.example/browse/KILN-1</link><key>KILN-1</key><summary>A kiln is slower</summary>
<created>Mon, 1 Jan 2024 10:00:00 +0000</created><updated>Tue, 2 Jan 2024 10:00:00 +0000</updated><comments>
<comment id="11">&lt;p&gt;Once ` + secret + `&lt;/p&gt;</comment><comment id="12">` + third + `</comment></comments></item></channel></rss>`

func TestForgetCommentInsideIssue(t *testing.T) {
	t.Parallel()
	f, files := newFolder(t), newFolder(t)
	files.write("a.xml", issueXML)
	files.write("a.json", issueJSON("a.example", "2024-01-03", "Now "+secret, third))
	files.write("b.json", issueJSON("b.example", "2024-01-03", opener, "Another tracker, with the same keys."))
	f.run("import", files.dir)
	f.wantFound(secret)
	f.try("forget", "--yes", "https://a.example/browse/KILN-1?focusedCommentId=99").expect(t, 1, "nothing was forgotten")
	f.run("forget", "--yes", "https://a.example/browse/KILN-1?focusedCommentId=11&page=all").expect(t, 0, "(1 post)")
	f.wantNoTrace(secret)

	files.write("later.json", issueJSON("a.example", "2024-01-04", "Edited "+secret, third+" wqlaterqw"))
	f.run("import", files.dir)
	f.wantNoTrace(secret)
	f.wantFound(opener, third, "wqlaterqw")
	f.wantSound()

	f.run("forget", "--yes", "https://a.example/browse/KILN-1")
	f.run("import", files.dir)
	f.wantNoTrace(third)
	f.wantFound(opener)
}

func TestForgetWhatIsStoredAndNotShown(t *testing.T) {
	t.Parallel()
	f, files := newFolder(t), newFolder(t)
	files.write("old.json", issueJSON("a.example", "2024-01-02", secret, third))
	files.write("new.json", strings.ReplaceAll(issueJSON("a.example", "2024-01-03", opener, third), `"11"`, `"13"`))
	if f.run("import", files.dir); f.traces(secret) == nil {
		t.Fatal("the deleted comment is not in the records")
	}
	f.run("forget", "--yes", "KILN-1/11")
	f.wantNoTrace(secret)
	f.wantFound(opener, third)
}

func TestSyncLeavesForgottenOut(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	jira := ingesttest.NewJira(t, ingesttest.Bug{Key: "JDK-9900001", Summary: "Slower", Label: "performance",
		Comments: []string{"wqcommentqw", "Stays."}, Updated: epoch})
	github := ingesttest.NewGitHub(t,
		ingesttest.Item{Repo: "example/vm", Kind: ingesttest.Pull, Number: 1, Title: "Hoist", Body: "yqpullqy", Login: "ada", Updated: epoch},
		ingesttest.Item{Repo: "example/vm", Kind: ingesttest.Comment, Number: 1, Body: "kqreviewqk", Login: "ben", Updated: epoch})
	f.write("perflore.toml", fmt.Sprintf(`
sync = {requests_per_second = 1e6, backoff_seconds = 1e-6}
mail = [{list = "demo-dev", url = %q}, {list = "old-dev", archive = "pipermail", url = %q}]
jira = [{url = %q, jql = "labels = performance"}]
github = [{repo = "example/vm", api = %q}]
`, ingesttest.NewHyperKitty(t, leak()...).Page, ingesttest.NewPipermail(t, leak()...).Page, jira.URL, github.URL))
	sync, words := []string{"sync", "--since", "2024"}, []string{secret, "wqcommentqw", "kqreviewqk"}
	f.run(sync...)
	f.wantFound(words...)
	urls := f.run("sql", "--format", "csv", "SELECT url FROM posts WHERE body IN ('wqcommentqw', 'kqreviewqk')").stdout
	f.run(append([]string{"forget", "--yes", "leak2@example.org"}, strings.Fields(urls)[1:]...)...)

	jira.Do(func() { jira.Bugs[0].Updated, jira.Bugs[0].Description = time.Now(), "uqeditedqu" })
	f.sql(`UPDATE source SET cursor = ''`)
	f.run(sync...)
	f.wantNoTrace(words...)
	f.wantFound(opener, third, "yqpullqy", "uqeditedqu")

	for _, number := range []string{"1", "2", "3"} {
		f.run("forget", "undo", number).expect(t, 0, "from the start")
	}
	f.run(sync...)
	f.wantFound(words...)
	f.wantSound()
}
