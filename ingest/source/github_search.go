package source

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest/internal/span"
)

const (
	searchPageSize = 100
	searchCap      = 1000 // results, however many pages are asked for
	// A search that times out is asked for a shorter window, down to this.
	narrowestWindow = time.Hour
)

// gitHubOpened is before GitHub's first issue.
var gitHubOpened = time.Date(2008, 1, 1, 0, 0, 0, 0, time.UTC)

// GitHubSearch returns the source for the issues, in any repository, that a
// search finds, each with its comments. The token may be empty.
func (c *Client) GitHubSearch(api *url.URL, query, token string) Tracker {
	s := &gitHubSearch{gitHubAPI: c.gitHubAPI(api, token), query: query}
	// Search has an allowance of its own, which is renewed every minute.
	s.searcher = s.gitHubAPI
	s.searcher.http.Kind, s.searcher.http.Window = "github search", time.Minute+5*time.Second
	return s
}

type gitHubSearch struct {
	gitHubAPI
	searcher gitHubAPI
	query    string
}

type searchCursor struct {
	Done span.Set `json:"done"` // by time of last update
}

func (c searchCursor) covers() string { return describe(c.Done) }

func (s *gitHubSearch) scope() string { return fmt.Sprint(s.http.Base, " ", s.query) }

func (s *gitHubSearch) Stages(cursor string, since time.Time) []Stage {
	saved := progressOf[searchCursor](s.scope(), cursor)
	return saved.stages(since, stageRecent, stageHistory)
}

func (s *gitHubSearch) Fetch(ctx context.Context, cursor string, since time.Time) iter.Seq2[Page, error] {
	return paged(s.scope(), cursor, since, func(p *pager[searchCursor]) error {
		r := &searchRun{gitHubSearch: s, pager: p, seen: map[int64]time.Time{}}
		for _, gap := range p.At.Done.Gaps(since) {
			if err := r.readGap(ctx, gap); err != nil {
				return err
			}
		}
		// An issue that was edited during the scan has moved ahead of it.
		if r.searches > 1 {
			if err := r.readGap(ctx, p.At.Done.Gaps(since)[0]); err != nil {
				return err
			}
		}
		return p.beginHistory(stageRecent, true)
	})
}

type searchResults struct {
	Total      *int         `json:"total_count"`
	Incomplete bool         `json:"incomplete_results"`
	Items      []gitHubItem `json:"items"`
}

var itemKindRE = regexp.MustCompile(`(?i)\b(?:is|type):(?:issue|pr|pull-request)\b`)

// target asks for the hits that were last updated within window, both ends included.
func (s *gitHubSearch) target(window span.Span, page int) string {
	q := s.query
	if strings.Contains(q, " OR ") { // which would otherwise take our qualifiers for its last operand
		q = "(" + q + ")"
	}
	if !itemKindRE.MatchString(q) { // GitHub refuses a query that names neither kind
		q += " is:issue"
	}
	if from := span.Max(window.From, gitHubOpened).UTC().Format(time.RFC3339); window.Open() {
		q += " updated:>=" + from
	} else {
		q += " updated:" + from + ".." + window.To.UTC().Format(time.RFC3339)
	}
	return "search/issues?" + url.Values{
		"q": {q}, "advanced_search": {"true"}, "sort": {"updated"}, "order": {"desc"},
		"per_page": {strconv.Itoa(searchPageSize)}, "page": {strconv.Itoa(page)},
	}.Encode()
}

func (s *gitHubSearch) search(ctx context.Context, window span.Span, page int) (searchResults, http.Header, error) {
	var results searchResults
	header, err := s.searcher.exchange(ctx, s.target(window, page), &results)
	if err == nil && results.Total == nil {
		err = errors.New("got JSON that is not a search result")
	}
	if err != nil {
		return results, nil, blame(fmt.Errorf("searching: %w", s.explain(err)), "search")
	}
	return results, header, nil
}

type searchRun struct {
	*gitHubSearch
	*pager[searchCursor]
	seen     map[int64]time.Time // windows overlap
	searches int
	top      time.Time // where the covered part of the gap ends
}

