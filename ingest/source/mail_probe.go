package source

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
	"github.com/perflore/perflore/ingest/internal/span"
)

// Estimate samples a fortnight at each of several ages, since an export tells no size beforehand.
func (h *hyperKitty) Estimate(ctx context.Context, cursor string, since time.Time) (Cost, error) {
	const sampled, month = 14 * day, 30 * day
	saved := progressOf[hyperKittyCursor](h.scope(), cursor)
	gaps := saved.At.Done.Gaps(since)
	cost, now := Cost{Basis: "samples of a fortnight at several ages"}, time.Now().UTC().Truncate(day)
	gaps[0].From = span.Max(gaps[0].From, saved.At.Newest).UTC().Truncate(day)
	if !gaps[0].From.Before(recentMail()) { // little enough to count
		if err := h.addNew(ctx, &cost, gaps[0], saved.At.Newest); err != nil {
			return cost, err
		}
		if gaps = gaps[1:]; len(gaps) == 0 {
			cost.Basis = "the latest mail"
		}
	}
	ages := []int{0, 2, 12, 36, 72, 144, 240} // in months
	for i, age := range ages[1:] {
		period := span.Span{From: now.AddDate(0, -age, 0), To: now.AddDate(0, -ages[i], 0)}
		length := period.To.Sub(period.From)
		unread := time.Duration(share(period, gaps) * float64(length))
		if unread == 0 {
			continue
		}
		from := period.From.Add(length / 2).Truncate(day)
		mails, _, err := h.download(ctx, polite.Request{URL: h.exportURL(span.Span{From: from, To: from.Add(sampled)})})
		if err != nil {
			return cost, err
		}
		requests := 1.0 // the window doubles across empty months
		if len(mails) > 0 {
			requests = float64(unread) / float64(month)
		}
		cost.add(float64(len(mails))*float64(unread)/float64(sampled), requests, ratio(sizeOf(mails), len(mails)))
	}
	return cost.at(h.http.Pace()), nil
}

// addNew counts the mail of window that arrived after newest.
func (h *hyperKitty) addNew(ctx context.Context, cost *Cost, window span.Span, newest time.Time) error {
	const recentMonths = 2
	mails, _, err := h.download(ctx, polite.Request{URL: h.exportURL(window)})
	mails = slices.DeleteFunc(mails, func(m ingest.Record) bool { return !newest.IsZero() && !m.Date.After(newest) })
	cost.add(float64(len(mails)), recentMonths, ratio(sizeOf(mails), len(mails)))
	return err
}

func sizeOf(records []ingest.Record) (size int) {
	for _, r := range records {
		size += len(r.Data)
	}
	return size
}

var volumeSizeRE = regexp.MustCompile(`(\d+) (bytes|KB|MB)`)

// labelledSize returns the bytes in a volume's label on the index page.
func labelledSize(label string) int {
	m := volumeSizeRE.FindStringSubmatch(label)
	if m == nil {
		return 0
	}
	size, _ := strconv.Atoi(m[1])
	return size * map[string]int{"bytes": 1, "KB": 1000, "MB": 1000_000}[m[2]]
}

func (a *pipermail) Estimate(ctx context.Context, cursor string, since time.Time) (Cost, error) {
	const (
		mailBytes        = 3000
		gzipRatio        = 4
		requestsPerMonth = 4 // the text, the date index, and two pages that confirm their pairing
	)
	saved := progressOf[pipermailCursor](a.scope(), cursor)
	volumes, err := a.volumes(ctx)
	cost := Cost{Requests: 1, Basis: "the sizes on the index page"}
	for _, v := range volumes {
		if !saved.At.wants(v, since) {
			continue
		}
		read := saved.At.Volumes[v.name]
		if read.Label == v.label {
			cost.Requests++ // its text alone
			continue
		}
		size := max(0, labelledSize(v.label)-labelledSize(read.Label))
		if strings.HasSuffix(v.file, ".gz") {
			size *= gzipRatio
		}
		cost.add(math.Ceil(ratio(size, mailBytes)), requestsPerMonth, mailBytes)
	}
	return cost.at(a.http.Pace()), err
}

func (h *hyperKitty) Check(ctx context.Context) []Finding {
	var f findings
	window := span.Span{From: time.Now().UTC().Add(-30 * day).Truncate(day), To: span.Forever}
	mails, _, err := h.download(ctx, polite.Request{URL: h.exportURL(window)})
	if f.failed("format", err) {
		return f
	}
	f.add("format", true, "a whole mbox export; the last 30 days have %d messages", len(mails))
	newest := f.addParsed(mails, "messages")
	// The separator has the time of arrival, which the sender's clock may contradict now and then.
	early := slices.DeleteFunc(slices.Clone(mails), func(m ingest.Record) bool { return m.Date.IsZero() || m.Date.After(window.From.Add(-day)) })
	if len(mails) > 0 {
		f.add("paging", 2*len(early) < len(mails), "%d messages are older than the start that was asked for", len(early))
	}
	f.addNewest(newest)
	return f
}

func (a *pipermail) Check(ctx context.Context) []Finding {
	var f findings
	volumes, err := a.volumes(ctx)
	if f.failed("format", err) {
		return f
	}
	f.add("paging", true, "the index page lists %d months", len(volumes))
	var newest time.Time
	if len(volumes) > 0 {
		mails, _, err := a.download(ctx, polite.Request{URL: a.at(volumes[0].file)})
		if f.failed("format", err) {
			return f
		}
		f.add("format", true, "%s is a whole mbox of %d messages", volumes[0].file, len(mails))
		newest = f.addParsed(mails, "messages")
	}
	f.addNewest(newest)
	return f
}
