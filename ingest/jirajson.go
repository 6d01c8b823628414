package ingest

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/limit"
)

// A restIssue is an issue from Jira's REST API, version 2.
type restIssue struct {
	Key    string `json:"key"`
	Self   string `json:"self"`
	Fields struct {
		Summary     string    `json:"summary"`
		Description string    `json:"description"`
		Environment string    `json:"environment"`
		Created     string    `json:"created"`
		Updated     string    `json:"updated"`
		Resolved    string    `json:"resolutiondate"`
		Reporter    restUser  `json:"reporter"`
		Type        restNames `json:"issuetype"`
		Status      restNames `json:"status"`
		Resolution  restNames `json:"resolution"`
		Priority    restNames `json:"priority"`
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
			InwardIssue  struct{ Key string }
			OutwardIssue struct{ Key string }
		} `json:"issuelinks"`
		Comment struct {
			Comments []struct {
				ID                     json.RawMessage
				Author                 restUser
				Body, Created, Updated string
			}
		} `json:"comment"`
	} `json:"fields"`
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
		if strings.Contains(issue.Self, "/rest/api/3/") {
			return nil, errors.New("it is from version 3 of Jira's REST API, whose texts are not plain: export it with /rest/api/2/")
		}
		return nil, err
	}
	f := &issue.Fields
	j := issue.report()
	site, _, _ := strings.Cut(issue.Self, "/rest/api/")
	if j.site = cmp.Or(r.URL, site); j.site == "" && j.hasJBSFields() {
		j.site = "https://bugs." + openJDKDomain
	}
	if j.hasJBSFields() {
		j.CPU, j.OS, j.Subcomponent = f.CPU, f.OS, f.Subcomponent.first()
		j.IntroducedIn, j.IntroBuild, j.FixBuild = f.IntroducedIn.first(), f.IntroBuild.first(), f.FixBuild.first()
		j.Verification = f.Verification.first()
	}
	for _, link := range f.Links {
		j.addLink(link.Type.Outward, link.OutwardIssue.Key)
		j.addLink(link.Type.Inward, link.InwardIssue.Key)
	}
	for _, c := range f.Comment.Comments {
		j.remarks = append(j.remarks, jiraRemark{
			id: email.Line(strings.Trim(string(c.ID), `"`)), login: cmp.Or(c.Author.Name, c.Author.Key), author: c.Author.DisplayName,
			body: c.Body, created: email.ParseDate(c.Created), updated: email.ParseDate(c.Updated),
		})
	}
	return j.posts()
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
		description: f.Description,
		environment: f.Environment,
		reporter:    cmp.Or(f.Reporter.DisplayName, f.Reporter.Name),
		created:     email.ParseDate(f.Created),
		updated:     email.ParseDate(f.Updated),
	}
}
