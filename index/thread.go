package index

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// A Summary is what a list of threads shows of each.
type Summary struct {
	ID      string    `json:"id"`
	Title   string    `json:"title"`
	URL     string    `json:"url"`
	Class   string    `json:"class"`  // "regression", "performance" or "other"
	Source  string    `json:"source"` // of the opening post, as are List and Author
	List    string    `json:"list,omitempty"`
	Author  string    `json:"author,omitempty"`
	Date    time.Time `json:"date,omitzero"`
	Updated time.Time `json:"updated,omitzero"`
	Replies int       `json:"replies"`

	Status     string `json:"status,omitempty"` // of its own issue or pull request
	Resolution string `json:"resolution,omitempty"`

	// These are of its case, as are Good, Bad and Slowdown.
	CaseID      string   `json:"case,omitempty"`         // the id of the bug, or else of the first report
	FixVersions []string `json:"fix_versions,omitempty"` // the releases that came out with the fix, the newest first
	BackedOut   bool     `json:"backed_out,omitempty"`   // the fix was backed out of some release, or failed
	TestOnly    bool     `json:"test_only,omitempty"`    // the fix of a regression changed only tests
	Caused      int      `json:"caused,omitempty"`       // how many regressions the fix brought in
	LastChange  *Change  `json:"last_change,omitempty"`

	JDKs []string `json:"jdks,omitempty"` // the feature releases that it names
	Good string   `json:"good,omitempty"` // the last good JDK
	Bad  string   `json:"bad,omitempty"`  // the first bad JDK
	// Slowdown is the worst measured ratio of costs outside the error bars.
	Slowdown float64  `json:"slowdown,omitempty"`
	Has      []string `json:"has,omitempty"` // the values of the has: filter
}

func summarize(t store.Summary) Summary {
	s := Summary{
		ID: t.Ref, Title: t.Title, URL: t.URL, Class: t.Verdict.Class, Source: t.Source, List: t.List, Author: t.Author,
		Date: t.Created, Updated: t.Updated, Replies: t.Posts - 1,
		CaseID: t.Case.ID, FixVersions: t.Case.FixedIn, BackedOut: t.Case.BackedOut, Caused: t.Case.Caused,
		TestOnly: t.Case.TestOnly,
		Good:     t.Case.Good, Bad: t.Case.Bad, Slowdown: t.Case.Slowdown, Has: filter.WithCase(t.Filters, t.Case)["has"],
		JDKs: byRelease(slices.DeleteFunc(slices.Clone(t.Filters["jdk"]), func(v string) bool { return v != filter.Release(v) })),
	}
	s.LastChange = lastChange(t.Case)
	if t.Issue != nil {
		s.Status, s.Resolution = t.Issue.Status, t.Issue.Resolution
	}
	return s
}

func byRelease(versions []string) []string {
	number := func(version string) int {
		n, _ := strconv.Atoi(filter.Release(version)) // a version without a number comes first
		return n
	}
	slices.SortStableFunc(versions, func(a, b string) int { return number(a) - number(b) })
	return versions
}

// A Thread is a mail thread, a bug with its comments, or a pull request with its review mail.
type Thread struct {
	Summary
	Case
	Issue *ingest.Issue `json:"issue,omitempty"`
	// Posts starts with the opening post; the rest follow by date.
	Posts   []Post `json:"posts"`
	Omitted int    `json:"omitted,omitempty"` // later posts, past the limit on a thread's size
}

// A Post is one message, description or comment.
type Post struct {
	Key       string    `json:"key"`
	Parent    string    `json:"parent,omitempty"` // the key of the post that it answers, which may be absent
	Source    string    `json:"source"`
	Lists     []string  `json:"lists,omitempty"`
	URL       string    `json:"url,omitempty"`
	URLs      []string  `json:"urls,omitempty"` // of all its copies
	MessageID string    `json:"message_id,omitempty"`
	Title     string    `json:"title,omitempty"`
	Author    string    `json:"author,omitempty"`
	Date      time.Time `json:"date,omitzero"`
	Body      string    `json:"body"`
	Markdown  bool      `json:"markdown,omitempty"`
	Bot       bool      `json:"bot,omitempty"`      // boilerplate
	Footer    string    `json:"footer,omitempty"`   // boilerplate cut from Body
	Backport  string    `json:"backport,omitempty"` // the key of the backport that it opens

	// Line numbers count in Body. An artifact's id is its Fingerprint.
	Artifacts          []extract.Artifact   `json:"artifacts,omitempty"`
	Comparisons        []extract.Comparison `json:"comparisons,omitempty"`
	CounterComparisons []extract.Comparison `json:"counter_comparisons,omitempty"`
	Mentions           []extract.Mention    `json:"mentions,omitempty"`
}

