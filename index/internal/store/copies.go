package store

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/ingest"
)

func newCopies(posts []ingest.Post, record int64, digest [16]byte, admitted bool) []*combine.Copy {
	copies := make([]*combine.Copy, len(posts))
	for i, p := range posts {
		copies[i] = &combine.Copy{Post: p, Record: record, Digest: digest, Admitted: admitted}
	}
	return copies
}

// parsed has the copies in each record.
type parsed map[int64][]*combine.Copy

func (p parsed) of(records []int64) (copies []*combine.Copy) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(records))) {
		copies = append(copies, p[id]...)
	}
	return copies
}

// An eachFunc is [tx.each].
type eachFunc func(query string, args, dest []any, visit func())

// copies parses stored records again.
func (t *tx) copies(records []int64) parsed { return readCopies(t.each, records) }

func readCopies(each eachFunc, records []int64) parsed {
	var parsers errgroup.Group
	parsers.SetLimit(runtime.GOMAXPROCS(0))
	found := map[int64]*[]*combine.Copy{}
	var next Raw
	var digest []byte
	var nextAdmitted bool
	r := &next.record
	each(`SELECT id, digest, format, list, url, parent, date, data, digest IN admitted FROM record WHERE id IN `+among,
		list(jsonSet(records)),
		list(&next.id, &digest, &r.Format, &r.List, &r.URL, &r.Parent, unixTime{&r.Date}, &r.Data, &nextAdmitted), func() {
			copy(next.digest[:], digest)
			raw, admitted, copies := next, nextAdmitted, new([]*combine.Copy)
			found[raw.id] = copies
			parsers.Go(func() error {
				// A damaged record gives no posts, as in a rebuild. Check reports it.
				if record, err := raw.Record(); err == nil {
					posts, _ := ingest.Parse(record)
					*copies = newCopies(posts, raw.id, raw.digest, admitted)
				}
				return nil
			})
		})
	_ = parsers.Wait()
	all := make(parsed, len(found))
	for id, copies := range found {
		all[id] = *copies
	}
	return all
}
