package source

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"time"

	"github.com/perflore/perflore/ingest/internal/polite"
	"github.com/perflore/perflore/ingest/internal/span"
)

// HyperKitty returns the source for a Mailman 3 archive. Its page is like
// https://mail.openjdk.org/archives/list/panama-dev@openjdk.org/.
func (c *Client) HyperKitty(list string, page *url.URL) Source {
	return &hyperKitty{c.mailArchive(list, page)}
}

type hyperKitty struct{ mailArchive }

type hyperKittyCursor struct {
	Done span.Set `json:"done"`
	// Newest is the latest arrival that a whole run has seen. The recent months are never in Done.
	Newest time.Time `json:"newest,omitzero"`
}

func (c hyperKittyCursor) covers() string { return describe(c.Done) }

func (h *hyperKitty) Fetch(ctx context.Context, cursor string, since time.Time) iter.Seq2[Page, error] {
	return paged(h.scope(), cursor, since, func(p *pager[hyperKittyCursor]) error {
		run := &hyperKittyRun{hyperKitty: h, pager: p, recent: recentMail()}
		for _, gap := range p.At.Done.Gaps(since.UTC().Truncate(day)) {
			if err := run.readGap(ctx, gap); err != nil {
				return err
			}
		}
		if run.failed.count == 0 {
			p.At.Newest = span.Max(p.At.Newest, run.newest)
		}
		if err := p.beginHistory(stageRecent, run.failed.count == 0); err != nil {
			return err
		}
		return run.failed.err()
	})
}

func (h *hyperKitty) Stages(cursor string, since time.Time) []Stage {
	saved := progressOf[hyperKittyCursor](h.scope(), cursor)
	return saved.stages(since, stageRecent, stageHistory)
}

type hyperKittyRun struct {
	*hyperKitty
	*pager[hyperKittyCursor]
	recent time.Time
	newest time.Time
	failed setbacks
}

// readGap reads month by month, newest first. Nothing says where a list begins,
// so the window doubles while it is empty, until it reaches the start of time.
func (r *hyperKittyRun) readGap(ctx context.Context, gap span.Span) error {
	months := 1
	for to := gap.To; to.After(gap.From); {
		if !to.After(r.recent) {
			if err := r.beginHistory(stageRecent, r.failed.count == 0); err != nil {
				return err
			}
		}
		from := monthOf(span.Min(to.Add(-day), time.Now())).AddDate(0, 1-months, 0)
		if from.Before(gap.From) || from.Unix() < 0 {
			from = gap.From
		}
		n, err := r.readWindow(ctx, span.Span{From: from, To: to})
		if err != nil {
			return err
		}
		if months *= 2; n > 0 || from.After(r.recent) {
			months = 1
		}
		to = from
	}
	return nil
}

// readWindow returns how many messages the window held; one, if that is unknown.
func (r *hyperKittyRun) readWindow(ctx context.Context, w span.Span) (int, error) {
	middle, divisible := halve(w)
	mails, warning, err := r.download(ctx, polite.Request{URL: r.exportURL(w), Shrinkable: divisible})
	tooMuch := errors.Is(err, polite.ErrCutOff) || errors.Is(err, polite.ErrTooLarge)
	switch {
	case tooMuch && divisible:
		return r.readHalves(ctx, w, middle)
	case polite.Refused(err, http.StatusNotFound):
		return 0, fmt.Errorf("no such list at %s: %w", r.http.Base, err)
	case err != nil:
		return 1, r.failed.note(ctx, fmt.Errorf("mail of %s: %w", windowName(w), err))
	}
	r.failed.streak = 0
	for _, mail := range mails {
		if mail.Date.Before(time.Now().Add(day)) { // a clock or zone can be ahead, but not by more
			r.newest = span.Max(r.newest, mail.Date)
		}
	}
	if err := emitMails(r.pager, windowName(w), mails); err != nil {
		return 0, err
	}
	r.At.Done.Add(w.From, span.Min(w.To, r.recent))
	return len(mails), r.emit(Page{Reading: windowName(w), Warning: warning})
}

func (r *hyperKittyRun) readHalves(ctx context.Context, w span.Span, middle time.Time) (int, error) {
	newer, err := r.readWindow(ctx, span.Span{From: middle, To: w.To})
	if err != nil {
		return 0, err
	}
	older, err := r.readWindow(ctx, span.Span{From: w.From, To: middle})
	return newer + older, err
}

// halve finds the midnight in the middle of the part of w where mail is likely.
func halve(w span.Span) (time.Time, bool) {
	from, to := span.Max(w.From, time.Unix(0, 0)), span.Min(w.To, time.Now().Add(day))
	middle := from.Add(to.Sub(from) / 2).UTC().Truncate(day)
	return middle, middle.After(from) && middle.Before(to)
}

// exportURL reaches past both ends of history, for the sake of misdated mail.
func (h *hyperKitty) exportURL(w span.Span) string {
	from := span.Max(w.From, time.Date(1900, 1, 1, 0, 0, 0, 0, time.UTC))
	u := h.http.Base.JoinPath("export", "mail.mbox.gz")
	u.RawQuery = "start=" + from.Format(time.DateOnly) + "&end=" + w.To.Format(time.DateOnly)
	return u.String()
}

func windowName(w span.Span) string {
	switch {
	case w.From.IsZero():
		return "before " + w.To.Format(time.DateOnly)
	case w.From.Day() == 1 && (w.Open() || w.To.Equal(w.From.AddDate(0, 1, 0))):
		return w.From.Format("2006-01")
	case w.Open() || w.To.Equal(w.From.Add(day)):
		return w.From.Format(time.DateOnly)
	}
	return w.From.Format(time.DateOnly) + " to " + w.To.Add(-day).Format(time.DateOnly)
}
