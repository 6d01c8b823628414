package index

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/query"
	"github.com/perflore/perflore/index/internal/store"
)

// An Artifact is a stored table, tree or listing, as its least quoted and earliest occurrence shows it.
type Artifact struct {
	ID string `json:"id"` // its Fingerprint, which survives a reindex
	extract.Artifact
	Thread string    `json:"thread"`
	Title  string    `json:"title"` // the thread's
	Post   string    `json:"post"`  // the key of the post that the line numbers count in
	Date   time.Time `json:"date,omitzero"`

	// These are filled by [Index.Artifact] alone.
	Text        string       `json:"text,omitempty"` // the original lines
	Occurrences []Occurrence `json:"occurrences,omitempty"`
}

// An Occurrence is one place that shows an artifact.
type Occurrence struct {
	Thread     string `json:"thread"`
	Title      string `json:"title"`
	Post       string `json:"post"`
	FirstLine  int    `json:"first_line"`
	LastLine   int    `json:"last_line"`
	QuoteDepth int    `json:"quote_depth"`
	Label      string `json:"label,omitempty"`
}

// An ArtifactRequest selects artifacts. Benchmark, Method and Reason match any part of a name,
// in any spelling that search takes.
type ArtifactRequest struct {
	Kind          extract.Kind
	Benchmark     string
	Method        string
	Reason        string // of a call that was not inlined
	Offset, Limit int    // Limit defaults to 20
}

// An ArtifactPage is some of the artifacts that match, newest first.
type ArtifactPage struct {
	Total     int        `json:"total"`
	Artifacts []Artifact `json:"artifacts"`
}

// Artifacts lists stored artifacts.
func (ix *Index) Artifacts(ctx context.Context, req ArtifactRequest) (*ArtifactPage, error) {
	req.Limit = cmp.Or(req.Limit, defaultLimit)
	switch {
	case req.Kind != "" && !slices.Contains(extract.Kinds(), req.Kind):
		return nil, badRequest("unknown kind %q (have %s)", req.Kind, strings.Join(extract.KindNames(), ", "))
	case req.Limit < 0 || req.Limit > maxLimit || req.Offset < 0:
		return nil, badRequest("a page holds 1 to %d artifacts", maxLimit)
	case len(req.Benchmark)+len(req.Method)+len(req.Reason) > query.MaxBytes:
		return nil, badRequest("the filters are over the limit of %d bytes", query.MaxBytes)
	}
	if err := ix.readable(ctx); err != nil {
		return nil, err
	}
	ids, err := ix.findArtifacts(ctx, req)
	if err != nil {
		return nil, err
	}
	page := &ArtifactPage{Total: len(ids)}
	ids = ids[min(len(ids), req.Offset):]
	page.Artifacts, err = ix.artifacts(ctx, ids[:min(len(ids), req.Limit)])
	return page, err
}

// findArtifacts lets the store find a part of each name, and checks the names of several parts itself.
func (ix *Index) findArtifacts(ctx context.Context, req ArtifactRequest) (kept []string, _ error) {
	rough := store.ArtifactFilter{
		Kind: string(req.Kind), Reason: filter.Reason(req.Reason),
		Benchmark: filter.SymbolCore(req.Benchmark), Method: filter.SymbolCore(req.Method),
	}
	ids, err := ix.store.FindArtifacts(ctx, rough)
	if err != nil || rough.Benchmark == filter.Fold(req.Benchmark) && rough.Method == filter.Fold(req.Method) {
		return ids, err
	}
	for run := range slices.Chunk(ids, defaultLimit) {
		found, err := ix.store.Artifacts(ctx, run)
		if err != nil {
			return nil, err
		}
		for _, a := range found {
			if req.names(&a.Data) {
				kept = append(kept, a.ID)
			}
		}
	}
	return kept, nil
}

func (req ArtifactRequest) names(a *extract.Artifact) bool {
	isBenchmark := func(row extract.Row) bool { return filter.FindsSymbol(req.Benchmark, row.Benchmark) }
	isMethod := func(name string) bool { return filter.FindsSymbol(req.Method, name) }
	return (req.Benchmark == "" || slices.ContainsFunc(a.Rows, isBenchmark)) &&
		(req.Method == "" || slices.ContainsFunc(a.Symbols(), isMethod))
}

func (ix *Index) artifacts(ctx context.Context, ids []string) ([]Artifact, error) {
	stored, err := ix.store.Artifacts(ctx, ids)
	all := make([]Artifact, len(stored))
	for i, a := range stored {
		all[i] = Artifact{ID: a.ID, Artifact: a.Data, Thread: a.Thread, Title: a.Title, Post: a.Post, Date: a.Date}
	}
	return all, err
}

// Artifact returns one artifact by its id, with its original text and every place that shows it.
func (ix *Index) Artifact(ctx context.Context, id string) (*Artifact, error) {
	if err := ix.readable(ctx); err != nil {
		return nil, err
	}
	found, err := ix.artifacts(ctx, []string{strings.ToLower(id)})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, ix.absent("no artifact has the id %q", id)
	}
	a := &found[0]
	places, err := ix.store.Occurrences(ctx, a.ID)
	if err != nil {
		return nil, err
	}
	for _, o := range places {
		a.Occurrences = append(a.Occurrences, Occurrence{o.Thread, o.Title, o.Post, o.FirstLine, o.LastLine, o.Depth, o.Label})
	}
	_, t, err := ix.resolve(ctx, a.Thread)
	if err != nil {
		return nil, err
	}
	for _, p := range t.Posts {
		if p.Key != a.Post {
			continue
		}
		if lines := strings.Split(p.Body, "\n"); 0 < a.FirstLine && a.FirstLine <= a.LastLine && a.LastLine <= len(lines) {
			a.Text = strings.Join(lines[a.FirstLine-1:a.LastLine], "\n")
		}
	}
	return a, nil
}
