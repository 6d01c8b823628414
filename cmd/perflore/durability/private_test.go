package durability

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/perflore/perflore/ingest"
)

// privateWord is in every private text below, and in no public one.
const privateWord = "Quokkasoft"

func restricted(id int) object {
	return with(comment(id, privateWord), "visibility", object{"type": "role", "value": "Developers"})
}

func marked(id, header string) string {
	return letter{id: id, to: aList, header: header, body: privateWord}.String()
}

var (
	listMail     = letter{id: "root", to: aList, body: "Parsing got slower."}.String()
	offListReply = letter{id: "aside", answers: "root", day: 2, to: "Ida <ida@example.org>", body: privateWord}.String()
)

// wantNoSecret looks wherever text can leave.
func (f folder) wantNoSecret() {
	f.t.Helper()
	f.wantHits(privateWord, "")
	for name, text := range f.answers() {
		if strings.Contains(text, privateWord) {
			f.t.Errorf("%s has private text", name)
		}
	}
	f.try("sql", "SELECT perflore_text(data) FROM record").expect(f.t, 1, "raw records cannot be queried")
}

func (f folder) wantNoSecretStored() {
	f.t.Helper()
	for record := range strings.FieldsSeq(f.sql(`SELECT coalesce(group_concat(hex(data), ' '), '') FROM record`)) {
		var packed []byte
		_, err := fmt.Sscanf(record, "%x", &packed)
		must(f.t, err)
		if data, err := zstd.DecodeTo(nil, packed); err != nil || strings.Contains(string(data), privateWord) {
			f.t.Errorf("stored: %s, %v", data, err)
		}
	}
}

func TestPrivateMaterialIsSkippedUnlessAskedFor(t *testing.T) {
	t.Parallel()
	texts := []string{
		offListReply, listMail,
		letter{id: "aside2", answers: "aside", day: 3, to: "oz@example.org", body: privateWord}.String(),
		letter{id: "public", answers: "root", day: 3, to: "oz@example.org", header: "Cc: " + aList, body: "Here too."}.String(),
		letter{id: "team", to: "team@example.org", body: "No list."}.String(),
		letter{id: "team2", answers: "team", to: "ida@example.org", header: "X-Mozilla-Status: 0003", body: "None."}.String(),
		marked("a", "X-Gmail-Labels: Opened,Trash"), marked("b", "X-Mozilla-Status: 0009"), marked("c", "X-Status: AD"),
		marked("d", "X-Gmail-Labels: Spam"), marked("e", "X-Spam-Status: Yes, score=9"),
		marked("f", "X-Gmail-Labels: Drafts"), marked("g", "Sensitivity: Company-Confidential"), marked("h", "X-No-Archive: yes"),
		fullIssue(jbs, bug, 3, object{"summary": privateWord, "security": object{"name": "Staff"}}),
		xmlIssue(jbs, "JDK-9900701", 3, `<summary>`+privateWord+`</summary><security id="1">Staff</security>`),
		fullIssue(jbs, "JDK-9900702", 3, object{"security": nil,
			"comment": comments(comment(1, "Public."), restricted(2), with(comment(3, privateWord), "jsdPublic", false))}),
		xmlIssue(jbs, "JDK-9900703", 3, `<comments><comment id="1" rolelevel="Developers">`+privateWord+`</comment><comment id="2">Public.</comment></comments>`),
		asJSON(object{"id": 1, "state": "PENDING", "body": privateWord, "html_url": "https://github.com/acme/lexer/pull/7#pullrequestreview-1"}),
	}
	f := newFolder(t)
	for _, news := range []string{"8 new posts", "0 new posts"} {
		f.take(texts...).expect(t, 0, news, "2 private posts: off-list reply", "3 private posts: deleted mail", "2 private posts: spam",
			"1 private post: draft", "2 private posts: issue with a security level", "3 private posts: restricted comment", "--private")
	}
	f.wantNoSecret()
	f.wantNoSecretStored()
	f.wantSound()

	f.run(append([]string{"import", "--private"}, files(t, texts...)...)...).expect(t, 0, "16 new posts")
	f.take(texts...)
	f.run("reindex")
	f.wantRows(`SELECT count(*) FROM posts WHERE instr(title || coalesce(body, ''), '`+privateWord+`') OR body = '`+privateWord+`'`, "16;")
	f.wantSound()
	f.run("reindex", "--private=false")
	f.wantNoSecret()
}

