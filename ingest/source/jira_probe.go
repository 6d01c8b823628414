package source

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/span"
)

func (j *jiraSite) Estimate(ctx context.Context, cursor string, since time.Time) (Cost, error) {
	saved := progressOf[jiraCursor](j.scope(), cursor)
	cost := Cost{Requests: 2, Basis: "the site's counts, and a sample for sizes and relatives"}
	if err := j.addCost(ctx, &cost, j.JQL, saved.At.Done, since); err != nil {
		return cost, blame(err, "jql")
	}
	if j.First != "" && !saved.complete(StageRegressions, since) {
		var first Cost // its issues are among the others, and come twice
		if err := j.addCost(ctx, &first, j.firstJQL(), saved.At.firstDone(j.First), since); err != nil {
			return cost, blame(err, "first")
		}
		cost.Requests += first.Requests
	}
	if j.isJBS() || saved.At.HasJDK {
		if err := j.addCost(ctx, &cost, backoutsJQL, saved.At.Backouts, time.Time{}); err != nil {
			return cost, fmt.Errorf("backouts: %w", err)
		}
	}
	if j.Stored != nil && (saved.At.Changes.IsZero() || saved.At.Inherited && !saved.complete(stageStored, since)) {
		keys, err := j.Stored.IssueKeys(ctx, j.site)
		if cost.add(0, ratio(len(keys), jiraKeysPerListing), 0); err != nil {
			return cost, err
		}
	}
	return cost.at(j.http.Pace()), nil
}

func (j *jiraSite) addCost(ctx context.Context, cost *Cost, jql string, done span.Set, since time.Time) error {
	// A page's relatives take about this many rounds, since they have relatives of their own.
	const familyRounds = 2
	for _, gap := range done.Gaps(since) {
		scan := jiraScan{ask: gap, size: jiraPageSize}
		sample, err := j.search(ctx, jiraFieldList, scan.query(jql))
		if err != nil {
			return err
		}
		size, relatives, came := 0, 0, len(sample.Issues)
		fresh := slices.DeleteFunc(sample.Issues, func(hit jiraHit) bool { return readBefore(done, hit.updated) })
		for _, hit := range fresh {
			size, relatives = size+len(hit.raw), relatives+len(hit.relatives())
		}
		n := len(fresh)
		hits, pages, perHit := float64(*sample.Total-came+n), max(1, ratio(*sample.Total, came)), ratio(relatives, n)
		cost.add(hits*(1+perHit), pages*(1+perHit+float64(min(relatives, familyRounds))), ratio(size, n))
	}
	return nil
}

func (j *jiraSite) Check(ctx context.Context) []Finding {
	var f findings
	scan := jiraScan{ask: span.Span{To: span.Forever}, size: jiraPageSize}
	page, err := j.search(ctx, jiraFieldList, scan.query(j.JQL))
	if f.failed("format", blame(err, "jql")) {
		return f
	}
	f.add("format", true, "a search result of REST v2; the query selects %d issues", *page.Total)
	if len(page.Issues) == 0 {
		f.add("jql", false, noIssues)
		return f
	}
	j.checkFields(&f, page.Issues)
	f.add("page size", true, "%d came of the %d asked for", len(page.Issues), jiraPageSize)
	j.checkPaging(ctx, &f, page.Issues)
	if j.First != "" {
		j.checkQuery(ctx, &f, "first", j.firstJQL())
	}
	if j.isJBS() {
		j.checkQuery(ctx, &f, stageBackouts, backoutsJQL)
	}
	f.addNewest(page.Issues[0].updated)
	return f
}

// checkFields looks for each field in any hit, since Jira leaves out those that an issue's type lacks.
func (j *jiraSite) checkFields(f *findings, hits []jiraHit) {
	missing := strings.Fields("summary description issuetype status resolution created versions fixVersions issuelinks comment")
	if j.isJBS() {
		missing = append(missing, "subtasks", "customfield_10004", "customfield_10006", "customfield_10100")
	}
	var records []ingest.Record
	for _, hit := range hits {
		var issue struct{ Fields map[string]json.RawMessage }
		_ = json.Unmarshal(hit.raw, &issue) // it has been decoded before
		missing = slices.DeleteFunc(missing, func(name string) bool { return issue.Fields[name] != nil })
		records = append(records, ingest.Record{Format: ingest.JiraJSON, URL: j.site, Data: hit.raw})
	}
	if len(missing) > 0 {
		f.add("fields", false, "none of %d issues has %s", len(hits), strings.Join(missing, ", "))
		return
	}
	f.addParsed(records, "issues")
}

// checkPaging asks for what is not newer than the middle hit. A site that reads
// the time in another unit or zone answers with another issue.
func (j *jiraSite) checkPaging(ctx context.Context, f *findings, hits []jiraHit) {
	if !slices.IsSortedFunc(hits, func(a, b jiraHit) int { return b.updated.Compare(a.updated) }) {
		f.add("paging", false, "the issues are not newest first, as ORDER BY updated DESC asks")
		return
	}
	middle := hits[len(hits)/2].updated
	scan := jiraScan{ask: span.Span{To: middle.Truncate(time.Minute).Add(time.Minute)}, size: 1}
	if !hits[0].updated.After(scan.ask.To.Add(time.Minute)) {
		f.unchecked("paging", tooFewToPage)
		return
	}
	page, err := j.search(ctx, "updated", scan.query(j.JQL))
	switch asked := scan.ask.To.UTC().Format(time.RFC3339); {
	case f.failed("paging", err):
	case len(page.Issues) == 0:
		f.add("paging", false, "asked for updates up to %s, in epoch milliseconds, and got none", asked)
	case page.Issues[0].updated.Before(middle) || page.Issues[0].updated.After(scan.ask.To.Add(time.Minute)):
		f.add("paging", false, "asked for the newest update up to %s, in epoch milliseconds, and got that of %s",
			asked, page.Issues[0].updated.UTC().Format(time.RFC3339))
	default:
		f.add("paging", true, "sorted by update, and bounded by epoch milliseconds")
	}
}

func (j *jiraSite) checkQuery(ctx context.Context, f *findings, name, jql string) {
	page, err := j.search(ctx, "updated", url.Values{"jql": {jql}, "maxResults": {"0"}})
	if name != stageBackouts {
		err = blame(err, name)
	}
	switch {
	case f.failed(name, err):
	case *page.Total == 0:
		f.unchecked(name, "this query is accepted, and selects no issues")
	default:
		f.add(name, true, "this query selects %d issues", *page.Total)
	}
}
