package export_test

import (
	"context"
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
)

const repository = "../../.."

var update = flag.Bool("update", false, "rewrite the results and the schema in docs/")

// demo holds the demo's invented sample. Tests only read it.
var (
	demo    *index.Index
	demoDir string
)

func TestMain(m *testing.M) {
	var err error
	if demoDir, err = os.MkdirTemp("", "perflore-export-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(demoDir)
	if demo, err = index.Open(context.Background(), demoDir, index.Options{}); err != nil {
		log.Panic(err)
	}
	defer demo.Close()
	if _, err := demo.Import(context.Background(), []string{repository + "/cmd/perflore/sample"}, index.ImportOptions{}); err != nil {
		log.Panic(err)
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string, imports ...string) *index.Index {
	t.Helper()
	ix, err := index.Open(t.Context(), dir, index.Options{})
	must(t, err)
	t.Cleanup(func() { ix.Close() })
	if len(imports) > 0 {
		sum, err := ix.Import(t.Context(), imports, index.ImportOptions{})
		if err != nil || sum.Failed > 0 {
			t.Fatalf("import: %+v, %v", sum, err)
		}
	}
	return ix
}

func ask(t *testing.T, ix *index.Index, query, format string) string {
	t.Helper()
	var b strings.Builder
	if err := ix.SQL(t.Context(), &b, query, format); err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return b.String()
}

// answer is a result as CSV, less its header.
func answer(t *testing.T, ix *index.Index, query string) string {
	t.Helper()
	_, rows, _ := strings.Cut(ask(t, ix, query, "csv"), "\n")
	return strings.TrimSpace(rows)
}

func exported(t *testing.T, ix *index.Index, req index.ExportRequest) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out")
	must(t, ix.Export(t.Context(), path, req))
	return path
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

// run runs a real program in dir, and returns what it printed.
func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("PERFLORE_TEST_ALL") != "1" {
		t.Skipf("%s is not installed", program)
	}
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s %q: %v\n%s", program, args, err, complaints.String())
	}
	return strings.ReplaceAll(string(out), "\r\n", "\n")
}
