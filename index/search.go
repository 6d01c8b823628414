package index

import (
	"cmp"
	"context"
	"slices"

	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/parallel"
	"github.com/perflore/perflore/index/internal/query"
	"github.com/perflore/perflore/index/internal/words"
)

// Limits on a page of hits.
const (
	defaultLimit = 20
	maxLimit     = 1000
	maxDepth     = 10_000 // offset plus limit
	facetSize    = 12
	maxYears     = 60
)

// enoughHits is how many threads must have all of a query's words for it not to
// be widened. One word of two says too little to be shown beside a real hit,
// while a few long threads have all the words of any symptom by chance.
func enoughHits(words int) int {
	switch words {
	case 2:
		return 1
	case 3:
		return 3
	}
	return 10
}

// A Request is one search.
type Request struct {
	Query string
	// Sort is "relevance", "date" (newest first) or "oldest". By default it is
	// what the query's sort: says, else relevance, or date for a query without words.
	Sort          string
	Offset, Limit int // Limit defaults to 20
	NoFacets      bool
	NoWidening    bool // every hit has all the words
}

// Results are one page of hits, with counts over all of them.
type Results struct {
	Total int   `json:"total"`
	Hits  []Hit `json:"hits"`
	// Facets has an entry for each of [Fields] that is a facet.
	Facets map[string][]FacetValue `json:"facets"`
	Sort   string                  `json:"sort"`
	// Widened says that few threads had all the words, so hits with some of them follow.
	Widened bool     `json:"widened"`
	Notes   []string `json:"notes,omitempty"` // on how the query was read
	Filters []Filter `json:"-"`
}

// A FacetValue counts the hits that a filter would keep.
type FacetValue struct {
	Value  string `json:"value"`
	Count  int    `json:"count"`
	Active bool   `json:"-"` // the query has this filter
	Toggle string `json:"-"` // the query with this filter added, or removed if active
}

// A Filter is one of a query's filters.
type Filter struct {
	Text    string // as typed
	Without string // the query less this filter
}

// A Hit is a thread that matches, with its best passage.
type Hit struct {
	Summary
	Snippet string `json:"snippet"`
	// Highlights and TitleHighlights are the byte ranges that match the query.
	Highlights      [][2]int `json:"highlights,omitempty"`
	TitleHighlights [][2]int `json:"title_highlights,omitempty"`
	Post            string   `json:"post"` // the key of the post that Snippet is from
}

// Search finds threads. docs/search.md has the query language.
func (ix *Index) Search(ctx context.Context, req Request) (*Results, error) {
	req.Limit = cmp.Or(req.Limit, defaultLimit)
	if req.Limit < 0 || req.Limit > maxLimit || req.Offset < 0 || req.Offset > maxDepth-req.Limit {
		return nil, badRequest("a page holds 1 to %d hits, and pages end at hit %d; narrow the query, or export it", maxLimit, maxDepth)
	}
	q, plan, err := ix.plan(ctx, req.Query)
	if err != nil {
		return nil, err
	}
	res := &Results{Sort: cmp.Or(req.Sort, q.Sort, "relevance"), Notes: q.Notes}
	if why := ix.behind(ctx); why != "" {
		res.Notes = append(res.Notes, why)
	}
	if res.Sort == "relevance" && !plan.Ranked() {
		res.Sort = "date"
	}
	order, ok := orders[res.Sort]
	if !ok {
		return nil, badRequest("unknown sort %q (have relevance, date, oldest)", res.Sort)
	}
	ask := plan.Strict()
	if !req.NoWidening {
		if ask, err = ix.request(ctx, plan, &res.Widened); err != nil {
			return nil, err
		}
	}
	ask.Order, ask.Offset, ask.Limit = order, req.Offset, req.Limit
	if !req.NoFacets {
		ask.Facets, ask.FacetSize = facetNames, maxYears
	}
	found, err := ix.fulltext.Search(ctx, ask)
	if err != nil {
		return nil, err
	}
	res.Total, res.Facets, res.Filters = found.Total, facets(q, ask.Facets, found), activeFilters(q)
	res.Widened = res.Widened && found.Total > 0
	if res.Hits, err = ix.hits(ctx, found.Hits, plan); err != nil || found.Total > 0 {
		return res, err
	}
	notes, err := ix.vainFilters(ctx, q)
	res.Notes = append(res.Notes, notes...)
	return res, err
}

