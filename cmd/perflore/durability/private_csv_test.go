package durability

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/perflore/perflore/ingest"
)

const securedCSV = "Summary,Issue key,Security Level,Description\nHush,PERF-9,Staff," + privateWord + "\n"

// firstFormat is the first release's store, with further records.
func firstFormat(t *testing.T, format ingest.Format, texts ...string) folder {
	f := newFolder(t)
	store, err := zstd.DecodeTo(nil, []byte(folder{t, "testdata"}.read("v0.1.0.db.zst")))
	must(t, err)
	f.write("perflore.db", string(store))
	for _, text := range texts {
		r := ingest.Record{Format: format, Data: []byte(text)}
		f.sql(fmt.Sprintf(`INSERT INTO record VALUES (NULL, x'%x', '%s', '', '', '', NULL, x'%x')`, r.Digest(), r.Format, zstd.EncodeTo(nil, r.Data)))
	}
	return f
}

func TestRestrictedCommentIsHiddenInItsCSVCopy(t *testing.T) {
	t.Parallel()
	asREST := fullIssue(north, "PERF-1", 3, object{"summary": "Walrus", "comment": comments(comment(1, third), restricted(2))})
	asXML := xmlIssue(north, "PERF-1", 3, `<summary>Walrus</summary><comments><comment id="2" rolelevel="Staff">`+privateWord+`</comment></comments>`)
	for _, texts := range [][]string{
		{asREST, csvIssue("PERF-1", "Walrus", 1, third, privateWord)},
		{asREST, csvIssue("PERF-1", "Walrus", 1, third, privateWord+" edited")},
		{asXML, csvIssue("PERF-1", "Walrus", 1, third, privateWord)},
	} {
		inEitherOrder(t, texts, func(f folder) {
			f.wantHits(privateWord, "")
			f.run("forget", "--yes", "PERF-1/2").expect(t, 0, "(1 post)")
			f.take(texts...)
			f.wantNoTrace(privateWord)
			f.wantFound(third)
		})
	}
}

func TestUpgradeHidesACSVThatWasStoredAsText(t *testing.T) {
	t.Parallel()
	f := firstFormat(t, ingest.Text, securedCSV, "Summary,Issue key,Security Level\n"+third+",PERF-8,\n")
	f.run("stats").expect(t, 0, "security level: 1", "none is deleted")
	f.wantNoSecret()
	f.wantFound(third)
}

func TestUpgradeLeavesACorrectionOnTheIssueThatWasShown(t *testing.T) {
	t.Parallel()
	older, later := fullIssue(north, "PERF-1", 3, object{"summary": "Walrus"}), fullIssue(south, "PERF-1", 4, object{"summary": "Penguin"})
	for _, texts := range [][]string{{older, later}, {later, older}} {
		f, restored := firstFormat(t, ingest.JiraJSON, texts...), newFolder(t)
		f.sql(`INSERT INTO correction VALUES (NULL, 'PERF-1', 'class', '', 'other', 0)`)
		restored.run("restore", f.backUp())
		for _, f := range []folder{f, restored} {
			f.wantRows(`SELECT title FROM threads WHERE id LIKE '%PERF-1' AND class = 'other'`, "Penguin;")
		}
	}
}

func TestCSVWithoutSummaryOrLF(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.take("Issue key,Status,Security Level,Description\nPERF-9,Open,Staff,"+privateWord+"\n").expect(t, 0, "1 private post")
	f.take(strings.ReplaceAll(csvIssue("PERF-1", "Walrus", 1, third), "\n", "\r")).expect(t, 0, "2 new posts")
	f.wantNoTrace(privateWord)
}

func TestStoreOfSkippedPostsReplacesNoBackup(t *testing.T) {
	t.Parallel()
	good, skipped := newFolder(t), newFolder(t)
	good.take(listMail)
	backup := good.backUp()
	skipped.take(securedCSV, marked("a", "X-Gmail-Labels: Trash"))
	skipped.try("backup", "--force", backup).expect(t, 1, "was not replaced")
	good.run("restore", "--force", backup)
	good.wantRows(`SELECT count(*) FROM posts`, "1;")
}

func TestSubfoldersOfPrivateFoldersAreSkipped(t *testing.T) {
	t.Parallel()
	from := newFolder(t)
	const top = "drafts/mail/" // a name above what is imported says nothing
	for i, name := range []string{"cur/1", "Work/old/cur/2", "Trash/old/cur/3", "Junk.sbd/2024", "Drafts/a/b/4.eml"} {
		must(t, os.MkdirAll(filepath.Dir(from.path(top+name)), 0o700))
		body := map[bool]string{true: third, false: privateWord}[i < 2]
		from.write(top+name, letter{id: fmt.Sprint(i), to: aList, body: body}.String())
	}
	f := newFolder(t)
	f.run("import", from.path(top)).expect(t, 0, "2 new posts")
	f.run("import", from.path(top+"Trash/old"))
	f.wantNoTrace(privateWord)
}
