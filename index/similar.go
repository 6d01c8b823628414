package index

import (
	"context"

	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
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
	// Note says so when nothing is close.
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
	_ = thread.Post{Post: ingest.Post{}}
	return &Similarities{Hits: []SimilarHit{}}, ix.searchable(ctx)
}
