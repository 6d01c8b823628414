package export_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
)

// A recipe is a query in the docs, with the result printed under it.
var recipeRE = regexp.MustCompile("(?s)```sql\n([^`]*)```\n\n```text\n([^`]*)```\n")

func page(t *testing.T, name string) string {
	t.Helper()
	return strings.ReplaceAll(read(t, repository, "docs", name), "\r\n", "\n")
}

func samePage(t *testing.T, name, want string) {
	t.Helper()
	if *update {
		must(t, os.WriteFile(repository+"/docs/"+name, []byte(want), 0o666))
	}
	got := strings.Split(page(t, name), "\n")
	for i, line := range strings.Split(want, "\n") {
		if i >= len(got) || got[i] != line {
			t.Fatalf("docs/%s:%d should be\n%s\nRun this test with -update, and review the change.", name, i+1, line)
		}
	}
}

func TestCookbook(t *testing.T) {
	text := page(t, "cookbook.md")
	if n := len(recipeRE.FindAllString(text, -1)); n < 9 || n != strings.Count(text, "```sql") {
		t.Fatalf("only %d queries have a result under them", n)
	}
	samePage(t, "cookbook.md", recipeRE.ReplaceAllStringFunc(text, func(recipe string) string {
		query := recipeRE.FindStringSubmatch(recipe)[1]
		if answer(t, demo, query) == "" {
			t.Errorf("the sample has no answer to\n%s", query)
		}
		return "```sql\n" + query + "```\n\n```text\n" + ask(t, demo, query, "table") + "```\n"
	}))
}

func TestCookbookOnAnExport(t *testing.T) {
	path := exported(t, demo, index.ExportRequest{Format: "sqlite"})
	for _, recipe := range recipeRE.FindAllStringSubmatch(page(t, "cookbook.md"), -1) {
		rows := strings.SplitN(recipe[2], "\n", 3)[2]
		got := run(t, "", "sqlite3", "-list", "-separator", " ", path, recipe[1])
		if fmt.Sprint(strings.Fields(got)) != fmt.Sprint(strings.Fields(rows)) {
			t.Errorf("%ssqlite3 gives\n%swant\n%s", recipe[1], got, rows)
		}
	}
}

func TestSchemaPage(t *testing.T) {
	const heading = "\n## Views\n"
	text, _, _ := strings.Cut(page(t, "sql.md"), heading)
	text += heading
	for _, v := range index.Views() {
		text += fmt.Sprintf("\n### %s\n\n%s\n\n| Column | Type | Meaning |\n|---|---|---|\n", v.Name, v.Description)
		for _, c := range v.Columns {
			text += fmt.Sprintf("| `%s` | %s | %s |\n", c.Name, c.Type, c.Description)
		}
	}
	samePage(t, "sql.md", text)
}
