package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/archive"
	"github.com/perflore/perflore/ingest/internal/limit"
	"github.com/perflore/perflore/ingest/internal/polite"
)

const (
	day          = 24 * time.Hour
	mailsPerPage = 500
)

// A mailArchive is what the two kinds of archive have in common.
type mailArchive struct {
	list string
	http polite.Client
}

func (c *Client) mailArchive(list string, page *url.URL) mailArchive {
	return mailArchive{list, c.pool.Client(polite.Service{Kind: "mail", Base: page.JoinPath("/"), MaxBytes: maxMonthBytes})}
}

func (a mailArchive) scope() string { return a.list + " " + a.http.Base.String() }

// download returns the messages of an mbox, and only if it arrived whole.
func (a mailArchive) download(ctx context.Context, req polite.Request) (mails []ingest.Record, warning string, err error) {
	req.Check = func(resp *polite.Response) error {
		text := bytes.TrimSpace(resp.Body)
		if bytes.HasPrefix(text, []byte("From ")) || len(text) == 0 && resp.Gzipped {
			return nil
		}
		return fmt.Errorf("got %s instead of an mbox", contentType(resp))
	}
	resp, err := a.http.Get(ctx, req)
	if err != nil {
		return nil, "", err
	}
	for mail, err := range archive.ReadMbox(bytes.NewReader(resp.Body), a.list, a.http.Base.String()) {
		switch {
		case errors.Is(err, limit.Err):
			warning = fmt.Sprintf("a message was left out of %s: %v", req.URL, err)
		case err != nil:
			return nil, "", err
		default:
			mails = append(mails, mail)
		}
	}
	return mails, warning, nil
}

// emitMails yields a month in batches, so that no transaction is long.
func emitMails[C coverer](p *pager[C], reading string, mails []ingest.Record) error {
	for batch := range slices.Chunk(mails, mailsPerPage) {
		if err := p.emit(Page{Records: batch, Reading: reading}); err != nil {
			return err
		}
	}
	return nil
}

// recentMail returns the start of last month. A moderated or misdated message
// can turn up in a window that was already read, so from there on nothing is final.
func recentMail() time.Time { return monthOf(time.Now()).AddDate(0, -1, 0) }

func monthOf(t time.Time) time.Time {
	t = t.UTC()
	return time.Date(t.Year(), t.Month(), 1, 0, 0, 0, 0, time.UTC)
}

// setbacks lets a run go on past a month that cannot be read, which must not
// cost all older mail. The month stays unread, and the run still fails.
type setbacks struct {
	first         error
	count, streak int
}

// note takes the outcome of one month, and returns an error if the run should end.
func (s *setbacks) note(ctx context.Context, err error) error {
	if err == nil {
		s.streak = 0
		return nil
	}
	if _, paused := PausedUntil(err); paused || ctx.Err() != nil || errors.Is(err, errStopped) || errors.Is(err, ErrUnreachable) {
		return err
	}
	if s.count++; s.count == 1 {
		s.first = err
	}
	if s.streak++; s.streak < 3 && !errors.Is(err, polite.ErrTimeout) {
		return nil
	}
	return s.err() // the server is at fault, not a month
}

func (s *setbacks) err() error {
	if s.count > 1 {
		return fmt.Errorf("%w (and %d more like it)", s.first, s.count-1)
	}
	return s.first
}
