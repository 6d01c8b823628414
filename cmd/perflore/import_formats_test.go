package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (f folder) importText(name, text string) {
	f.t.Helper()
	path := filepath.Join(f.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		f.t.Fatal(err)
	}
	f.output("import", path)
}

func TestImportReadsTrackersOwnExports(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.importText("Jira.csv", "Summary,Issue key,Status,Resolution,Created,Fix Version/s,Description,Comment\r\n"+
		`Sums are slower,JDK-9900001,Resolved,Fixed,04/Mar/24 1:05 PM,23,"A wombat, twice.",05/Mar/24 9:00 AM;bo;A numbat`+"\r\n")
	f.importText("list.json", `[{"number": 7, "title": "Totals are slower", "body": "A quokka.", "state": "OPEN",
		"url": "https://github.com/example/tide/issues/7",
		"comments": [{"body": "A dingo.", "url": "https://github.com/example/tide/issues/7#issuecomment-1"}]}]`)
	f.importText("pr.json", `{"title": "Batch the totals", "body": "A bilby.", "state": "MERGED", "url": "https://github.com/example/tide/pull/8"}`)
	f.importText("cloud.json", `{"issues": [{"key": "PERF-3", "self": "https://example.atlassian.net/rest/api/3/issue/3", "fields": {"summary": "Slow",
		"description": {"type": "doc", "content": [{"type": "paragraph", "content": [{"type": "text", "text": "An echidna."}]}]}}}]}`)
	for word, id := range map[string]string{
		"wombat fixed:23": "JDK-9900001", "numbat": "JDK-9900001", "quokka": "example/tide#7", "dingo": "example/tide#7",
		"bilby": "example/tide#8", "echidna": "PERF-3",
	} {
		if out := f.output("search", "--json", word); !strings.Contains(out, `"total": 1,`) || !strings.Contains(out, `"`+id+`"`) {
			t.Errorf("%s should find %s:\n%s", word, id, out)
		}
	}
}
