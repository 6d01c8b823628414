package index

import (
	"context"
	"errors"
	"fmt"

	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/parallel"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/index/internal/words"
)

const (
	// A batch is built whole in memory, at about 200 bytes a term.
	indexBatchTerms = 1_200_000
	indexBatchDocs  = 10_000
)

// catchUp feeds the store's changes to the full-text index. Only its holder runs it.
func (ix *Index) catchUp(ctx context.Context, engine fulltext.Engine, damaged bool) error {
	end, err := ix.store.Position(ctx)
	if err != nil {
		return err
	}
	at, err := engine.Checkpoint(ctx)
	if damaged = damaged || errors.Is(err, fulltext.ErrCorrupt); err != nil && !damaged {
		return err
	}
	// An index that is ahead of the store was made from a later copy of it.
	if damaged || at.Generation != end.Generation || at.Seq > end.Seq {
		ix.announceRebuild(damaged, at, end)
		if end.Seq > 0 {
			ix.rebuilding.Add(1)
			defer ix.rebuilding.Add(-1)
		}
		at = fulltext.Checkpoint{Generation: end.Generation}
		if err := engine.Rebuild(ctx); err != nil {
			return err
		}
		if err := engine.Apply(ctx, nil, at); err != nil {
			return err
		}
	}
	if at.Seq < end.Seq {
		start := at.Seq
		err := parallel.Pipe(ctx, func(ctx context.Context, send func(docBatch) error) error {
			return ix.changedDocs(ctx, start, send)
		}, func(b docBatch) error {
			err := engine.Apply(ctx, b.docs, fulltext.Checkpoint{Generation: end.Generation, Seq: b.seq})
			ix.opt.Progress(Progress{"indexing", b.seq - start, max(b.seq, end.Seq) - start})
			return err
		})
		if err != nil {
			return err
		}
	}
	return engine.Publish(ctx)
}

func (ix *Index) announceRebuild(damaged bool, at fulltext.Checkpoint, end store.Position) {
	if damaged {
		ix.opt.Log.Warn("the full-text index is damaged; rebuilding it from the store")
		return
	}
	// A first import has no index yet either, and that is no news.
	if busy, _ := ix.writerAtWork(); !busy && end.Seq > 0 {
		state := "out of date"
		if at.Generation == "" {
			state = "missing"
		}
		ix.opt.Log.Warn("the full-text index is " + state + "; rebuilding it from the store")
	}
}

// A docBatch covers the changes up to seq.
type docBatch struct {
	docs []fulltext.Doc
	seq  int64
}

func (ix *Index) changedDocs(ctx context.Context, after int64, send func(docBatch) error) error {
	var batch docBatch
	for terms := 0; ; {
		changes, err := ix.store.Changes(ctx, after, store.RunThreads)
		if err != nil {
			return err
		}
		docs, err := ix.docs(ctx, changes)
		if err != nil {
			return err
		}
		for i, doc := range docs {
			after = changes[i].Seq
			batch = docBatch{append(batch.docs, doc), after}
			terms += doc.Text[fulltext.Lead].Len() + doc.Text[fulltext.Replies].Len()
			if terms >= indexBatchTerms || len(batch.docs) >= indexBatchDocs {
				if err := send(batch); err != nil {
					return err
				}
				batch, terms = docBatch{}, 0
			}
		}
		if len(docs) == len(changes) && len(changes) < store.RunThreads {
			if len(batch.docs) == 0 {
				return nil
			}
			return send(batch)
		}
	}
}

// docs makes the docs of the first run of the changes.
func (ix *Index) docs(ctx context.Context, changes []store.Change) ([]fulltext.Doc, error) {
	changes, packed, err := store.ReadRun(ctx, ix.store, changes, func(c store.Change) int64 { return c.Thread })
	if err != nil {
		return nil, err
	}
	docs := make([]fulltext.Doc, len(changes))
	err = parallel.ForEach(ctx, len(changes), func(i int) error {
		c := changes[i]
		t, err := packed[c.Thread].Thread()
		if t == nil {
			docs[i] = fulltext.Doc{ID: c.Ref, Deleted: true}
			return err
		}
		text, cut := words.Of(t)
		if cut {
			ix.opt.Log.Warn(fmt.Sprintf("%s is over the limit of %d words or %d different ones; the rest is stored but not searched",
				c.Ref, words.MaxTerms, words.MaxDistinct))
		}
		values := filter.WithCase(c.Filters, c.Case)
		docs[i] = fulltext.Doc{
			ID: c.Ref, Date: t.Lead().Date, Updated: filter.LastChange(values),
			Text: text, Keywords: filter.Keywords(c.Ref, values),
		}
		return nil
	})
	return docs, err
}
