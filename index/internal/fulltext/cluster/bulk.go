package cluster

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/fulltext"
)

const (
	bulkBytes = 4 << 20
	// maxStalls bounds the tries in a row in which nothing is accepted. The wait doubles with each.
	maxStalls = 8
)

// An item is one doc's lines of a bulk request.
type item struct {
	id   string
	body lines
}

func newItem(d *fulltext.Doc) item {
	type address struct {
		ID string `json:"_id"`
	}
	type action struct {
		Index  address `json:"index,omitzero"`
		Delete address `json:"delete,omitzero"`
	}
	at := address{digest([]byte(d.ID))} // an _id is at most 512 bytes
	if d.Deleted {
		return item{d.ID, encode(action{Delete: at})}
	}
	return item{d.ID, encode(action{Index: at}, newDocument(d))}
}

// Apply implements [fulltext.Engine]. One request is in flight at a time, so a slow cluster slows the writer.
func (ix *Index) Apply(ctx context.Context, docs []fulltext.Doc, reached fulltext.Checkpoint) error {
	if len(ix.copies) == 0 {
		return fulltext.ErrMissing
	}
	ix.unrefreshed = true
	// Only a doc's last version is sent, since a retry could put an earlier one over it.
	last := make(map[string]int, len(docs))
	for i := range docs {
		last[docs[i].ID] = i
	}
	var items []item
	size := 0
	for i := range docs {
		if last[docs[i].ID] == i {
			items = append(items, newItem(&docs[i]))
			size += len(items[len(items)-1].body)
		}
		if size >= bulkBytes || i == len(docs)-1 {
			if err := ix.deliver(ctx, items); err != nil {
				return err
			}
			items, size = nil, 0
		}
	}
	return ix.note(ctx, func(m *meta) { m.Checkpoint = reached })
}

// deliver sends items until all are accepted.
func (ix *Index) deliver(ctx context.Context, items []item) error {
	for stalls := 0; ; stalls++ {
		left, err := ix.bulk(ctx, items)
		if len(left) < len(items) {
			stalls = 0
		}
		if !passing(err) || stalls == maxStalls {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(ix.opt.Backoff << stalls):
			items = left
		}
	}
}

// bulk returns the items that were not accepted, and the gravest reason.
func (ix *Index) bulk(ctx context.Context, items []item) (left []item, err error) {
	var body lines
	for _, it := range items {
		body = append(body, it.body...)
	}
	var reply struct {
		Items []map[string]struct { // by action
			Status int
			Error  cause
		}
	}
	// A shard without a primary is waited for here, with the other passing faults.
	path := "/" + ix.target().writeAlias() + "/_bulk?require_alias=true&timeout=10s&filter_path=error,items.*.status,items.*.error"
	if err := ix.write(ctx, http.MethodPost, path, body, &reply); err != nil {
		return items, err
	}
	if len(reply.Items) != len(items) {
		return items, ix.errorf("answered for %d of %d threads", len(reply.Items), len(items))
	}
	for i, outcome := range reply.Items {
		result := outcome["index"]
		accepted := []int{http.StatusOK, http.StatusCreated}
		if deletion, ok := outcome["delete"]; ok {
			result, accepted = deletion, []int{http.StatusOK, http.StatusNotFound}
		}
		if result.Error.Type != "" || !slices.Contains(accepted, result.Status) {
			if left = append(left, items[i]); err == nil || passing(err) {
				err = fmt.Errorf("thread %s: %w", items[i].id, ix.refused(result.Status, result.Error))
			}
		}
	}
	return left, err
}
