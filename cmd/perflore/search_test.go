package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const inventedPost = "Ledger scans are slower in JDK 23 \x1b[31m\n\nWith -XX:+UseZGC it takes twice as long as on JDK 22. See JDK-9900140.\n" + `
  @ 12   org.example.Ledger::scan (31 bytes)   inline (hot)
    @ 71   java.lang.invoke.MethodHandle::asType (32 bytes)   failed to inline: already compiled into a big method
`

func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestImportSearchShowSimilar(t *testing.T) {
	f, post := folder{t, t.TempDir()}, saved(t, "post.txt", inventedPost)
	var res struct {
		Total  int
		Hits   []struct{ ID, Class, Snippet string }
		Facets map[string][]struct{ Value string }
	}
	if out := f.output("search", "ledger"); !strings.Contains(out, "the index is empty") {
		t.Errorf("before the import: %s", out)
	}
	f.output("import", post)
	if err := json.Unmarshal([]byte(f.output("search", "--json", "has:inlining asType")), &res); err != nil {
		t.Fatal(err)
	}
	if res.Total != 1 || res.Hits[0].Class != "regression" || res.Facets["bug"][0].Value != "JDK-9900140" {
		t.Fatalf("search = %+v", res)
	}
	id := res.Hits[0].ID
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"import", post}, "0 new posts, 0 updated, 1 already known"},
		{[]string{"stats"}, "1 post in 1 thread, with 1 artifact"},
		{[]string{"search", "-XX:+UseZGC", "--limit", "1"}, id},
		{[]string{"search", "--", "--enable-preview"}, "0 threads"},
		{[]string{"search", "ledger", "-zgc"}, "0 threads"},
		{[]string{"search", "ledger scans glacial"}, "Widened"},
		{[]string{"show", id}, "MethodHandle::asType"},
		{[]string{"similar", post}, "both fail to inline MethodHandle::asType"},
	} {
		if out := f.output(c.args...); !strings.Contains(out, c.want) || strings.Contains(out, "\x1b") {
			t.Errorf("perflore %q lacks %q, or lets an escape through:\n%q", c.args, c.want, out)
		}
	}
}

func TestExitStatus(t *testing.T) {
	f := folder{t, t.TempDir()}
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"search", "nothing"}, 0, ""},
		{[]string{"show", "JDK-9900999"}, 1, "no indexed thread"},
		{[]string{"import", filepath.Join(f.dir, "absent.mbox"), saved(t, "post.txt", inventedPost)}, 1, "absent.mbox"},
		{[]string{"serach"}, 2, "search"},
		{[]string{"import"}, 2, "--help"},
		{[]string{"search", "--sort", "size", "x"}, 2, "relevance, date, oldest"},
	} {
		cmd := f.command(c.args...)
		_ = cmd.Run() // its status is the subject
		if got := cmd.ProcessState.ExitCode(); got != c.status || !strings.Contains(fmt.Sprint(cmd.Stderr), c.says) {
			t.Errorf("perflore %q exits with %d, saying %q", c.args, got, cmd.Stderr)
		}
	}
	if out := f.output("stats"); !strings.HasPrefix(out, "1 post") {
		t.Errorf("the file beside the absent one was lost: %s", out)
	}
}
