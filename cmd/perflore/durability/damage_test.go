package durability

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite"
)

func (f folder) remove(name string) { must(f.t, os.RemoveAll(f.path(name))) }

// flip changes one bit as a failing disk does, leaving the file's date alone.
func (f folder) flip(name string, r *rand.Rand) {
	info, err := os.Stat(f.path(name))
	must(f.t, err)
	data := []byte(f.read(name))
	at := r.IntN(len(data))
	for data[at] == 0 { // most of root.bolt is unused
		at = r.IntN(len(data))
	}
	data[at] ^= 1 << r.IntN(8)
	f.write(name, string(data))
	must(f.t, os.Chtimes(f.path(name), info.ModTime(), info.ModTime()))
}

func (f folder) truncate(name string, r *rand.Rand) {
	must(f.t, os.Truncate(f.path(name), r.Int64N(int64(len(f.read(name))))))
}

func (f folder) segment() string {
	files, err := filepath.Glob(f.path("fulltext/*.zap"))
	if must(f.t, err); len(files) == 0 {
		f.t.Fatal("the index has no segment")
	}
	return filepath.Join("fulltext", filepath.Base(files[len(files)-1]))
}

// sql changes the store behind perflore's back, and returns the last statement's value, if any.
func (f folder) sql(script string) (value string) {
	f.t.Helper()
	db, err := sql.Open("sqlite", f.path("perflore.db"))
	must(f.t, err)
	defer db.Close()
	if strings.HasPrefix(script, "SELECT") {
		err = db.QueryRow(script).Scan(&value)
	} else {
		_, err = db.Exec(script)
	}
	must(f.t, err)
	return value
}

func TestDamagedIndexIsRebuilt(t *testing.T) {
	t.Parallel()
	const root = "fulltext/root.bolt"
	whole := filled(t)
	search := []string{"search", "--json", "--limit", "1000", "loop"}
	want := whole.run(search...).stdout
	for name, harm := range map[string]func(folder, *rand.Rand){
		"deleted":           func(f folder, _ *rand.Rand) { f.remove("fulltext") },
		"segment deleted":   func(f folder, _ *rand.Rand) { f.remove(f.segment()) },
		"segment truncated": func(f folder, r *rand.Rand) { f.truncate(f.segment(), r) },
		"segment flipped":   func(f folder, r *rand.Rand) { f.flip(f.segment(), r) },
		"root deleted":      func(f folder, _ *rand.Rand) { f.remove(root) },
		"root truncated":    func(f folder, r *rand.Rand) { f.truncate(root, r) },
		"root flipped":      func(f folder, r *rand.Rand) { f.flip(root, r) },
		// A process that was killed leaves no seal.
		"segment flipped after a crash":   func(f folder, r *rand.Rand) { f.remove("fulltext/seal.json"); f.flip(f.segment(), r) },
		"segment truncated after a crash": func(f folder, r *rand.Rand) { f.remove("fulltext/seal.json"); f.truncate(f.segment(), r) },
	} {
		t.Run(name, func(t *testing.T) {
			r := dice(t)
			for range *rounds {
				f := whole.copy(t)
				harm(f, r)
				if got := f.run(search...).expect(t, 0, "rebuilding it from the store").stdout; got != want {
					t.Fatalf("the answer changed:\n%.1000s", got)
				}
				if again := f.run(search...).stderr; again != "" {
					t.Fatalf("the next search says %q", again)
				}
			}
		})
	}
}

// Without a seal nothing vouches for bleve's list of segments, and the bit may not matter.
func TestRootFlippedAfterCrash(t *testing.T) {
	t.Parallel()
	whole, r := filled(t), dice(t)
	want := whole.run("search", "--json", "loop").stdout
	for range *rounds {
		f := whole.copy(t)
		f.remove("fulltext/seal.json")
		f.flip("fulltext/root.bolt", r)
		f.run("check")
		if got := f.run("search", "--json", "loop").stdout; got != want {
			t.Fatalf("the answer changed:\n%.1000s", got)
		}
	}
}

func TestCheckRebuildsDamagedIndex(t *testing.T) {
	t.Parallel()
	f := filled(t)
	f.flip(f.segment(), dice(t))
	f.try("check").expect(t, 0, "fulltext  rebuilt", ".zap")
	f.wantSound()
}

