package store

import (
	"context"
	"fmt"

	"github.com/perflore/perflore/index/internal/forget"
	"github.com/perflore/perflore/index/internal/parallel"
	"github.com/perflore/perflore/ingest"
)

// sweepBytes is how much is read at a time, compressed.
const sweepBytes = 8 << 20

// Swept is what a filter would take out of the records.
type Swept struct {
	Records []SweptRecord // by id

	generation string
	last       int64
}

// A SweptRecord is a record that would go, or lose some comments.
type SweptRecord struct {
	ID   int64
	Rule int           // the index of the first that applies
	Gone []ingest.Post // without their text
}

// IDs returns those of the records.
func (s Swept) IDs() []int64 {
	ids := make([]int64, len(s.Records))
	for i, r := range s.Records {
		ids[i] = r.ID
	}
	return ids
}

// Sweep parses every record, since the derived tables know nothing of private and deleted posts. It changes nothing.
func (s *Store) Sweep(ctx context.Context, filter *forget.Filter, progress func(done, total int64)) (Swept, error) {
	var swept Swept
	err := s.each(ctx, `SELECT value, (SELECT coalesce(max(id), 0) FROM record) FROM meta WHERE name = ?`,
		list(metaGeneration), list(&swept.generation, &swept.last), nil)
	for done := int64(0); err == nil; progress(done, swept.last) {
		var raws []Raw
		if raws, err = s.Unparsed(ctx, Backlog{Done: done, End: swept.last}, sweepBytes); len(raws) == 0 {
			break
		}
		var cuts []*forget.Cut
		cuts, err = cutAll(ctx, raws, filter)
		for i, cut := range cuts {
			if cut != nil {
				found := SweptRecord{raws[i].id, cut.Rule, withoutText(cut.Gone)}
				swept.Records = append(swept.Records, found)
			}
		}
		done = raws[len(raws)-1].id
	}
	return swept, err
}

// withoutText keeps the sweep of a whole list small.
func withoutText(posts []ingest.Post) (kept []ingest.Post) {
	for _, p := range posts {
		if !p.Withheld {
			kept = append(kept, ingest.Post{Key: p.Key, Source: p.Source, List: p.List, Title: p.Title,
				Author: p.Author, Date: p.Date, Attachment: p.Attachment})
		}
	}
	return kept
}

func cutAll(ctx context.Context, raws []Raw, filter *forget.Filter) ([]*forget.Cut, error) {
	cuts := make([]*forget.Cut, len(raws))
	return cuts, parallel.ForEach(ctx, len(raws), func(i int) (err error) {
		cuts[i], err = raws[i].cut(filter)
		return err
	})
}

func (r Raw) cut(filter *forget.Filter) (*forget.Cut, error) {
	record, err := r.Record()
	if err != nil {
		return nil, fmt.Errorf("%w: %s cannot be read, and may hold the text", errDamaged, r)
	}
	return filter.Apply(record, r.digest), nil
}

// withoutForgotten turns away what the rules cover, and counts those posts. It runs inside
// the transaction, or a sync could store a page that it had fetched just before a forget.
func (t *tx) withoutForgotten(entries []Entry) (kept []Entry, posts int) {
	rules := t.forgotten()
	if len(rules) == 0 || t.err != nil {
		return entries, 0
	}
	raws := make([]Raw, len(entries))
	for i, e := range entries {
		raws[i] = Raw{digest: e.digest, record: e.record}
	}
	var cuts []*forget.Cut
	cuts, t.err = cutAll(t.ctx, raws, forget.NewFilter(rules))
	for i, cut := range cuts {
		if cut == nil {
			kept = append(kept, entries[i])
			continue
		}
		if posts += len(cut.Gone); cut.Remains != nil {
			left, _ := ingest.Parse(*cut.Remains) // the filter has parsed it
			e := NewEntry(*cut.Remains, cut.Remains.Digest(), left)
			e.Admitted = entries[i].Admitted
			kept = append(kept, e)
		}
	}
	return kept, posts
}

// KeysOf returns the keys of all of a thread's posts, those past the limit on its size included.
func (s *Store) KeysOf(ctx context.Context, thread int64) (keys []string, err error) {
	var key string
	err = s.each(ctx, `SELECT key FROM post WHERE thread = ?`, list(thread), list(&key),
		func() { keys = append(keys, key) })
	return keys, err
}

// Uncovered returns the hidden off-list replies in whose threads no post would be left once these records are gone.
// Nothing would then show that they are private.
func (s *Store) Uncovered(ctx context.Context, going []int64) (replies []ingest.Post, err error) {
	var raw Raw
	err = s.each(ctx, `WITH going AS (SELECT value FROM json_each(?)),
			staying AS (SELECT record FROM post WHERE record NOT IN going) `+selectRecords+`
		WHERE id NOT IN going AND id IN (
			SELECT h.record FROM hidden h JOIN knot k ON k.id = h.knot WHERE h.reason = ?
				AND EXISTS (SELECT 1 FROM json_each(k.records) WHERE value IN going)
				AND NOT EXISTS (SELECT 1 FROM json_each(k.records) WHERE value IN staying))`,
		list(asJSON(&going), ingest.OffList), raw.columns(), func() {
			record, _ := raw.Record() // the sweep has read it
			posts, _ := ingest.Parse(record)
			replies = append(replies, posts...)
		})
	return replies, err
}
