package pages

import (
	"net/http"
	"slices"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/api"
	"github.com/perflore/perflore/server/internal/route"
)

type example struct {
	Query, Meaning string
	Count          int
}

// The front page shows those that find something.
var examples = []example{
	{Query: "MemorySegment class:regression", Meaning: "Regressions around one API"},
	{Query: "slower:>2x", Meaning: "More than twice the cost"},
	{Query: "class:regression has:workaround", Meaning: "A flag is known to help"},
	{Query: "class:regression status:open", Meaning: "Still open in the tracker"},
	{Query: `reason:"hot method too big"`, Meaning: "Trees with this inlining failure"},
	{Query: "has:assembly arch:x86-64", Meaning: "Listings for one architecture"},
	{Query: "startup jdk:21", Meaning: "A symptom on one JDK"},
}

type frontView struct {
	sourcesView
	Recent   []index.Group
	Examples []example
}

// empty returns the page for an index in which nothing can be found: a new one, or one that is being rebuilt.
func (s *Site) empty(r *http.Request) (_ page, empty bool, _ error) {
	all, err := s.ix.Search(r.Context(), index.Request{Limit: 1, NoFacets: true})
	if err != nil || all.Total > 0 {
		return page{}, false, err
	}
	stats, err := s.ix.Stats(r.Context())
	view := struct {
		sourcesView
		DataOption string
	}{sourcesView{stats}, s.DataOption}
	return page{template: "empty", Section: "search", Query: r.FormValue("q"), View: view}, true, err
}

func (s *Site) front(r *http.Request) (page, error) {
	p, empty, err := s.empty(r)
	if empty || err != nil {
		return p, err
	}
	var v frontView
	if v.Stats, err = s.ix.Stats(r.Context()); err != nil {
		return page{}, err
	}
	if v.Recent, err = s.recentCases(r); err != nil {
		return page{}, err
	}
	for _, e := range examples {
		found, err := s.ix.Search(r.Context(), index.Request{Query: e.Query, Limit: 1, NoFacets: true})
		if err != nil {
			return page{}, err
		}
		if e.Count = found.Total; e.Count > 0 {
			v.Examples = append(v.Examples, e)
		}
	}
	return page{template: "front", Section: "search", Front: true, Feed: route.With("/feed", "q", regressions), View: v}, nil
}

const regressions = "class:regression"

// recentCases lists the cases that were last reported, each under its bug where that is among the reports.
func (s *Site) recentCases(r *http.Request) ([]index.Group, error) {
	const cases, threads = 8, 40
	found, err := s.ix.Search(r.Context(), index.Request{Query: regressions, Sort: "date", Limit: threads, NoFacets: true})
	if err != nil {
		return nil, err
	}
	groups := found.Groups()
	groups = groups[:min(cases, len(groups))]
	for i := range groups {
		g := &groups[i]
		if bug := slices.IndexFunc(g.Rest, func(h index.Hit) bool { return h.ID == h.CaseID }); bug >= 0 {
			g.Hit, g.Rest[bug] = g.Rest[bug], g.Hit
		}
	}
	return groups, nil
}

func help(operations []api.Operation) page {
	return page{template: "help", Title: "Help", Section: "help", View: struct {
		Fields     []index.Field
		Operations []api.Operation
	}{index.Fields(), operations}}
}
