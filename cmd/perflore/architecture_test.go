package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestArchitectureMapNamesFilesThatExist(t *testing.T) {
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "\n## Map\n")
	rows := regexp.MustCompile("(?m)^\\| `(.+?)` \\| (.*)").FindAllStringSubmatch(table, -1)
	if len(rows) < 50 {
		t.Fatalf("only %d rows", len(rows))
	}
	notFiles := strings.NewReplacer("`jvm.options`", "", "`perflore.toml`", "", "a `forget`", "", "of `similar`", "")
	for _, row := range rows {
		for _, name := range regexp.MustCompile("`([a-z.][a-z_./]*)`").FindAllStringSubmatch(notFiles.Replace(row[2]), -1) {
			if found, _ := filepath.Glob(filepath.Join("../..", row[1], name[1]+"*")); len(found) == 0 {
				t.Errorf("%s has no %s", row[1], name[1])
			}
		}
	}
}
