package source

import (
	"context"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/ingest"
)

// A listPage is a request for one page of a list. The zero value is past the end.
type listPage struct {
	target string  // relative to the API's root, or a link from it
	linked bool    // the server gave target
	before []int64 // the ids on the page before
}

// go-github v60 cannot send an "after" cursor, and its NextPage is then zero,
// which would end a listing silently. So the link itself is followed.
var nextLinkRE = regexp.MustCompile(`<([^>]+)>\s*;\s*rel="?next\b`)

// list returns the items of a page, and the page that may follow.
func (g gitHubAPI) list(ctx context.Context, page listPage) (items []gitHubItem, next listPage, err error) {
	header, err := g.exchange(ctx, page.target, &items)
	if err != nil {
		return nil, next, err
	}
	for _, item := range items {
		next.before = append(next.before, item.ID)
	}
	if m := nextLinkRE.FindStringSubmatch(header.Get("Link")); m != nil {
		next.target, next.linked = m[1], true
	} else if !page.linked {
		next.target = pageAfter(page.target, len(items))
	}
	if next.target == page.target || len(items) > 0 && slices.Equal(next.before, page.before) {
		return nil, listPage{}, errors.New("the next page repeats the one before, so the rest cannot be read; " +
			"does a proxy change the request?")
	}
	return items, next, nil
}

// pageAfter numbers the next page if the n items of target may have filled it.
// A proxy can drop the Link header, so its absence is no proof of the end.
func pageAfter(target string, n int) string {
	const defaultPageSize = 30 // which a server that ignores per_page serves
	path, rawQuery, _ := strings.Cut(target, "?")
	query, _ := url.ParseQuery(rawQuery) // we wrote it
	size, _ := strconv.Atoi(query.Get("per_page"))
	if n < min(size, defaultPageSize) {
		return ""
	}
	number, _ := strconv.Atoi(query.Get("page"))
	query.Set("page", strconv.Itoa(max(1, number)+1))
	return path + "?" + query.Encode()
}

// maxLinkedPages bounds the remarks of one issue, at 10,000 of each kind.
const maxLinkedPages = 100

// all reads a list that belongs to one issue. It is empty if the issue has gone.
func (g gitHubAPI) all(ctx context.Context, path string) ([]ingest.Record, error) {
	var records []ingest.Record
	page := listPage{target: path + "?per_page=100"}
	for pages := 0; page.target != "" && pages < maxLinkedPages; pages++ {
		items, next, err := g.list(ctx, page)
		if err != nil && !gitHubLacks(err) {
			return nil, err
		}
		for _, item := range items {
			records = append(records, item.record())
		}
		page = next
	}
	return records, nil
}
