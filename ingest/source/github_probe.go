package source

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/span"
)

// Estimate asks each list that has been read for what is new, and works the rest out from the newest issues.
func (g *gitHubRepo) Estimate(ctx context.Context, cursor string, since time.Time) (Cost, error) {
	saved := progressOf[gitHubCursor](g.scope(), cursor)
	cost := Cost{Requests: len(gitHubLists), Basis: "what is new in each list"}
	var unread [len(gitHubLists)][]span.Span
	for list, done := range saved.At.Done {
		unread[list] = done.Gaps(since)
		if len(done) > 0 || saved.complete(stageHistory, since) { // an empty list leaves no span
			if err := g.addNew(ctx, &cost, list, done, unread[list][0]); err != nil {
				return cost, g.explainMissing(err)
			}
			unread[list] = unread[list][1:]
		}
	}
	if len(slices.Concat(unread[:]...)) == 0 {
		return g.withinAllowance(cost, cost.Requests, ""), nil
	}
	return g.addUnread(ctx, cost, unread)
}

// addNew counts the first page of gap, and takes any further ones to come at its pace.
func (g *gitHubRepo) addNew(ctx context.Context, cost *Cost, list int, done span.Set, gap span.Span) error {
	items, next, err := g.list(ctx, g.newScan(list, gap, 100).next)
	if items = unreadItems(items, done); len(items) == 0 {
		return err
	}
	pages, first, last := 1.0, items[0].Updated, items[len(items)-1].Updated
	if next.target != "" && (next.linked || len(next.before) == 100) {
		pages = max(1, float64(time.Since(first))/float64(max(day, last.Sub(first))))
	}
	s := summarize(items)
	if cost.add(float64(len(items))*pages, pages-1, ratio(s.size, len(items))); g.reviews {
		cost.add(0, float64(s.pulls)*pages, 0)
	}
	return nil
}

func unreadItems(items []gitHubItem, done span.Set) []gitHubItem {
	return slices.DeleteFunc(items, func(item gitHubItem) bool { return readBefore(done, item.Updated) })
}

// addUnread reads the newest page of issues. Its first number counts them all.
func (g *gitHubRepo) addUnread(ctx context.Context, cost Cost, unread [len(gitHubLists)][]span.Span) (Cost, error) {
	const (
		reviewCommentsPerPull = 4 // a guess: no list of issues counts them
		remarkBytes           = 2500
	)
	var sample []gitHubItem
	header, err := g.exchange(ctx, "repos/"+g.repo+"/issues?state=all&sort=created&direction=desc&per_page=100", &sample)
	if cost.Basis = "the newest page of issues"; err != nil || len(sample) == 0 {
		return cost.at(g.http.Pace()), g.explainMissing(err)
	}
	s, n, now := summarize(sample), len(sample), time.Now()
	age := now.Sub(s.oldest).Seconds() * ratio(s.highest, n)
	life := span.Span{From: time.Unix(max(gitHubOpened.Unix(), now.Unix()-int64(age)-1), 0), To: now}
	perIssue := [len(gitHubLists)]float64{1, ratio(s.comments, n), reviewCommentsPerPull * ratio(s.pulls, n)}
	sizes := [len(gitHubLists)]float64{ratio(s.size, n), remarkBytes, remarkBytes}
	for list, gaps := range unread {
		items := float64(s.highest) * perIssue[list] * share(life, gaps)
		if cost.add(items, items/100, sizes[list]); list == 0 && g.reviews {
			cost.add(0, items*ratio(s.pulls, n), 0)
		}
	}
	return g.withinAllowance(cost, cost.Requests, header.Get("X-RateLimit-Limit")), nil
}

type sampleSummary struct {
	highest, size, comments, commented, pulls int
	oldest                                    time.Time
}

func summarize(sample []gitHubItem) sampleSummary {
	s := sampleSummary{oldest: time.Now()}
	for _, item := range sample {
		s.highest, s.size, s.oldest = max(s.highest, item.Number), s.size+len(item.raw), span.Min(s.oldest, item.Created)
		if item.Comments != nil && *item.Comments > 0 {
			s.comments, s.commented = s.comments+*item.Comments, s.commented+1
		}
		if item.PullRequest != nil {
			s.pulls++
		}
	}
	return s
}

// withinAllowance adds the hours that the counted requests wait for GitHub's rate limit.
func (g gitHubAPI) withinAllowance(cost Cost, counted int, stated string) Cost {
	perHour, _ := strconv.Atoi(stated)
	if perHour <= 0 {
		if perHour = 5000; g.http.Token == "" {
			perHour = 60
		}
	}
	if cost = cost.at(g.http.Pace()); counted > perHour {
		cost.Time = max(cost.Time, time.Duration(ratio(counted, perHour)*float64(time.Hour)))
		cost.Basis += fmt.Sprintf("; %d requests an hour", perHour)
	}
	return cost
}