// Thread returns the thread that ref names: by its id, a bare bug number, a
// Message-ID, or the URL of any of its posts.
func (ix *Index) Thread(ctx context.Context, ref string) (*Thread, error) {
	row, t, err := ix.resolve(ctx, ref)
	if err != nil {
		return nil, err
	}
	out := &Thread{Summary: summarize(row), Issue: withoutLinkTitles(t.Issue), Posts: make([]Post, len(t.Posts)), Omitted: t.Omitted}
	// The case comes from the store and the index, so it need not wait for extraction.
	var g errgroup.Group
	g.Go(func() (err error) {
		out.Case, err = ix.caseOf(ctx, row.Ref)
		return err
	})
	t.Extract()
	for i, p := range t.Posts {
		out.Posts[i] = Post{
			Key: p.Key, Parent: p.Parent, Source: p.Source, Lists: p.Lists, URL: p.URL, URLs: p.URLs, MessageID: p.MessageID,
			Title: p.Title, Author: p.Author, Date: p.Date, Body: p.Body, Markdown: p.Markdown, Bot: p.Bot, Footer: p.Footer,
			Artifacts: p.Report.Artifacts, Comparisons: p.Report.Comparisons, CounterComparisons: p.Report.CounterComparisons,
			Mentions: p.Report.Mentions,
		}
		if thread.IsBackport(&p.Post) {
			out.Posts[i].Backport = p.Issue.Key
		}
	}
	return out, g.Wait()
}

// withoutLinkTitles leaves out what a link repeats of another issue, which may be one that is not public.
func withoutLinkTitles(issue *ingest.Issue) *ingest.Issue {
	if issue == nil {
		return nil
	}
	shown := *issue
	shown.Links = slices.Clone(issue.Links)
	for i := range shown.Links {
		shown.Links[i].Summary = ""
	}
	return &shown
}

// Lookup returns the threads that the references name, by reference. Unknown ones are left out.
func (ix *Index) Lookup(ctx context.Context, refs []string) (map[string]Summary, error) {
	rows, err := ix.rows(ctx, refs)
	found := make(map[string]Summary, len(rows))
	for ref, row := range rows {
		found[ref] = summarize(row)
	}
	return found, err
}

func (ix *Index) rows(ctx context.Context, refs []string) (map[string]store.Summary, error) {
	if err := ix.readable(ctx); err != nil {
		return nil, err
	}
	keys := make([]string, len(refs))
	for i, ref := range refs {
		var ok bool
		if keys[i], ok = ingest.RefKey(strings.TrimSpace(ref)); !ok {
			keys[i] = ref
		}
	}
	onSites, err := ix.onSites(ctx, refs, keys)
	if err != nil {
		return nil, err
	}
	byKey, err := ix.store.Summaries(ctx, slices.Concat(keys, onSites))
	rows := make(map[string]store.Summary, len(byKey))
	for i, key := range keys {
		row, ok := byKey[key]
		// A tracker that is read through a proxy has other addresses than its site.
		if onSites != nil && (!ok || ingest.SiteOf(row.URL, key) != ingest.SiteOf(refs[i], key)) {
			row, ok = byKey[onSites[i]]
		}
		if ok {
			rows[refs[i]] = row
		}
	}
	return rows, err
}

// resolve reads the thread that ref names, not yet extracted.
func (ix *Index) resolve(ctx context.Context, ref string) (store.Summary, *thread.Thread, error) {
	rows, err := ix.rows(ctx, []string{ref})
	if err != nil {
		return store.Summary{}, nil, err
	}
	t, err := ix.store.Thread(ctx, rows[ref].ID)
	if t == nil && err == nil {
		err = ix.unknown(ctx, ref)
	}
	return rows[ref], t, err
}

// unknown is the error for a reference to no thread. It names the threads that
// link there, since the bug of a pull request that is not indexed often is.
func (ix *Index) unknown(ctx context.Context, ref string) error {
	key, ok := ingest.RefKey(ref)
	if !ok {
		return ix.absent("no indexed thread is %q; give a bug, owner/repo#N, a Message-ID or a post's URL", ref)
	}
	const named = 5
	r := ix.store.Reader(ctx)
	links := r.Backlinks([]string{key}, store.AllLinks, named)
	if r.Err() != nil {
		return r.Err()
	}
	if len(links) == 0 {
		return ix.absent("no indexed thread is %q, and none links to it", ref)
	}
	from := make([]string, len(links))
	for i, l := range links {
		from[i] = l.From
	}
	return ix.absent("no indexed thread is %q; it is linked from %s", ref, strings.Join(slices.Compact(from), ", "))
}

// load returns threads' rows by id, in order. One that was merged away since the search is left out.
func (ix *Index) load(ctx context.Context, ids []string) (threads []store.Summary, err error) {
	rows, err := ix.store.Summaries(ctx, ids)
	for _, id := range ids {
		if row := rows[id]; row.Ref == id {
			threads = append(threads, row)
		}
	}
	return threads, err
}
