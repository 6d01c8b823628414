package index

import (
	"context"

	"github.com/perflore/perflore/index/internal/parallel"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest"
)

// An intake readies records for the store.
type intake struct {
	store   *store.Store
	private bool // the user asked for private material
	// unreadable hears of each record that does not parse, in order, and says whether to store it anyway.
	unreadable func(i int, err error) bool

	known   int            // records that the store has
	skipped map[string]int // private posts, by reason
}

func (ix *Index) newIntake(private bool) *intake {
	return &intake{store: ix.store, private: private, skipped: map[string]int{}}
}

// A readied is one record on its way to the store.
type readied struct {
	entry   *store.Entry // nil if nothing of it is kept
	skipped []string     // the reason for each private post
	err     error
}

// entries readies the records that the store lacks, and counts the others.
func (in *intake) entries(ctx context.Context, records []ingest.Record) (entries []store.Entry, err error) {
	fresh, digests, err := in.fresh(ctx, records)
	if err != nil {
		return nil, err
	}
	all := make([]readied, len(fresh))
	err = parallel.ForEach(ctx, len(fresh), func(n int) error {
		all[n] = in.ready(records[fresh[n]], digests[fresh[n]])
		return nil
	})
	if err != nil {
		return nil, err
	}
	for n, r := range all {
		for _, why := range r.skipped {
			in.skipped[why]++
		}
		if r.entry != nil && (r.err == nil || in.unreadable(fresh[n], r.err)) {
			entries = append(entries, *r.entry)
		}
	}
	return entries, nil
}

// fresh returns the places of the records that are worth parsing, and the digests of all.
func (in *intake) fresh(ctx context.Context, records []ingest.Record) (fresh []int, digests [][16]byte, err error) {
	digests = make([][16]byte, len(records))
	for i, r := range records {
		digests[i] = r.Digest()
	}
	known, err := in.store.Known(ctx, digests, in.private)
	if err != nil {
		return nil, nil, err
	}
	for i, digest := range digests {
		if !known[digest] {
			fresh, known[digest] = append(fresh, i), true
		}
	}
	in.known += len(records) - len(fresh)
	return fresh, digests, nil
}

func (in *intake) ready(record ingest.Record, digest [16]byte) (r readied) {
	posts, err := ingest.Parse(record)
	for _, p := range posts {
		if p.Private != "" && !p.Withheld && !in.private {
			r.skipped = append(r.skipped, p.Private)
		}
	}
	if r.skipped != nil {
		var keep bool
		if record, keep = ingest.Withhold(record, posts); !keep {
			return r
		}
		digest = record.Digest()
		posts, err = ingest.Parse(record)
	}
	entry := store.NewEntry(record, digest, posts)
	entry.Admitted = in.private
	r.entry, r.err = &entry, err
	return r
}
