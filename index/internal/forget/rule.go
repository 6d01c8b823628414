// Package forget decides which posts a user's word to forget something covers,
// and takes them out of their records. The same rules sweep what is stored and
// turn away what arrives later.
package forget

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
)

// A Kind says how far a rule reaches.
type Kind string

// The kinds. They are stored, so they never change.
const (
	Post   Kind = "post"   // its copies, its attachments, and the comments in an issue's record
	Thread Kind = "thread" // its posts, and any that refer to them
	List   Kind = "list"   // the copies from a mailing list, Jira project or repository
	Source Kind = "source" // the copies from a kind of source, such as "github"
)

// A Rule is one thing that was forgotten. It holds ids, and no text.
type Rule struct {
	ID    int64
	Kind  Kind
	Name  string   // the post's key, the thread's id, or the name of the list or source
	Keys  Keys     // of a post or thread
	Lists []string // that the posts came from, sorted
	Date  time.Time
}

// Keys say which copies a rule for a post or thread covers.
type Keys struct {
	Targets []Target `json:"targets,omitempty"`
	// Except has the digests, in hex, of the records of other posts that only have the same key.
	Except []string `json:"except,omitempty"`
	// Issues tell Jira issues with one key apart, where a copy or a target names no site.
	Issues []IssueMark `json:"issues,omitempty"`
}

// A Target is a key as [ingest.Parse] gives it.
type Target struct {
	Key  string `json:"key"`
	Site string `json:"site,omitempty"` // of a tracker, since two can give out the same key
}

// Names reports whether the rule covers the very key that ref gives.
func (r *Rule) Names(ref Ref) bool {
	given := ref.Target()
	return slices.ContainsFunc(r.Keys.Targets, func(t Target) bool {
		return t.Key != "" && t.Key == given.Key && (t.Site == given.Site || t.Site == "" || given.Site == "")
	})
}

// NamedPlainly reports whether the rule was made under the plain id that ref gives, which may since have passed on.
func (r *Rule) NamedPlainly(ref Ref) bool {
	return ref.Target().Site == "" && r.Name == ingest.PlainKey(r.Name) && r.Names(ref)
}

// AddList notes where a post came from.
func (r *Rule) AddList(name string) {
	if at, found := slices.BinarySearch(r.Lists, name); !found && name != "" {
		r.Lists = slices.Insert(r.Lists, at, name)
	}
}

// Merge adds what an earlier rule of the same name covered, and drops repeats.
func (r *Rule) Merge(earlier Rule) {
	targets := slices.Concat(r.Keys.Targets, earlier.Keys.Targets)
	slices.SortFunc(targets, func(a, b Target) int {
		return cmp.Or(strings.Compare(a.Key, b.Key), strings.Compare(a.Site, b.Site))
	})
	r.Keys.Targets = slices.Compact(targets)
	for _, mark := range earlier.Keys.Issues {
		r.addMark(mark)
	}
	for _, name := range earlier.Lists {
		r.AddList(name)
	}
}

func references(p *ingest.Post) []string { return append([]string{p.Parent, p.Topic}, p.Joins...) }

// siteOf is the tracker whose key it is. Mail's keys, and Skara's, are the same everywhere.
func siteOf(site, key string) string {
	if ingest.Project(key) == "" {
		return ""
	}
	return site
}

// textKey names a Jira comment by its issue and text, since an export to CSV has no ids.
func textKey(p *ingest.Post) string {
	if p.Source != "jira" || p.Issue != nil || p.Body == "" {
		return ""
	}
	return p.Parent + "/text-" + p.TextMark()
}
