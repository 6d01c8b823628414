//go:build unix

package durability

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/perflore/perflore/ingest/ingesttest"
)

func TestReadersSayWhenAnImportIsUnfinished(t *testing.T) {
	t.Parallel()
	j := firstImportJob(t)
	f := j.from
	wantNote := func(note string) {
		t.Helper()
		f.run("search", "loop").expect(t, 0, note)
		f.run("search", "--json", "loop").expect(t, 0, note)
		f.run("stats").expect(t, 0, note)
		f.run("sql", "SELECT count(*) FROM threads").expect(t, 0, note)
		f.try("show", "JDK-9900999").expect(t, 1, note)
	}
	// An import whose complaints nobody reads is under way for as long as the test needs.
	unread, complaints, err := os.Pipe()
	must(t, err)
	defer unread.Close()
	defer complaints.Close()
	slow := f.command(nil, "import")
	for n := range 2000 {
		slow.Args = append(slow.Args, fmt.Sprint("absent-file-with-a-long-name-", n))
	}
	slow.Stderr = complaints
	must(t, slow.Start())
	f.await(func() bool { return strings.Contains(f.run("stats").stderr, "is behind") })
	wantNote("an import is still running")
	must(t, slow.Process.Kill())
	slow.wait()
	wantNote("the last import did not finish")
	f.run(j.args...)
	if o := f.run("search", "loop"); strings.Contains(o.stdout+o.stderr, "behind") {
		t.Errorf("after a whole import: %+v", o)
	}
}

func TestReadersSayWhenAFirstSyncIsUnfinished(t *testing.T) {
	t.Parallel()
	f, site := newFolder(t), ingesttest.NewHyperKitty(t, archive()...)
	// At this pace it is still waiting for its second request when the test ends.
	f.write("perflore.toml", `sync = {requests_per_second = 0.01}
mail = [{list = "demo-dev", url = "`+site.Page.String()+`"}]`)
	slow := f.start("sync", "--since", "2024")
	f.await(func() bool { return strings.Contains(f.run("search", "loop").stdout, "a first sync is still running") })
	must(t, slow.Process.Kill())
	slow.wait()
	f.run("search", "loop").expect(t, 0, "a first sync did not finish")
}
