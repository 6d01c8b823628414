package store

import (
	"context"
	"encoding/hex"
	"strconv"

	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/ingest"
)

// An Entry is a record with the posts that it gives by itself, compressed outside of any transaction.
type Entry struct {
	id     int64 // once stored
	record ingest.Record
	digest [16]byte
	// Admitted says that the user asked for its private material.
	Admitted bool

	rows          []postRow
	names         []int64 // of all its copies; the first one's key first
	knotted       bool
	stored        bool   // before it was admitted
	withheld      bool   // it is only a stub
	project, site string // of a tracker's record
}

// NewEntry readies a record for [Store.Add].
func NewEntry(r ingest.Record, digest [16]byte, posts []ingest.Post) Entry {
	r.Data = pack(r.Data)
	e := Entry{record: r, digest: digest}
	e.setPosts(posts)
	return e
}

func (e *Entry) setPosts(posts []ingest.Post) {
	if len(posts) == 0 {
		return
	}
	e.project, e.site, e.withheld = ingest.Project(posts[0].Topic), posts[0].Site, posts[0].Withheld
	alone := combine.Copies(newCopies(posts, e.id, e.digest, false), nil)
	if e.knotted = alone.Knotted; e.knotted {
		for i := range posts {
			e.names = appendNames(e.names, &posts[i])
		}
		return
	}
	e.rows, e.names = newRows(alone.Posts), []int64{hash(posts[0].Key)}
	for _, row := range e.rows {
		e.names = append(e.names, row.names...)
	}
}

// Known reports which of these records the store has, and if admitted is set, has admitted.
func (s *Store) Known(ctx context.Context, digests [][16]byte, admitted bool) (map[[16]byte]bool, error) {
	texts := make([]string, len(digests))
	for i, d := range digests {
		texts[i] = hex.EncodeToString(d[:])
	}
	known := map[[16]byte]bool{}
	var digest []byte
	err := s.each(ctx, `SELECT digest FROM json_each(?) j CROSS JOIN record ON digest = unhex(j.value)
		WHERE NOT ? OR digest IN admitted`,
		list(asJSON(&texts), admitted), list(&digest), func() { known[[16]byte(digest)] = true })
	return known, err
}

// A Cursor is how far a source has been read.
type Cursor struct{ Source, Position string }

// Added counts the posts in a call of [Store.Add].
type Added struct {
	New       int // not seen before
	Updated   int // now shown from a later or less damaged copy
	Known     int // further copies
	Private   int // not kept
	Forgotten int // not kept either
}

// Plus sums two counts.
func (a Added) Plus(b Added) Added {
	return Added{a.New + b.New, a.Updated + b.Updated, a.Known + b.Known, a.Private + b.Private, a.Forgotten + b.Forgotten}
}

// Add stores records, their posts and the cursor that covers them, if any, all or nothing.
func (s *Store) Add(ctx context.Context, entries []Entry, cursor *Cursor) (Added, error) {
	var added Added
	err := s.write(ctx, func(t *tx) {
		entries, forgotten := t.withoutForgotten(entries)
		added = t.addPublic(entries).Plus(Added{Forgotten: forgotten})
		if cursor != nil {
			t.exec(`INSERT INTO source (name, cursor) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET cursor = ?2`, cursor.Source, cursor.Position)
		}
	})
	return added, err
}

// add stores the entries, and gives each new one its id.
func (t *tx) add(entries []Entry) *connection {
	var last int64
	t.each(`SELECT coalesce(max(id), 0) FROM record`, nil, list(&last), nil)
	fresh, known := make([]Entry, 0, len(entries)), 0
	for i := range entries {
		e, r := &entries[i], &entries[i].record
		e.id, e.stored = 0, false
		if t.exec(`INSERT OR IGNORE INTO record VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
			last+1, e.digest[:], string(r.Format), r.List, r.URL, r.Parent, unixTime{&r.Date}, r.Data) > 0 {
			last++
			e.id = last
		}
		if e.Admitted && t.exec(`INSERT OR IGNORE INTO admitted VALUES (?)`, e.digest[:]) > 0 && e.id == 0 {
			t.each(`SELECT id FROM record WHERE digest = ?`, list(e.digest[:]), list(&e.id), nil)
			e.stored = true
		}
		if e.id != 0 {
			fresh = append(fresh, *e)
		} else if !e.withheld {
			known++
		}
	}
	c := t.connect(fresh)
	c.added.Known += known
	return c
}

// A Raw is a record read back from the store.
type Raw struct {
	id     int64
	digest [16]byte
	record ingest.Record // still compressed
}

// Record returns the record as it was received.
func (r Raw) Record() (rec ingest.Record, err error) {
	rec = r.record
	rec.Data, err = unpack(rec.Data)
	return rec, err
}

// Entry readies the record's posts for [Store.Reparsed].
func (r Raw) Entry(posts []ingest.Post) Entry {
	e := Entry{id: r.id, digest: r.digest}
	e.setPosts(posts)
	return e
}

// A Backlog is the records that have not been parsed since the last reset.
type Backlog struct {
	generation string
	Done, End  int64 // record ids, which count from 1 without gaps
}

// Backlog reports how far parsing has come since the last reset.
func (s *Store) Backlog(ctx context.Context) (b Backlog, err error) {
	err = s.each(ctx, `SELECT g.value, p.value, e.value FROM meta g, meta p, meta e WHERE g.name = ? AND p.name = ? AND e.name = ?`,
		list(metaGeneration, metaParsed, metaParseEnd), list(&b.generation, &b.Done, &b.End), nil)
	return b, err
}

// Unparsed returns the backlog's next records, up to about maxBytes when compressed.
func (s *Store) Unparsed(ctx context.Context, b Backlog, maxBytes int) ([]Raw, error) {
	rows, err := s.db.QueryContext(ctx, `SELECT id, digest, format, list, url, parent, date, data
		FROM record WHERE id > ? AND id <= ? ORDER BY id`, b.Done, b.End)
	if err != nil {
		return nil, explain(err)
	}
	defer rows.Close()
	var raws []Raw
	for maxBytes > 0 && rows.Next() {
		var raw Raw
		var digest []byte
		r := &raw.record
		if err := rows.Scan(&raw.id, &digest, &r.Format, &r.List, &r.URL, &r.Parent, unixTime{&r.Date}, &r.Data); err != nil {
			return nil, err
		}
		copy(raw.digest[:], digest)
		raws = append(raws, raw)
		maxBytes -= len(r.Data)
	}
	return raws, explain(rows.Err())
}

// Reparsed stores the posts of what [Store.Unparsed] gave for b. It does
// nothing if another process got there first.
func (s *Store) Reparsed(ctx context.Context, b Backlog, entries []Entry) error {
	return s.write(ctx, func(t *tx) {
		if t.meta(metaGeneration) != b.generation || t.meta(metaParsed) != strconv.FormatInt(b.Done, 10) {
			return
		}
		t.connect(entries)
		done := b.End
		if len(entries) > 0 {
			done = entries[len(entries)-1].id
		}
		t.setMeta(metaParsed, strconv.FormatInt(done, 10))
	})
}
