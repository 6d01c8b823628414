package cases

import (
	"cmp"
	"context"
	"slices"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/parallel"
	"github.com/perflore/perflore/index/internal/store"
)

// Affecting returns the ids of the stored cases that a JDK has.
func Affecting(ctx context.Context, r *store.Reader, v jdk.Version) ([]string, error) {
	rows, asOf := r.Histories(), r.ReadUpTo()
	ids := make([]string, len(rows))
	err := parallel.ForEach(ctx, len(rows), func(i int) error {
		var h History
		err := Unmarshal(rows[i].History, &h)
		if h.Verdict(v, asOf) == Affected {
			ids[i] = rows[i].ID
		}
		return err
	})
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" }), cmp.Or(r.Err(), err)
}