// A copy of the store that went its own way has the same checkpoints, and other threads.
func TestCheckComparesIndexWithStore(t *testing.T) {
	t.Parallel()
	files, f := newFolder(t), filled(t)
	twin := f.copy(t)
	f.run("import", files.write("a.eml", "Message-ID: <a@example.org>\nFrom: a@example.org\nSubject: Aardvark\n\nOne.\n"))
	twin.run("import", files.write("b.eml", "Message-ID: <b@example.org>\nFrom: b@example.org\nSubject: Buffalo\n\nTwo.\n"))
	f.write("perflore.db", twin.read("perflore.db"))
	f.try("check").expect(t, 0, "fulltext  rebuilt", "is missing", "is not in the store")
	f.run("search", "buffalo").expect(t, 0, "Buffalo")
}

func TestCheckFindsDerivedDamage(t *testing.T) {
	t.Parallel()
	whole := filled(t)
	for script, problem := range map[string]string{
		`DELETE FROM post WHERE id = 5`:                                            "is missing",
		`UPDATE post SET body = (SELECT body FROM post WHERE id = 1) WHERE id = 5`: "differs from record",
		`DELETE FROM name WHERE post = 5`:                                          "cannot be found by its key",
		`DELETE FROM thread WHERE id = 1`:                                          "posts without a thread",
		`UPDATE thread SET posts = 9 WHERE id = 1`:                                 "miscount their posts",
		`UPDATE thread SET facts = '{' WHERE id = 1`:                               "malformed JSON",
		`DELETE FROM tally WHERE thread = 1`:                                       "statistics miscount",
		`DELETE FROM change WHERE thread = 1`:                                      "search index cannot hear",
		`DELETE FROM artifact`:                                                     "occurrences without an artifact",
		`UPDATE link SET thread = 1e6 WHERE rowid = (SELECT min(rowid) FROM link)`: "link without a thread",
	} {
		f := whole.copy(t)
		f.sql(script)
		f.try("check").expect(t, 1, "records   ok", "derived   damaged", problem, "perflore reindex")
	}
	f := whole.copy(t)
	f.sql(`DELETE FROM post; DROP TABLE link`)
	f.try("check").expect(t, 1, "more", "perflore reindex")
	f.run("reindex")
	f.wantSound()
	f.wantAnswers(reference(whole))
}

func TestCheckFindsDamagedRecords(t *testing.T) {
	t.Parallel()
	f := filled(t)
	f.sql(`UPDATE record SET data = substr(data, 1, 20) WHERE id = 2;
		UPDATE record SET data = (SELECT data FROM record WHERE id = 1) WHERE id = 3;
		DELETE FROM record WHERE id = 7`)
	before := f.read("perflore.db")
	states, h := f.health(1)
	want := "record 2 (mail) does not decompress|record 3 (mail) does not match its digest|records are missing between 6 and 8"
	if states != "ok damaged damaged skipped" || strings.Join(h.Parts[1].Problems, "|") != want || !strings.Contains(h.Advice, "Restore a backup") {
		t.Errorf("check: %+v", h)
	}
	if f.read("perflore.db") != before {
		t.Error("check changed a damaged store")
	}
}

// The advice that check gives must work.
func TestBackupRescuesDamagedFile(t *testing.T) {
	t.Parallel()
	f, rescued := filled(t), newFolder(t)
	want := reference(f)
	var offset, size int
	_, err := fmt.Sscan(f.sql(`SELECT ((rootpage - 1) * page_size) || ' ' || page_size FROM sqlite_schema, pragma_page_size WHERE name = 'post'`), &offset, &size)
	must(t, err)
	file := f.read("perflore.db")
	f.write("perflore.db", file[:offset]+strings.Repeat("\xa5", size)+file[offset+size:])
	f.try("show", "m0@example.org").expect(t, 1, "the store is damaged", "perflore check")
	f.try("check").expect(t, 1, "file      damaged", "records   ok", "perflore backup")
	f.run("backup", rescued.dir)
	rescued.wantSound()
	rescued.wantAnswers(want)
}

func TestCheckWithoutStore(t *testing.T) {
	t.Parallel()
	f := filled(t)
	folder{t, f.path("mistyped")}.try("check").expect(t, 1, "there is no store")
	f.truncate("perflore.db", rand.New(rand.NewPCG(1, 1)))
	f.try("check").expect(t, 1, "damaged")
	f.write("perflore.db", strings.Repeat("not a database\n", 100))
	f.try("check").expect(t, 1, "the store is damaged")
}
