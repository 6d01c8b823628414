// Package combine turns the copies that records hold into the posts that are shown.
//
// Most copies of one key are one post, shown from the best of them. The
// exceptions are private material, deleted comments, and different things that
// have one key. Each result depends on the set of copies alone, never on the
// order in which they arrived.
package combine

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/perflore/perflore/ingest"
)

// A Copy is one record's version of a post.
type Copy struct {
	ingest.Post
	Record   int64
	Digest   [16]byte // the record's
	Admitted bool     // the user asked for the record's private material
}

// Better orders copies by merit, the best first: the latest, the least damaged, the fullest.
func Better(a, b *Copy) int {
	return cmp.Or(b.Edited.Compare(a.Edited), b.Rank-a.Rank, a.Lacks()-b.Lacks())
}

// Of equals the longer wins, since a mail is sent again with a postscript. The
// digest breaks ties, so that the winner does not depend on who came first.
func bestFirst(a, b *Copy) int {
	return cmp.Or(Better(a, b), len(b.Body)-len(a.Body), bytes.Compare(b.Digest[:], a.Digest[:]))
}

// A Post is what all the copies of one post say together.
type Post struct {
	ingest.Post
	Lists, URLs []string // of all copies, sorted
	Copies      []*Copy  // the best first
}

// A Result is what some copies give.
type Result struct {
	Posts  []*Post
	Hidden []*Copy // left out as private; Private says why
	Rivals []Rival
	// Knotted says that the posts are not simply one for each key, with the
	// names of all copies, or that a later post could change that. The result
	// then holds only if the copies were a whole group: see [Groups].
	Knotted bool
}

// A Rival is one of several different things that have the same key.
type Rival struct {
	Plain string // that key
	Name  string // its own, whatever else arrives
	Key   string // under which it is shown
	First int64  // the first record that holds it
}

// Copies combines copies, which it may change. They must include, for each
// key, all of its copies and all else that their records hold.
func Copies(copies []*Copy, trackers Trackers) Result {
	var r Result
	slices.SortStableFunc(copies, bestFirst)
	placeSiteless(copies, trackers)
	identifyComments(copies, &r)
	copies = r.withoutPrivate(r.withoutDeleted(copies))
	for _, same := range groupBy(copies, identityOf) {
		for _, variant := range differentMails(same) {
			r.Posts = append(r.Posts, r.merge(variant))
		}
	}
	followIssues(r.Posts)
	r.separateTrackers(trackers)
	r.separateMails()
	return r
}

// An identity is a key with the tracker that gave it out.
type identity struct{ site, key string }

func identityOf(c *Copy) identity {
	if ingest.Project(c.Key) == "" {
		return identity{key: c.Key}
	}
	return identity{c.Site, c.Key}
}

func (r *Result) merge(copies []*Copy) *Post {
	p := &Post{Post: copies[0].Post, Copies: copies}
	p.Joins = slices.Clip(p.Joins)
	for i, c := range copies {
		p.Lists, p.URLs = append(p.Lists, c.List), append(p.URLs, c.URL)
		if i == 0 {
			continue
		}
		p.Fill(&c.Post)
		p.Parent = cmp.Or(p.Parent, c.Parent) // an archive's page names none
		if c.Source != "jira" {
			p.Joins = append(append(p.Joins, c.Parent, c.Topic), c.Joins...)
		}
	}
	// A backport whose link was taken away leaves the thread of its main issue.
	if p.Source == "jira" && p.Issue != nil {
		r.Knotted = r.Knotted || slices.ContainsFunc(copies, func(c *Copy) bool { return c.Topic != c.Key && c.Topic != p.Topic })
	}
	p.Lists, p.URLs = set(p.Lists), set(p.URLs)
	return p
}

// Names returns every key that p has or refers to, its own first. Posts that share one share a thread.
func Names(p *ingest.Post) []string {
	names := append(make([]string, 0, 3+len(p.Joins)), p.Key, p.Parent, p.Topic)
	return slices.DeleteFunc(append(names, p.Joins...), func(name string) bool { return name == "" })
}

// Groups splits copies into the sets that their names connect. No copy bears on the posts of another group.
func Groups(copies []*Copy) [][]*Copy {
	above := map[string]string{}
	root := func(name string) string {
		for above[name] != "" {
			above[name] = cmp.Or(above[above[name]], above[name])
			name = above[name]
		}
		return name
	}
	for _, c := range copies {
		for _, name := range Names(&c.Post) {
			if own, other := root(c.Key), root(name); own != other {
				above[own] = other
			}
		}
	}
	return groupBy(copies, func(c *Copy) string { return root(c.Key) })
}

// groupBy keeps the order of the items, within and between groups.
func groupBy[T any, K comparable](items []T, keyOf func(T) K) (groups [][]T) {
	if len(items) == 1 {
		return [][]T{items}
	}
	at := map[K]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, ok := at[key]; !ok {
			at[key], groups = len(groups), append(groups, nil)
		}
		groups[at[key]] = append(groups[at[key]], item)
	}
	return groups
}

// set sorts members, and drops repeats and the empty one.
func set(members []string) []string {
	slices.Sort(members)
	return slices.DeleteFunc(slices.Compact(members), func(s string) bool { return s == "" })
}

func firstRecord(copies []*Copy) int64 {
	return slices.MinFunc(copies, func(a, b *Copy) int { return cmp.Compare(a.Record, b.Record) }).Record
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
