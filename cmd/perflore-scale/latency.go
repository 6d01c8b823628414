package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// warmUps is how many queries at the head of each list go untimed.
const warmUps = 10

type latencies struct {
	Queries     int
	Median, P95 time.Duration
	MeanHits    int
	Slowest     []timing // where tuning should start
}

type timing struct {
	Query string
	Took  time.Duration
	Hits  int
}

func (ask asker) time(ctx context.Context, query string) (timing, error) {
	start := time.Now()
	hits, err := ask(ctx, query)
	return timing{query, time.Since(start), hits}, err
}

// timeEach asks the queries one after another.
func timeEach(ctx context.Context, ask asker, queries []string) (latencies, error) {
	var all []timing
	for _, query := range queries {
		t, err := ask.time(ctx, query)
		if err != nil {
			return latencies{}, fmt.Errorf("%s: %w", query, err)
		}
		all = append(all, t)
	}
	return summarize(all[warmUps:]), nil
}

func summarize(all []timing) latencies {
	n, hits := len(all), 0
	if n == 0 {
		return latencies{}
	}
	slices.SortFunc(all, func(a, b timing) int { return cmp.Compare(b.Took, a.Took) })
	for _, t := range all {
		hits += t.Hits
	}
	return latencies{Queries: n, Median: all[n/2].Took, P95: all[n/20].Took, MeanHits: hits / n, Slowest: all[:min(n, 10)]}
}

type searchFigures struct{ Words, Phrases, Similar, CommandLine latencies }

func (h *harness) timeQueries(ctx context.Context) (f searchFigures, err error) {
	data := h.path("load", "whole")
	w, err := h.workload(ctx, "whole", data)
	if err != nil {
		return f, err
	}
	err = h.serving(ctx, data, func(s *server) (err error) {
		if f.Words, err = timeEach(ctx, s.search, w.mixed); err != nil {
			return err
		}
		if f.Phrases, err = timeEach(ctx, s.search, w.phrases); err != nil {
			return err
		}
		f.Similar, err = timeEach(ctx, s.similar, w.threads)
		return err
	})
	if err != nil {
		return f, err
	}
	// With the server gone, each command opens the index for itself.
	f.CommandLine, err = timeEach(ctx, func(ctx context.Context, query string) (int, error) {
		out, err := output(h.perflore(ctx, data, "search", "--json", "--", query))
		if err != nil {
			return 0, err
		}
		var answer struct{ Total int }
		err = json.Unmarshal(out, &answer)
		return answer.Total, err
	}, w.mixed[:warmUps+min(h.queries, 40)])
	return f, err
}
