package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestUpgradeReportAndGate(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.output("import", "sample")
	for _, step := range []struct {
		args   string
		status int
		want   []string
	}{
		{"upgrade 17.0.9 21.0.1", 0, []string{"JDK-9900021", "caused by JDK-9900010 · fixed in 21.0.2", "Take 21.0.4", "JBS's records up to 2025"}},
		{"upgrade 17.0.9 21.0.1 --fail-on-new --format markdown", 3, []string{"### New: ", "- **[JDK-9900021](http", `a\[i + offset\]`}},
		{"upgrade 21.0.1 21.0.4 --fail-on-new", 0, []string{"New: 0", "Fixed: 3"}},
		{"upgrade 17.0.9 21-jdk", 2, nil},
		{"similar 9900012 --jdk 21.0.2", 0, []string{"21.0.2: contains this change"}},
		{"upgrade 17.0.9 21.0.1 --gc g2", 2, nil},
		{"show 9900010 --jdk 21.0.2", 0, []string{"21.0.2: contains this change, and has 2 of the regressions", "has the fix for JDK-9900021"}},
	} {
		cmd := f.command(strings.Fields(step.args)...)
		out, _ := cmd.Output()
		if got := cmd.ProcessState.ExitCode(); got != step.status {
			t.Errorf("perflore %s: status %d, want %d: %s", step.args, got, step.status, cmd.Stderr)
		}
		for _, want := range step.want {
			if !strings.Contains(string(out), want) {
				t.Errorf("perflore %s lacks %q:\n%s", step.args, want, out)
			}
		}
	}
}

func TestMarkdownStaysText(t *testing.T) {
	const want = `[\[a\](b) &lt;img&gt; @&#8203;duke \#1 x](https://example.org/a%29b)`
	if got := markdownLink("[a](b) <img> @duke #1\nx", "https://example.org/a)b"); got != want {
		t.Errorf("got %s", got)
	}
	if got := markdownLink("a", "javascript:alert(1)"); got != "a" {
		t.Errorf("got %s", got)
	}
}

func TestUpgradeWithOwnFlags(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.output("import", "sample")
	file := filepath.Join(t.TempDir(), "jvm.options")
	const options = "\ufeff# heap\r\n-Xmx4g\r\n-Ddb.password=hunter2\r\n8-13:-XX:+UseConcMarkSweepGC\r\n-XX:+UseBiasedLocking\r\n"
	if err := os.WriteFile(file, []byte(options), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		flags  string
		status int
		want   string
	}{
		{file, 3, "21.0.4 will not start with these options: 1 of 4"},
		{"@" + file, 3, "It was removed after JDK 17."},
		{"java -Xmx4g -XX:+UseZGC -jar app.jar", 0, "21.0.4 takes your 2 options."},
		{"-XX:+PrintInlining", 3, "needs -XX:+UnlockDiagnosticVMOptions before it"},
		{"missing.options", 1, ""},
		{"-Dname=\"open", 2, ""},
	} {
		cmd := f.command("upgrade", "21.0.1", "21.0.4", "--fail-on-new", "--flags", step.flags)
		out, _ := cmd.Output()
		if got := cmd.ProcessState.ExitCode(); got != step.status || !strings.Contains(string(out), step.want) ||
			strings.Contains(string(out), "hunter2") {
			t.Errorf("--flags %s: status %d, want %d and %q:\n%s%s", step.flags, got, step.status, step.want, out, cmd.Stderr)
		}
	}
}
