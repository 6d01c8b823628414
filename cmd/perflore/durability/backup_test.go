package durability

import (
	"os"
	"strings"
	"testing"
)

// backUp returns the path of a new backup.
func (f folder) backUp() string {
	path := newFolder(f.t).path("backup.db")
	f.run("backup", path).expect(f.t, 0, "verified")
	return path
}

// spoiled returns a copy of a store or backup in which one record has another's bytes.
func spoiled(f folder) folder {
	twin := f.copy(f.t)
	twin.sql(`UPDATE record SET data = (SELECT data FROM record WHERE id = 1) WHERE id = 3`)
	return twin
}

func TestBadBackupReplacesNothing(t *testing.T) {
	t.Parallel()
	whole, kept, empty, gap := filled(t), newFolder(t), newFolder(t), filled(t)
	whole.run("backup", kept.dir)
	good := kept.contents()
	empty.run("import", newFolder(t).dir)
	gap.sql(`DELETE FROM record WHERE id = 7`)
	for says, from := range map[string]folder{
		"there is no store": {t, whole.path("mistyped")}, "is empty": empty,
		"does not match its digest": spoiled(whole), "records are missing": gap,
	} {
		from.try("backup", "--force", kept.dir).expect(t, 1, says)
		if kept.contents() != good {
			t.Fatalf("after %q, the backup has changed", says)
		}
	}
}

func TestReadingCreatesNothing(t *testing.T) {
	t.Parallel()
	f, out := newFolder(t), newFolder(t)
	mistyped := folder{t, f.path("mistyped")}
	for _, verb := range []string{
		"search loop", "similar JDK-9900001", "show JDK-9900001", "stats", "sql VALUES(1)", "check", "reindex",
		"correct list", "export --format csv --out " + out.dir, "backup " + out.dir,
	} {
		mistyped.try(strings.Fields(verb)...).expect(t, 1, "there is no store", "--data")
		if o := f.try(strings.Fields(verb)...); !strings.Contains(o.stdout+o.stderr, "no store") {
			t.Errorf("in an empty folder, %s says %+v", verb, o)
		}
	}
	post := newFolder(t).write("post.txt", report(1))
	mistyped.run("extract", post)
	mistyped.run("diff", post, post)
	mistyped.run("mcp")
	for _, dir := range []string{f.dir, out.dir} {
		if left, err := os.ReadDir(dir); len(left) > 0 || err != nil {
			t.Errorf("left behind: %v, %v", left, err)
		}
	}
}

func TestRestore(t *testing.T) {
	t.Parallel()
	original := reindexJob(t).from
	backup, want := original.backUp(), reference(original)
	colleague := folder{t, newFolder(t).path("new")}
	colleague.run("restore", backup).expect(t, 0, "1 correction")
	colleague.wantSound()
	colleague.wantAnswers(want)

	f := importJob(t).from
	before := f.read("perflore.db")
	f.try("restore", backup).expect(t, 1, "has a store already", "--force")
	files, whole := newFolder(t), original.read("perflore.db")
	original.run("export", "--format", "sqlite", "--out", files.path("export.db"))
	for path, says := range map[string]string{
		spoiled(original).dir:                       "does not match its digest",
		files.write("cut.db", whole[:len(whole)/2]): "damaged",
		files.write("text.db", report(1)):           "not a perflore store",
		files.write("empty.db", ""):                 "not a perflore store",
		files.path("export.db"):                     "not a perflore store",
		files.path("absent.db"):                     "no backup",
	} {
		f.try("restore", "--force", path).expect(t, 1, says)
	}
	if f.read("perflore.db") != before {
		t.Fatal("a refused restore changed the store")
	}
	f.write("perflore.db", strings.Repeat("ruined\n", 999))
	f.run("restore", "--force", backup)
	f.wantAnswers(want)
}

func TestRestoreLeavesAServedStoreAlone(t *testing.T) {
	t.Parallel()
	f := filled(t)
	backup, server := f.backUp(), f.start("serve", "--addr", "127.0.0.1:0")
	f.await(func() bool { return f.has("holder.json") })
	f.try("restore", "--force", backup).expect(t, 1, "another perflore is using")
	must(t, server.Process.Kill())
	server.wait()
	f.run("restore", "--force", backup)
	f.wantSound()
}
