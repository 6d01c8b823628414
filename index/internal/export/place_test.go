package export

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func put(text string) func(string) error {
	return func(path string) error { return os.WriteFile(path, []byte(text), 0o666) }
}

// contents lists everything under dir, hidden drafts included.
func contents(t *testing.T, dir string) string {
	t.Helper()
	var all []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(filepath.Join(dir, path)) // a folder has none
		all = append(all, path+"="+string(text))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(all[1:], " ")
}

func TestPlaceFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "new", "out")
	failing := func(draft string) error { return errors.Join(put("half")(draft), errFull) }
	for _, step := range []struct {
		what      string
		overwrite bool
		write     func(string) error
		err       error
		want      string
	}{
		{"a failure", false, failing, errFull, ""},
		{"a first file", false, put("1"), nil, "new= new/out=1"},
		{"a second, unasked", false, put("2"), fs.ErrExist, "new= new/out=1"},
		{"a failure over it", true, failing, errFull, "new= new/out=1"},
		{"a second, asked for", true, put("2"), nil, "new= new/out=2"},
	} {
		if err := PlaceFile(path, step.overwrite, step.write); !errors.Is(err, step.err) {
			t.Errorf("%s: error %v, want %v", step.what, err, step.err)
		}
		if got := contents(t, dir); got != step.want {
			t.Errorf("%s leaves %q, want %q", step.what, got, step.want)
		}
	}
	if err := PlaceFile(filepath.Dir(path), true, put("3")); err == nil {
		t.Error("a file replaced a folder")
	}
}

func TestPlaceFileSparesOneMadeMeanwhile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	err := PlaceFile(path, false, func(draft string) error { return errors.Join(put("theirs")(path), put("ours")(draft)) })
	if got := contents(t, dir); !errors.Is(err, fs.ErrExist) || got != "out=theirs" {
		t.Errorf("error %v, files %q", err, got)
	}
}

func TestPlaceFilesSparesOthers(t *testing.T) {
	dir := t.TempDir()
	err := errors.Join(put("mine")(filepath.Join(dir, "notes")), put("old")(filepath.Join(dir, "a")),
		PlaceFiles(dir, []string{"a"}, true, func(drafts string) error { return put("new")(filepath.Join(drafts, "a")) }))
	if got := contents(t, dir); err != nil || got != "a=new notes=mine" {
		t.Errorf("error %v, files %q", err, got)
	}
}
