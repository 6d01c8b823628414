// Package polite is an HTTP client for other people's servers. It says who it
// is, sends one request at a time to a host and few a second, backs off, and
// returns a body only when it has all of it.
package polite

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/time/rate"
)

const (
	maxTries    = 5
	dialTimeout = 6 * time.Second
)

// Options apply to every host of a [Pool]. All but Dial are required.
type Options struct {
	UserAgent string
	PerSecond float64
	Timeout   time.Duration // the longest silence, before or within a response
	Backoff   time.Duration // the first wait after a failure; it then doubles
	Dial      func(ctx context.Context, network, addr string) (net.Conn, error)
}

// A Pool holds what clients of the same host must share: its turn and its limits.
type Pool struct {
	opts      Options
	transport *http.Transport

	mu    sync.Mutex
	hosts map[string]*host
}

// NewPool returns a pool that has made no connection yet.
func NewPool(opts Options) *Pool {
	if opts.Dial == nil {
		opts.Dial = (&net.Dialer{Timeout: dialTimeout}).DialContext
	}
	return &Pool{
		opts:  opts,
		hosts: map[string]*host{},
		transport: &http.Transport{
			Proxy:             http.ProxyFromEnvironment,
			DialContext:       opts.Dial,
			ForceAttemptHTTP2: true,
			IdleConnTimeout:   30 * time.Second,
		},
	}
}

// A Service is what one client talks to.
type Service struct {
	Kind     string   // a server's "slow down" holds all clients of this kind on its host
	Base     *url.URL // no request leaves this host, even by a redirect
	Token    string   // sent as a bearer token
	MaxBytes int64    // of a body, after decompression
	// Quiet is the wait after a rate limit that names no time, in units of the
	// first backoff. Zero leaves it to the usual backoff.
	Quiet int
	// Window is the period of a rate limit that is short enough to wait out.
	Window time.Duration
}

// A Client makes requests to one [Service].
type Client struct {
	Service
	pool *Pool
	host *host
}

// Client returns a client for s.
func (p *Pool) Client(s Service) Client {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.hosts[s.Base.Host]
	if h == nil {
		h = newHost(rate.Limit(p.opts.PerSecond))
		p.hosts[s.Base.Host] = h
	}
	return Client{Service: s, pool: p, host: h}
}

// A Request is a GET.
type Request struct {
	URL    string
	Header http.Header
	// Check says whether a complete body is what was asked for. Proxies answer
	// 200 with an error page, which is retried like any other fault.
	Check func(*Response) error
	// Shrinkable says that the caller can ask for less, so a response that is
	// cut off is retried only once.
	Shrinkable bool
}

// A Response is a complete answer with status 200.
type Response struct {
	Header  http.Header
	Body    []byte
	Gzipped bool // Body came as gzip, and its checksum was right
}

// Get makes the request, again if the fault may pass. Errors that a caller can
// act on are [*StatusError], [*PauseError], [ErrUnreachable], [ErrCutOff] and [ErrTooLarge].
func (c Client) Get(ctx context.Context, r Request) (*Response, error) {
	req, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, r.URL, nil)
	if err != nil {
		return nil, err
	}
	if r.Header != nil {
		req.Header = r.Header.Clone()
	}
	x := &exchange{Client: c, request: r}
	resp, err := (&retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: x},
		RetryMax:     maxTries - 1,
		CheckRetry:   x.shouldRetry,
		Backoff:      c.backoff,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}).Do(req)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // the caller names what it wanted better than a long URL does
	}
	if err != nil {
		return nil, c.Hide(err)
	}
	return x.response, resp.Body.Close()
}

// Pace returns how long a request to the client's host takes, going by those made so far.
func (c Client) Pace() time.Duration {
	mean := c.host.busy.Load() / max(1, c.host.exchanges.Load())
	return max(time.Duration(mean), time.Duration(float64(time.Second)/c.pool.opts.PerSecond))
}

func (c Client) backoff(_, _ time.Duration, attempt int, _ *http.Response) time.Duration {
	wait := c.pool.opts.Backoff << attempt
	return wait + rand.N(wait/4+1)
}

func (x *exchange) shouldRetry(ctx context.Context, _ *http.Response, err error) (bool, error) {
	if err == nil || ctx.Err() != nil {
		return false, ctx.Err()
	}
	if status, ok := errors.AsType[*StatusError](err); ok {
		return status.passing(), nil
	}
	if _, ok := errors.AsType[*PauseError](err); ok {
		return false, nil
	}
	switch {
	case errors.Is(err, ErrUnreachable):
		// A host that has answered may be restarting. With no network, say so at once.
		return x.host.answered.Load(), nil
	case errors.Is(err, ErrTimeout), errors.Is(err, ErrCutOff) && x.request.Shrinkable:
		x.costly++
		return x.costly < 2, nil
	}
	return !errors.Is(err, ErrTooLarge) && !errors.Is(err, ErrOtherHost), nil
}
