package cases

import (
	"context"
	"errors"
	"maps"

	"github.com/perflore/perflore/index/internal/store"
)

// longestRun bounds the time for which other writers wait.
const longestRun = 12_000

// Derive works out and stores the cases of one run of stale threads. It returns how many threads it took.
func Derive(ctx context.Context, st *store.Store) (int, error) {
	var failure error
	taken, err := st.SettleCases(ctx, func(r *store.Reader, refs []string) (all []store.Membership) {
		run := run{graph: newGraph(r, store.TellingLinks), done: map[*node]derived{}}
		run.fetch(refs)
		for _, ref := range refs {
			if n := run.nodes[ref]; n.Ref == ref && n.indexed() { // or else it is about to be merged into another
				all = append(all, run.membership(n))
			}
		}
		// A stale neighbour has been read by now, and a later run would read it and its own neighbours again.
		for i := 0; i < len(run.stale) && len(all) < longestRun; i++ {
			all = append(all, run.membership(run.stale[i]))
		}
		failure = run.err
		return all
	})
	return taken, errors.Join(err, failure)
}

// A run derives each case once, however many of its threads are stale.
type run struct {
	*graph
	done map[*node]derived // by root
	err  error
}

type derived struct {
	row  *store.Case // nil for an empty case
	used map[*node]bool
}

func (r *run) membership(n *node) store.Membership {
	used := map[*node]bool{}
	r.used = used
	d := r.caseAt(r.rootOf(n))
	maps.Copy(used, d.used)
	m := store.Membership{Thread: n.ID, Case: d.row}
	for input := range used {
		if !input.indexed() {
			m.Keys = append(m.Keys, input.Ref)
		} else if input != n {
			m.Threads = append(m.Threads, input.ID)
		}
	}
	return m
}

func (r *run) caseAt(root *node) derived {
	d, ok := r.done[root]
	if ok {
		return d
	}
	d.used = map[*node]bool{}
	r.used = d.used
	if s := r.derive(root); !s.isEmpty(root) {
		var err error
		d.row, err = s.row()
		r.err = errors.Join(r.err, err)
	}
	r.done[root] = d
	return d
}
