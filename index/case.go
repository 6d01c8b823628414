package index

import (
	"context"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/cases"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/query"
)

type (
	// Case is what is known of a thread's problem.
	Case = cases.Case
	// Link is a tie between two threads.
	Link = cases.Link
	// Fix is a version that a fix or a backout was pushed to.
	Fix = cases.Fix
	// Pull is a pull request that fixes a problem, or set out to.
	Pull = cases.Pull
	// Workaround is a flag that somebody says helps.
	Workaround = cases.Workaround
	// Event is one step of a case.
	Event = cases.Event
	// Answer is the verdict on one JDK.
	Answer = cases.Answer
	// Aftermath is a regression that a fix caused.
	Aftermath = cases.Aftermath
	// Platform is where alone a problem occurs.
	Platform = fact.Platform
)

// The verdicts of an [Answer].
const (
	Fixed       = cases.Fixed
	Affected    = cases.Affected
	NotAffected = cases.NotAffected
	Unknown     = cases.Unknown
)

// Affects says whether one JDK has the thread's problem, and gives its workarounds their options for that JDK.
func (t *Thread) Affects(jdk string) (Answer, error) {
	a, err := t.Judge(jdk)
	if err != nil {
		return a, badRequest("%v", err)
	}
	return a, nil
}

func (ix *Index) caseOf(ctx context.Context, id string) (Case, error) {
	return cases.Show(ix.store.Reader(ctx), id, func(ref, among string, limit int) (found []cases.Likeness) {
		like, err := ix.Similar(ctx, SimilarRequest{Ref: ref, Filter: among, Limit: limit})
		if err != nil {
			// The written links are still worth showing.
			ix.opt.Log.Warn("no links could be inferred", "thread", ref, "error", err)
			return nil
		}
		for _, hit := range like.Hits {
			found = append(found, cases.Likeness{ID: hit.ID, Confidence: hit.Confidence, Words: hit.words, Reasons: hit.Reasons})
		}
		return found
	})
}

// judgeCases turns each affects: of a query into the cases that its JDK has.
func (ix *Index) judgeCases(ctx context.Context, q *query.Query) (err error) {
	const mostJDKs = 8 // each costs a pass over all cases
	judged := 0
	q.Rewrite(filter.Affects, func(asked fulltext.Node) fulltext.Node {
		var ids []string
		if judged++; judged > mostJDKs {
			err = badRequest("a query can have %s: %d times at most", filter.Affects, mostJDKs)
		}
		if v, _ := jdk.Parse(asked.Terms[0]); err == nil { // the filter has read it once
			ids, err = cases.Affecting(ctx, ix.store.Reader(ctx), v)
		}
		return filter.OfCases(ids)
	})
	return err
}
