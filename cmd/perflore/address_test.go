package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Invented mail, with an address at the domain "hidden" wherever text can stand.
const mailWithAddresses = `From ada@hidden.example Mon Mar  4 10:00:00 2024
From: "ada@hidden.example.org" <ada@hidden.example.org>
Subject: Kiln is slower on JDK 21, tell oven@hidden.example.org
Date: Mon, 4 Mar 2024 10:00:00 +0000
Message-ID: <kiln@example.org>
Content-Type: text/plain; charset=UTF-8

Kiln is 40% slower on JDK 21 than on JDK 17, says zoë@hidden.example.org. Bo <bo at
hidden.example.org> sees it in Kiln::fire@23 and java.base@25/java.lang.Thread.
As a workaround use -XX:-UseSuperWord, says cy at hidden.example.org.
See https://example.org/leave?who=di%40hidden.example.org

Before (by eve@hidden.example.org):
Benchmark                    (who)  Mode  Cnt   Score   Error  Units
Kiln.fire  fay@hidden.example.org   avgt   30  14.210 ± 0.120  us/op

After:
Benchmark                    (who)  Mode  Cnt   Score   Error  Units
Kiln.fire  fay@hidden.example.org   avgt   30  19.210 ± 0.120  us/op
`

func TestNoAddressLeaves(t *testing.T) {
	f, files := folder{t, t.TempDir()}, t.TempDir()
	mbox := filepath.Join(files, "kiln.mbox")
	if err := os.WriteFile(mbox, []byte(mailWithAddresses), 0o600); err != nil {
		t.Fatal(err)
	}
	f.output("import", mbox)
	outputs := f.served(t)
	for _, format := range []string{"jmh", "mbox"} {
		outputs[format] = f.output("export", "--format", format, "--query", "kiln")
	}
	for _, format := range []string{"csv", "jsonl", "sqlite"} {
		f.output("export", "--format", format, "--out", filepath.Join(files, format, "out"))
		outputs[format] = allFiles(t, filepath.Join(files, format))
	}
	for name, text := range outputs {
		if leak := regexp.MustCompile(`.{0,60}hidden\.ex`).FindString(text); leak != "" || !strings.Contains(text, "Kiln") {
			t.Errorf("%s has %q, in %.200q", name, leak, text)
		}
	}
	for _, name := range []string{"/api/v1/threads/kiln@example.org", "mcp", "jsonl"} {
		if !strings.Contains(outputs[name], "Kiln::fire@23 and java.base@25/java.lang.Thread") {
			t.Errorf("%s has damaged the Java names", name)
		}
	}
}

// served returns what pages, API, feed and MCP say of the thread.
func (f folder) served(t *testing.T) map[string]string {
	get, stop := f.serve()
	defer stop()
	id := strings.Fields(f.output("sql", "--format", "csv", "SELECT id FROM threads"))[1]
	outputs := map[string]string{}
	for _, path := range []string{"/?q=kiln", "/thread/" + id, "/artifacts", "/feed?q=kiln",
		"/api/v1/search?q=kiln", "/api/v1/threads/kiln@example.org", "/api/v1/artifacts"} {
		outputs[path] = get(path)
	}
	mcp := f.command("mcp")
	mcp.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"show","arguments":{"ref":"kiln@example.org"}}}
`)
	out, err := mcp.Output()
	if err != nil {
		t.Fatal(err)
	}
	outputs["mcp"] = string(out)
	return outputs
}

func allFiles(t *testing.T, dir string) (all string) {
	err := filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		all += string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}
