package export_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
)

// everything is a whole JSONL export, as one text.
func everything(t *testing.T, ix *index.Index, req index.ExportRequest) (all string) {
	t.Helper()
	req.Format = "jsonl"
	dir := exported(t, ix, req)
	for _, v := range index.Views() {
		all += read(t, dir, v.Name+".jsonl")
	}
	return all
}

func TestAddressesOnlyWhenAsked(t *testing.T) {
	addressRE := regexp.MustCompile(`\w(@| at |\(a\))example\.org`)
	for _, asked := range []bool{false, true} {
		for format, text := range map[string]string{
			"jsonl":  everything(t, demo, index.ExportRequest{Addresses: asked}),
			"sqlite": read(t, exported(t, demo, index.ExportRequest{Format: "sqlite", Addresses: asked})),
			"mbox":   read(t, exported(t, demo, index.ExportRequest{Format: "mbox", Query: "source:mail", Addresses: asked})),
		} {
			if found := addressRE.FindString(text); (found != "") != asked {
				t.Errorf("%s, addresses asked for %v: found %q", format, asked, found)
			}
		}
	}
}

func TestSelection(t *testing.T) {
	// The bug repeats two tables that an older thread showed first, and they come along.
	tree := answer(t, demo, "SELECT id FROM artifacts WHERE label = 'JDK 25 (bad)'")
	for _, c := range []struct {
		req  index.ExportRequest
		want map[string]int
	}{
		{index.ExportRequest{Thread: "9900140"}, map[string]int{"threads": 1, "cases": 1, "posts": 7, "artifacts": 3, "occurrences": 3, "benchmark_rows": 6, "inlining_calls": 1, "counters": 0}},
		{index.ExportRequest{Query: "has:counters"}, map[string]int{"threads": 1, "posts": 3, "counters": 16, "inlining_calls": 0}},
		{index.ExportRequest{Artifact: tree}, map[string]int{"threads": 1, "artifacts": 1, "occurrences": 1, "inlining_calls": 9, "benchmark_rows": 0}},
		{index.ExportRequest{Query: "zeppelin"}, map[string]int{"threads": 0, "cases": 0, "case_status": 0, "posts": 0, "artifacts": 0, "links": 0}},
	} {
		c.req.Format = "jsonl"
		dir := exported(t, demo, c.req)
		for view, want := range c.want {
			if got := strings.Count(read(t, dir, view+".jsonl"), "\n"); got != want {
				t.Errorf("%+v: %d rows in %s, want %d", c.req, got, view, want)
			}
		}
	}
}

func TestRefusedExportsLeaveNothing(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	for _, c := range []struct {
		ctx  context.Context
		req  index.ExportRequest
		want error
	}{
		{t.Context(), index.ExportRequest{Format: "xlsx"}, index.ErrBadRequest},
		{t.Context(), index.ExportRequest{Format: "mbox"}, index.ErrBadRequest},
		{t.Context(), index.ExportRequest{Format: "csv", Query: "a", Thread: "b"}, index.ErrBadRequest},
		{t.Context(), index.ExportRequest{Format: "sqlite", Thread: "JDK-9999999"}, index.ErrNotFound},
		{t.Context(), index.ExportRequest{Format: "jmh", Artifact: "00"}, index.ErrNotFound},
		{cancelled, index.ExportRequest{Format: "parquet"}, context.Canceled},
	} {
		if err := demo.Export(c.ctx, filepath.Join(dir, "out"), c.req); !errors.Is(err, c.want) {
			t.Errorf("%+v: %v, want %v", c.req, err, c.want)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestNothingIsOverwrittenUnasked(t *testing.T) {
	for _, format := range []string{"sqlite", "csv", "jmh"} {
		req := index.ExportRequest{Format: format}
		path := exported(t, demo, req)
		if err := demo.Export(t.Context(), path, req); !errors.Is(err, fs.ErrExist) {
			t.Errorf("%s again: %v", format, err)
		}
		req.Overwrite = true
		must(t, demo.Export(t.Context(), path, req))
	}
	if err := demo.Export(t.Context(), filepath.Join(demoDir, "perflore.db"), index.ExportRequest{Format: "sqlite", Overwrite: true}); !errors.Is(err, index.ErrBadRequest) {
		t.Errorf("an export over the store: %v", err)
	}
	if _, err := index.Backup(t.Context(), demoDir, demoDir, true, index.Options{}); !errors.Is(err, index.ErrBadRequest) {
		t.Errorf("a backup over the store: %v", err)
	}
}

func TestMboxImportsAsTheSameThread(t *testing.T) {
	const posts = "SELECT p.id, thread_id, parent_id, p.title, p.author, address, date, body FROM posts p JOIN threads t ON t.id = thread_id WHERE t.title LIKE 'Startup is%' ORDER BY date"
	again := open(t, t.TempDir(), exported(t, demo, index.ExportRequest{Format: "mbox", Query: "has:counters", Addresses: true}))
	if got, want := answer(t, again, posts), answer(t, demo, posts); got != want || !strings.Contains(got, "\nFrom the log") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	bug := open(t, t.TempDir(), exported(t, demo, index.ExportRequest{Format: "mbox", Thread: "JDK-9900060"}))
	if got := answer(t, bug, "SELECT posts, (SELECT count(*) FROM benchmark_rows) FROM threads"); got != "2,2" {
		t.Errorf("a bug as mail has posts and rows %q", got)
	}
}

// The copy derives everything anew, so this also shows that ids survive a reindex.
func TestBackupGivesTheSameAnswers(t *testing.T) {
	dir := t.TempDir()
	made, err := index.Backup(t.Context(), demoDir, dir, false, index.Options{})
	if err != nil || made.Path != filepath.Join(dir, "perflore.db") {
		t.Fatal(made, err)
	}
	if _, err := index.Backup(t.Context(), demoDir, made.Path, false, index.Options{}); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second backup: %v", err)
	}
	restored, all := open(t, dir), index.ExportRequest{Addresses: true}
	if everything(t, restored, all) != everything(t, demo, all) {
		t.Error("the restored folder exports differently")
	}
	found, err := restored.Search(t.Context(), index.Request{Query: "jextract"})
	if err != nil || found.Total != 1 {
		t.Errorf("search finds %+v, %v", found, err)
	}
}
