package index

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/likeness"
	"github.com/perflore/perflore/index/internal/parallel"
	"github.com/perflore/perflore/index/internal/query"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

const (
	candidates   = 50 // of any date, and as many from the subject's season
	maxSimilar   = 200
	maxPasted    = 16 << 20
	closeEnough  = 0.1 // confidence
	nothingClose = "Nothing in the index is close."
)

// A SimilarRequest gives a thread, or else pasted text, to find the like of.
type SimilarRequest struct {
	Ref    string
	Text   string
	Filter string // a query that hits must satisfy, such as "source:jira"
	Limit  int    // defaults to 10
}

// Similarities are the threads most like a subject, the likest first.
type Similarities struct {
	Hits []SimilarHit `json:"hits"`
	// Note says so when nothing is close, and when the index is behind.
	Note string `json:"note,omitempty"`
}

// A SimilarHit is a thread that is like the subject, and why.
type SimilarHit struct {
	Summary
	Confidence float64  `json:"confidence"` // from 0 to 1
	Reasons    []string `json:"reasons"`
}

// Similar finds threads like a thread or a text, from their content alone. Nothing is stored.
func (ix *Index) Similar(ctx context.Context, req SimilarRequest) (*Similarities, error) {
	if req.Limit = cmp.Or(req.Limit, 10); req.Limit < 0 || req.Limit > maxSimilar {
		return nil, badRequest("the limit is from 1 to %d", maxSimilar)
	}
	subject, id, err := ix.subject(ctx, req)
	if err != nil {
		return nil, err
	}
	behind := ix.behind(ctx)
	threads, err := ix.nominate(ctx, subject, id, req)
	if err != nil {
		return nil, err
	}
	hits, err := ix.rerank(ctx, subject, threads, req.Limit)
	like := &Similarities{Hits: hits}
	if len(hits) == 0 {
		like.Note = nothingClose
	} else if hits[0].Confidence < closeEnough {
		like.Note = nothingClose + " These are the least distant."
	}
	like.Note = strings.TrimSpace(like.Note + " " + behind)
	return like, err
}

// subject also returns the thread's id, or "" for pasted text.
func (ix *Index) subject(ctx context.Context, req SimilarRequest) (*likeness.Profile, string, error) {
	switch {
	case (req.Ref == "") == (strings.TrimSpace(req.Text) == ""):
		return nil, "", badRequest("give either a thread or some text")
	case len(req.Text) > maxPasted:
		return nil, "", badRequest("the text is over the limit of %d MB", maxPasted>>20)
	case req.Ref != "":
		row, t, err := ix.resolve(ctx, req.Ref)
		if err != nil {
			return nil, "", err
		}
		return likeness.New(t.Title, slices.Values(t.Posts), row.Filters), row.Ref, nil
	}
	t := &thread.Thread{Posts: []*thread.Post{{Post: ingest.Post{Body: req.Text}}}}
	t.Extract()
	// A first line of prose does a title's job; the first line of a tree or table does not.
	if found := t.Lead().Report.Artifacts; len(found) == 0 || found[0].FirstLine > 3 {
		first, _, _ := strings.Cut(strings.TrimSpace(req.Text), "\n")
		t.Title = first[:min(len(first), 200)]
	}
	values, _ := filter.Values(filter.Input{Thread: t, Verdict: classify.Thread(t)}) // those within the limit are plenty
	return likeness.New(t.Title, slices.Values(t.Posts), values), "", nil
}

func (ix *Index) nominate(ctx context.Context, subject *likeness.Profile, id string, req SimilarRequest) ([]store.Summary, error) {
	_, plan, err := ix.plan(ctx, req.Filter)
	if err != nil {
		return nil, err
	}
	rarity, err := ix.rarities.get(ctx, ix.fulltext, subject)
	if err != nil {
		return nil, err
	}
	probe := subject.Weigh(rarity).Probe(id != "")
	if len(probe) == 0 {
		return nil, nil
	}
	anyDate := []fulltext.Node{plan.Strict().Match, {Op: fulltext.Or, Kids: probe}, query.Except(id)}
	searches := [][]fulltext.Node{anyDate}
	if season, ok := subject.Season(); ok {
		searches = append(searches, slices.Concat(anyDate, []fulltext.Node{season}))
	}
	var ids []string
	for _, all := range searches {
		res, err := ix.fulltext.Search(ctx, fulltext.Request{Match: fulltext.Node{Op: fulltext.And, Kids: all}, Rank: probe, Limit: max(candidates, req.Limit)})
		if err != nil {
			return nil, err
		}
		ids = append(ids, hitIDs(res.Hits)...)
	}
	return ix.load(ctx, slices.Compact(slices.Sorted(slices.Values(ids))))
}

func (ix *Index) rerank(ctx context.Context, subject *likeness.Profile, threads []store.Summary, limit int) ([]SimilarHit, error) {
	profiles := make([]*likeness.Profile, len(threads))
	err := parallel.ForEach(ctx, len(threads), func(i int) (err error) {
		profiles[i] = likeness.New(threads[i].Title, ix.store.EachPost(ctx, threads[i].ID, &err), threads[i].Filters)
		return err
	})
	if err != nil {
		return nil, err
	}
	rarity, err := ix.rarities.get(ctx, ix.fulltext, append(profiles, subject)...)
	if err != nil {
		return nil, err
	}
	type candidate struct {
		Summary
		likeness.Match
	}
	var ranked []candidate
	weighed := subject.Weigh(rarity)
	for i, p := range profiles {
		if p != nil {
			ranked = append(ranked, candidate{summarize(threads[i]), weighed.Compare(p.Weigh(rarity))})
		}
	}
	slices.SortFunc(ranked, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), strings.Compare(a.ID, b.ID))
	})
	hits := []SimilarHit{}
	for _, c := range ranked[:min(len(ranked), limit)] {
		hits = append(hits, SimilarHit{c.Summary, math.Round(1000*c.Confidence) / 1000, c.Reasons()})
	}
	return hits, nil
}
