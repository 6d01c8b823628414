package index

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// noLink is the type that removes a link.
const noLink = "none"

// A Correction is a user's word on a thread's class or on one of its links. It
// is kept with the raw records, so it outlives a reindex.
type Correction struct {
	ID     int64     `json:"id"`
	Thread string    `json:"thread"`
	Class  string    `json:"class,omitempty"`
	Type   string    `json:"type,omitempty"` // of the link to Target, or "none"
	Target string    `json:"target,omitempty"`
	Date   time.Time `json:"date"`
}

// CorrectClass sets the class of the thread that ref names.
func (ix *Index) CorrectClass(ctx context.Context, ref, class string) (Correction, error) {
	class = strings.ToLower(strings.TrimSpace(class))
	if !slices.Contains([]string{classify.Regression, classify.Performance, classify.Other}, class) {
		return Correction{}, badRequest("unknown class %q (have regression, performance, other)", class)
	}
	_, t, err := ix.resolve(ctx, ref)
	if err != nil {
		return Correction{}, err
	}
	return ix.correct(ctx, store.Correction{Subject: lastingKey(t), Field: store.ClassField, Value: class})
}

// CorrectLink replaces whatever ties the thread ref to target, which need not
// be indexed. The type "none" leaves no link, and no suggestion of one.
func (ix *Index) CorrectLink(ctx context.Context, ref, linkType, target string) (Correction, error) {
	linkType = strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(strings.TrimSpace(linkType)))
	if linkType == noLink {
		linkType = ""
	} else if link.Rank(linkType) < 0 {
		return Correction{}, badRequest("unknown type of link %q (have %s, %s)", linkType, strings.Join(link.Names(), ", "), noLink)
	}
	key, ok := ingest.RefKey(target)
	if !ok {
		return Correction{}, badRequest("%q names no thread; give a bug, owner/repo#N, a Message-ID or a post's URL", target)
	}
	if onSites, err := ix.onSites(ctx, []string{target}, []string{key}); err != nil {
		return Correction{}, err
	} else if onSites != nil {
		key = onSites[0]
	}
	row, t, err := ix.resolve(ctx, ref)
	if err != nil {
		return Correction{}, err
	}
	rows, err := ix.store.Summaries(ctx, []string{key})
	if err != nil {
		return Correction{}, err
	}
	if other, ok := rows[key]; ok && other.ID == row.ID {
		return Correction{}, badRequest("%s and %s are the same thread", ref, target)
	}
	return ix.correct(ctx, store.Correction{Subject: lastingKey(t), Field: store.LinkField, Target: key, Value: linkType})
}

// lastingKey names t in a way that holds when threads merge. A mail thread's
// id changes when an earlier message arrives, but that id's message stays in it.
func lastingKey(t *thread.Thread) string { return cmp.Or(t.Lead().Topic, t.Lead().Key) }

func (ix *Index) correct(ctx context.Context, c store.Correction) (Correction, error) {
	c.Date = time.Now().UTC().Truncate(time.Second)
	err := ix.working(ctx, func() (err error) {
		if c.ID, err = ix.store.Correct(ctx, c); err != nil {
			return err
		}
		return ix.refresh(ctx)
	})
	if err != nil {
		return Correction{}, err
	}
	described, err := ix.describeCorrections(ctx, []store.Correction{c})
	return described[0], err
}

// UndoCorrection takes back the correction with the given id.
func (ix *Index) UndoCorrection(ctx context.Context, id int64) error {
	return ix.working(ctx, func() error {
		found, err := ix.store.Uncorrect(ctx, id)
		if err != nil {
			return err
		}
		if !found {
			return notFound("there is no correction %d", id)
		}
		return ix.refresh(ctx)
	})
}

// Corrections lists them, the oldest first. Of two that disagree, the later holds.
func (ix *Index) Corrections(ctx context.Context) ([]Correction, error) {
	if err := ix.readable(ctx); err != nil {
		return nil, err
	}
	stored, err := ix.store.Corrections(ctx)
	if err != nil {
		return nil, err
	}
	return ix.describeCorrections(ctx, stored)
}

func (ix *Index) describeCorrections(ctx context.Context, stored []store.Correction) ([]Correction, error) {
	var keys []string
	for _, c := range stored {
		keys = append(keys, c.Subject, c.Target)
	}
	rows, err := ix.store.Summaries(ctx, keys)
	list := make([]Correction, len(stored))
	for i, c := range stored {
		list[i] = Correction{ID: c.ID, Thread: cmp.Or(rows[c.Subject].Ref, c.Subject), Date: c.Date}
		if c.Field == store.ClassField {
			list[i].Class = c.Value
		} else {
			list[i].Type, list[i].Target = cmp.Or(c.Value, noLink), cmp.Or(rows[c.Target].Ref, c.Target)
		}
	}
	return list, err
}
