package main

import (
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func printedBy(t *testing.T, args ...string) string {
	t.Helper()
	var out, notes strings.Builder
	root := new(app).root()
	root.SetOut(&out)
	root.SetErr(&notes)
	root.SetArgs(args)
	if err := root.Execute(); err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	return out.String()
}

func TestVersionFlag(t *testing.T) {
	releaseVersion = "v1.2.3"
	defer func() { releaseVersion = "" }()
	want := "perflore v1.2.3 " + runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH + "\n"
	if got := printedBy(t, "--version"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShellCompletions(t *testing.T) {
	// The last line is cobra's directive: 0 files, 4 no files, 6 no space either, 16 folders.
	descriptionRE := regexp.MustCompile("\t.*")
	for typed, want := range map[string]string{
		"exp":                    "export :4",
		"import ":                ":0",
		"show ":                  ":4",
		"show --jdk ":            ":4",
		"stats --data ":          ":16",
		"sql --format ":          "table csv json jsonl :4",
		"export --query sl":      "slower: :6",
		"correct class 9900140 ": "regression performance other :4",
		"correct class ":         ":4",
		"search pause fa":        "failed: :6",
		"search has:co":          "has:counters has:comparison :4",
		"search jdk:":            ":4",
		"search --so":            "--sort :4",
		"search --sort ":         "relevance date oldest :4",
		"search --data ":         ":16",
	} {
		out := printedBy(t, append([]string{cobra.ShellCompRequestCmd}, strings.Split(typed, " ")...)...)
		if got := strings.Join(strings.Fields(descriptionRE.ReplaceAllString(out, "")), " "); got != want {
			t.Errorf("%q completes to %q, want %q", typed, got, want)
		}
	}
	for _, shell := range completionCommand().ValidArgs {
		if !strings.Contains(printedBy(t, "completion", shell), "# "+shell+" completion") {
			t.Errorf("no script for %s", shell)
		}
	}
}

func TestCompletersNameVerbsAndFlags(t *testing.T) {
	root := new(app).root()
	for key := range completers {
		verb, flag, isFlag := strings.Cut(key, "--")
		if cmd, rest, err := root.Find(strings.Fields(verb)); err != nil || len(rest) > 0 || isFlag && cmd.Flag(flag) == nil {
			t.Errorf("there is no %q", key)
		}
	}
}
