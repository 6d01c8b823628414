package index

import (
	"cmp"
	"context"
	"strings"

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
)

// A Request is one search.
type Request struct {
	Query string
	// Sort is "relevance", "date" (newest first), "oldest" or "updated". By default it is
	// what the query's sort: says, else relevance, or date for a query without words.
	Sort          string
	Offset, Limit int // Limit defaults to 20
	NoFacets      bool
	Facet         string // a facet of which to give many more values
}

// Results are one page of hits, with counts over all of them.
type Results struct {
	Total int   `json:"total"`
	Hits  []Hit `json:"hits"`
	// Facets has an entry for each of [Fields] that is a facet.
	Facets map[string][]FacetValue `json:"facets"`
	// CutFacets names those that have more values than are given.
	CutFacets []string `json:"cut_facets,omitempty"`
	Sort      string   `json:"sort"`
	// Widened says that some hits lack a word of the query.
	Widened bool     `json:"widened"`
	Notes   []string `json:"notes,omitempty"` // on how the query was read
	Filters []Filter `json:"-"`
	Ranked  bool     `json:"-"` // the query has words, so relevance is an order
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
	// Under is the id of the first hit on this page that is of the same case, if that is another.
	Under string `json:"under,omitempty"`
}

// Search finds threads. docs/search.md has the query language.
func (ix *Index) Search(ctx context.Context, req Request) (*Results, error) {
	req.Limit = cmp.Or(req.Limit, defaultLimit)
	if err := req.check(); err != nil {
		return nil, err
	}
	q, plan, err := ix.plan(ctx, req.Query)
	if err != nil {
		return nil, err
	}
	res := ix.newResults(ctx, req, q, plan)
	ask, widened, err := plan.Widen(ctx, ix.fulltext)
	if err != nil {
		return nil, err
	}
	res.Widened, ask.Order, ask.Offset, ask.Limit = widened, orders[res.Sort], req.Offset, req.Limit
	if !req.NoFacets {
		ask.Facets = askFacets(req.Facet)
	}
	found, err := ix.fulltext.Search(ctx, ask)
	if err != nil {
		return nil, err
	}
	if res.Total = found.Total; res.Total == 0 {
		err = ix.noteUnmatchedFilters(ctx, res, q)
	}
	if err == nil && !req.NoFacets {
		err = ix.fillFacets(ctx, res, q, ask, found)
	}
	if err == nil {
		res.Hits, err = ix.hits(ctx, found.Hits, plan)
		res.gather()
	}
	return res, err
}

var orders = map[string]fulltext.Order{
	"relevance": fulltext.ByScore, "date": fulltext.Newest, "oldest": fulltext.Oldest, "updated": fulltext.LastUpdated,
}

func (req Request) check() error {
	if req.Limit < 0 || req.Limit > maxLimit || req.Offset < 0 || req.Offset > maxDepth-req.Limit {
		return badRequest("a page holds 1 to %d hits, and pages end at hit %d; narrow the query, or export it",
			maxLimit, maxDepth)
	}
	if _, known := orders[req.Sort]; !known && req.Sort != "" {
		return badRequest("unknown sort %q (have %s)", req.Sort, strings.Join(filter.Named("sort").Choices, ", "))
	}
	if f := filter.Named(req.Facet); req.Facet != "" && (f == nil || !f.Facet || f.Name != req.Facet) {
		return badRequest("unknown facet %q; give the name of a filter that has counts, such as author", req.Facet)
	}
	return nil
}

// newResults says how the query was read.
func (ix *Index) newResults(ctx context.Context, req Request, q *query.Query, plan *query.Plan) *Results {
	res := &Results{Sort: cmp.Or(req.Sort, q.Sort, "relevance"), Notes: q.Notes, Facets: map[string][]FacetValue{}}
	if res.Ranked = plan.Ranked(); res.Sort == "relevance" && !res.Ranked {
		res.Sort = "date"
	}
	if why := ix.behind(ctx); why != "" {
		res.Notes = append(res.Notes, why)
	}
	for _, c := range q.Clauses {
		if !c.HasWords() {
			res.Filters = append(res.Filters, Filter{q.Text[c.Start:c.End], q.Without(c)})
		}
	}
	return res
}

// noteUnmatchedFilters names the filters that no thread satisfies.
// A misspelt value would otherwise read as "not a known problem".
func (ix *Index) noteUnmatchedFilters(ctx context.Context, res *Results, q *query.Query) error {
	for _, c := range q.Clauses {
		a, ok := c.Filter()
		if !ok || a.Not {
			continue
		}
		found, err := ix.fulltext.Search(ctx, fulltext.Request{Match: a.Match()})
		if err != nil {
			return err
		}
		if found.Total == 0 {
			res.Notes = append(res.Notes, "no thread at all has "+q.Text[c.Start:c.End])
		}
	}
	return nil
}

func (ix *Index) plan(ctx context.Context, text string) (*query.Query, *query.Plan, error) {
	q, err := query.Parse(text)
	if err != nil {
		return nil, nil, badRequest("%v", err)
	}
	if err := ix.searchable(ctx); err != nil {
		return nil, nil, err
	}
	err = ix.judgeCases(ctx, q)
	plan := q.Compile(func(key string) string {
		found, failure := ix.store.Summaries(ctx, []string{key})
		err = cmp.Or(err, failure)
		return found[key].Ref
	})
	return q, plan, err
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
	all := fulltext.Request{Match: plan.Strict().Match, Order: fulltext.Newest, Limit: fulltext.Everything}
	found, err := ix.fulltext.Search(ctx, all)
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
		hits[i] = Hit{
			Summary: summarize(threads[i]), TitleHighlights: words.Mark(threads[i].Title, plan.Marks),
			Snippet: best.Text, Highlights: best.Marks, Post: best.Post,
		}
		return err
	})
	return hits, err
}
