package store

import (
	"context"
	"errors"

	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/ingest"
)

// GroupOf returns every copy that is connected to these keys, shown or not, with what became of it.
func (s *Store) GroupOf(ctx context.Context, keys []string) ([]*combine.Placed, error) {
	var names, records []int64
	for _, key := range keys {
		names = append(names, hash(key), hash(ingest.PlainKey(key)))
	}
	var some []int64
	err := s.each(ctx, `WITH names AS (SELECT value FROM json_each(?))
		SELECT records FROM knot WHERE id IN (SELECT knot FROM knot_name WHERE hash IN names)
		UNION ALL SELECT records FROM post WHERE thread IN (
			SELECT p.thread FROM name n JOIN post p ON p.id = n.post WHERE n.hash IN names)`,
		list(jsonSet(names)), list(asJSON(&some)), func() { records = append(records, some...) })
	if err != nil {
		return nil, err
	}
	return s.place(ctx, records)
}

func (s *Store) place(ctx context.Context, records []int64) (all []*combine.Placed, err error) {
	trackers, err := s.Trackers(ctx)
	copies := readCopies(func(query string, args, dest []any, visit func()) {
		err = errors.Join(err, s.each(ctx, query, args, dest, visit))
	}, records)
	for _, group := range combine.Groups(copies.of(records)) {
		placed, _ := combine.Place(group, trackers)
		all = append(all, placed...)
	}
	return all, err
}

// A CopyKey is one copy: its record, and the key that it has there.
type CopyKey struct {
	Record int64
	Key    string
}

// Knotted returns what became of the copies in those of the records that are in knots.
// Any other copy is shown under its own key.
func (s *Store) Knotted(ctx context.Context, records []int64) (map[CopyKey]*combine.Placed, error) {
	var all, some []int64
	err := s.each(ctx, `SELECT records FROM knot WHERE id IN (
		SELECT k.id FROM knot k, json_each(k.records) r WHERE r.value IN `+among+`)`,
		list(jsonSet(records)), list(asJSON(&some)), func() { all = append(all, some...) })
	if err != nil || len(all) == 0 {
		return nil, err
	}
	placed, err := s.place(ctx, all)
	copies := map[CopyKey]*combine.Placed{}
	for _, c := range placed {
		copies[CopyKey{c.Record, c.Key}] = c
	}
	return copies, err
}

// Outliving returns the ids of the posts that have a copy in these records, and one elsewhere.
func (s *Store) Outliving(ctx context.Context, going []int64) (map[string]bool, error) {
	ids := map[string]bool{}
	var id string
	err := s.each(ctx, `SELECT p.key FROM post p, json_each(p.records) r GROUP BY p.id
		HAVING sum(r.value IN `+among+`) BETWEEN 1 AND count(*) - 1`,
		list(jsonSet(going)), list(&id), func() { ids[id] = true })
	return ids, err
}
