package ingesttest

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
)

// A Bug is one Jira issue. The other side of each of its links is served too.
type Bug struct {
	Key, Summary, Description string
	Label, FixVersion         string // several are parted by spaces
	BackportOf, Parent        string
	Comments                  []string
	Commenters                []string // the logins for Comments, if they matter
	Created, Updated          time.Time
	Hidden                    bool
	// Issue has the other fields. With a FixVersion, its Resolution is "Fixed" by default.
	Issue ingest.Issue
}

// A linkType is one of JBS's.
type linkType struct {
	Name    string `json:"name"`
	Inward  string `json:"inward"`
	Outward string `json:"outward"`
}

var linkTypes = []linkType{
	{"Backport", "backport of", "backported by"},
	{"Relates", "relates to", "relates to"},
	{"Duplicate", "duplicates", "duplicates"},
	{"Causes", "caused by", "causes"},
	{"Blocks", "is blocked by", "blocks"},
	{"CSR", "csr of", "csr for"},
	{"Cloners", "is cloned by", "clones"},
}

type jiraLink struct {
	Type    linkType   `json:"type"`
	Inward  *jiraIssue `json:"inwardIssue,omitempty"`
	Outward *jiraIssue `json:"outwardIssue,omitempty"`
}

func (b *Bug) kind() string {
	switch {
	case b.BackportOf != "":
		return "Backport"
	case b.Parent != "":
		return "Sub-task"
	}
	return cmp.Or(b.Issue.Type, "Bug")
}

func (b *Bug) ownLinks() []ingest.IssueLink {
	if b.BackportOf == "" {
		return b.Issue.Links
	}
	return append([]ingest.IssueLink{{Phrase: "backport of", Key: b.BackportOf}}, b.Issue.Links...)
}

func (b *Bug) created() string {
	return jiraTime(cmp.Or(b.Created, time.Date(2019, 3, 2, 9, 0, 0, 0, time.UTC)))
}

func jiraTime(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000-0700") }

func (j *Jira) comments(b Bug, offset int) jiraPage {
	var all []jiraComment
	for i, body := range b.Comments {
		login := "bexample"
		if i < len(b.Commenters) {
			login = b.Commenters[i]
		}
		all = append(all, jiraComment{strconv.Itoa(1000 + i), jiraName{login}, body, b.created(), b.created()})
	}
	return jiraPage{StartAt: offset, Total: len(all), Comments: window(all, offset, j.CommentCap)}
}

// render includes only the fields that were named. One without a value is null.
func (j *Jira) render(b Bug, fields string) jiraIssue {
	issue, wanted, i := jiraIssue{Key: b.Key, Fields: map[string]json.RawMessage{}}, strings.Split(fields, ","), b.Issue
	set := func(name string, value any) {
		if slices.Contains(wanted, name) {
			issue.Fields[name], _ = json.Marshal(value)
		}
	}
	if b.FixVersion != "" {
		i.Resolution, i.FixVersions = cmp.Or(i.Resolution, "Fixed"), strings.Fields(b.FixVersion)
	}
	set("summary", b.Summary)
	set("description", b.Description)
	set("created", b.created())
	set("updated", jiraTime(b.Updated))
	set("labels", strings.Fields(b.Label))
	set("comment", j.comments(b, 0))
	for name, value := range map[string]string{
		"issuetype": b.kind(), "reporter": "aexample", "status": i.Status, "resolution": i.Resolution, "priority": i.Priority,
		"customfield_10003": i.IntroBuild, "customfield_10004": i.IntroducedIn, "customfield_10006": i.FixBuild,
		"customfield_10008": i.Subcomponent, "customfield_10100": i.Verification,
	} {
		if set(name, nil); value != "" {
			set(name, jiraName{value})
		}
	}
	for name, values := range map[string][]string{
		"components": i.Components, "versions": i.Affects, "fixVersions": i.FixVersions, "customfield_10000": i.CPU, "customfield_10005": i.OS,
	} {
		names := []jiraName{}
		for _, value := range values {
			names = append(names, jiraName{value})
		}
		set(name, names)
	}
	if set("resolutiondate", nil); !i.Resolved.IsZero() {
		set("resolutiondate", jiraTime(i.Resolved))
	}
	if b.Parent != "" {
		set("parent", j.brief(b.Parent))
	}
	if slices.Contains(wanted, "issuelinks") || slices.Contains(wanted, "subtasks") {
		links, subtasks := j.links(&b)
		set("issuelinks", links)
		set("subtasks", subtasks)
	}
	return issue
}

// brief is an issue as a link shows it.
func (j *Jira) brief(key string) *jiraIssue {
	issue := &jiraIssue{Key: key}
	if bug := j.find(key); bug != nil {
		summary, _ := json.Marshal(bug.Summary)
		issue.Fields = map[string]json.RawMessage{"summary": summary}
	}
	return issue
}

func (j *Jira) links(b *Bug) (links []jiraLink, subtasks []*jiraIssue) {
	links, subtasks = []jiraLink{}, []*jiraIssue{}
	seen := map[[2]string]bool{}
	add := func(phrase, key string, own bool) {
		i := slices.IndexFunc(linkTypes, func(t linkType) bool { return t.Inward == phrase || t.Outward == phrase })
		if i < 0 || seen[[2]string{linkTypes[i].Name, key}] {
			return
		}
		link := jiraLink{Type: linkTypes[i], Outward: j.brief(key)}
		if (link.Type.Inward == phrase) == own {
			link.Inward, link.Outward = link.Outward, nil
		}
		links, seen[[2]string{link.Type.Name, key}] = append(links, link), true
	}
	for _, link := range b.ownLinks() {
		add(link.Phrase, link.Key, true)
	}
	for i := range j.Bugs {
		other := &j.Bugs[i]
		for _, link := range other.ownLinks() {
			if link.Key == b.Key {
				add(link.Phrase, other.Key, false)
			}
		}
		if other.Parent == b.Key {
			subtasks = append(subtasks, j.brief(other.Key))
		}
	}
	return links, subtasks
}
