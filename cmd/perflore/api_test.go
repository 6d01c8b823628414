package main

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestAPIAnswersAsTheCommandLineDoes(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.output("import", "sample")
	get, interrupt := f.serve()
	defer interrupt()
	for path, args := range map[string][]string{
		"search?q=": {"search"},
		"search?q=" + url.QueryEscape("MemorySegment -mapped class:regression"): {"search", "MemorySegment -mapped class:regression"},
		"search?q=loop&limit=3&offset=1&sort=oldest":                            {"search", "--limit=3", "--offset=1", "--sort=oldest", "loop"},
		"search?q=nowhere+to+be+fonud":                                          {"search", "nowhere to be fonud"},
		"similar?ref=JDK-9900140":                                               {"similar", "JDK-9900140"},
		"upgrade?from=17.0.9&to=21.0.2&arch=arm64":                              {"upgrade", "17.0.9", "21.0.2", "--arch=aarch64"},
		"stats": {"stats"},
	} {
		if got, want := get("/api/v1/"+path), f.output(append(args, "--json")...); got != want {
			t.Errorf("%s:\n%s\nperflore %q:\n%s", path, got, args, want)
		}
	}
}

func TestMCPOverStandardIO(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.output("import", "sample")
	// The first answer must wait for the rebuild.
	if err := os.RemoveAll(filepath.Join(f.dir, "fulltext")); err != nil {
		t.Fatal(err)
	}
	cmd := f.command("mcp")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		t.Fatal(err)
	}
	call := func(tool string, args map[string]string, want string) {
		t.Helper()
		res, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
		if err != nil {
			t.Fatal(err)
		}
		if text := res.Content[0].(*mcp.TextContent).Text; res.IsError || res.StructuredContent == nil || !strings.Contains(text, want) {
			t.Errorf("%s %v lacks %s:\n%s", tool, args, want, text)
		}
	}
	call("search", map[string]string{"query": "MemorySegment asSlice"}, `"id":"JDK-9900140"`)
	call("show", map[string]string{"ref": "9900140", "jdk": "25.0.2"}, `"verdict":"fixed"`)
	call("upgrade", map[string]string{"from": "17.0.9", "to": "21.0.1"}, `"new":[{"id":"JDK-9900021"`)
	call("similar", map[string]string{"text": "MemorySegment asSlice allocates in a hot loop"}, `"id":"JDK-9900140"`)
	call("extract", map[string]string{"text": "Copy.small  avgt  30  12.345 ± 0.067  ns/op"}, `"score":12.345`)

	// What another process imports meanwhile is found.
	mail := filepath.Join(t.TempDir(), "late.mbox")
	if err := os.WriteFile(mail, []byte(lateMail), 0o600); err != nil {
		t.Fatal(err)
	}
	f.output("import", mail)
	call("search", map[string]string{"query": "quokka"}, `"total":1`)
	if err := session.Close(); err != nil || !cmd.ProcessState.Success() {
		t.Errorf("at the end of its input: %v, %v\n%s", err, cmd.ProcessState, cmd.Stderr)
	}
}

const lateMail = "From ada@example.org Mon Mar  2 09:00:05 2026\nFrom: Ada <ada@example.org>\nSubject: Quokka is slow\nMessage-ID: <late@example.org>\n\nInvented.\n"

func TestMCPAnswersWhatWasPipedIn(t *testing.T) {
	cmd := folder{t, t.TempDir()}.command("mcp")
	cmd.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"sh","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"search","arguments":{"query":"wombat"}}}
`)
	if out, err := cmd.Output(); err != nil || strings.Count(string(out), "\n") != 2 || !strings.Contains(string(out), "The index is empty") {
		t.Errorf("%v\n%s\n%s", err, out, cmd.Stderr)
	}
}
