package store

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/ingest"
)

// A Reader walks from thread to thread. It keeps its first error, and from then on finds nothing.
type Reader struct {
	query func(query string, args, dest []any, visit func()) error
	err   error
}

// Reader returns one that reads what is committed.
func (s *Store) Reader(ctx context.Context) *Reader {
	return &Reader{query: func(query string, args, dest []any, visit func()) error {
		return s.briefly(ctx, query, args, dest, visit)
	}}
}

func (t *tx) reader() *Reader {
	return &Reader{query: func(query string, args, dest []any, visit func()) error {
		t.each(query, args, dest, visit)
		return t.err
	}}
}

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

func (r *Reader) each(query string, args, dest []any, visit func()) {
	if r.err == nil {
		r.err = r.query(query, args, dest, visit)
	}
}

// A Node is what a case needs to know of a thread.
type Node struct {
	ID               int64
	Ref, Title, URL  string
	Created, Updated time.Time
	Verdict          fact.Verdict
	Issue            *ingest.Issue
	Facts            fact.Facts // without the links
	Stale            bool       // its case is out of date
}

// Nodes returns the threads that the keys belong to, by key. Unknown ones are left out.
func (r *Reader) Nodes(keys []string) map[string]Node {
	found := make(map[string]Node, len(keys))
	var i int
	var n Node
	r.each(`SELECT j.key, t.id, t.ref, t.title, t.url, t.created, t.updated, t.verdict, t.issue, t.facts, t.id IN stale
		FROM json_each(?) j CROSS JOIN name n ON n.hash = j.value CROSS JOIN post p ON p.id = n.post CROSS JOIN thread t ON t.id = p.thread`,
		list(hashes(keys)),
		list(&i, &n.ID, &n.Ref, &n.Title, &n.URL, unixTime{&n.Created}, unixTime{&n.Updated},
			asJSON(&n.Verdict), asJSON(&n.Issue), asJSON(&n.Facts), &n.Stale),
		func() { found[keys[i]] = n })
	return found
}

// NamedCPUs returns the architectures that a thread names.
func (r *Reader) NamedCPUs(thread int64) (all []string) {
	var arch string
	r.each(`SELECT j.value FROM thread t, json_each(t.filters, '$.arch') j WHERE t.id = ?`,
		list(thread), list(&arch), func() { all = append(all, arch) })
	return all
}

func hashes(keys []string) jsonText[[]int64] {
	all := make([]int64, len(keys))
	for i, key := range keys {
		all[i] = hash(key)
	}
	return asJSON(&all)
}

// A LinkSet selects links by how much they say.
type LinkSet bool

// The sets. A mention or a "relates to" plays no part in a case.
const (
	AllLinks     LinkSet = false
	TellingLinks LinkSet = true
)

const isTelling = `l.type NOT IN ('mentions', 'relates')`

// Links returns a thread's own links, in the order in which they were found.
func (r *Reader) Links(thread int64, set LinkSet) (all []fact.Link) {
	var l fact.Link
	r.each(`SELECT type, target, url, evidence, post, line FROM link l WHERE thread = ? AND (NOT ? OR `+isTelling+`) ORDER BY rowid`,
		list(thread, bool(set)), list(&l.Type, &l.Target, &l.URL, &l.Evidence, &l.Post, &l.Line), func() { all = append(all, l) })
	return all
}

// A Backlink is a link as its target sees it.
type Backlink struct {
	From string // the public id of the thread that holds it
	fact.Link
	rank int // 0 if it is telling
}

// Backlinks returns at most limit links to any of the keys, the telling ones first.
// They are sorted here: SQLite makes a temporary table to sort, even for no rows, which costs more than the query.
func (r *Reader) Backlinks(keys []string, set LinkSet, limit int) (all []Backlink) {
	var b Backlink
	r.each(`SELECT t.ref, l.type, l.target, l.evidence, l.post, l.line, NOT `+isTelling+`
		FROM json_each(?) j CROSS JOIN link l ON l.target_hash = j.value CROSS JOIN thread t ON t.id = l.thread
		WHERE NOT ? OR `+isTelling, list(hashes(keys), bool(set)),
		list(&b.From, &b.Type, &b.Target, &b.Evidence, &b.Post, &b.Line, &b.rank), func() { all = append(all, b) })
	slices.SortStableFunc(all, func(a, b Backlink) int {
		return cmp.Or(a.rank-b.rank, cmp.Compare(a.From, b.From), cmp.Compare(a.Target, b.Target))
	})
	return all[:min(len(all), limit)]
}

// Keys returns the keys by which other threads may name this one.
func (r *Reader) Keys(thread int64) []string {
	keys := keySet{}
	var p ingest.Post
	var urls string
	r.each(`SELECT key, parent, topic, site, message_id, urls FROM post WHERE thread = ?`, list(thread),
		list(&p.Key, &p.Parent, &p.Topic, &p.Site, &p.MessageID, &urls), func() { keys.add(&p, lines(urls)) })
	return keys.list()
}

type keySet map[string]bool

func (keys keySet) add(p *ingest.Post, urls []string) {
	keys[p.Key], keys[p.Parent], keys[p.Topic] = true, true, true
	if p.Site != "" {
		keys[ingest.OnSite(p.Site, p.Topic)], keys[ingest.OnSite(p.Site, p.Key)] = true, true
	}
	// The Message-ID and the URLs of a post that gave way to a rival stand for that rival.
	if ingest.PlainKey(p.Key) != p.Key || strings.HasPrefix(p.Key, "mail:") && p.MessageID != "" && p.Key != ingest.MailID(p.MessageID) {
		return
	}
	if p.MessageID != "" {
		keys[ingest.MailID(p.MessageID)] = true
	}
	for _, url := range urls {
		if key, ok := ingest.RefKey(url); ok {
			keys[key] = true
		}
	}
}

func (keys keySet) list() (all []string) {
	for key := range keys {
		if key != "" {
			all = append(all, key)
		}
	}
	return all
}

// Tagged returns the public ids of the threads that answer to any of the tags, in order.
func (r *Reader) Tagged(tags []string) []string { return r.tagged(`j.value`, tags) }

// Seeking returns the public ids of the threads that speak of any of the tags, in order.
func (r *Reader) Seeking(tags []string) []string { return r.tagged(`~j.value`, tags) }

func (r *Reader) tagged(value string, tags []string) (refs []string) {
	if len(tags) == 0 {
		return nil
	}
	var ref string
	r.each(`SELECT t.ref FROM json_each(?) j CROSS JOIN tag ON tag.hash = `+value+` CROSS JOIN thread t ON t.id = tag.thread`,
		list(hashes(tags)), list(&ref), func() { refs = append(refs, ref) })
	slices.Sort(refs)
	return slices.Compact(refs)
}

// PostDates returns the dates of a thread's posts, by key.
func (r *Reader) PostDates(thread int64) map[string]time.Time {
	dates := map[string]time.Time{}
	var key string
	var date time.Time
	r.each(`SELECT key, date FROM post WHERE thread = ?`, list(thread), list(&key, unixTime{&date}), func() { dates[key] = date })
	return dates
}

// ReadUpTo returns the date of the latest post from JBS, up to which its records are taken to be known.
func (r *Reader) ReadUpTo() (date time.Time) {
	r.each(`SELECT max(updated) FROM thread WHERE ref GLOB 'JDK-*'`, nil, list(unixTime{&date}), nil)
	return date
}
