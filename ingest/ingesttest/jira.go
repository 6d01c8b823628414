package ingesttest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A Bug is one Jira issue.
type Bug struct {
	Key, Summary, Description string
	Label, FixVersion         string
	BackportOf                string
	Comments                  []string
	Updated                   time.Time
	Hidden                    bool
}

// The limits of the Jira stand-in, low so that small tests reach them.
const (
	jiraPageCap   = 7
	jiraOffsetCap = 40
	commentCap    = 3
)

// A Jira serves REST v2. Its JQL is clauses joined by AND.
type Jira struct {
	Server
	Bugs []Bug
	// Lax ignores conditions on "updated" and the limit on offsets.
	Lax bool
}

// NewJira starts a site with these issues.
func NewJira(t testing.TB, bugs ...Bug) *Jira {
	j := &Jira{Bugs: bugs}
	mux := http.NewServeMux()
	mux.HandleFunc("/rest/api/2/search", j.search)
	mux.HandleFunc("/rest/api/2/issue/{key}", j.issue)
	mux.HandleFunc("/rest/api/2/issue/{key}/comment", j.issue)
	j.start(t, mux)
	return j
}

type jiraError struct {
	Messages []string `json:"errorMessages"`
}

type jiraName struct {
	Name string `json:"name"`
}

type jiraIssue struct {
	Key    string                     `json:"key"`
	Fields map[string]json.RawMessage `json:"fields,omitempty"`
}

type jiraComment struct {
	ID      string   `json:"id"`
	Author  jiraName `json:"author"`
	Body    string   `json:"body"`
	Created string   `json:"created"`
	Updated string   `json:"updated"`
}

type jiraPage struct {
	StartAt  int           `json:"startAt"`
	Total    int           `json:"total"`
	Issues   []jiraIssue   `json:"issues,omitzero"`
	Comments []jiraComment `json:"comments,omitzero"`
}

const jiraCreated = "2019-03-02T09:00:00.000+0000"

func (j *Jira) search(w http.ResponseWriter, r *http.Request) {
	where, order, _ := strings.Cut(r.FormValue("jql"), "ORDER BY ")
	bugs, err := j.selected(where)
	page := jiraPage{StartAt: number(r, "startAt", 0), Total: len(bugs), Issues: []jiraIssue{}}
	if page.StartAt > jiraOffsetCap && !j.Lax {
		err = errors.New("the offset is too large")
	}
	if err != nil {
		writeJSON(w, http.StatusBadRequest, jiraError{[]string{err.Error()}})
		return
	}
	if order == "updated DESC, key DESC" {
		slices.SortFunc(bugs, func(a, b Bug) int { return cmp.Or(b.Updated.Compare(a.Updated), cmp.Compare(b.Key, a.Key)) })
	}
	for _, bug := range window(bugs, page.StartAt, min(number(r, "maxResults", 50), jiraPageCap)) {
		page.Issues = append(page.Issues, j.render(bug, r.FormValue("fields")))
	}
	writeJSON(w, http.StatusOK, page)
}

var clauseRE = regexp.MustCompile(`^(\w+) (=|!=|>=|<=|in) \(?(.+)$`)

func (j *Jira) selected(where string) ([]Bug, error) {
	bugs := slices.DeleteFunc(slices.Clone(j.Bugs), func(b Bug) bool { return b.Hidden })
	for clause := range strings.SplitSeq(where, " AND ") {
		if clause = strings.Trim(clause, "() "); clause == "" {
			continue
		}
		m := clauseRE.FindStringSubmatch(clause)
		if m == nil {
			return nil, fmt.Errorf("error in the JQL query: %s", clause)
		}
		keep, err := j.condition(m[1], m[2], m[3])
		if err != nil {
			return nil, err
		}
		bugs = slices.DeleteFunc(bugs, func(b Bug) bool { return !keep(b) })
	}
	return bugs, nil
}

