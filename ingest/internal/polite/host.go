package polite

import (
	"context"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

const (
	// Longer waits than these pause the source, so that a run ends and says why.
	maxRetryAfter = time.Minute
	maxResetWait  = 10 * time.Second
	// Sources queued behind a failed connection do not each wait for their own.
	downFor = 250 * time.Millisecond
)

type host struct {
	limiter  *rate.Limiter
	turn     chan struct{}
	answered atomic.Bool
	// How many exchanges it has had, and how long they took in all.
	exchanges, busy atomic.Int64

	// Whoever has the turn owns these.
	down   error
	downAt time.Time

	mu    sync.Mutex
	holds map[string]hold // by Service.Kind
}

// A hold is a server's request to be left alone.
type hold struct {
	until    time.Time
	patience time.Duration
}

func newHost(limit rate.Limit) *host {
	return &host{limiter: rate.NewLimiter(limit, 1), turn: make(chan struct{}, 1), holds: map[string]hold{}}
}

// acquire waits until a request of this kind may go. The caller must then release.
func (h *host) acquire(ctx context.Context, kind string) error {
	for {
		if err := h.hold(kind).wait(ctx); err != nil {
			return err
		}
		select {
		case h.turn <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
		if !time.Now().Before(h.hold(kind).until) {
			break
		}
		h.release() // the request before ours was told to slow down
	}
	err := h.down
	if time.Since(h.downAt) > downFor {
		err = h.limiter.Wait(ctx)
	}
	if err != nil {
		h.release()
	}
	return err
}

func (h *host) release() { <-h.turn }

// timed notes an exchange that began at start.
func (h *host) timed(start time.Time) {
	h.exchanges.Add(1)
	h.busy.Add(int64(time.Since(start)))
}

func (h *host) hold(kind string) hold {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.holds[kind]
}

func (h *host) setHold(kind string, to hold) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.holds[kind] = to
}

func (h hold) wait(ctx context.Context) error {
	left := time.Until(h.until)
	if left <= 0 {
		return nil
	}
	if left > h.patience {
		return &PauseError{Until: h.until}
	}
	select {
	case <-time.After(left):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// askedHold reads Retry-After, or else a spent X-RateLimit. Times are measured
// against the response's Date, since our clock may differ from the server's.
func (s Service) askedHold(header http.Header) (hold, bool) {
	now := time.Now()
	serverNow, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		serverNow = now
	}
	after := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(after, 10, 31); err == nil {
		return hold{now.Add(time.Duration(seconds) * time.Second), maxRetryAfter}, true
	}
	if at, err := http.ParseTime(after); err == nil {
		return hold{now.Add(at.Sub(serverNow)), maxRetryAfter}, true
	}
	reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64)
	if err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		return hold{now.Add(time.Unix(reset, 0).Sub(serverNow)), max(maxResetWait, s.Window)}, true
	}
	return hold{}, false
}
