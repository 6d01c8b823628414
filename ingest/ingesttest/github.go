package ingesttest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// The kinds of [Item]. Each but Pull is also the path of its list.
const (
	Issue         = "issues"
	Pull          = "pulls"
	Comment       = "issues/comments"
	ReviewComment = "pulls/comments"
	Review        = "pulls/reviews"
)

// An Item is an issue or pull request, or a remark on the one with its Number.
// Its id is its index plus one.
type Item struct {
	Repo, Kind  string
	Number      int
	Title, Body string
	Login       string
	Updated     time.Time
}

// The limits of the GitHub stand-in, low so that small tests reach them.
const (
	gitHubPageCap  = 6
	gitHubDeepPage = 5
)

// A GitHub serves the REST API. Issues are paged by cursor alone, and remarks by number.
type GitHub struct {
	Server
	Items []Item
	Token string // if set, it is required
	// Allowance, if not negative, is how many requests remain before Reset.
	Allowance int
	Reset     time.Time
	// Moved maps the path of a transferred issue to where it redirects.
	Moved map[string]string
	// SearchAllowance, if positive, is how many searches each second allows; GitHub counts by the minute.
	SearchAllowance int
	// SearchTimesOut, if positive, is how many hits a search can find before it gives up.
	SearchTimesOut int
	// PageCap is the most items on a page.
	PageCap int
	// Ignored are the parameters, or the search's qualifier "updated:", that have no effect.
	Ignored []string
	// NoLinks drops the Link header, as a proxy may.
	NoLinks bool

	searchSecond int64
	searches     int
}

// NewGitHub starts an API with these items.
func NewGitHub(t testing.TB, items ...Item) *GitHub {
	g := &GitHub{Items: items, Allowance: -1, PageCap: gitHubPageCap}
	g.start(t, http.HandlerFunc(g.serve))
	return g
}

type gitHubError struct {
	Message string `json:"message"`
}

func (g *GitHub) serve(w http.ResponseWriter, r *http.Request) {
	_ = r.ParseForm() // a malformed parameter is ignored too
	for _, name := range g.Ignored {
		r.Form.Del(name)
	}
	if r.URL.Path == "/search/issues" {
		g.search(w, r)
		return
	}
	spent := g.Allowance == 0
	if g.Allowance >= 0 {
		g.Allowance = max(0, g.Allowance-1)
		w.Header().Set("X-RateLimit-Remaining", strconv.Itoa(g.Allowance))
		w.Header().Set("X-RateLimit-Reset", strconv.FormatInt(g.Reset.Unix(), 10))
	}
	path := strings.Split(r.URL.Path, "/") // "", "repos", owner, name, ...
	switch {
	case g.Token != "" && r.Header.Get("Authorization") != "Bearer "+g.Token:
		writeJSON(w, http.StatusUnauthorized, gitHubError{"Bad credentials"})
	case spent:
		writeJSON(w, http.StatusForbidden, gitHubError{"API rate limit exceeded"})
	case g.Moved[r.URL.Path] != "":
		http.Redirect(w, r, g.Moved[r.URL.Path], http.StatusMovedPermanently)
	case len(path) < 5 || len(g.ids(path[2]+"/"+path[3], func(Item) bool { return true })) == 0:
		writeJSON(w, http.StatusNotFound, gitHubError{"Not Found"})
	default:
		g.route(w, r, path[2]+"/"+path[3], path[4:])
	}
}

func (g *GitHub) route(w http.ResponseWriter, r *http.Request, repo string, path []string) {
	n := 0
	if len(path) > 1 {
		if n, _ = strconv.Atoi(path[1]); n > 0 {
			path = slices.Delete(path, 1, 2)
		}
	}
	kind := strings.Join(path, "/")
	since, _ := time.Parse(time.RFC3339, r.FormValue("since"))
	ids := g.ids(repo, func(item Item) bool {
		return (item.Kind == kind || item.Kind == Pull && kind == Issue) && (n == 0 || item.Number == n) && item.Updated.After(since)
	})
	switch {
	case kind == Issue && n > 0 && len(ids) == 0:
		writeJSON(w, http.StatusGone, gitHubError{"This issue was deleted"})
	case kind == Issue && n > 0:
		writeJSON(w, http.StatusOK, g.render(ids[0]))
	case kind == Issue && r.FormValue("state") != "all":
		writeJSON(w, http.StatusOK, []gitHubObject{}) // all of ours are closed
	case kind == ReviewComment && len(ids) > g.PageCap && number(r, "per_page", 30) > 50:
		ErrorPage(w, http.StatusBadGateway)
	case number(r, "page", 1) > gitHubDeepPage:
		writeJSON(w, http.StatusUnprocessableEntity, gitHubError{"Pagination with the page parameter is not supported for large datasets"})
	default:
		g.list(w, r, ids, kind == Issue)
	}
}

