// Package source fetches records from upstream services, a page at a time.
package source

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
	"github.com/perflore/perflore/ingest/internal/span"
)

// A Source is an upstream service that can be read incrementally.
type Source interface {
	// Fetch yields what is new since cursor, which is "" or that of a page that
	// was saved. It reads nothing older than since, and a later call with an
	// earlier time fills that in. An error, if any, is the last thing yielded.
	Fetch(ctx context.Context, cursor string, since time.Time) iter.Seq2[Page, error]
}

// A Tracker is a source that can also fetch one issue by its key.
type Tracker interface {
	Source
	// Serves reports whether a key such as "JDK-8317692" or "openjdk/jdk#16083"
	// could be at this tracker.
	Serves(key string) bool
	// FetchIssue returns the issue with its comments and backports,
	// or no records if it does not exist or is not public.
	FetchIssue(ctx context.Context, key string) ([]ingest.Record, error)
}

// A Page is a batch of records. Save them and Cursor together, or neither.
// Records may repeat those of earlier pages.
type Page struct {
	Records []ingest.Record
	Cursor  string
	Covers  string // what Cursor stands for, in words: "since 2024-03-01"
	Reading string // where the source is, for a progress line: "2024-03"
	Warning string // something upstream that is missing, and that no retry would bring
}

// ErrUnreachable is wrapped by the error of a source whose host took no connection.
var ErrUnreachable = polite.ErrUnreachable

// PausedUntil returns when a source may go on, if err is a spent rate limit.
func PausedUntil(err error) (time.Time, bool) {
	if pause, ok := errors.AsType[*polite.PauseError](err); ok {
		return pause.Until, true
	}
	return time.Time{}, false
}

// ClientOptions set the manners of a [Client]. The zero value is polite.
type ClientOptions struct {
	RequestsPerSecond float64       // for each host; 2 by default
	Timeout           time.Duration // the longest silence from a server; a minute by default
	Backoff           time.Duration // the first wait after a failure; half a second by default
	// Dial replaces the system's way of connecting.
	Dial func(ctx context.Context, network, addr string) (net.Conn, error)
}

// A Client makes sources. Those on the same host share its rate limit.
type Client struct{ pool *polite.Pool }

// NewClient returns a client that has contacted nothing yet.
func NewClient(opts ClientOptions) *Client {
	return &Client{polite.NewPool(polite.Options{
		UserAgent: "perflore (+https://github.com/perflore/perflore)",
		PerSecond: cmp.Or(opts.RequestsPerSecond, 2),
		Timeout:   cmp.Or(opts.Timeout, time.Minute),
		Backoff:   cmp.Or(opts.Backoff, 500*time.Millisecond),
		Dial:      opts.Dial,
	})}
}

const (
	maxMonthBytes      = 256 << 20
	maxJSONBytes       = 64 << 20
	maxAttachmentBytes = 4 << 20

	// overlap is how far before the newest known edit a tracker is read again,
	// since an edit can take a while to reach its search index.
	overlap = 10 * time.Minute
)

// A pager is one call of Fetch: the cursor so far, and the way out for pages.
type pager[C coverer] struct {
	cursor C
	scope  string
	yield  func(Page, error) bool
}

type coverer interface{ covers() string }

// A savedCursor names what it is a cursor of, so that a changed address or
// query starts afresh instead of skipping what the old one had covered.
type savedCursor[C any] struct {
	Scope string `json:"scope"`
	At    C      `json:"at"`
}

var errStopped = errors.New("the caller wants no more pages")

// paged turns a function that emits pages into what Fetch returns.
func paged[C coverer](scope, cursor string, fetch func(*pager[C]) error) iter.Seq2[Page, error] {
	return func(yield func(Page, error) bool) {
		p := &pager[C]{scope: scope, yield: yield}
		var saved savedCursor[C]
		if json.Unmarshal([]byte(cursor), &saved) == nil && saved.Scope == scope {
			p.cursor = saved.At
		}
		if err := fetch(p); err != nil && !errors.Is(err, errStopped) {
			yield(Page{}, err)
		}
	}
}

// emit yields page with the cursor as it now stands.
func (p *pager[C]) emit(page Page) error {
	cursor, err := json.Marshal(savedCursor[C]{p.scope, p.cursor})
	if err != nil {
		return err
	}
	page.Cursor, page.Covers = string(cursor), p.cursor.covers()
	if !p.yield(page, nil) {
		return errStopped
	}
	return nil
}

// describe puts in words how far back done reaches.
func describe(done span.Set) string {
	if len(done) == 0 {
		return "the latest only"
	}
	text := "all history"
	if from := done[len(done)-1].From; !from.IsZero() {
		text = "since " + from.Format(time.DateOnly)
	}
	if len(done) > 1 {
		text += fmt.Sprintf(", but for a gap before %s", done[0].From.Format(time.DateOnly))
	}
	return text
}

// getJSON decodes a response into v, and returns it too.
func getJSON[T any](ctx context.Context, c polite.Client, req polite.Request, v *T) (*polite.Response, error) {
	req.Check = func(resp *polite.Response) error {
		*v = *new(T)
		if err := json.Unmarshal(resp.Body, v); err != nil {
			return fmt.Errorf("got %s instead of the expected JSON: %w", contentType(resp), err)
		}
		return nil
	}
	return c.Get(ctx, req)
}

func contentType(resp *polite.Response) string {
	return fmt.Sprintf("%d bytes of %q", len(resp.Body), resp.Header.Get("Content-Type"))
}
