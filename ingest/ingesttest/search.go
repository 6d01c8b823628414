package ingesttest

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The limits of GitHub's search. Its cap of 1,000 results is ten full pages.
const (
	searchPages     = 10
	searchOperators = 5
)

type searchPage struct {
	Total      int            `json:"total_count"`
	Incomplete bool           `json:"incomplete_results"`
	Items      []gitHubObject `json:"items"`
}

type validationError struct {
	gitHubError
	Errors []gitHubError `json:"errors"`
}

func (g *GitHub) search(w http.ResponseWriter, r *http.Request) {
	if !g.allowsSearch(w) {
		writeJSON(w, http.StatusForbidden, gitHubError{"API rate limit exceeded"})
		return
	}
	ids, err := g.hits(r.FormValue("q"), r.FormValue("advanced_search") == "true")
	page, size := number(r, "page", 1), min(number(r, "per_page", 30), g.PageCap)
	if page > searchPages {
		err = errors.New("only the first 1000 search results are available")
	}
	if err != nil {
		writeJSON(w, http.StatusUnprocessableEntity, validationError{gitHubError{"Validation Failed"}, []gitHubError{{err.Error()}}})
		return
	}
	results := searchPage{Items: []gitHubObject{}, Incomplete: g.SearchTimesOut > 0 && len(ids) > g.SearchTimesOut}
	if results.Incomplete {
		ids = ids[:g.SearchTimesOut]
	}
	if r.FormValue("sort") == "updated" && r.FormValue("order") == "desc" {
		slices.SortStableFunc(ids, func(a, b int) int { return g.Items[b].Updated.Compare(g.Items[a].Updated) })
	}
	results.Total = len(ids)
	for _, i := range window(ids, (page-1)*size, size) {
		results.Items = append(results.Items, g.render(i))
	}
	writeJSON(w, http.StatusOK, results)
}

func (g *GitHub) allowsSearch(w http.ResponseWriter) bool {
	if g.SearchAllowance == 0 {
		return true
	}
	if now := time.Now().Unix(); now != g.searchSecond {
		g.searchSecond, g.searches = now, 0
	}
	g.searches++
	w.Header().Set("X-RateLimit-Remaining", strconv.Itoa(max(0, g.SearchAllowance-g.searches)))
	w.Header().Set("X-RateLimit-Reset", strconv.FormatInt(g.searchSecond+1, 10))
	return g.searches <= g.SearchAllowance
}

var operatorRE = regexp.MustCompile(` (?:AND|OR|NOT) `)

func (g *GitHub) hits(query string, advanced bool) (ids []int, err error) {
	switch {
	case !strings.Contains(query, "is:issue") && !strings.Contains(query, "is:pull-request"):
		return nil, errors.New("query must include 'is:issue' or 'is:pull-request'")
	case len(operatorRE.FindAllString(query, -1)) > searchOperators:
		return nil, errors.New("more than five AND / OR / NOT operators were used")
	case !advanced && strings.Contains(query, "("):
		return nil, nil // the older search takes brackets for text
	}
	if slices.Contains(g.Ignored, "updated:") {
		query, _, _ = strings.Cut(query, " updated:")
	}
	var p queryParser[Item]
	p.operand = func() (func(Item) bool, error) { return searchTerm(p.take()) }
	holds, err := p.parse(query)
	for i, item := range g.Items {
		if err == nil && (item.Kind == Issue || item.Kind == Pull) && holds(item) {
			ids = append(ids, i)
		}
	}
	return ids, err
}

func searchTerm(term string) (func(Item) bool, error) {
	switch name, value, _ := strings.Cut(term, ":"); {
	case term == "is:issue" || term == "is:pull-request":
		return func(item Item) bool { return (item.Kind == Issue) == (value == "issue") }, nil
	case term == "is:public" || name == "in":
		return func(Item) bool { return true }, nil
	case name == "updated":
		return updatedWithin(value)
	}
	return func(item Item) bool { return strings.Contains(stems(item.Title+" "+item.Body), stems(term)) }, nil
}

// updatedWithin reads ">=FROM" or "FROM..TO". Both ends are included.
func updatedWithin(value string) (func(Item) bool, error) {
	first, last, _ := strings.Cut(strings.TrimPrefix(value, ">="), "..")
	from, err1 := time.Parse(time.RFC3339, first)
	to, err2 := time.Parse(time.RFC3339, cmp.Or(last, "2999-01-01T00:00:00Z"))
	if err1 != nil || err2 != nil || from.Year() < 1970 {
		return nil, fmt.Errorf("%q is not a recognized date/time format", value)
	}
	return func(item Item) bool {
		at := item.Updated.Truncate(time.Second)
		return !at.Before(from) && !at.After(to)
	}, nil
}