func (s *gitHubSearch) Estimate(ctx context.Context, cursor string, since time.Time) (Cost, error) {
	cost, counted := Cost{Basis: "the search's count, and its first page"}, 0.0
	done := progressOf[searchCursor](s.scope(), cursor).At.Done
	for _, gap := range done.Gaps(since) {
		results, _, err := s.search(ctx, gap, 1)
		if err != nil {
			return cost, err
		}
		pages, came := max(1, ratio(*results.Total, len(results.Items))), len(results.Items)
		fresh := unreadItems(results.Items, done)
		sample, n, hits := summarize(fresh), len(fresh), float64(*results.Total-came+len(fresh))
		forComments := hits * ratio(sample.commented, n)
		cost.add(hits*(1+ratio(sample.comments, n)), pages+forComments, ratio(sample.size, n))
		counted += forComments
	}
	return s.withinAllowance(cost, int(counted), ""), nil
}

func (g *gitHubRepo) Check(ctx context.Context) []Finding {
	var f findings
	var items []gitHubItem
	header, err := g.exchange(ctx, "repos/"+g.repo+"/issues?state=all&sort=updated&direction=desc&per_page=100", &items)
	if f.failed("format", g.explainMissing(err)) {
		return f
	}
	f.add("format", true, "a list of issues%s", allowance(header, "an hour"))
	f.addItems(items)
	if middle, ok := f.pagingBound(items); ok {
		g.checkSince(ctx, &f, middle)
	}
	return f
}

// pagingBound checks the order of items, and returns a time of update that has others on both sides of it.
func (f *findings) pagingBound(items []gitHubItem) (time.Time, bool) {
	const apart = 2 * time.Second // a scan asks from a second early
	if len(items) == 0 {
		return time.Time{}, false
	}
	if !newestFirst(items) {
		f.add("paging", false, "the issues are not newest first, as sort=updated asks")
		return time.Time{}, false
	}
	middle := items[len(items)/2].Updated
	if items[0].Updated.Sub(middle) < apart || middle.Sub(items[len(items)-1].Updated) < apart {
		f.unchecked("paging", tooFewToPage)
		return time.Time{}, false
	}
	return middle, true
}

// checkSince makes the request of a scan that has come as far as since, for a page that is too small for what follows.
func (g *gitHubRepo) checkSince(ctx context.Context, f *findings, since time.Time) {
	items, next, err := g.list(ctx, g.newScan(0, span.Span{From: since, To: span.Forever}, 1).next)
	switch {
	case f.failed("paging", g.explain(err)):
	case len(items) == 0 || items[0].Updated.Sub(since).Abs() > time.Second:
		f.add("paging", false, "asked for the oldest update since %s, and did not get the issue that has it",
			since.Format(time.RFC3339))
	case len(items) > 1:
		f.add("paging", false, "asked for a page of one issue, and got %d", len(items))
	case !next.linked:
		f.add("paging", false, "more issues follow, and no Link header names the next page; does a proxy drop it?")
	case !strings.HasPrefix(next.target, g.http.Base.String()):
		f.add("paging", false, "the link to the next page leaves %s", g.http.Base)
	default:
		f.add("paging", true, "sorted by update, bounded by since, and linked to the next page")
	}
}

func (s *gitHubSearch) Check(ctx context.Context) []Finding {
	var f findings
	// A closed window, as all but the first are.
	window := span.Span{To: time.Now().Add(day)}
	results, header, err := s.search(ctx, window, 1)
	if f.failed("format", err) {
		return f
	}
	f.add("format", true, "a search result; the query finds %d issues%s", *results.Total, allowance(header, "a minute"))
	f.addItems(results.Items)
	if middle, ok := f.pagingBound(results.Items); ok {
		s.checkWindow(ctx, &f, middle)
	}
	return f
}

// checkWindow asks for the one second in which a hit is known to have been updated.
func (s *gitHubSearch) checkWindow(ctx context.Context, f *findings, at time.Time) {
	results, _, err := s.search(ctx, span.Span{From: at, To: at}, 1)
	outside := slices.IndexFunc(results.Items, func(hit gitHubItem) bool { return !hit.Updated.Equal(at) })
	switch asked := at.Format(time.RFC3339); {
	case f.failed("paging", err):
	case outside >= 0:
		f.add("paging", false, "asked with updated: for the hits of %s, and got one of %s",
			asked, results.Items[outside].Updated.Format(time.RFC3339))
	case results.Incomplete:
		f.add("paging", false, "the search timed out for a window of one second; try later, or narrow the setting search")
	case len(results.Items) == 0:
		f.add("paging", false, "asked with updated: for the hits of %s, and did not get the one that has it", asked)
	default:
		f.add("paging", true, "sorted by update, and bounded by updated:")
	}
}

func (f *findings) addItems(items []gitHubItem) {
	var records []ingest.Record
	var newest time.Time
	for _, item := range items {
		records, newest = append(records, item.record()), span.Max(newest, item.Updated)
	}
	f.addParsed(records, "issues")
	f.add("page size", true, "%d came of the 100 asked for", len(items))
	f.addNewest(newest)
}

func allowance(header http.Header, period string) string {
	left, err := strconv.Atoi(header.Get("X-RateLimit-Remaining"))
	all, err2 := strconv.Atoi(header.Get("X-RateLimit-Limit"))
	if err != nil || err2 != nil {
		return ""
	}
	return fmt.Sprintf("; %d of %d requests %s are left", left, all, period)
}
