package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// A workload is queries drawn from the indexed text, so that they suit any
// archive. None comes twice in a list, where a cache could answer it.
type workload struct {
	sample  []post   // that they are drawn from
	broad   []string // one of the commonest words of five letters or more
	mixed   []string // in equal parts: a broad word, two of them, one with a filter, and a title's words
	phrases []string // two or three adjacent words, in quotation marks
	threads []string // to find the like of
}

var (
	longWordRE = regexp.MustCompile(`\b[a-z]{5,}\b`)
	phraseRE   = regexp.MustCompile(` [a-z]{3,} [a-z]{3,}(?: [a-z]{3,})? `)
	filters    = []string{"has:benchmark", "has:inlining", "class:regression", "source:mail", "year:2010..2020", "jdk:21", "sort:date"}
)

// workload draws queries from the data folder that a step has filled.
func (h *harness) workload(ctx context.Context, step, data string) (workload, error) {
	sample, err := h.sample(ctx, step, data)
	if err != nil {
		return workload{}, err
	}
	return newWorkload(sample, h.queries, h.seed)
}

// newWorkload draws n queries of each kind, after those for the warm-up.
func newWorkload(sample []post, n int, seed uint64) (w workload, err error) {
	w.sample, n = sample, n+warmUps
	rng := rand.New(rand.NewPCG(seed, 0))
	var titles []string
	postsWith := map[string]int{}
	for _, p := range sample {
		text := unquoted(p.Body)
		for _, word := range distinct(longWordRE.FindAllString(text, -1)) {
			postsWith[word]++
		}
		if phrases := phraseRE.FindAllString(text, -1); phrases != nil {
			w.phrases = append(w.phrases, `"`+strings.TrimSpace(pick(rng, phrases))+`"`)
		}
		if words := longWordRE.FindAllString(strings.ToLower(p.Title), 6); len(words) > 1 {
			titles = append(titles, strings.Join(words, " "))
		}
		w.threads = append(w.threads, p.Thread)
	}
	w.broad = slices.SortedFunc(maps.Keys(postsWith), func(a, b string) int {
		return cmp.Or(postsWith[b]-postsWith[a], strings.Compare(a, b))
	})
	if w.broad = w.broad[:min(n, len(w.broad))]; len(w.broad) == n && titles != nil {
		for _, word := range w.broad {
			w.mixed = append(w.mixed, word, word+" "+pick(rng, w.broad), word+" "+pick(rng, filters), pick(rng, titles))
		}
	}
	for _, list := range []*[]string{&w.broad, &w.mixed, &w.phrases, &w.threads} {
		all := distinct(*list)
		if len(all) < n {
			return w, fmt.Errorf("%d posts are too few to draw the queries from; lower --queries", len(sample))
		}
		rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		*list = all[:n]
	}
	return w, nil
}

func distinct(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

func pick[T any](rng *rand.Rand, list []T) T { return list[rng.IntN(len(list))] }
