package ingest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/limit"
)

// A restIssue is an issue from Jira's REST API, version 2 or 3.
type restIssue struct {
	Key    string `json:"key"`
	Self   string `json:"self"`
	Fields struct {
		Summary     string    `json:"summary"`
		Description restText  `json:"description"`
		Environment restText  `json:"environment"`
		Created     string    `json:"created"`
		Updated     string    `json:"updated"`
		Resolved    string    `json:"resolutiondate"`
		Reporter    restUser  `json:"reporter"`
		Type        restNames `json:"issuetype"`
		Status      restNames `json:"status"`
		Resolution  restNames `json:"resolution"`
		Priority    restNames `json:"priority"`
		Security    restLevel `json:"security"`
		Labels      restNames `json:"labels"`
		Components  restNames `json:"components"`
		Versions    restNames `json:"versions"`
		FixVersions restNames `json:"fixVersions"`

		CPU          restNames `json:"customfield_10000"`
		IntroBuild   restNames `json:"customfield_10003"`
		IntroducedIn restNames `json:"customfield_10004"`
		OS           restNames `json:"customfield_10005"`
		FixBuild     restNames `json:"customfield_10006"`
		Subcomponent restNames `json:"customfield_10008"`
		Verification restNames `json:"customfield_10100"`

		Links []struct {
			Type         struct{ Inward, Outward string }
			InwardIssue  restLinked
			OutwardIssue restLinked
		} `json:"issuelinks"`
		Comment struct {
			Comments []restComment
			StartAt  int
			Total    *int
		} `json:"comment"`
	} `json:"fields"`
}

type restLinked struct {
	Key    string
	Fields struct{ Summary string }
}

type restComment struct {
	ID               json.RawMessage
	Author           restUser
	Body             restText
	Created, Updated string

	Visibility restLevel
	// Jira Service Management marks an internal note in either of these.
	JSDPublic  *bool
	Properties []struct {
		Key   string
		Value json.RawMessage
	}
}

func (c *restComment) remark() jiraRemark {
	remark := jiraRemark{
		id: email.Line(strings.Trim(string(c.ID), `"`)), login: cmp.Or(c.Author.Name, c.Author.Key), author: c.Author.DisplayName,
		body: string(c.Body), created: email.ParseDate(c.Created), updated: email.ParseDate(c.Updated), restriction: string(c.Visibility),
	}
	internal := c.JSDPublic != nil && !*c.JSDPublic
	for _, p := range c.Properties {
		internal = internal || p.Key == "sd.public.comment" && bytes.Contains(p.Value, []byte("true"))
	}
	if internal {
		remark.restriction = "internal"
	}
	return remark
}

// A restLevel names who may read something. It is empty only if that is everybody.
type restLevel string

func (l *restLevel) UnmarshalJSON(data []byte) error {
	var names restNames
	if _ = names.UnmarshalJSON(data); len(names) > 0 {
		*l = restLevel(names.first())
	} else if data[0] == '{' && bytes.Contains(data, []byte(`"id`)) { // "id" or "identifier", without a name
		*l = "unnamed"
	}
	return nil
}

type restUser struct{ Name, Key, DisplayName string }

// restNames reads a field that may be a string, an object with a name or a
// value, an array of those, or null. Any other shape is left empty, since a
// custom field can hold anything on another site.
type restNames []string

func (n *restNames) UnmarshalJSON(data []byte) error {
	var name string
	switch data[0] {
	case '"':
		_ = json.Unmarshal(data, &name)
	case '{':
		var object struct{ Name, Value string }
		_ = json.Unmarshal(data, &object)
		name = cmp.Or(object.Name, object.Value)
	case '[':
		var list []json.RawMessage
		_ = json.Unmarshal(data, &list)
		for _, element := range list {
			if element[0] != '[' {
				_ = n.UnmarshalJSON(element)
			}
		}
	}
	if name = email.Line(name); name != "" {
		*n = append(*n, name)
	}
	return nil
}

func (n restNames) first() string { return cmp.Or(n...) }

func parseJiraJSON(r Record) ([]Post, error) {
	if err := limit.CheckValues(r.Data, ",", maxRecordValues); err != nil {
		return nil, err
	}
	var issue restIssue
	if err := json.Unmarshal(r.Data, &issue); err != nil {
		return nil, err
	}
	f := &issue.Fields
	j := issue.report()
	site, _, _ := strings.Cut(issue.Self, "/rest/api/")
	j.self, j.security, j.absent = cmp.Or(site, r.URL), string(f.Security), absentFromJira(r.Data)
	// Without a total, the comments may be one page of several.
	j.allComments = f.Comment.Total != nil && f.Comment.StartAt == 0 && len(f.Comment.Comments) >= *f.Comment.Total
	if j.site = cmp.Or(r.URL, site); j.site == "" && j.hasJBSFields() {
		j.site = "https://bugs." + openJDKDomain
	}
	if j.hasJBSFields() {
		j.CPU, j.OS, j.Subcomponent = f.CPU, f.OS, f.Subcomponent.first()
		j.IntroducedIn, j.IntroBuild, j.FixBuild = f.IntroducedIn.first(), f.IntroBuild.first(), f.FixBuild.first()
		j.Verification = f.Verification.first()
	}
	for _, link := range f.Links {
		j.addLink(link.Type.Outward, link.OutwardIssue.Key, link.OutwardIssue.Fields.Summary)
		j.addLink(link.Type.Inward, link.InwardIssue.Key, link.InwardIssue.Fields.Summary)
	}
	for _, c := range f.Comment.Comments {
		j.remarks = append(j.remarks, c.remark())
	}
	return j.posts()
}

func absentFromJira(data []byte) fieldSet {
	var issue struct{ Fields jsonKeys }
	_ = json.Unmarshal(data, &issue) // it has been read once already
	return fieldsWhere(func(f *field) bool { return issue.Fields.lacks(f.jira) })
}

func (issue *restIssue) report() *jiraReport {
	f := &issue.Fields
	return &jiraReport{
		Issue: Issue{
			Key:         issue.Key,
			Type:        f.Type.first(),
			Status:      f.Status.first(),
			Resolution:  f.Resolution.first(),
			Priority:    f.Priority.first(),
			Components:  f.Components,
			Labels:      f.Labels,
			Affects:     f.Versions,
			FixVersions: f.FixVersions,
			Resolved:    email.ParseDate(f.Resolved),
		},
		rank:        rankTracker,
		summary:     f.Summary,
		description: string(f.Description),
		environment: string(f.Environment),
		reporter:    cmp.Or(f.Reporter.DisplayName, f.Reporter.Name),
		created:     email.ParseDate(f.Created),
		updated:     email.ParseDate(f.Updated),
	}
}
