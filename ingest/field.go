package ingest

import (
	"cmp"
	"encoding/json"
	"math/bits"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
)

// A field is a part of an issue that an export can leave out. Left out, it is not known to be empty.
type field struct {
	jira, xml, github string // its name in each format
	take              func(p, from *Post)
}

var fields = [...]field{
	{"security", "security", "", func(_, _ *Post) {}}, // package combine decides on it
	{"summary", "summary", "title", func(p, from *Post) { p.Title = from.Title }},
	{"reporter", "reporter", "user", func(p, from *Post) { p.Author, p.Bot = from.Author, from.Bot }},
	{"created", "created", "created_at", func(p, from *Post) { p.Date = from.Date }},
	{"description", "description", "body", func(p, from *Post) {
		p.Body, p.Footer, p.description, p.typed = from.Body, from.Footer, from.description, from.typed
	}},
	{"environment", "environment", "", func(p, from *Post) { p.environment = from.environment }},
	{"issuetype", "type", "", func(p, from *Post) { p.Issue.Type = from.Issue.Type }},
	{"status", "status", "state", func(p, from *Post) { p.Issue.Status = from.Issue.Status }},
	{"resolution", "resolution", "", func(p, from *Post) { p.Issue.Resolution = from.Issue.Resolution }},
	{"resolutiondate", "resolved", "closed_at", func(p, from *Post) { p.Issue.Resolved = from.Issue.Resolved }},
	{"priority", "priority", "", func(p, from *Post) { p.Issue.Priority = from.Issue.Priority }},
	{"labels", "labels", "labels", func(p, from *Post) { p.Issue.Labels = from.Issue.Labels }},
	{"components", "component", "", func(p, from *Post) { p.Issue.Components = from.Issue.Components }},
	{"versions", "version", "", func(p, from *Post) { p.Issue.Affects = from.Issue.Affects }},
	{"fixVersions", "fixVersion", "", func(p, from *Post) { p.Issue.FixVersions = from.Issue.FixVersions }},
	{"issuelinks", "issuelinks", "", func(p, from *Post) { p.Issue.Links = from.Issue.Links }},
	custom("customfield_10000", func(p, from *Post) { p.Issue.CPU = from.Issue.CPU }),
	custom("customfield_10003", func(p, from *Post) { p.Issue.IntroBuild = from.Issue.IntroBuild }),
	custom("customfield_10004", func(p, from *Post) { p.Issue.IntroducedIn = from.Issue.IntroducedIn }),
	custom("customfield_10005", func(p, from *Post) { p.Issue.OS = from.Issue.OS }),
	custom("customfield_10006", func(p, from *Post) { p.Issue.FixBuild = from.Issue.FixBuild }),
	custom("customfield_10008", func(p, from *Post) { p.Issue.Subcomponent = from.Issue.Subcomponent }),
	custom("customfield_10100", func(p, from *Post) { p.Issue.Verification = from.Issue.Verification }),
}

func custom(id string, take func(p, from *Post)) field { return field{id, id, "", take} }

// A fieldSet has a bit for each of [fields].
type fieldSet uint32

func fieldsWhere(match func(*field) bool) (set fieldSet) {
	for i := range fields {
		if match(&fields[i]) {
			set |= 1 << i
		}
	}
	return set
}

func fieldNamed(name string) fieldSet {
	return fieldsWhere(func(f *field) bool { return f.jira == name })
}

var (
	securityField   = fieldNamed("security")
	stateField      = fieldNamed("status")
	resolutionField = fieldNamed("resolution")
	resolvedField   = fieldNamed("resolutiondate")
)

// jsonKeys reads which keys an object has, and none of their values.
type jsonKeys map[string]anyValue

type anyValue struct{}

func (anyValue) UnmarshalJSON([]byte) error { return nil }

func (k jsonKeys) lacks(key string) bool {
	_, ok := k[key]
	return !ok && key != ""
}

func absentFromGitHub(data []byte) fieldSet {
	var keys jsonKeys
	_ = json.Unmarshal(data, &keys) // it has been read once already
	return fieldsWhere(func(f *field) bool { return keys.lacks(f.github) })
}

// The statuses of Jira's and GitHub's own workflows that no resolved issue has.
var openStatuses = []string{"new", "open", "reopened", "in progress", "to do"}

// setAbsent notes what an issue's copy leaves out, but for what follows from the rest.
func (p *Post) setAbsent(absent fieldSet) {
	unresolved := absent&stateField == 0 && slices.Contains(openStatuses, strings.ToLower(p.Issue.Status))
	unresolved = unresolved || p.Source == "jira" && absent&resolutionField == 0 && p.Issue.Resolution == ""
	if p.absent = absent; unresolved {
		p.absent &^= resolutionField | resolvedField
	}
}

// Lacks returns how many fields this copy of an issue leaves out.
func (p *Post) Lacks() int { return bits.OnesCount32(uint32(p.absent)) }

// SaysIfPrivate reports whether a tracker's copy with an empty Private says that it is public, or only leaves that out.
func (p *Post) SaysIfPrivate() bool { return p.absent&securityField == 0 }

// Fill gives p the fields that it leaves out and an earlier copy has. It changes nothing that p points to.
func (p *Post) Fill(from *Post) {
	gained := p.absent &^ from.absent
	if gained == 0 || p.Issue == nil {
		return
	}
	if from.Issue == nil { // the mail that announced a pull request
		p.Title, p.Body = cmp.Or(p.Title, from.Title), cmp.Or(p.Body, from.Body)
		return
	}
	issue := *p.Issue
	p.Issue, p.absent = &issue, p.absent&^gained
	for i := range fields {
		if gained&(1<<i) != 0 {
			fields[i].take(p, from)
		}
	}
	if p.Source == "jira" {
		p.finishJiraIssue()
		p.Body = cutText(p.Body)
		p.joinOnSite()
	} else if p.Issue.Status == "Closed" && from.Issue.Status == "Integrated" {
		p.Issue.Status = "Integrated" // nothing undoes that, and this copy may lack the label or date that tells
	}
}

// finishJiraIssue sets what depends on several fields.
func (p *Post) finishJiraIssue() {
	p.Body, p.Markdown = p.description, p.typed && p.Issue.Type == "JEP"
	if p.environment != "" {
		p.Body = email.Trim(p.Body + "\n\nEnvironment:\n" + p.environment)
	}
	p.Topic, p.Joins = cmp.Or(p.Issue.mainIssue(), p.Key), nil
	p.join(p.Topic)
}
