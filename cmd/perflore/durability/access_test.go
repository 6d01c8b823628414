//go:build unix

package durability

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/perflore/perflore/ingest/ingesttest"
)

func (f folder) walk(visit func(path string, mode fs.FileMode)) {
	must(f.t, filepath.Walk(f.dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			visit(path, info.Mode().Perm())
		}
		return err
	}))
}

// wantPrivate does not look inside the search index, which its folder guards.
func (f folder) wantPrivate() {
	f.t.Helper()
	f.walk(func(path string, mode fs.FileMode) {
		if mode&0o077 != 0 && filepath.Base(filepath.Dir(path)) != "fulltext" {
			f.t.Errorf("%s has mode %v", path, mode)
		}
	})
}

func TestFilesAreTheOwnersAlone(t *testing.T) {
	t.Parallel()
	loose := []string{"sh", "-c", `umask 0 && exec "$@"`, "sh"}
	home := newFolder(t)
	f, backup := folder{t, home.path("data")}, folder{t, home.path("backup")}
	f.startUnder(loose, firstImportJob(t).args...).wait().expect(t, 0)
	f.startUnder(loose, "backup", backup.dir+"/").wait().expect(t, 0)
	f.wantPrivate()
	backup.wantPrivate()

	home.walk(func(path string, mode fs.FileMode) { must(t, os.Chmod(path, mode|0o055)) }) // as the last release left them
	f.run("stats")
	f.wantPrivate()
	f.run("backup", "--force", backup.dir)
	backup.wantPrivate()

	// A folder that holds other things is not perflore's to close.
	home.run("restore", backup.dir)
	if info, err := os.Stat(home.dir); err != nil || info.Mode()&0o055 != 0o055 {
		t.Errorf("the shared folder: %v, %v", info.Mode(), err)
	}
	folder{t, home.path("perflore.db")}.wantPrivate()
}

// A guest runs perflore on a folder that it owns and cannot write. Root can write anything, so it acts as another user.
type guest struct {
	folder
	out folder // which it can write
}

const nobody = 65534

func readOnlyCopy(f folder) guest {
	t := f.t
	g := guest{f.copy(t), newFolder(t)}
	if os.Getuid() == 0 {
		for _, dir := range []string{scratch, filepath.Dir(g.dir)} {
			must(t, os.Chmod(dir, 0o755))
		}
		g.walk(func(path string, _ fs.FileMode) { must(t, os.Chown(path, nobody, nobody)) })
		must(t, os.Chown(g.out.dir, nobody, nobody))
	}
	g.walk(func(path string, mode fs.FileMode) { must(t, os.Chmod(path, mode&0o500)) })
	t.Cleanup(func() { g.walk(func(path string, mode fs.FileMode) { must(t, os.Chmod(path, mode|0o200)) }) })
	return g
}

func (g guest) try(args ...string) outcome {
	g.t.Helper()
	p := g.command(nil, args...)
	p.Dir, p.Env = g.out.dir, append(p.Env, "TMPDIR="+g.out.dir)
	if os.Getuid() == 0 {
		p.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return p.ended(p.Run())
}

func TestReadOnlyFolder(t *testing.T) {
	t.Parallel()
	whole, backup, unindexed := filled(t), newFolder(t), filled(t)
	whole.run("backup", backup.dir)
	unindexed.remove("fulltext")
	for name, c := range map[string]struct {
		from folder
		says string
	}{
		"up to date": {whole, ""}, "with the log of a killed server": {withLog(whole), ""},
		"a backup": {backup, "temporary copy"}, "without an index": {unindexed, "temporary one"},
	} {
		t.Run(name, func(t *testing.T) {
			twin := c.from.copy(t)
			g := readOnlyCopy(twin)
			before := g.contents()
			for _, question := range []string{"search --json loop", "show m0@example.org", "similar m0@example.org", "stats",
				"sql VALUES(1)", "export --format mbox --query loop", "correct list"} {
				args := strings.Fields(question)
				got := g.try(args...).expect(t, 0)
				if want := twin.run(args...); got.stdout != want.stdout || args[0] == "search" && !strings.Contains(got.stderr, c.says) ||
					c.says == "" && got.stderr != "" {
					t.Errorf("%s: got\n%.3000s%s\nwant\n%.3000s", question, got.stdout, got.stderr, want.stdout)
				}
			}
			g.try("check").expect(t, 0)
			g.try("reindex").expect(t, 1, "read-only")
			g.try("backup", "copy.db").expect(t, 0, "verified")
			if left, _ := os.ReadDir(g.out.dir); g.contents() != before || len(left) != 1 {
				t.Errorf("the folder has changed, or temporary files are left: %v", left)
			}
		})
	}
}

// withLog returns a copy of f whose latest mail is in the write-ahead log alone.
func withLog(f folder) folder {
	twin := f.copy(f.t)
	server := twin.start("serve", "--addr", "127.0.0.1:0")
	twin.await(func() bool { return twin.has("holder.json") })
	late := ingesttest.Mail{ID: "late@example.org", Subject: "A late loop", Body: report(1), Date: epoch}
	twin.run("import", newFolder(f.t).write("late.mbox", ingesttest.Mbox(late)))
	must(f.t, server.Process.Kill())
	if server.wait(); twin.read("perflore.db-wal") == "" {
		f.t.Fatal("the log is empty")
	}
	return twin
}
