package extract

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestBenchmarkPosts reads each post of testdata/benchmarks/NAME.txtar, and
// checks it against the section of the same name in NAME.golden.
func TestBenchmarkPosts(t *testing.T) {
	for path, posts := range benchmarkPosts(t) {
		path = strings.TrimSuffix(path, ".txtar") + ".golden"
		var got txtar.Archive
		for _, post := range posts {
			got.Files = append(got.Files, txtar.File{Name: post.Name, Data: []byte(describeMeasurements(All(string(post.Data))))})
		}
		if *updateGoldens {
			if err := os.WriteFile(path, txtar.Format(&got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := txtar.ParseFile(path)
		if err != nil || len(want.Files) != len(got.Files) {
			t.Fatalf("%s does not match its posts (%v); run with -update and review the diff", path, err)
		}
		for i, f := range got.Files {
			if string(f.Data) != string(want.Files[i].Data) {
				t.Errorf("%s, %s:\n%swant\n%s", path, f.Name, f.Data, want.Files[i].Data)
			}
		}
	}
}

func benchmarkPosts(tb testing.TB) map[string][]txtar.File {
	paths, err := filepath.Glob("testdata/benchmarks/*.txtar")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no posts: %v", err)
	}
	posts := map[string][]txtar.File{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		posts[path] = archive.Files
	}
	return posts
}

func describeMeasurements(r Report) string {
	var b strings.Builder
	line := func(parts ...any) {
		fmt.Fprintln(&b, strings.Join(strings.Fields(strings.ReplaceAll(fmt.Sprintln(parts...), "map[]", "")), " "))
	}
	optional := func(format string, v any, present bool) string {
		if !present {
			return ""
		}
		return fmt.Sprintf(format, v)
	}
	spread := func(e *float64) string {
		if e == nil {
			return ""
		}
		return fmt.Sprintf("± %.6g", *e)
	}
	for _, a := range r.Artifacts {
		line("#", a.Format, fmt.Sprintf("%d-%d", a.FirstLine, a.LastLine), optional("%q", a.Label, a.Label != ""), a.Command, optional("%+v", a.Run, a.Run != nil))
		for _, r := range a.Rows {
			line(r.Benchmark, r.Params, r.Mode, optional("n=%d", r.Count, r.Count > 0), optional("%s", "≈", r.Approximate), r.Score, spread(r.Error), r.Unit,
				optional("%q", r.Label, r.Label != ""), optional("%v", r.Forks, r.Forks != nil))
		}
		for _, c := range a.Counters {
			line(c.Event, rounded(c.Value), c.Unit, spread(c.Variance))
		}
		for _, w := range a.Warnings {
			line("! line", w.Line, w.Msg)
		}
	}
	for _, c := range append(r.Comparisons, r.CounterComparisons...) {
		line("=>", c.Benchmark, rounded(c.Baseline), "to", rounded(c.Candidate), c.Unit, c.Verdict)
	}
	return b.String()
}

func rounded(v float64) string { return fmt.Sprintf("%.12g", v) }
