package polite

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// An exchange is the transport of one call of Get. Every try and every redirect
// passes through it, and it reads each body to the end, so that a fault
// anywhere in a response is an error that can be retried.
type exchange struct {
	Client
	request  Request
	response *Response
	costly   int // tries lost to time-outs and cut-off bodies
}

func (x *exchange) RoundTrip(req *http.Request) (*http.Response, error) {
	if !sameHost(x.Base, req.URL) {
		return nil, fmt.Errorf("%w %s for %s://%s", ErrOtherHost, x.Base.Host, req.URL.Scheme, req.URL.Host)
	}
	if err := x.host.acquire(req.Context(), x.Kind); err != nil {
		return nil, err
	}
	defer x.host.release()

	ctx, cancel := context.WithCancelCause(req.Context())
	defer cancel(nil)
	timeout := x.pool.opts.Timeout
	silence := time.AfterFunc(timeout, func() { cancel(fmt.Errorf("%w: no data for %s", ErrTimeout, timeout)) })
	defer silence.Stop()

	defer x.host.timed(time.Now())
	resp, err := x.send(req.Clone(ctx))
	if err == nil {
		defer resp.Body.Close()
		err = x.receive(resp, &watched{resp.Body, func() { silence.Reset(timeout) }})
	}
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return &http.Response{StatusCode: resp.StatusCode, Header: resp.Header, Body: http.NoBody, Request: req}, nil
}

// sameHost allows the base's own origin, and its upgrade to HTTPS.
func sameHost(base, u *url.URL) bool {
	return strings.EqualFold(base.Host, u.Host) && (u.Scheme == base.Scheme || u.Scheme == "https")
}

func (x *exchange) send(req *http.Request) (*http.Response, error) {
	req.Header.Set("User-Agent", x.pool.opts.UserAgent)
	if x.Token != "" {
		req.Header.Set("Authorization", "Bearer "+x.Token)
	}
	resp, err := x.pool.transport.RoundTrip(req)
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		err = fmt.Errorf("%w %s: %w", ErrUnreachable, x.Base.Host, op)
		x.host.down, x.host.downAt = err, time.Now()
	}
	if err == nil {
		x.host.answered.Store(true)
	}
	return resp, err
}

func (x *exchange) receive(resp *http.Response, body io.Reader) error {
	switch {
	case resp.StatusCode/100 == 3 && resp.Header.Get("Location") != "":
		return nil
	case resp.StatusCode != http.StatusOK:
		return x.refusal(resp, body)
	}
	if h, ok := x.askedHold(resp.Header); ok {
		x.host.setHold(x.Kind, h) // that was the last request of the allowance
	}
	x.response = &Response{Header: resp.Header, Gzipped: resp.Uncompressed}
	if err := x.response.read(body, x.MaxBytes); err != nil || x.request.Check == nil {
		return err
	}
	if err := x.request.Check(x.response); err != nil {
		return fmt.Errorf("%w (HTTP 200 %s)", err, describePage(resp.Request.URL, x.response.Body, x.Token))
	}
	return nil
}

func (x *exchange) refusal(resp *http.Response, body io.Reader) error {
	text, _ := io.ReadAll(io.LimitReader(body, maxErrorBytes)) // the status is enough without it
	status := &StatusError{Code: resp.StatusCode, Reason: reason(text, x.Token)}
	if status.Reason == "" {
		status.page = describePage(resp.Request.URL, text, x.Token)
	}
	h, asked := x.askedHold(resp.Header)
	status.limited = status.Code == http.StatusTooManyRequests ||
		status.Code == http.StatusForbidden && (asked || strings.Contains(strings.ToLower(status.Reason), "rate limit"))
	if status.limited && !asked {
		h = hold{time.Now().Add(time.Duration(x.Quiet) * x.pool.opts.Backoff), maxRetryAfter}
	}
	x.host.setHold(x.Kind, h)
	if status.passing() && time.Until(h.until) > h.patience {
		return &PauseError{Until: h.until}
	}
	return status
}

// read inflates by magic bytes: archives serve .gz files with and without Content-Encoding.
func (r *Response) read(body io.Reader, limit int64) error {
	buffered := bufio.NewReader(body)
	magic, err := buffered.Peek(2)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	body = buffered
	if bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		r.Gzipped = true
		body, err = gzip.NewReader(buffered)
	}
	if err == nil {
		r.Body, err = io.ReadAll(io.LimitReader(body, limit+1))
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrCutOff, err)
	}
	if int64(len(r.Body)) > limit {
		return fmt.Errorf("%w: over %d MiB", ErrTooLarge, limit>>20)
	}
	return nil
}

// watched reports each sign of life from a body.
type watched struct {
	io.Reader
	alive func()
}

func (w *watched) Read(p []byte) (int, error) {
	defer w.alive()
	return w.Reader.Read(p)
}
