package ingesttest

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// A Jira serves REST v2, and the JQL that the defaults use.
type Jira struct {
	Server
	Bugs []Bug
	// Lax ignores conditions on "updated" and the limit on offsets.
	Lax bool
	// Strict refuses a query that names a hidden key, even with validateQuery=false.
	Strict bool
	// The limits start low, so that small tests reach them.
	PageCap, OffsetCap, CommentCap int

	stemmed map[string]string
}

// maxRequestHead is Tomcat's default.
const maxRequestHead = 8 << 10

// NewJira starts a site with these issues.
func NewJira(t testing.TB, bugs ...Bug) *Jira {
	j := &Jira{Bugs: bugs, PageCap: 7, OffsetCap: 40, CommentCap: 3, stemmed: map[string]string{}}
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

func (j *Jira) search(w http.ResponseWriter, r *http.Request) {
	where, order, _ := strings.Cut(r.FormValue("jql"), "ORDER BY ")
	bugs, err := j.selected(where, j.Strict || r.FormValue("validateQuery") != "false")
	page := jiraPage{StartAt: number(r, "startAt", 0), Total: len(bugs), Issues: []jiraIssue{}}
	if page.StartAt > j.OffsetCap && !j.Lax {
		err = errors.New("the offset is too large")
	}
	if len(r.RequestURI) > maxRequestHead {
		err = errors.New("the request header is too large")
	}
	if err != nil {
		writeJSON(w, http.StatusBadRequest, jiraError{[]string{err.Error()}})
		return
	}
	if order == "updated DESC, key DESC" {
		slices.SortFunc(bugs, func(a, b Bug) int { return cmp.Or(b.Updated.Compare(a.Updated), cmp.Compare(b.Key, a.Key)) })
	}
	for _, bug := range window(bugs, page.StartAt, min(number(r, "maxResults", 50), j.PageCap)) {
		page.Issues = append(page.Issues, j.render(bug, r.FormValue("fields")))
	}
	writeJSON(w, http.StatusOK, page)
}

func (j *Jira) find(key string) *Bug {
	for i := range j.Bugs {
		if bug := &j.Bugs[i]; bug.Key == key && !bug.Hidden {
			return bug
		}
	}
	return nil
}

func (j *Jira) issue(w http.ResponseWriter, r *http.Request) {
	switch bug := j.find(r.PathValue("key")); {
	case bug == nil:
		writeJSON(w, http.StatusUnauthorized, jiraError{[]string{"You do not have the permission to see the specified issue."}})
	case strings.HasSuffix(r.URL.Path, "/comment"):
		writeJSON(w, http.StatusOK, j.comments(*bug, number(r, "startAt", 0)))
	default:
		writeJSON(w, http.StatusOK, j.render(*bug, r.FormValue("fields")))
	}
}
