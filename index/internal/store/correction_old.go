package store

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/ingest"
)

// recordsAtOnce bounds the memory of a pass over all records.
const recordsAtOnce = 512

// pinFirstCorrections is for format 1, which showed one post for a key however many things had it.
// A correction was made on that one, and so gets a name that no rival can take.
func (t *tx) pinFirstCorrections() {
	var key string
	named := map[string][]*combine.Copy{}
	t.each(`SELECT subject FROM correction UNION SELECT target FROM correction WHERE target <> ''`, nil, list(&key),
		func() { named[key] = nil })
	if len(named) == 0 {
		return
	}
	for records := range slices.Chunk(t.numbers(`SELECT id FROM record`), recordsAtOnce) {
		for _, c := range t.copies(records).of(records) {
			if copies, ok := named[c.Key]; ok {
				named[c.Key] = append(copies, c)
			}
		}
	}
	for key, copies := range named {
		if name := nameOfFirstShown(copies); name != "" {
			t.exec(`UPDATE correction SET subject = iif(subject = ?1, ?2, subject), target = iif(target = ?1, ?2, target)`,
				key, name)
		}
	}
}

// nameOfFirstShown returns the lasting name of what format 1 showed for the copies of a key, or "" if it has no rival.
func nameOfFirstShown(copies []*combine.Copy) string {
	if len(copies) < 2 {
		return ""
	}
	placed, result := combine.Place(copies, nil)
	shown := slices.MaxFunc(placed, func(a, b *combine.Placed) int {
		return cmp.Or(a.Edited.Compare(b.Edited), a.Rank-b.Rank, bytes.Compare(a.Digest[:], b.Digest[:]))
	})
	if shown.Shown == nil && shown.ID != ingest.PlainKey(shown.ID) {
		return shown.ID
	}
	if i := slices.IndexFunc(result.Rivals, func(r combine.Rival) bool { return r.Key == shown.ID }); i >= 0 {
		return result.Rivals[i].Name
	}
	return ""
}
