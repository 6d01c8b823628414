package remedy

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index/internal/thread/threadtest"
	"github.com/perflore/perflore/ingest"
)

func cases(t testing.TB) []string {
	text, err := os.ReadFile("testdata/threads.txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(regexp.MustCompile(`(?m)^%%.*`).ReplaceAllString(string(text), ""), "\n==")[1:]
}

func TestFind(t *testing.T) {
	for _, c := range cases(t) {
		head, bodies, _ := strings.Cut(c, "\n")
		want, title, _ := strings.Cut(head, "| ")
		want, warning, _ := strings.Cut(want, "warn ")
		title, isPull := strings.CutPrefix(title, "PR:")
		title, isOther := strings.CutPrefix(title, "other:")
		th := threadtest.Mail(title, strings.Split(bodies, "\n--\n")...)
		if isPull {
			th = threadtest.Issue(ingest.Issue{Key: "example/app#1", Type: "Pull request"}, title, strings.Split(bodies, "\n--\n")...)
		}
		added, dropped := Find(th, !isOther)
		var got []string
		for i, f := range slices.Concat(added, dropped) {
			got = append(got, map[bool]string{true: "add ", false: "drop "}[i < len(added)]+f.Flag)
			if !strings.Contains(f.Warning, strings.TrimSpace(warning)) || warning == "" && f.Warning != "" || f.Evidence == "" {
				t.Errorf("==%s\nevidence %q, warning %q", c, f.Evidence, f.Warning)
			}
		}
		if strings.Join(got, " ") != strings.TrimSpace(want) {
			t.Errorf("==%s\ngot %q", c, got)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range cases(f) {
		f.Add("Work around the regression", c)
	}
	f.Fuzz(func(t *testing.T, title, text string) {
		added, dropped := Find(threadtest.Mail(title, strings.Split(text, "\n--\n")...), true)
		for _, flag := range slices.Concat(added, dropped) {
			if !strings.HasPrefix(flag.Flag, "-") || flag.Line < 1 {
				t.Errorf("%+v", flag)
			}
		}
	})
}

func BenchmarkOrdinaryThread(b *testing.B) {
	th := threadtest.Ordinary()
	for b.Loop() {
		Find(th, false)
	}
}

func TestIsDiagnostic(t *testing.T) {
	for flag, want := range map[string]bool{
		"-XX:+PrintAssembly": true, "-Xlog:gc": true, "-XX:CompileCommand=print,*::get": true, "-XX:+StressGCM": true,
		"-XX:CompileCommand=exclude,a.Printer::print": false, "-XX:-UseSuperWord": false, "-Xmx2g": false, "-XX:LoopUnrollLimit=0": false,
	} {
		if got := isDiagnostic(flag); got != want {
			t.Errorf("%s: got %v", flag, got)
		}
	}
}
