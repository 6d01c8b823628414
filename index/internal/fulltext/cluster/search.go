package cluster

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/fulltext"
)

const (
	pageSize    = 10_000 // index.max_result_window
	maxRegexp   = 1000   // index.max_regex_length
	shardValues = 10_000 // of a facet, from each shard; only rarer ones can be undercounted
)

// talliesName names their aggregation, and is no facet's field.
const talliesName = "_tallies"

type searchRequest struct {
	Query query                  `json:"query"`
	Size  int                    `json:"size"`
	Total bool                   `json:"track_total_hits"`
	Sort  []map[string]string    `json:"sort,omitempty"`
	After []json.RawMessage      `json:"search_after,omitempty"`
	Aggs  map[string]aggregation `json:"aggs,omitempty"`
}

type aggregation struct {
	Terms struct {
		Field     string `json:"field"`
		Size      int    `json:"size"`
		ShardSize int    `json:"shard_size"`
		Include   string `json:"include,omitempty"`
	} `json:"terms,omitzero"`
	Filters struct {
		Each []query `json:"filters"`
	} `json:"filters,omitzero"`
}

func commonest(field string, n int, pattern string) (a aggregation) {
	a.Terms.Field, a.Terms.Size, a.Terms.ShardSize, a.Terms.Include = keywordPrefix+field, max(n, 1), n+shardValues, pattern
	return a
}

type searchReply struct {
	Status   int    // in a multi-search
	Error    cause  // likewise
	TimedOut bool   `json:"timed_out"`
	Shards   shards `json:"_shards"`
	Hits     struct {
		Total struct{ Value int }
		Hits  []struct {
			Score float64           `json:"_score"`
			Sort  []json.RawMessage // ends with the id
		}
	}
	Aggregations map[string]struct {
		Buckets []struct {
			Key  string
			Docs int `json:"doc_count"`
		}
	}
}

func (r *searchReply) counts(name string, n int) []fulltext.Count {
	counts := []fulltext.Count{}
	for _, b := range r.Aggregations[name].Buckets {
		counts = append(counts, fulltext.Count{Term: b.Key, Docs: b.Docs})
	}
	return counts[:min(n, len(counts))]
}

// complete refuses an answer that lacks some of the index.
func (ix *Index) complete(r *searchReply) error {
	switch {
	case r.Status >= 300:
		return ix.refused(r.Status, r.Error)
	case r.TimedOut:
		return ix.errorf("timed out before all shards had answered")
	case r.Shards.Successful < max(1, r.Shards.Total):
		return ix.shardFailure(r.Shards)
	}
	return nil
}

func (ix *Index) ask(ctx context.Context, endpoint string, body lines, reply any) error {
	if !ix.ours.Load() {
		if _, err := ix.list(ctx); err != nil {
			return err
		}
	}
	return ix.call(ctx, ix.opt.Timeout, http.MethodPost, "/"+ix.opt.Name+endpoint, body, reply)
}

func (ix *Index) search(ctx context.Context, req searchRequest) (*searchReply, error) {
	var reply searchReply
	// Replicas differ slightly in their average lengths, so pages of hits come from the same ones.
	if err := ix.ask(ctx, "/_search?preference="+digest(encode(req.Query)), encode(req), &reply); err != nil {
		return &reply, err
	}
	return &reply, ix.complete(&reply)
}

// Search implements [fulltext.Searcher].
func (ix *Index) Search(ctx context.Context, req fulltext.Request) (res fulltext.Result, err error) {
	ask, err := ix.compile(ctx, req)
	if err != nil {
		return res, err
	}
	var hits []fulltext.Hit
	for wanted := req.Offset + req.Limit; ; {
		ask.Size = min(pageSize, wanted-len(hits))
		page, err := ix.search(ctx, ask)
		if err != nil {
			return fulltext.Result{}, err
		}
		if ask.Total {
			res = fulltext.Result{Total: page.Hits.Total.Value, Facets: map[string][]fulltext.Count{}}
			for _, f := range req.Facets {
				res.Facets[f.Field] = page.counts(f.Field, f.Size)
			}
			for _, c := range page.counts(talliesName, len(req.Tallies)) {
				res.Tallies = append(res.Tallies, c.Docs)
			}
		}
		for _, h := range page.Hits.Hits {
			hit := fulltext.Hit{Score: h.Score}
			if len(h.Sort) == 0 || json.Unmarshal(h.Sort[len(h.Sort)-1], &hit.ID) != nil {
				return fulltext.Result{}, ix.errorf("gave a hit without an id")
			}
			hits, ask.After = append(hits, hit), h.Sort
		}
		if len(hits) >= wanted || len(page.Hits.Hits) < ask.Size {
			res.Hits = hits[min(req.Offset, len(hits)):]
			return res, nil
		}
		ask.Total, ask.Aggs = false, nil
	}
}

func (ix *Index) compile(ctx context.Context, req fulltext.Request) (searchRequest, error) {
	ask := searchRequest{
		Query: query{Bool: &boolean{Filter: []query{match(req.Match)}}},
		Total: true,
		Sort:  []map[string]string{dateOrder(req.Order), {idField: "asc"}},
		Aggs:  map[string]aggregation{},
	}
	for _, f := range req.Facets {
		ask.Aggs[f.Field] = commonest(f.Field, f.Size, "")
	}
	if len(req.Tallies) > 0 {
		var tallies aggregation
		tallies.Filters.Each = each(req.Tallies, match)
		ask.Aggs[talliesName] = tallies
	}
	if req.Order != fulltext.ByScore || req.Limit == 0 || len(req.Rank) == 0 {
		return ask, nil
	}
	texts := scoredTexts(req.Rank)
	f, err := ix.count(ctx, texts)
	r := ranker{f.Docs, map[string]int{}}
	for i, df := range f.Of {
		r.having[texts[i].String()] = df
	}
	ask.Query.Bool.Should = r.rank(req)
	ask.Sort = slices.Insert(ask.Sort, 0, map[string]string{"_score": "desc"})
	return ask, err
}

func dateOrder(order fulltext.Order) map[string]string {
	switch order {
	case fulltext.Oldest:
		return map[string]string{dateField: "asc"}
	case fulltext.LastUpdated:
		return map[string]string{updatedField: "desc"}
	}
	return map[string]string{dateField: "desc"}
}

// Terms implements [fulltext.Searcher].
func (ix *Index) Terms(ctx context.Context, field, prefix string, n int) ([]fulltext.Count, error) {
	// Between quotes, nothing is special to Lucene's regular expressions.
	pattern := `"` + strings.ReplaceAll(prefix, `"`, `"\""`) + `".*`
	if len(pattern) > maxRegexp {
		return nil, nil // longer than any value that is indexed
	}
	reply, err := ix.search(ctx, searchRequest{
		Query: query{Prefix: map[string]term{keywordPrefix + field: {Value: prefix}}},
		Aggs:  map[string]aggregation{field: commonest(field, n, pattern)},
	})
	return reply.counts(field, n), err
}
