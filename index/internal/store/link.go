package store

import (
	"context"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/ingest"
)

// Facts returns what was found in a thread, in the order in which it was found.
func (s *Store) Facts(ctx context.Context, thread int64) (f link.Facts, err error) {
	var l link.Link
	err = s.each(ctx, `SELECT type, target, url, evidence, post, line FROM link WHERE thread = ? ORDER BY rowid`, list(thread),
		list(&l.Type, &l.Target, &l.URL, &l.Evidence, &l.Post, &l.Line), func() { f.Links = append(f.Links, l) })
	if err != nil {
		return f, err
	}
	var fix link.Fix
	err = s.each(ctx, `SELECT version, build, issue, date FROM fix WHERE thread = ? ORDER BY rowid`, list(thread),
		list(&fix.Version, &fix.Build, &fix.Issue, unixTime{&fix.Date}), func() { f.Fixes = append(f.Fixes, fix) })
	if err != nil {
		return f, err
	}
	var w link.Workaround
	err = s.each(ctx, `SELECT flag, evidence, post, line FROM workaround WHERE thread = ? ORDER BY rowid`, list(thread),
		list(&w.Flag, &w.Evidence, &w.Post, &w.Line), func() { f.Workarounds = append(f.Workarounds, w) })
	return f, err
}

// Keys returns the keys by which other threads may name this one.
func (s *Store) Keys(ctx context.Context, thread int64) (keys []string, err error) {
	var key, parent, topic, site, messageID, urls string
	err = s.each(ctx, `SELECT key, parent, topic, site, message_id, urls FROM post WHERE thread = ?`, list(thread),
		list(&key, &parent, &topic, &site, &messageID, &urls), func() {
			keys = append(keys, key, parent, topic)
			if site != "" {
				keys = append(keys, ingest.OnSite(site, topic), ingest.OnSite(site, key))
			}
			// The Message-ID and the URLs of a post that gave way to a rival stand for that rival.
			if ingest.PlainKey(key) != key || strings.HasPrefix(key, "mail:") && messageID != "" && key != ingest.MailID(messageID) {
				return
			}
			if messageID != "" {
				keys = append(keys, ingest.MailID(messageID))
			}
			for _, url := range lines(urls) {
				if urlKey, ok := ingest.RefKey(url); ok {
					keys = append(keys, urlKey)
				}
			}
		})
	return keys, err
}

// PostDates returns the dates of a thread's posts, by key.
func (s *Store) PostDates(ctx context.Context, thread int64) (map[string]time.Time, error) {
	dates := map[string]time.Time{}
	var key string
	var date time.Time
	err := s.each(ctx, `SELECT key, date FROM post WHERE thread = ?`, list(thread), list(&key, unixTime{&date}), func() { dates[key] = date })
	return dates, err
}

// A Backlink is a link as its target sees it.
type Backlink struct {
	From string // the public id of the thread that holds it
	link.Link
}

// Backlinks returns at most limit links to any of the keys, mere mentions last.
func (s *Store) Backlinks(ctx context.Context, keys []string, limit int) (all []Backlink, err error) {
	hashes := make([]int64, len(keys))
	for i, key := range keys {
		hashes[i] = hash(key)
	}
	var b Backlink
	err = s.each(ctx, `SELECT t.ref, l.type, l.target, l.evidence, l.post, l.line FROM link l JOIN thread t ON t.id = l.thread
		WHERE l.target_hash IN (SELECT value FROM json_each(?)) ORDER BY l.type = ?, t.ref, l.target LIMIT ?`,
		list(asJSON(&hashes), link.Mentions, limit),
		list(&b.From, &b.Type, &b.Target, &b.Evidence, &b.Post, &b.Line), func() { all = append(all, b) })
	return all, err
}
