package durability

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

var keep = flag.String("keep", "", "add a store made by this code to testdata, under this release's name")

func TestNewerStoreIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	j := importJob(t)
	for _, script := range []string{`PRAGMA user_version = 1000`, `UPDATE meta SET value = '1000-abcdef' WHERE name = 'stamp'`} {
		f := j.from.copy(t)
		f.sql(script)
		before := f.contents()
		for _, args := range [][]string{j.args, {"reindex"}, {"check"}, {"search", "loop"}} {
			f.try(args...).expect(t, 1, "newer perflore", "upgrade perflore")
		}
		if f.contents() != before {
			t.Errorf("after %s, the folder was changed", script)
		}
	}
}

func TestChangedViewDerivesNothingAgain(t *testing.T) {
	t.Parallel()
	f := filled(t)
	const generation = `SELECT value FROM meta WHERE name = 'generation'`
	before := f.sql(generation)
	f.sql(`DROP VIEW posts; CREATE VIEW posts AS SELECT 1 AS stale; UPDATE meta SET value = 'older' WHERE name = 'views'`)
	f.run("sql", "SELECT title FROM posts").expect(t, 0, "Loop 0 is slower")
	if f.sql(generation) != before {
		t.Error("the tables were derived again")
	}
}

func (f folder) contents() (all string) {
	must(f.t, fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all += name + f.read(name)
		}
		return err
	}))
	return all
}

// lasting is what no release may lose or rename, however it reads artifacts or ranks.
func (f folder) lasting() string {
	f.t.Helper()
	posts := f.run("sql", "--format", "csv", "SELECT thread_id, id, date, author, title FROM posts ORDER BY 1, 2").stdout
	return posts + f.sql(`SELECT group_concat(line, char(10)) FROM (
		SELECT 'record ' || format || ' ' || hex(digest) AS line FROM record
		UNION ALL SELECT 'cursor ' || name || ' ' || cursor FROM source
		UNION ALL SELECT 'citation ' || key FROM citation
		UNION ALL SELECT concat_ws(' ', 'correction', subject, field, target, value) FROM correction ORDER BY 1)`) + "\n"
}

const layout = `SELECT user_version || group_concat(sql, char(10) ORDER BY name) FROM sqlite_schema, pragma_user_version`

// TestStoresOfEarlierReleases opens each store in testdata. They are never made again.
func TestStoresOfEarlierReleases(t *testing.T) {
	t.Parallel()
	kept := folder{t, "testdata"}
	if *keep != "" {
		keepStore(kept, *keep)
	}
	stores, err := filepath.Glob(kept.path("*.db.zst"))
	if must(t, err); len(stores) == 0 {
		t.Fatal("no store in testdata")
	}
	for _, path := range stores {
		release := strings.TrimSuffix(filepath.Base(path), ".db.zst")
		t.Run(release, func(t *testing.T) {
			f := newFolder(t)
			store, err := zstd.DecodeTo(nil, []byte(kept.read(release+".db.zst")))
			must(t, err)
			f.write("perflore.db", string(store))
			backup := f.backUp()
			if f.read("perflore.db") != string(store) {
				t.Error("a backup has changed the store")
			}
			want := answers{"kept": withSitesApart(strings.ReplaceAll(kept.read(release+".txt"), "\r\n", "\n"))}
			want.mustEqual(t, answers{"kept": f.lasting()})
			if got, want := f.sql(layout), filled(t).sql(layout); got != want {
				t.Errorf("migrated, the store has\n%s\nand a new one has\n%s", got, want)
			}
			f.run("search", "class:other", "word0").expect(t, 0, "Loop 0 is slower")
			f.run("reindex")
			f.wantSound()
			want.mustEqual(t, answers{"kept": f.lasting()})
			restored := newFolder(t)
			restored.run("restore", backup)
			want.mustEqual(t, answers{"kept": restored.lasting()})
		})
	}
}

// withSitesApart allows for the two Jira sites in the first release's store, which
// both have a JDK-9900001. That release mixed their posts, and lost one description.
func withSitesApart(lasting string) string {
	const mixed = `JDK-9900002,JDK-9900001,2026-03-02T09:00:00Z,Ada Example,C2: <init> is slow
JDK-9900002,JDK-9900001/1000,2019-03-02T09:00:00Z,bexample,Inlining is slower
JDK-9900002,JDK-9900001/11,2026-03-04T08:00:00Z,Bo Sample,C2: <init> is slow
JDK-9900002,JDK-9900001/12,2026-03-05T08:00:00Z,roboduke,C2: <init> is slow
`
	const jbs = `JDK-9900001,JDK-9900001,2019-03-02T09:00:00Z,aexample,Inlining is slower
JDK-9900001,JDK-9900001/1000,2019-03-02T09:00:00Z,bexample,Inlining is slower
`
	other := strings.ReplaceAll(`@,@,2026-03-02T09:00:00Z,Ada Example,C2: <init> is slow
@,@/11,2026-03-04T08:00:00Z,Bo Sample,C2: <init> is slow
@,@/12,2026-03-05T08:00:00Z,roboduke,C2: <init> is slow
`, "@", "bugs.example.org/JDK-9900001")
	if !strings.Contains(lasting, mixed) {
		return lasting
	}
	const next = "example/vm#1,example/vm#1,"
	return strings.NewReplacer(mixed, jbs, next, other+next, "JIRAUSER1,\n", "JIRAUSER1,Inlining is slower\n").Replace(lasting)
}

// keepStore makes a store with every format of record, cursors, citations and corrections. All its content is invented.
func keepStore(kept folder, release string) {
	t := kept.t
	*threads = 12
	j := syncJob(t)
	f := j.from
	f.run(j.args...)
	samples, err := filepath.Glob("../../../ingest/testdata/*.*")
	must(t, err)
	f.run(append([]string{"import", newFolder(t).write("note.md", "# A note\n\n"+report(99))}, samples...)...)
	f.run("correct", "class", "m0@example.org", "other")
	f.run("correct", "link", "JDK-9900005", "caused-by", "JDK-9900006")
	kept.write(release+".txt", f.lasting())
	kept.write(release+".db.zst", string(zstd.EncodeTo(nil, []byte(f.read("perflore.db")))))
	fmt.Println("kept", kept.path(release+".db.zst"))
}

func TestTokenThatFormat1StoredGoesNowhere(t *testing.T) {
	t.Parallel()
	kept, f := folder{t, "testdata"}, newFolder(t)
	stores, err := filepath.Glob(kept.path("*.db.zst"))
	must(t, err)
	for _, path := range stores {
		store, err := zstd.DecodeTo(nil, []byte(kept.read(filepath.Base(path))))
		must(t, err)
		if f.write("perflore.db", string(store)); f.sql(`SELECT user_version FROM pragma_user_version`) == "1" {
			break
		}
	}
	f.sql(`INSERT INTO source (name, status) VALUES ('echo', json_object('kind', 'jira', 'last_error', 'HTTP 401: "no Bearer invented0secret"'))`)
	saved, err := os.ReadFile(f.backUp())
	must(t, err)
	for place, text := range map[string]string{"the backup": string(saved), "stats": f.run("stats", "--json").stdout} {
		if strings.Contains(text, "0secret") || !strings.Contains(text, "HTTP 401") {
			t.Errorf("%s has the token, or lacks the error", place)
		}
	}
}
