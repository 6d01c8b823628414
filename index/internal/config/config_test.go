package config

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

const example = `
[[mail]]
list = "demo-dev"
url = "http://lists.example.org/pipermail/demo-dev/index.html"
since = 2024-03-15

[[mail]]
List = "Demo-Dev@openjdk.org"
archive = "HyperKitty"

[[jira]]
url = "https://issues.example.org/jira/"
jql = """
summary ~ "größer <5%"
"""
token_env = "EXAMPLE_TOKEN"

[[github]]
repo = "example/inside"
api = "https://git.example.org/api/v3"
reviews = true

[[github]]
repo = "https://github.com/example/vm.git"

[sync]
requests_per_second = 10
since = "2y"

[search]
opensearch = "http://127.0.0.1:9200"
replicas = 2
`

func parse(t *testing.T, text string) *Config {
	t.Helper()
	c, err := Parse([]byte(text))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return c
}

func TestDefaultsAreFilledIn(t *testing.T) {
	c, builtIn := parse(t, example), Default()
	for _, pair := range [][2]string{
		{c.Mail[0].Archive + " " + c.Mail[0].URL.String(), "pipermail http://lists.example.org/pipermail/demo-dev/"},
		{c.Mail[0].Since.At.Format(time.RFC3339), "2024-03-15T00:00:00Z"},
		{c.Mail[1].Name + " " + c.Mail[1].URL.String(), "demo-dev-2 https://mail.openjdk.org/archives/list/demo-dev@openjdk.org/"},
		{c.Jira[0].Name + " " + c.Jira[0].URL.String(), "jira https://issues.example.org/jira"},
		{c.GitHub[0].TokenEnv, ""},
		{c.GitHub[1].Name + " " + c.GitHub[1].TokenEnv, "example/vm GITHUB_TOKEN"},
		{builtIn.Jira[0].Name + " " + builtIn.Jira[0].JQL, "jbs " + jbsQuery},
		{builtIn.Mail[2].Name + " " + builtIn.GitHub[1].API.String(), "hotspot-compiler-dev https://api.github.com/"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %q, want %q", pair[0], pair[1])
		}
	}
}

func TestPrintedFileReadsBack(t *testing.T) {
	for _, c := range []*Config{Default(), parse(t, example), parse(t, "")} {
		var text strings.Builder
		if err := c.Print(&text, "odd\nfolder/"+File); err != nil {
			t.Fatal(err)
		}
		if got := parse(t, text.String()); !reflect.DeepEqual(got, c) {
			t.Errorf("got %+v\nwant %+v", got, c)
		}
	}
}

func TestFilesAsWindowsSavesThem(t *testing.T) {
	crlf := strings.ReplaceAll(example, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, text := range []string{crlf, "\ufeff" + crlf, utf16} {
		if got, want := parse(t, text), parse(t, example); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"[[mail]]\nlist = 'a'\nulr = 'b'":                `line 3: unknown key "mail.ulr" (have name, since, private, list, archive, url)`,
		"[serach]":                                       `unknown key "serach" (have mail, jira, github, sync, search)`,
		"[sync]\ncitations = 'many'":                     "line 2",
		"[[mail]]\nlist = 'a'\n[[mail]]":                 `[[mail]] number 2: list is ""`,
		"[[mail]]\nlist = 'a'\narchive = 'mbox'":         `archive is "mbox"`,
		"[[jira]]":                                       "url is missing",
		"[[jira]]\nurl = 'bugs.example.org'":             "line 2: \"bugs.example.org\" is not an address",
		"[[jira]]\nurl = 'https://a:secret@example.org'": "https://a:xxxxx@example.org must not hold a login",
		"[[github]]\nrepo = 'example/..'":                `repo is "example/.."`,
		"[sync]\nrequests_per_second = 0":                "requests_per_second must be above 0",
		"[sync]\nsince = '01/02/2024'":                   `"01/02/2024" is not a date`,
		"[sync]\nsince = '2024-02-30'":                   `"2024-02-30" is not a date`,
		"[search]\nopensearch = 'https://a:b@localhost'": "must not hold a login",
		"[search]\nshards = 0":                           "shards must be",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error = %v, want %q", text, err, want)
		}
	}
}

func TestDates(t *testing.T) {
	today := time.Now().UTC()
	for text, want := range map[string]string{
		"2024": "2024-01-01", "2024-3": "2024-03-01", "2024/03/05": "2024-03-05", "2024-03-05T10:00:00Z": "2024-03-05",
		"90d": today.AddDate(0, 0, -90).Format(time.DateOnly), "2 Years": today.AddDate(-2, 0, 0).Format(time.DateOnly),
	} {
		var d Date
		if err := d.UnmarshalText([]byte(text)); err != nil || d.At.Format(time.DateOnly) != want {
			t.Errorf("%s: got %s, %v; want %s", text, d.At, err, want)
		}
	}
}
