package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// An invented bug.
const slowSorting = `<rss version="0.92"><channel><item><link>https://bugs.example.org/browse/JDK-9900002</link><key>JDK-9900002</key>
<summary>Sorting is 2x slower in JDK 21 after JDK-9900001</summary><type>Bug</type><status>Resolved</status><resolution>Fixed</resolution>
<description>Workaround: -XX:+UnlockDiagnosticVMOptions -XX:-UseFoo</description><fixVersion>21.0.5-oracle</fixVersion>
<created>Mon, 1 Jan 2024 12:00:00 +0000</created><resolved>Mon, 15 Jan 2024 12:00:00 +0000</resolved></item></channel></rss>`

func TestShowPrintsTheCaseAsCorrected(t *testing.T) {
	f, file := folder{t, t.TempDir()}, filepath.Join(t.TempDir(), "bug.xml")
	if err := os.WriteFile(file, []byte(slowSorting), 0o600); err != nil {
		t.Fatal(err)
	}
	f.output("import", file)
	for _, step := range []struct {
		args string
		want []string
	}{
		{"show 9900002 --jdk 21.0.6-oracle", []string{
			"21.0.6-oracle: fixed.", "Source: JDK-9900002 · 2024-01-15", "Class regression", "Caused by JDK-9900001 (not indexed)",
			"Workaround -XX:+UnlockDiagnosticVMOptions -XX:-UseFoo", "2024-01-15 fix JDK-9900002 fixed in 21.0.5-oracle",
		}},
		{"show 9900002 --jdk 21.0.6 --json", []string{`"verdict": "unknown"`}},
		{"correct link 9900002 caused-by 9900007", []string{"JDK-9900002 caused-by JDK-9900007"}},
		{"correct class 9900002 performance", []string{"JDK-9900002 is performance"}},
		{"correct undo 1", []string{"Took back correction 1."}},
		{"correct list", []string{"JDK-9900002 is performance"}},
		{"show 9900002", []string{"Class performance corrected by a user", "Caused by JDK-9900001"}},
	} {
		out := f.output(strings.Fields(step.args)...)
		for _, want := range step.want {
			if !strings.Contains(strings.Join(strings.Fields(out), " "), want) {
				t.Errorf("perflore %s lacks %q:\n%s", step.args, want, out)
			}
		}
	}
}
