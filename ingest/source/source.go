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
)

// A Source is an upstream service that can be read incrementally.
type Source interface {
	// Fetch yields what is new since cursor, which is "" or that of a page that
	// was saved. It reads nothing older than since, and a later call with an
	// earlier time fills that in. An error, if any, is the last thing yielded.
	Fetch(ctx context.Context, cursor string, since time.Time) iter.Seq2[Page, error]
	// Stages says what Fetch reads, in order, and what cursor has of it back to since.
	Stages(cursor string, since time.Time) []Stage
	// Estimate says, from a few requests, what that call of Fetch would cost.
	Estimate(ctx context.Context, cursor string, since time.Time) (Cost, error)
	// Check makes the fewest requests that show whether the service answers as Fetch expects.
	Check(ctx context.Context) []Finding
}

// A Tracker is a source that can also fetch issues by their keys.
type Tracker interface {
	Source
	// Serves reports whether a key such as "JDK-8317692" or "openjdk/jdk#16083"
	// could be at this tracker.
	Serves(key string) bool
	// FetchIssues returns the issues with their comments and all that belongs
	// to them. It leaves out one that does not exist or is not public.
	FetchIssues(ctx context.Context, keys []string) ([]ingest.Record, error)
	// BatchSize is how many keys FetchIssues reads at about the cost of one.
	BatchSize() int
}

// A Page is a batch of records. Save them and Cursor together, or neither.
// Records may repeat those of earlier pages.
type Page struct {
	Records []ingest.Record
	Cursor  string
	Covers  string // what Cursor stands for, in words: "since 2024-03-01"
	Reading string // where the source is, for a progress line: "2024-03"
	Warning string // something upstream that is missing, and that no retry would bring

	// Selected are keys of issues that the source selects. Records leaves out those that came before.
	Selected []string

	Refreshed    bool // the records are later copies of stored issues, which the source may not select
	HistoryAhead bool // what follows is worth less, so that other work may go first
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
