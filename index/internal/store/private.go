package store

import (
	"context"
	"slices"

	"github.com/perflore/perflore/ingest"
)

// addPublic is [tx.add], but keeps only a stub of a reply that its thread shows to be off-list.
func (t *tx) addPublic(entries []Entry) Added {
	if !slices.ContainsFunc(entries, func(e Entry) bool { return e.knotted && e.record.Format == ingest.Mail }) {
		return t.add(entries).added
	}
	t.script(`SAVEPOINT trial`)
	trial := t.add(entries)
	offList := map[int64]ingest.Post{}
	for _, c := range trial.hidden {
		if c.Private == ingest.OffList {
			offList[c.Record] = c.Post
		}
	}
	if len(offList) == 0 {
		return trial.added
	}
	t.script(`ROLLBACK TO trial`)
	for i, e := range entries {
		if p, ok := offList[e.id]; ok && t.err == nil {
			entries[i], t.err = e.stub(p)
		}
	}
	return t.add(entries).added.Plus(Added{Private: len(offList)})
}

func (e Entry) stub(p ingest.Post) (Entry, error) {
	record, err := Raw{record: e.record}.Record()
	if err != nil {
		return e, err
	}
	record, _ = ingest.Withhold(record, []ingest.Post{p})
	posts, err := ingest.Parse(record)
	return NewEntry(record, record.Digest(), posts), err
}

// Hidden counts, by reason, the private posts whose text is stored but not shown.
func (s *Store) Hidden(ctx context.Context) (map[string]int, error) {
	hidden := map[string]int{}
	var reason string
	var n int
	err := s.each(ctx, `SELECT reason, count(*) FROM (SELECT min(reason) AS reason FROM hidden GROUP BY post) GROUP BY reason`,
		nil, list(&reason, &n), func() { hidden[reason] = n })
	return hidden, err
}

// AdmitHidden lets the next rebuild show what [Store.Hidden] counts, and resets the store for it.
func (s *Store) AdmitHidden(ctx context.Context) error {
	return s.write(ctx, func(t *tx) {
		t.exec(`INSERT OR IGNORE INTO admitted SELECT digest FROM record WHERE id IN (SELECT record FROM hidden)`)
		s.reset(t)
	})
}

// AdmitNone lets the next rebuild hide all private material, and resets the store for it.
func (s *Store) AdmitNone(ctx context.Context) error {
	return s.write(ctx, func(t *tx) {
		t.exec(`DELETE FROM admitted`)
		s.reset(t)
	})
}
