package index

import (
	"context"

	"github.com/perflore/perflore/index/internal/cases"
	"github.com/perflore/perflore/index/internal/classify"
)

// What is known of a problem. Package cases documents each.
type (
	Case       = cases.Case
	Link       = cases.Link
	Fix        = cases.Fix
	Pull       = cases.Pull
	Workaround = cases.Workaround
	Event      = cases.Event
	Answer     = cases.Answer
	Aftermath  = cases.Aftermath
	Platform   = classify.Platform
)

// The verdicts of an [Answer].
const (
	Fixed       = cases.Fixed
	Affected    = cases.Affected
	NotAffected = cases.NotAffected
	Unknown     = cases.Unknown
)

// Affects says whether one JDK has the thread's problem.
func (t *Thread) Affects(jdk string) (Answer, error) {
	a, err := t.Judge(jdk)
	if err != nil {
		return a, badRequest("%v", err)
	}
	return a, nil
}

func (ix *Index) caseOf(ctx context.Context, id string) (Case, error) {
	return cases.Show(ix.store.Reader(ctx), id, func(ref, filter string, limit int) (found []cases.Likeness) {
		like, err := ix.Similar(ctx, SimilarRequest{Ref: ref, Filter: filter, Limit: limit})
		if err != nil {
			// The written links are still worth showing.
			ix.opt.Log.Warn("no links could be inferred", "thread", ref, "error", err)
			return nil
		}
		for _, hit := range like.Hits {
			found = append(found, cases.Likeness{ID: hit.ID, Confidence: hit.Confidence, Reasons: hit.Reasons})
		}
		return found
	})
}
