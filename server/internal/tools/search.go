package tools

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/public"
)

const maxHits = 25

func hitLimit(asked int) (int, error) {
	if asked < 0 {
		return 0, public.BadRequest("limit is from 1 to %d", maxHits)
	}
	return min(cmp.Or(asked, 10), maxHits), nil
}

const searchIntro = `Find mail threads, bugs and pull requests about JVM performance. A few distinctive words work
best: a class, method, flag or symptom. In a hit, good and bad are the last good and first bad JDK, and slowdown is the
worst measured ratio of costs (2 is twice as slow). Pass a hit's id to show. A query has words, "phrases", a OR b,
-word, (brackets), and these filters:`

func searchHelp() string {
	var help strings.Builder
	help.WriteString(searchIntro)
	for _, f := range index.Fields() {
		help.WriteString("\n" + f.Name + ": " + f.Help)
		if f.Name == "has" {
			help.WriteString(" (" + strings.Join(f.Choices, ", ") + ")")
		}
	}
	return help.String()
}

type searchArgs struct {
	Query  string `json:"query" jsonschema:"words and filters, such as: MemorySegment class:regression jdk:23"`
	Sort   string `json:"sort,omitempty" jsonschema:"relevance, date, oldest or updated"`
	Limit  int    `json:"limit,omitempty" jsonschema:"hits to return: 10 by default, 25 at most"`
	Offset int    `json:"offset,omitempty" jsonschema:"hits to skip; pass next_offset to read on"`
	Facets bool   `json:"facets,omitempty" jsonschema:"also count the hits by class, JDK, year and so on"`
}

type found struct {
	Total      int                           `json:"total"`
	Notes      notes                         `json:"notes,omitempty"`
	Hits       []hit                         `json:"hits"`
	NextOffset int                           `json:"next_offset,omitempty" jsonschema:"set if more hits follow"`
	Facets     map[string][]index.FacetValue `json:"facets,omitempty"`
}

type hit struct {
	index.Summary
	Snippet string `json:"snippet"`
	Under   string `json:"under,omitempty" jsonschema:"an earlier hit of the same case; show gives the same findings for both"`
}

func (t toolbox) search(ctx context.Context, in searchArgs) (*found, error) {
	limit, err := hitLimit(in.Limit)
	if err != nil {
		return nil, err
	}
	res, err := t.ix.Search(ctx, index.Request{
		Query: in.Query, Sort: in.Sort, Limit: limit, Offset: in.Offset, NoFacets: !in.Facets,
	})
	if err != nil {
		return nil, err
	}
	told := notes(res.Notes)
	if res.Widened {
		told.add("Some of these hits lack words of the query.")
	} else if res.Total == 0 {
		told.add("%s", t.whyNothing(ctx, "No thread matches. Drop a filter or a word, or give a description to similar."))
	}
	return fit(answerBytes, limit, func(n int) *found {
		out := &found{Total: res.Total, Notes: told, Hits: []hit{}, Facets: topFacets(res.Facets)}
		for _, h := range res.Hits[:min(n, len(res.Hits))] {
			out.Hits = append(out.Hits, hit{brief(h.Summary), clip(h.Snippet, 600), h.Under})
		}
		if next := in.Offset + len(out.Hits); next < res.Total {
			out.NextOffset = next
		}
		return out
	}), nil
}

// whyNothing keeps a model from taking an empty index for proof that a problem is unknown.
func (t toolbox) whyNothing(ctx context.Context, otherwise string) string {
	if stats, err := t.ix.Stats(ctx); err == nil && stats.Threads == 0 {
		return "The index is empty. Tell the user to run 'perflore sync', or 'perflore import PATH'."
	}
	return otherwise
}

func topFacets(all map[string][]index.FacetValue) map[string][]index.FacetValue {
	top := map[string][]index.FacetValue{}
	for name, values := range all {
		values = slices.Clone(values)
		slices.SortStableFunc(values, func(a, b index.FacetValue) int { return b.Count - a.Count })
		for _, v := range values[:min(len(values), 6)] {
			top[name] = append(top[name], index.FacetValue{Value: clip(v.Value, 100), Count: v.Count})
		}
	}
	return top
}

const similarHelp = `Find known cases like your own text (an inlining tree, JMH table, assembly listing, profile or
description), or like an indexed thread. Give text or ref, not both. Likeness is a lead and no diagnosis: read a hit's
reasons, then show it.`

type similarArgs struct {
	Ref    string `json:"ref,omitempty" jsonschema:"an indexed thread, as for show"`
	Text   string `json:"text,omitempty" jsonschema:"the tool's output or the description, unedited; it is not stored"`
	JDK    string `json:"jdk,omitempty" jsonschema:"the user's version, such as 21.0.5: each hit then says whether it is affected"`
	Filter string `json:"filter,omitempty" jsonschema:"a query that hits must satisfy, such as: source:jira has:fix"`
	Limit  int    `json:"limit,omitempty" jsonschema:"hits to return: 10 by default, 25 at most"`
}

type alike struct {
	Notes notes              `json:"notes,omitempty"`
	Hits  []index.SimilarHit `json:"hits" jsonschema:"the likest first; confidence runs from 0 to 1"`
}

func (t toolbox) similar(ctx context.Context, in similarArgs) (*alike, error) {
	limit, err := hitLimit(in.Limit)
	if err != nil {
		return nil, err
	}
	like, err := t.ix.Similar(ctx, index.SimilarRequest{
		Ref: in.Ref, Text: in.Text, JDK: in.JDK, Filter: in.Filter, Limit: limit,
	})
	if err != nil {
		return nil, err
	}
	if len(like.Hits) == 0 {
		like.Hits, like.Note = []index.SimilarHit{}, t.whyNothing(ctx, like.Note)
	}
	for i := range like.Hits {
		like.Hits[i].Summary = brief(like.Hits[i].Summary)
	}
	return fit(answerBytes, limit, func(n int) *alike {
		out := new(alike)
		if like.Note != "" {
			out.Notes.add("%s", like.Note)
		}
		out.Hits = first(like.Hits, n, "hits", &out.Notes)
		return out
	}), nil
}