// readGap reads newest first. Each window ends where the last page did, so that
// the cap on results is never met, and an edit shifts nothing.
func (r *searchRun) readGap(ctx context.Context, gap span.Span) error {
	if r.top = gap.To; gap.Open() {
		r.top = time.Time{}
	}
	var width time.Duration // of a window, once one has timed out
	for window := gap; ; {
		end := span.Min(window.To, time.Now())
		if window.From = gap.From; width > 0 {
			window.From = span.Max(gap.From, end.Add(-width).Truncate(time.Second))
		}
		reached, err := r.readWindow(ctx, window)
		if took := end.Sub(span.Max(window.From, gitHubOpened)); errors.Is(err, errSearchTimedOut) && took > narrowestWindow {
			width = took / 4
			continue
		}
		if errors.Is(err, errSearchTimedOut) {
			return fmt.Errorf("%w, even for the hour before %s; sync again later, or narrow the setting search "+
				"of this source in perflore.toml with in:title, org: or fewer words", err, end.UTC().Format(time.RFC3339))
		}
		if err != nil {
			return err
		}
		if !reached.After(span.Max(gap.From, gitHubOpened)) {
			r.At.Done.Add(gap.From, r.top)
			return r.emit(Page{})
		}
		if window.To = reached; width > 0 {
			width = min(2*width, end.Sub(gitHubOpened))
		}
	}
}

var errSearchTimedOut = errors.New("GitHub's search timed out, and may have left results out")

// readWindow returns the time back to which it has read. It turns pages only
// through hits of one second, as a bulk edit leaves them.
func (r *searchRun) readWindow(ctx context.Context, window span.Span) (reached time.Time, err error) {
	for page, received := 1, 0; ; page++ {
		r.searches++
		results, _, err := r.search(ctx, window, page)
		if err == nil && results.Incomplete {
			err = errSearchTimedOut
		}
		if err == nil {
			err = r.save(ctx, results.Items)
		}
		if received += len(results.Items); err != nil || len(results.Items) == 0 || received >= *results.Total {
			return window.From, err
		}
		last := results.Items[len(results.Items)-1].Updated
		if last.Before(window.To) && newestFirst(results.Items) {
			return last, nil
		}
		if page*searchPageSize >= searchCap {
			if last.Sub(window.To).Abs() > time.Second {
				return reached, errors.New("the search does not sort or bound its hits by update, so those past its cap " +
					"cannot be read; 'perflore sync --check' shows what it does")
			}
			return window.To.Add(-time.Second), r.emit(Page{Warning: "more hits have one time of update than GitHub's search will show"})
		}
	}
}

func newestFirst(items []gitHubItem) bool {
	return slices.IsSortedFunc(items, func(a, b gitHubItem) int { return b.Updated.Compare(a.Updated) })
}

// save emits the hits at once, and then moves the cursor past each as its
// comments come. Without a token, the allowance can run out within a page.
func (r *searchRun) save(ctx context.Context, hits []gitHubItem) error {
	if len(hits) > 0 && r.top.IsZero() {
		r.top = span.Min(hits[0].Updated, time.Now()).Add(-overlap)
	}
	hits = slices.DeleteFunc(slices.Clone(hits), func(hit gitHubItem) bool { return r.seen[hit.ID].Equal(hit.Updated) })
	var page Page
	for _, hit := range hits {
		r.seen[hit.ID], page.Records = hit.Updated, append(page.Records, hit.record())
	}
	if err := r.emit(page); err != nil {
		return err
	}
	for _, hit := range hits {
		if newestFirst(hits) {
			r.At.Done.Add(hit.Updated.Add(time.Second), r.top)
		}
		if err := r.readComments(ctx, hit); err != nil {
			return err
		}
	}
	return nil
}

func (r *searchRun) readComments(ctx context.Context, hit gitHubItem) error {
	if hit.Updated.Before(recentOnGitHub()) {
		if err := r.beginHistory(stageRecent, true); err != nil {
			return err
		}
	}
	repo, number, ok := hit.place()
	if !ok || hit.Comments != nil && *hit.Comments == 0 {
		return nil
	}
	comments, err := r.all(ctx, "repos/"+repo+"/issues/"+number+"/comments")
	if err != nil {
		return fmt.Errorf("comments of %s#%s: %w", repo, number, r.explain(err))
	}
	return r.emit(Page{Records: comments, Reading: "reports updated " + hit.Updated.Format("2006-01")})
}