func (j *Jira) condition(field, op, value string) (func(Bug) bool, error) {
	switch field {
	case "project":
		return func(b Bug) bool { return strings.HasPrefix(b.Key, value+"-") }, nil
	case "labels":
		return func(b Bug) bool { return b.Label == value }, nil
	case "issuetype":
		return func(b Bug) bool { return (b.kind() == value) == (op == "=") }, nil
	case "key":
		keys := strings.Split(value, ", ")
		if i := slices.IndexFunc(keys, func(key string) bool { return j.find(key) == nil }); i >= 0 {
			return nil, fmt.Errorf("an issue with key '%s' does not exist", keys[i])
		}
		return func(b Bug) bool { return slices.Contains(keys, b.Key) }, nil
	case "updated":
		at, err := jqlTime(value)
		return func(b Bug) bool {
			return j.Lax || op == ">=" && !b.Updated.Before(at) || op == "<=" && !b.Updated.After(at)
		}, err
	}
	return nil, fmt.Errorf("field '%s' does not exist", field)
}

// jqlTime reads a quoted date in the site's zone, not the caller's.
func jqlTime(value string) (time.Time, error) {
	if ms, err := strconv.ParseInt(value, 10, 64); err == nil {
		return time.UnixMilli(ms), nil
	}
	return time.ParseInLocation(`"2006/01/02 15:04"`, value, time.FixedZone("PST", -8*60*60))
}

func (j *Jira) find(key string) *Bug {
	if i := slices.IndexFunc(j.Bugs, func(b Bug) bool { return b.Key == key && !b.Hidden }); i >= 0 {
		return &j.Bugs[i]
	}
	return nil
}

func (j *Jira) issue(w http.ResponseWriter, r *http.Request) {
	switch bug := j.find(r.PathValue("key")); {
	case bug == nil:
		writeJSON(w, http.StatusUnauthorized, jiraError{[]string{"You do not have the permission to see the specified issue."}})
	case strings.HasSuffix(r.URL.Path, "/comment"):
		writeJSON(w, http.StatusOK, bug.comments(number(r, "startAt", 0)))
	default:
		writeJSON(w, http.StatusOK, j.render(*bug, r.FormValue("fields")))
	}
}

func (b Bug) kind() string {
	if b.BackportOf != "" {
		return "Backport"
	}
	return "Bug"
}

func (b Bug) comments(offset int) jiraPage {
	var all []jiraComment
	for i, body := range b.Comments {
		all = append(all, jiraComment{strconv.Itoa(1000 + i), jiraName{"bexample"}, body, jiraCreated, jiraCreated})
	}
	return jiraPage{StartAt: offset, Total: len(all), Comments: window(all, offset, commentCap)}
}

// render includes only the fields that were named.
func (j *Jira) render(b Bug, fields string) jiraIssue {
	issue := jiraIssue{Key: b.Key, Fields: map[string]json.RawMessage{}}
	set := func(name string, value any) {
		if slices.Contains(strings.Split(fields, ","), name) {
			issue.Fields[name], _ = json.Marshal(value)
		}
	}
	set("summary", b.Summary)
	set("description", b.Description)
	set("issuetype", jiraName{b.kind()})
	set("reporter", jiraName{"aexample"})
	set("created", jiraCreated)
	set("updated", b.Updated.UTC().Format("2006-01-02T15:04:05.000-0700"))
	set("labels", strings.Fields(b.Label))
	set("comment", b.comments(0))
	set("issuelinks", j.links(b))
	if b.FixVersion != "" {
		set("resolution", jiraName{"Fixed"})
		set("fixVersions", []jiraName{{b.FixVersion}})
	}
	return issue
}

func (j *Jira) links(b Bug) (links []json.RawMessage) {
	add := func(side, key string) {
		links = append(links, fmt.Appendf(nil, `{"type": {"name": "Backport", "inward": "backport of", "outward": "backported by"}, %q: {"key": %q}}`, side, key))
	}
	if b.BackportOf != "" {
		add("inwardIssue", b.BackportOf)
	}
	for _, other := range j.Bugs {
		if other.BackportOf == b.Key {
			add("outwardIssue", other.Key)
		}
	}
	return links
}
