package store

import "context"

// Names in the meta table that stand while a job is unfinished.
const (
	metaImporting  = "importing"
	metaErasing    = "erasing"    // the generation that a forget began
	metaCompacting = "compacting" // likewise, until the file has been written anew
)

// Pending is the work that has begun and not ended, whether or not anybody is still at it.
type Pending struct {
	Import    bool
	FirstSync bool   // of any source
	Unparsed  int64  // records, since the last reset
	Dirty     bool   // some threads or cases are out of date
	Erasing   string // set while forgotten text may linger in the files; see [Store.Erased]
}

// Derived reports whether the derived tables are level with the records.
func (p Pending) Derived() bool { return p.Unparsed == 0 && !p.Dirty }

// Pending is cheap enough to ask with every search.
func (s *Store) Pending(ctx context.Context) (p Pending, err error) {
	err = s.briefly(ctx, `SELECT EXISTS (SELECT 1 FROM meta WHERE name = ?),
			EXISTS (SELECT 1 FROM source WHERE status ->> 'reading' <> '' AND status ->> 'last_success' IS NULL),
			(SELECT e.value - p.value FROM meta e, meta p WHERE e.name = ? AND p.name = ?),
			EXISTS (SELECT 1 FROM dirty) OR EXISTS (SELECT 1 FROM stale),
			coalesce((SELECT value FROM meta WHERE name = ?), '')`,
		list(metaImporting, metaParseEnd, metaParsed, metaErasing),
		list(&p.Import, &p.FirstSync, &p.Unparsed, &p.Dirty, &p.Erasing), nil)
	return p, err
}

// BeginImport leaves a mark that outlives a kill, since records that were never read leave no other trace.
func (s *Store) BeginImport(ctx context.Context) error {
	return s.write(ctx, func(t *tx) { t.setMeta(metaImporting, "") })
}

// EndImport removes that mark.
func (s *Store) EndImport(ctx context.Context) error {
	return s.write(ctx, func(t *tx) { t.exec(`DELETE FROM meta WHERE name = ?`, metaImporting) })
}
