package source

import (
	"fmt"
	"math"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/span"
)

// A Cost is what a call of Fetch is expected to take.
type Cost struct {
	Items    int // messages, issues and comments that are new or changed
	Requests int
	Bytes    int64 // of the records
	Time     time.Duration
	Basis    string // how the figures were found
}

func (c *Cost) add(items, requests, bytesEach float64) {
	c.Items += int(math.Round(items))
	c.Requests += int(math.Ceil(requests))
	c.Bytes += int64(items * bytesEach)
}

// at adds the time that the requests take.
func (c Cost) at(pace time.Duration) Cost {
	c.Time = time.Duration(c.Requests) * pace
	return c
}

func ratio(sum, n int) float64 { return float64(sum) / float64(max(1, n)) }

// share returns the part of period that lies in gaps.
func share(period span.Span, gaps []span.Span) float64 {
	var open time.Duration
	for _, gap := range gaps {
		if from, to := span.Max(gap.From, period.From), span.Min(gap.To, period.To); from.Before(to) {
			open += to.Sub(from)
		}
	}
	return float64(open) / float64(max(1, period.To.Sub(period.From)))
}

// readBefore reports whether an item with this time of update comes again only because runs overlap.
func readBefore(done span.Set, updated time.Time) bool {
	return len(done) > 0 && !updated.Before(done[0].From) && !updated.After(done[0].To.Add(overlap))
}

// A Finding is one thing that Check looked at.
type Finding struct {
	Subject string `json:"subject"` // "format", "fields", "page size", "paging" or "newest"
	OK      bool   `json:"ok"`
	Text    string `json:"text"`
	// Unchecked says that the source holds too little to show it either way. OK is then true.
	Unchecked bool `json:"unchecked,omitempty"`
}

type findings []Finding

func (f *findings) add(subject string, ok bool, format string, args ...any) {
	*f = append(*f, Finding{Subject: subject, OK: ok, Text: fmt.Sprintf(format, args...)})
}

func (f *findings) unchecked(subject, why string) {
	*f = append(*f, Finding{Subject: subject, OK: true, Text: "not checked: " + why, Unchecked: true})
}

// tooFewToPage is why paging cannot be checked where no bound would leave an item out.
const tooFewToPage = "too few issues differ in their time of update"

// failed adds err, if there is one.
func (f *findings) failed(subject string, err error) bool {
	if err != nil {
		f.add(subject, false, "%v", err)
	}
	return err != nil
}

// addParsed says whether the records give posts that have what every post needs, and returns the newest date.
func (f *findings) addParsed(records []ingest.Record, noun string) (newest time.Time) {
	undated := 0
	for _, record := range records {
		posts, err := ingest.Parse(record)
		if f.failed("fields", err) {
			return newest
		}
		for _, p := range posts[:min(1, len(posts))] {
			if newest = span.Max(newest, p.Date); p.Date.IsZero() || p.Author == "" && p.Title == "" {
				undated++
			}
		}
	}
	if undated > 0 {
		f.add("fields", false, "%d of %d %s lack a date, or both author and title", undated, len(records), noun)
	} else if len(records) > 0 {
		f.add("fields", true, "all %d %s parse", len(records), noun)
	}
	return newest
}

// addNewest passes any age, since a source may be quiet, but points out one that may have moved.
func (f *findings) addNewest(newest time.Time) {
	const quietFor = 90 * day
	switch {
	case newest.IsZero():
		f.unchecked("newest", "nothing came, so the fields and paging are unchecked too")
	case time.Since(newest) > quietFor:
		f.add("newest", true, "%s, over 90 days ago: is this source still in use?", newest.UTC().Format(time.DateOnly))
	default:
		f.add("newest", true, "%s", newest.UTC().Format("2006-01-02 15:04 MST"))
	}
}
