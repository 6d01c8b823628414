package source

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/span"
)

// Estimate reads the newest page of issues. Its first number counts them all.
func (g *gitHubRepo) Estimate(ctx context.Context, cursor string, since time.Time) (Cost, error) {
	const (
		reviewCommentsPerPull = 4 // a guess: no list of issues counts them
		remarkBytes           = 2500
	)
	var sample []gitHubItem
	header, err := g.exchange(ctx, "repos/"+g.repo+"/issues?state=all&sort=created&direction=desc&per_page=100", &sample)
	cost := Cost{Requests: len(gitHubLists), Basis: "the newest page of issues"}
	if err != nil || len(sample) == 0 {
		return cost.at(g.http.Pace()), g.explainMissing(err)
	}
	s, now := summarize(sample), time.Now()
	age := now.Sub(s.oldest).Seconds() * ratio(s.highest, len(sample))
	life := span.Span{From: time.Unix(max(gitHubOpened.Unix(), now.Unix()-int64(age)-1), 0), To: now}
	perIssue := [len(gitHubLists)]float64{1, ratio(s.comments, len(sample)), reviewCommentsPerPull * ratio(s.pulls, len(sample))}
	sizes := [len(gitHubLists)]float64{ratio(s.size, len(sample)), remarkBytes, remarkBytes}
	for list, done := range progressOf[gitHubCursor](g.scope(), cursor).At.Done {
		items := float64(s.highest) * perIssue[list] * share(life, done.Gaps(since))
		if cost.add(items, items/100, sizes[list]); list == 0 && g.reviews {
			cost.add(0, items*ratio(s.pulls, len(sample)), 0)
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
	for _, gap := range progressOf[searchCursor](s.scope(), cursor).At.Done.Gaps(since) {
		results, _, err := s.search(ctx, gap, 1)
		if err != nil {
			return cost, err
		}
		sample, n, hits := summarize(results.Items), len(results.Items), float64(*results.Total)
		forComments := hits * ratio(sample.commented, n)
		cost.add(hits*(1+ratio(sample.comments, n)), max(1, ratio(*results.Total, n))+forComments, ratio(sample.size, n))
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
	if len(items) > 0 {
		g.checkSince(ctx, &f, items[len(items)/2].Updated)
	}
	return f
}

// checkSince makes the request of a scan that has come as far as since.
func (g *gitHubRepo) checkSince(ctx context.Context, f *findings, since time.Time) {
	scan := &gitHubScan{path: "repos/" + g.repo + "/issues", gap: span.Span{To: span.Forever}, size: 1, seen: map[int64]time.Time{}}
	scan.restart(since)
	var items []gitHubItem
	next, err := g.get(ctx, scan.next, &items)
	switch {
	case f.failed("paging", g.explain(err)):
	case len(items) == 0 || items[0].Updated.Sub(since).Abs() > time.Second:
		f.add("paging", false, "asked for the oldest update since %s, and did not get the issue that has it", since.Format(time.RFC3339))
	case next != "" && !strings.HasPrefix(next, g.http.Base.String()):
		f.add("paging", false, "the link to the next page leaves %s", g.http.Base)
	default:
		f.add("paging", true, "sorted by update, and bounded by since")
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
	if !newestFirst(results.Items) {
		f.add("paging", false, "the hits are not newest first, as sort=updated asks")
	} else if results.Incomplete {
		f.add("paging", true, "sorted by update; the search timed out, so it will be read in shorter windows")
	} else {
		f.add("paging", true, "sorted by update")
	}
	return f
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
