package source

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
	"github.com/perflore/perflore/ingest/internal/span"
)

// scan reads one list through gap, oldest first, which is all that "since" allows.
//
// Pages are turned only through items of the same second.
// Otherwise the next page is asked for by a newer "since":
// deep pages are refused, and an edit to an item already read shifts numbered ones.
func (g *gitHubRepo) scan(ctx context.Context, p *pager[gitHubCursor], list int, gap span.Span) error {
	for s := g.newScan(list, gap, 100); s.next.target != ""; {
		items, next, err := g.list(ctx, s.next)
		switch {
		case s.size > 10 && (polite.Refused(err, http.StatusBadGateway, http.StatusGatewayTimeout) || errors.Is(err, polite.ErrTooLarge)):
			s.size /= 4 // large pages of review comments time out inside GitHub
			s.restart(s.since)
			continue
		case err != nil:
			return err
		}
		fresh := s.advance(items, next)
		page := Page{Reading: gitHubLists[list].name}
		if len(items) > 0 {
			page.Reading += " of " + items[0].Updated.Format("2006-01")
		}
		if page.Records, err = g.records(ctx, fresh); err != nil {
			return err
		}
		p.At.Done[list].Add(gap.From, s.covered())
		if err := p.emit(page); err != nil {
			return err
		}
	}
	return nil
}

func (g *gitHubRepo) records(ctx context.Context, items []gitHubItem) ([]ingest.Record, error) {
	var records []ingest.Record
	for _, item := range items {
		records = append(records, item.record())
		if g.reviews && item.PullRequest != nil {
			reviews, err := g.all(ctx, fmt.Sprintf("repos/%s/pulls/%d/reviews", g.repo, item.Number))
			if err != nil {
				return nil, err
			}
			records = append(records, reviews...)
		}
	}
	return records, nil
}

type gitHubScan struct {
	path string
	gap  span.Span
	size int
	seen map[int64]time.Time

	next   listPage
	since  time.Time // everything before it has been read
	newest time.Time

	linked, gained bool // since the last restart: a page was turned; something new was seen
	linksOnly      bool // the server does not sort or filter as asked
}

func (g *gitHubRepo) newScan(list int, gap span.Span, size int) *gitHubScan {
	path := "repos/" + g.repo + "/" + gitHubLists[list].path
	s := &gitHubScan{path: path, gap: gap, size: size, seen: map[int64]time.Time{}}
	s.restart(gap.From)
	return s
}

func (s *gitHubScan) restart(since time.Time) {
	query := url.Values{"sort": {"updated"}, "direction": {"asc"}, "per_page": {strconv.Itoa(s.size)}}
	if strings.HasSuffix(s.path, "/issues") {
		query.Set("state", "all")
	}
	if since.Unix() > 1 {
		// A second early, whether or not "since" includes its own instant.
		query.Set("since", since.Add(-time.Second).UTC().Format(time.RFC3339))
	}
	s.next, s.since, s.linked, s.gained = listPage{target: s.path + "?" + query.Encode()}, since, false, false
}

// advance chooses the next request, and returns the items not seen before.
func (s *gitHubScan) advance(items []gitHubItem, next listPage) (fresh []gitHubItem) {
	last := s.since
	for _, item := range items {
		if at, ok := s.seen[item.ID]; !ok || !at.Equal(item.Updated) {
			s.seen[item.ID], s.gained, fresh = item.Updated, true, append(fresh, item)
		}
		last, s.newest = item.Updated, span.Max(s.newest, item.Updated)
	}
	sorted := slices.IsSortedFunc(items, func(a, b gitHubItem) int { return a.Updated.Compare(b.Updated) })
	s.linksOnly = s.linksOnly || !sorted || len(items) > 0 && items[0].Updated.Before(s.since.Add(-time.Minute))

	switch {
	case s.linksOnly:
		s.next = next
	case next.target != "" && !last.After(s.since):
		s.next, s.linked = next, true
	case s.linked && s.gained: // read a bulk edit again, until a pass finds nothing that slid past
		s.restart(s.since)
	case next.target == "" || last.After(s.gap.To):
		s.next = listPage{}
	default:
		s.restart(last)
	}
	return fresh
}

// covered returns the time up to which the gap has been read. It goes by
// GitHub's own times, so that our clock does not matter.
func (s *gitHubScan) covered() time.Time {
	end := s.gap.To
	if s.gap.Open() {
		end = span.Min(s.newest, time.Now()).Add(-overlap)
	}
	if s.next.target == "" {
		return end
	}
	return span.Min(s.since, end)
}
