package index

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/likeness"
	"github.com/perflore/perflore/index/internal/parallel"
	"github.com/perflore/perflore/index/internal/query"
	"github.com/perflore/perflore/index/internal/store"
)

// candidates are nominated of any date, and as many from the subject's season.
const candidates = 50

// A candidate is a thread with its likeness to the subject.
type candidate struct {
	Summary
	likeness.Match
}

// likest ranks the threads that a broad search nominates.
func (ix *Index) likest(ctx context.Context, req SimilarRequest) ([]candidate, error) {
	subject, id, err := ix.subject(ctx, req)
	if err != nil {
		return nil, err
	}
	threads, err := ix.nominate(ctx, subject, id, req)
	if err != nil {
		return nil, err
	}
	return ix.rerank(ctx, subject, threads)
}

// subject also returns the thread's id, or "" for pasted text.
func (ix *Index) subject(ctx context.Context, req SimilarRequest) (*likeness.Profile, string, error) {
	if req.Report != nil {
		return likeness.OfReport(req.Report), "", nil
	}
	row, t, err := ix.resolve(ctx, req.Ref)
	if err != nil {
		return nil, "", err
	}
	return likeness.New(t.Title, slices.Values(t.Posts), row.Filters), row.Ref, nil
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

func (ix *Index) rerank(ctx context.Context, subject *likeness.Profile, threads []store.Summary) ([]candidate, error) {
	profiles := make([]*likeness.Profile, len(threads))
	err := parallel.ForEach(ctx, len(threads), func(i int) (err error) {
		t := threads[i]
		if profiles[i] = likeness.New(t.Title, ix.store.EachPost(ctx, t.ID, &err), t.Filters); profiles[i] != nil && err == nil {
			profiles[i].DropLogged(subject, t.Title, ix.store.EachPost(ctx, t.ID, &err))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	rarity, err := ix.rarities.get(ctx, ix.fulltext, append(profiles, subject)...)
	if err != nil {
		return nil, err
	}
	var ranked []candidate
	weighed := subject.Weigh(rarity)
	for i, p := range profiles {
		if p == nil {
			continue
		}
		if match := weighed.Compare(p.Weigh(rarity)); !match.Empty() {
			ranked = append(ranked, candidate{summarize(threads[i]), match})
		}
	}
	slices.SortFunc(ranked, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), strings.Compare(a.ID, b.ID))
	})
	return ranked, nil
}
