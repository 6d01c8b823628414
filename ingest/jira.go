package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/limit"
)

// A jiraReport is an issue with its comments, as read from either XML or JSON.
type jiraReport struct {
	Issue
	site                              string // the address of its pages
	self                              string // an address that the site itself gave
	security                          string // its level
	absent                            fieldSet
	allComments                       bool
	rank                              int
	summary, description, environment string
	reporter                          string
	created, updated                  time.Time
	remarks                           []jiraRemark
}

type jiraRemark struct {
	id, login, author, body string
	restriction             string // the role or group that may read it
	created, updated        time.Time
}

// keyEnd is what follows the issue's key in the comment's.
func (c jiraRemark) keyEnd() string {
	if c.id != "" {
		return c.id
	}
	return hashKey("", c.created.Format(time.RFC3339)+cleanText(c.body))
}

// The accounts of JBS's bots, and of the Apache Software Foundation's.
var jiraBots = []string{"roboduke", "dukebot", "hgupdate", "hadoopqa", "genericqa", "hiveqa", "hudson", "githubbot", "jira-bot"}

func (j *jiraReport) posts() ([]Post, error) {
	j.Key = strings.ToUpper(strings.TrimSpace(j.Key))
	if !isIssueKey(j.Key) {
		return nil, errors.New("it has no issue key")
	}
	if len(j.remarks) > maxComments {
		return nil, fmt.Errorf("%s is %w of %d comments", j.Key, limit.Err, maxComments)
	}
	j.site, j.summary = clip(j.site, maxNameSize), clip(j.summary, maxNameSize)
	first := j.opening()
	posts := append(make([]Post, 0, 1+len(j.remarks)), first)
	// JBS's XML lists the newest comment first.
	slices.SortStableFunc(j.remarks, func(a, b jiraRemark) int {
		return cmp.Or(a.created.Compare(b.created), cmp.Compare(len(a.id), len(b.id)), cmp.Compare(a.id, b.id))
	})
	for _, c := range j.remarks {
		posts = append(posts, c.post(&first))
	}
	return posts, nil
}

func isIssueKey(key string) bool { return len(key) <= maxNameSize && jiraRefRE.MatchString(key) }

func (j *jiraReport) opening() Post {
	project, _, _ := strings.Cut(j.Key, "-")
	issue := j.Issue
	p := Post{
		Key:    j.Key,
		Site:   SiteOf(j.self, j.Key),
		Edited: j.updated.Truncate(time.Second), // as XML has it, so that Rank decides between the two
		Rank:   j.rank,
		Source: "jira",
		List:   project,
		Title:  email.Line(j.summary),
		Author: email.Line(j.reporter),
		Date:   j.created,
		Issue:  &issue,

		AllComments: j.allComments,
		description: cleanText(j.description),
		environment: cleanText(j.environment),
		typed:       j.rank == rankTracker,
	}
	if j.security != "" {
		p.Private, p.Withheld = securityLevel, j.security == withheld
	}
	if j.site != "" {
		p.URL = strings.TrimSuffix(j.site, "/") + "/browse/" + j.Key
	}
	p.setAbsent(j.absent)
	p.finishJiraIssue()
	return p
}

// mainIssue returns the issue that a backport belongs to. People also link
// separate bugs with "backport of", and those stay separate.
func (i *Issue) mainIssue() string {
	if !strings.EqualFold(i.Type, "Backport") {
		return ""
	}
	for _, link := range i.Links {
		if link.Phrase == "backport of" {
			return link.Key
		}
	}
	return ""
}

func (j *jiraReport) addLink(phrase, key, summary string) {
	if key = strings.ToUpper(strings.TrimSpace(key)); isIssueKey(key) {
		j.Links = append(j.Links, IssueLink{strings.ToLower(email.Line(phrase)), key, email.Line(clip(summary, maxNameSize))})
	}
}

// setCustomField keeps the fields that JBS adds to Jira.
func (j *jiraReport) setCustomField(id string, values []string) {
	if len(values) == 0 || !j.hasJBSFields() {
		return
	}
	switch id {
	case "customfield_10000":
		j.CPU = values
	case "customfield_10003":
		j.IntroBuild = values[0]
	case "customfield_10004":
		j.IntroducedIn = values[0]
	case "customfield_10005":
		j.OS = values
	case "customfield_10006":
		j.FixBuild = values[0]
	case "customfield_10008":
		j.Subcomponent = values[0]
	case "customfield_10100":
		j.Verification = values[0]
	}
}

// hasJBSFields keeps another site's customfield_10000 from being read as a CPU.
func (j *jiraReport) hasJBSFields() bool {
	return strings.HasPrefix(strings.ToUpper(j.Key), "JDK-") || strings.Contains(j.site, "//bugs.openjdk.")
}

func (c jiraRemark) post(issue *Post) Post {
	p := Post{
		Key:    issue.Key + "/" + c.keyEnd(),
		Parent: issue.Key,
		Topic:  issue.Topic,
		Site:   issue.Site,
		Edited: issue.Edited, // XML dates no edit, but a later copy of the issue has the later text
		Rank:   issue.Rank,
		Source: issue.Source,
		List:   issue.List,
		Title:  issue.Title,
		Author: email.Line(clip(cmp.Or(c.author, c.login), maxNameSize)),
		Date:   c.created,
		Body:   cleanText(c.body),
		Bot:    slices.Contains(jiraBots, c.login),
	}
	if updated := c.updated.Truncate(time.Second); updated.After(p.Edited) {
		p.Edited = updated
	}
	if p.Private, p.Withheld = issue.Private, c.restriction == withheld; c.restriction != "" {
		p.Private = restrictedComment
	}
	if c.id == "" {
		p.Unnumbered, p.absent = true, securityField // a CSV does not say who may read a comment
	} else if issue.URL != "" {
		p.URL = issue.URL + "?focusedCommentId=" + c.id + "#comment-" + c.id
	}
	p.join(issue.Key, issue.Topic)
	return p
}

// cleanText makes a tracker's text fit to be a post's body.
func cleanText(s string) string { return email.Trim(email.Text([]byte(s))) }
