package store

import (
	"context"
	"strings"

	"github.com/perflore/perflore/index/internal/forget"
)

const selectForgotten = `SELECT id, kind, name, keys, lists, date FROM forgotten ORDER BY id`

// scanRules returns what [tx.each] and [Store.each] need in order to append to rules.
func scanRules(rules *[]forget.Rule) (dest []any, visit func()) {
	var r forget.Rule
	var lists string
	return list(&r.ID, &r.Kind, &r.Name, asJSON(&r.Keys), &lists, unixTime{&r.Date}), func() {
		r.Lists = lines(lists)
		*rules = append(*rules, r)
	}
}

// Forgotten returns the rules, the oldest first.
func (s *Store) Forgotten(ctx context.Context) (rules []forget.Rule, err error) {
	dest, visit := scanRules(&rules)
	err = s.each(ctx, selectForgotten, nil, dest, visit)
	return rules, err
}

func (t *tx) forgotten() (rules []forget.Rule) {
	dest, visit := scanRules(&rules)
	t.each(selectForgotten, nil, dest, visit)
	return rules
}

// Forget saves the rules, takes what they cover out of the records, and empties the
// derived tables, all or nothing. The text stays in free pages until [Store.Compact].
// swept tells it which of the records that were there before need a look.
func (s *Store) Forget(ctx context.Context, rules []forget.Rule, swept Swept) error {
	return s.write(ctx, func(t *tx) {
		for _, r := range rules {
			t.saveRule(r)
		}
		if t.meta(metaGeneration) != swept.generation { // another forget has numbered the records anew
			swept = Swept{}
		}
		t.pinCorrections()
		t.cutRecords(forget.NewFilter(rules), swept)
		s.reset(t)
		t.setMeta(metaErasing, t.meta(metaGeneration))
		t.setMeta(metaCompacting, t.meta(metaGeneration))
	})
}

// saveRule adds to an earlier rule of the same name, since an id can pass to another post.
func (t *tx) saveRule(r forget.Rule) {
	var earlier forget.Rule
	var lists string
	t.each(`SELECT keys, lists FROM forgotten WHERE kind = ? AND name = ?`, list(r.Kind, r.Name),
		list(asJSON(&earlier.Keys), &lists), nil)
	earlier.Lists = lines(lists)
	r.Merge(earlier)
	t.exec(`INSERT INTO forgotten (kind, name, keys, lists, date) VALUES (?1, ?2, ?3, ?4, ?5)
		ON CONFLICT DO UPDATE SET keys = ?3, lists = ?4`,
		r.Kind, r.Name, asJSON(&r.Keys), strings.Join(r.Lists, "\n"), unixTime{&r.Date})
}

func (t *tx) cutRecords(filter *forget.Filter, swept Swept) {
	ids := swept.IDs()
	var id int64
	t.each(`SELECT id FROM record WHERE id > ?`, list(swept.last), list(&id), func() { ids = append(ids, id) })
	var gaps []int64
	for _, id := range ids {
		if t.cutRecord(filter, id) {
			gaps = append(gaps, id)
		}
	}
	// Records count from 1 without gaps, which is how a check knows that none was lost.
	for _, gap := range gaps {
		t.exec(`UPDATE record SET id = ?1 WHERE id = (SELECT max(id) FROM record) AND id > ?1`, gap)
	}
}

// cutRecord reports whether the record is gone.
func (t *tx) cutRecord(filter *forget.Filter, id int64) (gone bool) {
	var raw Raw
	t.each(selectRecords+` WHERE id = ?`, list(id), raw.columns(), nil)
	cut, err := raw.cut(filter)
	if t.err == nil {
		t.err = err
	}
	if cut == nil {
		return false
	}
	if cut.Remains != nil {
		digest := cut.Remains.Digest()
		t.exec(`UPDATE OR REPLACE admitted SET digest = ? WHERE digest = ?`, digest[:], raw.digest[:])
		// Two copies of an issue may have differed in that comment alone.
		if t.exec(`UPDATE OR IGNORE record SET digest = ?, data = ? WHERE id = ?`, digest[:], pack(cut.Remains.Data), id) > 0 {
			return false
		}
	}
	t.exec(`DELETE FROM admitted WHERE digest = ?`, raw.digest[:])
	t.exec(`DELETE FROM record WHERE id = ?`, id)
	return true
}

// Unforget deletes a rule. The sources that it drew on start again from the beginning,
// since their cursors have passed the posts; it returns their names.
func (s *Store) Unforget(ctx context.Context, r forget.Rule) (sources []string, err error) {
	kind := ""
	if r.Kind == forget.Source {
		kind = r.Name
	}
	lists := append([]string{}, r.Lists...)
	err = s.write(ctx, func(t *tx) {
		var name string
		t.exec(`DELETE FROM forgotten WHERE id = ?`, r.ID)
		t.each(`UPDATE source SET cursor = '' WHERE status ->> 'kind' = ?
			OR lower(coalesce(status ->> 'list', name)) IN (SELECT lower(value) FROM json_each(?)) RETURNING name`,
			list(kind, asJSON(&lists)), list(&name), func() { sources = append(sources, name) })
	})
	return sources, err
}