func TestPrivateFoldersAreSkipped(t *testing.T) {
	t.Parallel()
	home := newFolder(t)
	for i, name := range []string{"Maildir/cur/1.host!2,S", "Maildir/cur/2.host!2,ST", "Maildir/.Drafts/cur/3.host", "Mail/Junk", "Mail/Inbox"} {
		must(t, os.MkdirAll(filepath.Dir(home.path(name)), 0o700))
		text := letter{id: fmt.Sprint("m", i), body: "Invented."}.String()
		if strings.HasPrefix(name, "Maildir") {
			_, text, _ = strings.Cut(text, "\n")
		}
		home.write(name, text)
	}
	newFolder(t).run("import", home.dir).expect(t, 0, "2 new posts", "post: deleted mail", "post: draft", "post: spam")
}

func TestWhatTurnsOutPrivateIsHidden(t *testing.T) {
	t.Parallel()
	texts := []string{
		offListReply, strings.Replace(listMail, "\nTo:", "\nX-Gmail-Labels: Trash\nTo:", 1),
		fullIssue(jbs, bug, 3, object{"description": privateWord, "comment": comments(comment(1, privateWord))}),
		thinIssue(jbs, bug, 4, object{"security": object{"name": "Staff"}}),
		thinIssue(jbs, bug, 5, object{"summary": privateWord}),
		fullIssue(jbs, "JDK-9900701", 3, object{"comment": comments(comment(1, privateWord))}),
		fullIssue(jbs, "JDK-9900701", 4, object{"comment": comments(restricted(1))}),
	}
	inEitherOrder(t, texts, func(f folder) {
		f.wantNoSecret()
		f.wantRows(`SELECT id FROM posts`, "JDK-9900701;")
	})
	f := newFolder(t)
	f.take(offListReply)
	f.take(listMail).expect(t, 0, "off-list reply: 1", "reindex --private")
	// The archive's copy shows that it reached the list after all.
	f.take(letter{id: "aside", answers: "root", day: 2, body: privateWord}.String())
	f.wantRows(`SELECT posts FROM threads`, "2;")
}

func TestUpgradeHidesPrivateMaterial(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	store, err := zstd.DecodeTo(nil, []byte(folder{t, "testdata"}.read("v0.1.0.db.zst")))
	must(t, err)
	f.write("perflore.db", string(store))
	for _, text := range []string{offListReply, listMail, marked("a", "X-Gmail-Labels: Spam"), fullIssue(jbs, bug, 3, object{"comment": comments(restricted(1))})} {
		r := ingest.Record{Format: ingest.JiraJSON, Data: []byte(text)}
		if _, mail, ok := strings.Cut(text, "\n"); ok {
			r = ingest.Record{Format: ingest.Mail, Data: []byte(mail)}
		}
		f.sql(fmt.Sprintf(`INSERT INTO record VALUES (NULL, x'%x', '%s', '', '', '', NULL, x'%x')`, r.Digest(), r.Format, zstd.EncodeTo(nil, r.Data)))
	}
	const digests = `SELECT group_concat(hex(digest)) FROM record`
	before := f.sql(digests)
	f.run("stats").expect(t, 0, "off-list reply: 1, restricted comment: 1, spam: 1", "none is deleted", "perflore reindex --private")
	f.wantNoSecret()
	f.wantSound()
	if f.sql(digests) != before {
		t.Error("the records changed")
	}
	f.run("reindex", "--private")
	restored := newFolder(t)
	f.run("backup", restored.path("perflore.db"))
	for _, f := range []folder{f, restored} {
		f.wantRows(`SELECT count(*) FROM posts WHERE body = '`+privateWord+`'`, "3;")
	}
}

func TestSourceSettingTakesPrivateMaterial(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		answer := fullIssue(north, "PERF-1", 3, object{"comment": comments(restricted(1))})
		if strings.HasSuffix(r.URL.Path, "/search") {
			answer = `{"total": 1, "issues": [` + answer + `]}`
		}
		fmt.Fprint(w, answer)
	}))
	defer site.Close()
	f := newFolder(t)
	config := fmt.Sprintf("[sync]\nrequests_per_second = 1e6\n[[jira]]\nurl = %q\njql = 'project = PERF'\n", site.URL)
	f.write("perflore.toml", config)
	f.run("sync").expect(t, 0, "1 new post", "skipped as private")
	f.wantNoSecretStored()
	f.write("perflore.toml", config+"private = true\n")
	f.run("sync").expect(t, 0, "1 new post")
	f.wantHits(privateWord, "PERF-1")
}