// vainFilters names the filters that no thread satisfies. A misspelt value would otherwise read as "not a known problem".
func (ix *Index) vainFilters(ctx context.Context, q *query.Query) (notes []string, err error) {
	for _, c := range q.Clauses {
		a, ok := c.Filter()
		if !ok || a.Not {
			continue
		}
		found, err := ix.fulltext.Search(ctx, fulltext.Request{Match: a.Match()})
		if err != nil {
			return nil, err
		}
		if found.Total == 0 {
			notes = append(notes, "no thread at all has "+q.Text[c.Start:c.End])
		}
	}
	return notes, nil
}

var orders = map[string]fulltext.Order{"relevance": fulltext.ByScore, "date": fulltext.Newest, "oldest": fulltext.Oldest}

func (ix *Index) plan(ctx context.Context, text string) (*query.Query, *query.Plan, error) {
	q, err := query.Parse(text)
	if err != nil {
		return nil, nil, badRequest("%v", err)
	}
	if err := ix.searchable(ctx); err != nil {
		return nil, nil, err
	}
	plan := q.Compile(func(key string) string {
		found, failure := ix.store.Summaries(ctx, []string{key})
		err = cmp.Or(err, failure)
		return found[key].Ref
	})
	return q, plan, err
}

// request decides whether to widen. Filters have no say while anything is
// found, so that a facet's count is what choosing it gives.
func (ix *Index) request(ctx context.Context, plan *query.Plan, widened *bool) (fulltext.Request, error) {
	strict, wide := plan.Strict(), plan.Widened()
	if plan.Words() < 2 {
		return strict, nil
	}
	var err error
	count := func(n fulltext.Node) int {
		found, failure := ix.fulltext.Search(ctx, fulltext.Request{Match: n})
		err = cmp.Or(err, failure)
		return found.Total
	}
	enough := enoughHits(plan.Words())
	exact := count(strict.Match)
	if exact >= enough || exact > 0 && count(plan.AllWords()) >= enough {
		return strict, err
	}
	*widened = count(wide.Match) > exact
	return wide, err
}

// matchingIDs returns the id of every thread that has all of a query, unwidened, newest first.
func (ix *Index) matchingIDs(ctx context.Context, text string) ([]string, error) {
	q, plan, err := ix.plan(ctx, text)
	if err != nil {
		return nil, err
	}
	for _, note := range q.Notes {
		ix.opt.Log.Warn(note)
	}
	found, err := ix.fulltext.Search(ctx, fulltext.Request{Match: plan.Strict().Match, Order: fulltext.Newest, Limit: fulltext.Everything})
	return hitIDs(found.Hits), err
}

func hitIDs(hits []fulltext.Hit) []string {
	ids := make([]string, len(hits))
	for i, h := range hits {
		ids[i] = h.ID
	}
	return ids
}

func (ix *Index) hits(ctx context.Context, found []fulltext.Hit, plan *query.Plan) ([]Hit, error) {
	threads, err := ix.load(ctx, hitIDs(found))
	if err != nil {
		return nil, err
	}
	hits := make([]Hit, len(threads))
	err = parallel.ForEach(ctx, len(threads), func(i int) (err error) {
		best := words.Best(ix.store.Bodies(ctx, threads[i], &err), plan.Marks, plan.Terms)
		hits[i] = Hit{summarize(threads[i]), best.Text, best.Marks, words.Mark(threads[i].Title, plan.Marks), best.Post}
		return err
	})
	return hits, err
}

var facetNames = func() (names []string) {
	for _, f := range filter.All {
		if f.Facet {
			names = append(names, f.Name)
		}
	}
	return names
}()

func facets(q *query.Query, names []string, found fulltext.Result) map[string][]FacetValue {
	all := make(map[string][]FacetValue, len(names))
	for _, name := range names {
		values := []FacetValue{}
		for i, c := range found.Facets[name] {
			if _, active := q.Find(name, c.Term); i < facetSize || active || name == "year" {
				values = append(values, FacetValue{c.Term, c.Docs, active, q.Toggle(name, c.Term)})
			}
		}
		if name == "year" {
			slices.SortFunc(values, func(a, b FacetValue) int { return cmp.Compare(b.Value, a.Value) })
		}
		all[name] = values
	}
	return all
}

func activeFilters(q *query.Query) (active []Filter) {
	for _, c := range q.Clauses {
		if !slices.ContainsFunc(c.Any, func(a query.Atom) bool { return a.Field == "" }) {
			active = append(active, Filter{q.Text[c.Start:c.End], q.Without(c)})
		}
	}
	return active
}
