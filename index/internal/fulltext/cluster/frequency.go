package cluster

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/fulltext"
)

const (
	// Up to this many docs, a replaced one changes what a term's count means.
	rare = 16

	// Terms in one request.
	lookups  = 10_000
	recounts = 500
)

// Frequencies implements [fulltext.Searcher]. A search for each of thousands of
// terms takes seconds, so they are looked up in each shard's dictionary. That
// counts replaced docs until they are merged away, so rare terms are counted again.
func (ix *Index) Frequencies(ctx context.Context, terms []string) (f fulltext.Frequencies, err error) {
	all, err := ix.search(ctx, searchRequest{Query: everything, Total: true})
	if err != nil {
		return f, err
	}
	counts := make(map[string]int, len(terms))
	for chunk := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(terms))), lookups) {
		for shard := range all.Shards.Total {
			if err := ix.lookUp(ctx, shard, chunk, counts); err != nil {
				return f, err
			}
		}
	}
	doubtful := slices.DeleteFunc(slices.Clone(terms), func(t string) bool { return counts[t] == 0 || counts[t] > rare })
	for chunk := range slices.Chunk(doubtful, recounts) {
		if err := ix.recount(ctx, chunk, counts); err != nil {
			return f, err
		}
	}
	f = fulltext.Frequencies{Docs: all.Hits.Total.Value, Of: make([]int, len(terms))}
	for i, t := range terms {
		f.Of[i] = min(counts[t], f.Docs)
	}
	return f, nil
}

// lookUp adds one shard's counts.
func (ix *Index) lookUp(ctx context.Context, shard int, terms []string, counts map[string]int) error {
	body := struct {
		Doc map[string]string `json:"doc"`
	}{map[string]string{anyTextField: strings.Join(terms, " ")}}
	var reply struct {
		Fields map[string]struct {
			Terms map[string]struct {
				Docs int `json:"doc_freq"`
			}
		} `json:"term_vectors"`
	}
	path := fmt.Sprintf("/_termvectors?preference=_shards:%d&term_statistics=true&field_statistics=false&positions=false&offsets=false", shard)
	err := ix.ask(ctx, path, encode(body), &reply)
	for t, found := range reply.Fields[anyTextField].Terms {
		counts[t] += found.Docs
	}
	return err
}

// recount tries each term on each doc that has any of them, so they must be rare.
func (ix *Index) recount(ctx context.Context, terms []string, counts map[string]int) error {
	var tally aggregation
	for i := range terms {
		tally.Filters.Each = append(tally.Filters.Each, inRow(anyTextField, terms[i:i+1], 0))
	}
	reply, err := ix.search(ctx, searchRequest{
		Query: query{AnyTerm: map[string][]string{anyTextField: terms}},
		Aggs:  map[string]aggregation{anyTextField: tally},
	})
	for i, c := range reply.counts(anyTextField, len(terms)) {
		counts[terms[i]] = c.Docs
	}
	return err
}

// count finds how many docs match each of a query's few words and phrases.
func (ix *Index) count(ctx context.Context, nodes []fulltext.Node) (f fulltext.Frequencies, err error) {
	var body lines
	for _, q := range append(each(nodes, match), everything) {
		body = append(body, encode(struct{}{}, searchRequest{Query: q, Total: true})...)
	}
	var reply struct{ Responses []searchReply }
	if err := ix.ask(ctx, "/_msearch", body, &reply); err != nil {
		return f, err
	}
	if len(reply.Responses) != len(nodes)+1 {
		return f, ix.errorf("answered %d of %d searches", len(reply.Responses), len(nodes)+1)
	}
	var counts []int
	for _, r := range reply.Responses {
		if err := ix.complete(&r); err != nil {
			return f, err
		}
		counts = append(counts, r.Hits.Total.Value)
	}
	return fulltext.Frequencies{Docs: counts[len(nodes)], Of: counts[:len(nodes)]}, nil
}
