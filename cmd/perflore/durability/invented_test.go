package durability

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"
)

const (
	jbs   = "https://bugs.openjdk.org"
	north = "https://jira.north.example"
	south = "https://south.example/jira"
)

type object = map[string]any

func onDay(n int) time.Time { return time.Date(2025, 5, n, 9, 0, 0, 0, time.UTC) }

func jiraDay(n int) string { return onDay(n).Format("2006-01-02T15:04:05.000-0700") }

func asJSON(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

// thinIssue is a Jira issue as updated on a day, with only the given fields.
func thinIssue(site, key string, day int, fields object) string {
	all := object{"updated": jiraDay(day)}
	maps.Copy(all, fields)
	return asJSON(object{"key": key, "self": site + "/rest/api/2/issue/1", "fields": all})
}

// fullIssue is a fixed bug, but for the given fields.
func fullIssue(site, key string, day int, fields object) string {
	all := object{
		"summary": "Parsing is slower in JDK 21", "description": "The tokenizer is 30% slower in JDK 21 than in JDK 17.",
		"environment": "Linux", "created": jiraDay(1), "reporter": object{"displayName": "Ida Invented"},
		"issuetype": object{"name": "Bug"}, "status": object{"name": "Resolved"}, "resolution": object{"name": "Fixed"},
		"resolutiondate": jiraDay(2), "labels": []string{"performance"}, "fixVersions": []object{{"name": "23"}},
		"issuelinks": []object{}, "comment": comments(),
	}
	maps.Copy(all, fields)
	return thinIssue(site, key, day, all)
}

func comment(id int, body string) object {
	return object{"id": fmt.Sprint(id), "author": object{"displayName": "Oz Other"}, "body": body, "created": jiraDay(1)}
}

func with(o object, key string, value any) object {
	o[key] = value
	return o
}

func comments(all ...object) object {
	return object{"startAt": 0, "total": len(all), "comments": append([]object{}, all...)}
}

func linked(phrase, key string) []object {
	return []object{{"type": object{"inward": phrase}, "inwardIssue": object{"key": key}}}
}

func backportOf(key, version string) object {
	return object{"issuetype": object{"name": "Backport"}, "issuelinks": linked("backport of", key), "fixVersions": []object{{"name": version}}}
}

// xmlIssue has only the given elements.
func xmlIssue(site, key string, day int, elements string) string {
	return fmt.Sprintf(`<rss version="0.92"><channel><item><link>%s/browse/%s</link><key>%[2]s</key><updated>%s</updated>%s</item></channel></rss>`,
		site, key, onDay(day).Format(time.RFC1123Z), elements)
}

// wholeView are the elements that Jira's XML always has, unless fields were chosen.
const wholeView = `<summary>Parsing is slower in JDK 21</summary><description>The tokenizer lags.</description><environment/>
	<type>Bug</type><status>Resolved</status><resolution>Fixed</resolution><labels/><votes>0</votes><watches>1</watches><subtasks/>`

func githubIssue(host string, number, day int, fields object) string {
	all := object{"number": number, "html_url": fmt.Sprintf("https://%s/acme/lexer/issues/%d", host, number), "updated_at": onDay(day)}
	maps.Copy(all, fields)
	return asJSON(all)
}

func githubComment(host string, number, id int, body string) string {
	return asJSON(object{"id": id, "body": body, "created_at": onDay(2), "user": object{"login": "oz"},
		"html_url": fmt.Sprintf("https://%s/acme/lexer/issues/%d#issuecomment-%d", host, number, id)})
}

// A letter is one mail in an mbox.
type letter struct {
	id, answers, from, to, subject, header, body string
	day                                          int
}

const aList = "hotspot-dev@openjdk.org"

func (m letter) String() string {
	date := onDay(max(m.day, 1))
	text := fmt.Sprintf("From x@example.org %s\nFrom: %s\nDate: %s\nSubject: %s\nMessage-ID: <%s@example.org>\n",
		date.Format(time.ANSIC), cmp.Or(m.from, "Ida <ida@example.org>"), date.Format(time.RFC1123Z), cmp.Or(m.subject, "Slow parsing"), m.id)
	for _, line := range [][2]string{{"To: %s\n", m.to}, {"In-Reply-To: <%s@example.org>\n", m.answers}, {"%s\n", m.header}} {
		if line[1] != "" {
			text += fmt.Sprintf(line[0], line[1])
		}
	}
	return text + "\n" + m.body + "\n\n"
}

// files writes each text to a file of its own.
func files(t *testing.T, texts ...string) (paths []string) {
	from := newFolder(t)
	for i, text := range texts {
		paths = append(paths, from.write(fmt.Sprint("input", i), text))
	}
	return paths
}

func (f folder) take(texts ...string) outcome {
	f.t.Helper()
	return f.run(append([]string{"import"}, files(f.t, texts...)...)...)
}

// inEitherOrder imports the texts one by one, forwards and backwards, and checks both folders.
func inEitherOrder(t *testing.T, texts []string, check func(f folder)) {
	t.Helper()
	forwards, backwards := newFolder(t), newFolder(t)
	for i := range texts {
		forwards.take(texts[i])
		backwards.take(texts[len(texts)-1-i])
	}
	for _, f := range []folder{forwards, backwards} {
		check(f)
		f.wantSound()
	}
}

// wantRows compares a query's rows, each ended by ";".
func (f folder) wantRows(query, want string) {
	f.t.Helper()
	_, rows, _ := strings.Cut(f.run("sql", "--format", "csv", query).stdout, "\n")
	if got := strings.NewReplacer("\r", "", "\n", ";").Replace(rows); got != want {
		f.t.Errorf("%s\n got %s\nwant %s", query, got, want)
	}
}

// wantHits compares the ids of a search's threads.
func (f folder) wantHits(query, want string) {
	f.t.Helper()
	var results struct{ Hits []struct{ ID string } }
	must(f.t, json.Unmarshal([]byte(f.run("search", "--json", query).stdout), &results))
	var ids []string
	for _, hit := range results.Hits {
		ids = append(ids, hit.ID)
	}
	if got := strings.Join(ids, " "); got != want {
		f.t.Errorf("search %s finds %q, want %q", query, got, want)
	}
}
