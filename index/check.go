package index

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/store"
)

// Health is the outcome of [Index.Check].
type Health struct {
	OK     bool         `json:"ok"` // nothing is damaged now
	Parts  []PartHealth `json:"parts"`
	Advice string       `json:"advice,omitempty"` // what to do next, unless OK
}

// PartHealth is the state of one part of a data folder.
type PartHealth struct {
	Name     string   `json:"name"`     // "file", "records", "derived" or "fulltext"
	State    string   `json:"state"`    // "ok", "damaged", "rebuilt" or "skipped"
	Checked  int      `json:"checked"`  // pages, records, posts or threads
	Problems []string `json:"problems"` // the first ten
	Omitted  int      `json:"omitted"`  // further problems
}

func partHealth(name string, f store.Finding) PartHealth {
	part := PartHealth{name, "ok", f.Checked, append([]string{}, f.Problems...), f.Omitted}
	if len(f.Problems) > 0 {
		part.State = "damaged"
	}
	return part
}

// Check verifies the store, and the full-text index against it, while others go
// on reading and writing. A damaged store is left as it is. With a sound one,
// interrupted work is finished and a damaged full-text index is rebuilt.
func (ix *Index) Check(ctx context.Context) (*Health, error) {
	found, err := ix.checkStore(ctx)
	if err != nil {
		return nil, err
	}
	h := &Health{Advice: advice(found)}
	search := PartHealth{Name: "fulltext", State: "skipped", Problems: []string{}}
	if h.Advice == "" {
		if search, err = ix.checkFulltext(ctx); err != nil {
			return nil, err
		}
	}
	if search.State == "damaged" {
		h.Advice = "A rebuilt search index is still wrong. Run 'perflore reindex'; " +
			"if that does not help, suspect the disk, or report a bug."
	}
	h.OK = h.Advice == ""
	h.Parts = []PartHealth{
		partHealth("file", found.File), partHealth("records", found.Truth),
		partHealth("derived", found.Derived), search,
	}
	return h, nil
}

func (ix *Index) checkStore(ctx context.Context) (store.Findings, error) {
	found, err := ix.store.Check(ctx, ix.opt.checking)
	if err != nil || advice(found) != "" {
		return found, err
	}
	if err := ix.tidy(ctx); err != nil || !found.Unparsed {
		return found, err
	}
	return ix.store.Check(ctx, ix.opt.checking)
}

func advice(found store.Findings) string {
	switch {
	case found.Truth.Problems != nil:
		return "Raw records are damaged, and nothing here can make them again. " +
			"Restore a backup with 'perflore restore --force FILE', or sync and import into a new data folder."
	case found.File.Problems != nil:
		return "The file is damaged, but every record is whole. " +
			"Run 'perflore backup NEW/', copy any perflore.toml there, and use NEW as the data folder."
	case found.Derived.Problems != nil:
		return "Every record is whole. Run 'perflore reindex' to derive the rest again."
	}
	return ""
}

func (ix *Index) checkFulltext(ctx context.Context) (PartHealth, error) {
	before, err := ix.compareFulltext(ctx)
	if err != nil || before.Problems == nil {
		return partHealth("fulltext", before), err
	}
	if err := ix.fulltext.Rebuild(ctx); err != nil {
		return PartHealth{}, err
	}
	after, err := ix.compareFulltext(ctx)
	if err != nil || after.Problems != nil {
		return partHealth("fulltext", after), err
	}
	part := partHealth("fulltext", before)
	part.State, part.Checked = "rebuilt", after.Checked
	return part, nil
}

func (ix *Index) compareFulltext(ctx context.Context) (f store.Finding, err error) {
	damage, err := ix.fulltext.Verify(ctx)
	if damage != "" {
		f.Note("%s", damage)
	}
	if damage != "" || err != nil {
		return f, err
	}
	start, err := ix.store.Position(ctx)
	if err != nil {
		return f, err
	}
	indexed, err := ix.indexedThreads(ctx)
	if err != nil {
		return f, err
	}
	f.Checked = len(indexed)
	err = ix.eachChange(ctx, func(c store.Change) {
		// A thread that has changed since the start may be on either side of the snapshot,
		// and a dirty one may have lost its posts to another.
		if stored := c.Thread != 0; c.Seq <= start.Seq && stored && !c.Dirty && !indexed[c.Ref] {
			f.Note("%s is missing", c.Ref)
		} else if stored || c.Seq > start.Seq {
			delete(indexed, c.Ref)
		}
	})
	if err != nil {
		return f, err
	}
	for _, ref := range slices.Sorted(maps.Keys(indexed)) {
		f.Note("%s is not in the store", ref)
	}
	end, err := ix.store.Position(ctx)
	if err == nil && end.Generation != start.Generation {
		err = errors.New("a reindex began during the check; check again")
	}
	return f, err
}

func (ix *Index) indexedThreads(ctx context.Context) (map[string]bool, error) {
	if err := ix.fulltext.CatchUp(ctx, true); err != nil {
		return nil, err
	}
	all := fulltext.Request{Match: fulltext.Node{Op: fulltext.And}, Order: fulltext.Newest, Limit: fulltext.Everything}
	res, err := ix.fulltext.Search(ctx, all)
	indexed := make(map[string]bool, len(res.Hits))
	for _, hit := range res.Hits {
		indexed[hit.ID] = true
	}
	return indexed, err
}

func (ix *Index) eachChange(ctx context.Context, visit func(store.Change)) error {
	for after := int64(0); ; {
		changes, err := ix.store.Changes(ctx, after, 5000)
		if len(changes) == 0 || err != nil {
			return err
		}
		for _, c := range changes {
			visit(c)
			after = c.Seq
		}
	}
}
