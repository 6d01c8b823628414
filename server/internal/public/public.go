// Package public is the index as a network may see it: the same answers as the
// command line's, less mail addresses. Pages, API, feeds and MCP read through it alone.
package public

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/index/redact"
)

// Limits on one request.
const (
	MaxText = 4 << 20          // bytes of pasted text
	MaxBody = 3*MaxText + 1024 // which a form may spell with three bytes for one
	Timeout = 30 * time.Second
)

// An Index answers strangers.
type Index struct {
	// Invented says that the content is the demo's, whose URLs lead nowhere and are left out.
	Invented bool

	index *index.Index
	log   *slog.Logger
}

// New wraps ix. Failures that are not the reader's fault go to log.
func New(ix *index.Index, log *slog.Logger, invented bool) *Index {
	return &Index{Invented: invented, index: ix, log: log}
}

// A Refusal is a request's own fault, with its HTTP status.
type Refusal struct {
	Status  int
	Message string
}

func (r Refusal) Error() string { return r.Message }

// BadRequest refuses a malformed request.
func BadRequest(format string, args ...any) error {
	return Refusal{http.StatusBadRequest, fmt.Sprintf(format, args...)}
}

// ErrTooLong refuses a text over [MaxText].
var ErrTooLong = Refusal{http.StatusRequestEntityTooLarge,
	fmt.Sprintf("the text is over the limit of %d MB; cut it down, or give it to the command line", MaxText>>20)}

// Explain says what to tell the reader of err. Paths and queries in a failure are for the log alone.
func (ix *Index) Explain(err error) (r Refusal) {
	switch {
	case errors.As(err, &r):
		return r
	case errors.Is(err, index.ErrNotFound):
		return Refusal{http.StatusNotFound, err.Error()}
	case errors.Is(err, index.ErrBadRequest):
		return Refusal{http.StatusBadRequest, err.Error()}
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return Refusal{http.StatusServiceUnavailable,
			"the index did not answer in time; it may be catching up, so try again shortly"}
	}
	ix.log.Error("request failed", "err", err)
	if errors.Is(err, index.ErrUnavailable) {
		return Refusal{http.StatusServiceUnavailable,
			"the index is being built, or its cluster is unavailable; try again shortly"}
	}
	return Refusal{http.StatusInternalServerError, "the index could not be read; the server's log says why"}
}

// Search is [index.Index.Search]. A facet's value that is an address has no Toggle.
func (ix *Index) Search(ctx context.Context, req index.Request) (*index.Results, error) {
	res, err := ix.index.Search(ctx, req)
	if err != nil {
		return nil, err
	}
	for i := range res.Hits {
		h := &res.Hits[i]
		h.Snippet, h.Highlights = redact.Marked(h.Snippet, h.Highlights)
		h.Title, h.TitleHighlights = redact.Marked(h.Title, h.TitleHighlights)
	}
	for _, values := range res.Facets {
		for i, v := range values {
			if !v.Active && hasAddress(v.Value) {
				values[i].Toggle = ""
			}
		}
	}
	return scrubbed(ix, res, nil)
}

func hasAddress(s string) bool { return redact.Text(s) != s }

// Complete is [index.Index.Complete], and never suggests an address.
func (ix *Index) Complete(ctx context.Context, text string) ([]index.Completion, error) {
	all, err := ix.index.Complete(ctx, text)
	all = slices.DeleteFunc(all, func(c index.Completion) bool { return hasAddress(c.Text) })
	for i := range all {
		all[i].Help = redact.Text(all[i].Help)
	}
	return all, err
}

// A Thread is an index's thread, with what a reader cannot work out from hidden text.
type Thread struct {
	index.Thread
	// ArtifactIDs gives the ids of each post's artifacts, in order, by the post's key.
	ArtifactIDs map[string][]string `json:"artifact_ids"`
	Answer      *index.Answer       `json:"answer,omitempty"` // for the JDK that was asked about
}

// Thread is [index.Index.Thread], with the answer for jdk if one is given.
func (ix *Index) Thread(ctx context.Context, ref, jdk string) (*Thread, error) {
	found, err := ix.index.Thread(ctx, ref)
	if err != nil {
		return nil, err
	}
	t := &Thread{Thread: *found, ArtifactIDs: map[string][]string{}}
	for _, p := range t.Posts {
		for i := range p.Artifacts {
			t.ArtifactIDs[p.Key] = append(t.ArtifactIDs[p.Key], p.Artifacts[i].Fingerprint())
		}
	}
	if jdk != "" {
		t.Answer = new(index.Answer)
		*t.Answer, err = t.Affects(jdk)
	}
	return scrubbed(ix, t, err)
}

// Lookup is [index.Index.Lookup].
func (ix *Index) Lookup(ctx context.Context, refs []string) (map[string]index.Summary, error) {
	found, err := ix.index.Lookup(ctx, refs)
	_, err = scrubbed(ix, &found, err)
	return found, err
}

// Similar is [index.Index.Similar].
func (ix *Index) Similar(ctx context.Context, req index.SimilarRequest) (*index.Similarities, error) {
	switch {
	case len(req.Text) > MaxText:
		return nil, ErrTooLong
	case (req.Ref == "") == (req.Text == "" && req.Report == nil):
		return nil, BadRequest("give either a ref or a text")
	}
	like, err := ix.index.Similar(ctx, req)
	return scrubbed(ix, like, err)
}

// Artifacts is [index.Index.Artifacts].
func (ix *Index) Artifacts(ctx context.Context, req index.ArtifactRequest) (*index.ArtifactPage, error) {
	page, err := ix.index.Artifacts(ctx, req)
	return scrubbed(ix, page, err)
}

// Artifact is [index.Index.Artifact].
func (ix *Index) Artifact(ctx context.Context, id string) (*index.Artifact, error) {
	a, err := ix.index.Artifact(ctx, id)
	return scrubbed(ix, a, err)
}

// Stats is [index.Index.Stats].
func (ix *Index) Stats(ctx context.Context) (*index.Stats, error) {
	stats, err := ix.index.Stats(ctx)
	return scrubbed(ix, stats, err)
}

// Extract is [extract.All].
func (ix *Index) Extract(text string) (*extract.Report, error) {
	if len(text) > MaxText {
		return nil, ErrTooLong
	}
	return scrubbed(ix, new(extract.All(text)), nil)
}