func (g *GitHub) ids(repo string, keep func(Item) bool) (ids []int) {
	for i, item := range g.Items {
		if item.Repo == repo && keep(item) {
			ids = append(ids, i)
		}
	}
	return ids
}

func (g *GitHub) list(w http.ResponseWriter, r *http.Request, ids []int, byCursor bool) {
	position := func(i int) string { return fmt.Sprintf("%012d.%06d", g.Items[i].Updated.Unix(), i) }
	if r.FormValue("sort") == "updated" {
		slices.SortFunc(ids, func(a, b int) int { return cmp.Compare(position(a), position(b)) })
	}
	if r.FormValue("direction") == "desc" {
		slices.Reverse(ids)
	}
	ids = slices.DeleteFunc(ids, func(i int) bool { return position(i) <= r.FormValue("after") })
	size, page := min(number(r, "per_page", 30), g.PageCap), number(r, "page", 1)
	objects := []gitHubObject{}
	for _, i := range window(ids, (page-1)*size, size) {
		objects = append(objects, g.render(i))
	}
	if page*size < len(ids) && !g.NoLinks {
		query := r.URL.Query()
		if byCursor {
			query.Set("after", position(ids[size-1]))
		} else {
			query.Set("page", strconv.Itoa(page+1))
		}
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, r.Host, r.URL.Path, query.Encode()))
	}
	writeJSON(w, http.StatusOK, objects)
}

type gitHubObject struct {
	ID       int    `json:"id"`
	URL      string `json:"url"`
	HTMLURL  string `json:"html_url"`
	Number   int    `json:"number,omitempty"`
	Title    string `json:"title,omitempty"`
	State    string `json:"state,omitempty"`
	Body     string `json:"body"`
	Path     string `json:"path,omitempty"`
	Created  string `json:"created_at"`
	Updated  string `json:"updated_at"`
	IssueURL string `json:"issue_url,omitempty"`
	PullURL  string `json:"pull_request_url,omitempty"`
	User     struct {
		Login string `json:"login"`
	} `json:"user"`
	Comments *int      `json:"comments,omitempty"`
	Pull     *struct{} `json:"pull_request,omitempty"`
}

func (g *GitHub) render(i int) gitHubObject {
	item := g.Items[i]
	api := func(kind string, n int) string { return fmt.Sprintf("%srepos/%s/%s/%d", g.URL, item.Repo, kind, n) }
	page := func(kind string) string {
		return fmt.Sprintf("https://github.com/%s/%s/%d", item.Repo, kind, item.Number)
	}
	o := gitHubObject{ID: i + 1, URL: api(item.Kind, i+1), Body: item.Body, Created: "2019-03-02T09:00:00Z", Updated: item.Updated.UTC().Format(time.RFC3339)}
	o.User.Login = cmp.Or(item.Login, "aexample")
	switch item.Kind {
	case Issue, Pull:
		o.URL, o.HTMLURL, o.Number, o.Title, o.State = api(Issue, item.Number), page("issues"), item.Number, item.Title, "closed"
		o.Comments = new(len(g.ids(item.Repo, func(c Item) bool { return c.Kind == Comment && c.Number == item.Number })))
		if item.Kind == Pull {
			o.HTMLURL, o.Pull = page("pull"), &struct{}{}
		}
	case Comment:
		o.IssueURL, o.HTMLURL = api(Issue, item.Number), fmt.Sprint(page("issues"), "#issuecomment-", o.ID)
	case ReviewComment:
		o.Path = "src/Copy.java"
		o.PullURL, o.HTMLURL = api(Pull, item.Number), fmt.Sprint(page("pull"), "#discussion_r", o.ID)
	case Review:
		o.PullURL, o.HTMLURL = api(Pull, item.Number), fmt.Sprint(page("pull"), "#pullrequestreview-", o.ID)
	}
	return o
}
