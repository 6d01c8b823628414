package durability

import (
	"database/sql"
	"fmt"
	"testing"

	"github.com/perflore/perflore/ingest/ingesttest"
)

// They race to create the store too. A check and a search among them must find nothing amiss.
func TestWritersAtOnce(t *testing.T) {
	t.Parallel()
	mails, files := archive(), newFolder(t)
	want := reference(filled(t))
	for range *rounds {
		f := newFolder(t)
		var running []*process
		for i := range 3 {
			share := mails[i*len(mails)/4 : (i+2)*len(mails)/4]
			running = append(running, f.start("import", files.write(fmt.Sprint(i, ".mbox"), ingesttest.Mbox(share...))))
		}
		running = append(running, f.start("search", "loop"))
		f.await(f.hasStore)
		for _, p := range append(running, f.start("check")) {
			p.wait().expect(t, 0)
		}
		f.wantSound()
		f.wantAnswers(want)
	}
}

// Whoever stays must finish the work of the one that is killed, even if that one held the index.
func TestTwoOfEachJob(t *testing.T) {
	eachJob(t, func(t *testing.T, j job) {
		clean, r := j.from.copy(t), dice(t)
		clean.run(j.args...)
		want := reference(clean)
		for round := range *rounds {
			f := j.from.copy(t)
			other := f.start(j.args...)
			if round%2 == 0 {
				f.run(j.args...)
			} else {
				f.killAt(1+r.IntN(20), j.args)
			}
			other.wait().expect(t, 0)
			f.wantSound()
			f.wantNoTrace(j.erases...)
			f.wantAnswers(want)
		}
	})
}

func TestWriterWaitsOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	j := importJob(t)
	f := j.from
	db, err := sql.Open("sqlite", f.path("perflore.db")+"?_txlock=immediate")
	must(t, err)
	defer db.Close()
	stuck, err := db.Begin()
	must(t, err)
	if *heavy {
		f.try(j.args...).expect(t, 1, "another perflore kept writing to the store for 1m0s")
	}
	waiting := f.start(j.args...)
	f.run("search", "loop").expect(t, 0, "is slower") // a reader does not wait
	must(t, stuck.Rollback())
	waiting.wait().expect(t, 0)
	f.wantAnswers(reference(filled(t)))
}
