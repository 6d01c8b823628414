package cluster_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/index/internal/fulltext/cluster"
	"github.com/perflore/perflore/index/internal/fulltext/cluster/clustertest"
	"github.com/perflore/perflore/ingest/ingesttest"
)

const sample = "../../../../cmd/perflore/sample"

func searchTable(opt cluster.Options) string {
	return fmt.Sprintf("[search]\nopensearch = %q\nindex = %q\nshards = 2\n", opt.URLs, opt.Name)
}

// command opens a data folder for a while, as each run of the program does.
func command(t *testing.T, dir, config string, work func(*index.Index)) {
	must(t, os.WriteFile(filepath.Join(dir, "perflore.toml"), []byte(config), 0o600))
	ix, err := index.Open(t.Context(), dir, index.Options{})
	must(t, err)
	defer ix.Close()
	work(ix)
}

// answers is what users see, apart from what hangs on scores: the order of relevance, and where a widened list ends.
func answers(t *testing.T, ix *index.Index) string {
	var all strings.Builder
	note := func(v any, err error) {
		must(t, err)
		must(t, json.NewEncoder(&all).Encode(v))
	}
	for _, q := range []string{"", "MemorySegment", "(escape analysis) OR slices", `"hot loops" -source:jira`, "has:inlining OR has:assembly", "-XX:+UseZGC"} {
		note(ix.Search(t.Context(), index.Request{Query: q, Sort: "date", Limit: 100}))
	}
	best, err := ix.Search(t.Context(), index.Request{Query: "escape analysis allocates slices", Limit: 1})
	must(t, err)
	note(best.Hits[0].CaseID, nil)
	note(ix.Complete(t.Context(), "method:as"))
	note(ix.Similar(t.Context(), index.SimilarRequest{Text: "MemorySegment.asSlice allocates in hot loops on JDK 25"}))
	return all.String()
}

func TestSwitchingEnginesChangesNoAnswer(t *testing.T) {
	opt, dir := clustertest.Options(t), t.TempDir()
	var want string
	command(t, dir, searchTable(opt), func(ix *index.Index) {
		_, err := ix.Import(t.Context(), []string{sample}, index.ImportOptions{})
		must(t, err)
		want = answers(t, ix)
	})
	if !strings.Contains(want, `"highlights"`) || !strings.Contains(want, `"confidence"`) {
		t.Fatalf("too little was found: %s", want)
	}
	clustertest.Call(t, http.MethodDelete, "/"+opt.Name+"-1", "")
	for _, config := range []string{"[search]", searchTable(opt)} {
		command(t, dir, config, func(ix *index.Index) {
			if got := answers(t, ix); got != want {
				t.Errorf("with %q, the answers are\n%s\nwant\n%s", config, got, want)
			}
		})
	}
}

func TestOutageLosesNothing(t *testing.T) {
	mail := func(id string) ingesttest.Mail {
		return ingesttest.Mail{ID: id + "@example.org", Subject: "Slow " + id, Body: "It is slow.", Date: time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)}
	}
	opt, dir, mbox := clustertest.Options(t), t.TempDir(), filepath.Join(t.TempDir(), "mail.mbox")
	f, archive := newFront(t, &opt), ingesttest.NewPipermail(t, mail("synced"))
	config := fmt.Sprintf("%s[sync]\nrequests_per_second = 1e6\n[[mail]]\nlist = 'dev'\nurl = %q\n", searchTable(opt), archive.Page)
	command(t, dir, config, func(ix *index.Index) {
		add := func(id string) error {
			must(t, os.WriteFile(mbox, []byte(ingesttest.Mbox(mail(id))), 0o600))
			_, err := ix.Import(t.Context(), []string{mbox}, index.ImportOptions{})
			return err
		}
		must(t, add("before"))
		f.fail("", hangUp)
		wantError(t, add("during"), "everything is stored")
		_, err := ix.Sync(t.Context(), index.SyncOptions{})
		wantError(t, err, "everything is stored")
		_, err = ix.Search(t.Context(), index.Request{Query: "slow"})
		wantError(t, err, "OpenSearch at "+f.URL+" cannot be reached")
		if !errors.Is(err, index.ErrUnavailable) {
			t.Errorf("%v is not ErrUnavailable", err)
		}
		if stats, err := ix.Stats(t.Context()); err != nil || stats.Posts != 3 {
			t.Errorf("stats = %+v, %v; want 3 posts", stats, err)
		}
		f.mend()
		if res, err := ix.Search(t.Context(), index.Request{Query: "slow"}); err != nil || res.Total != 3 {
			t.Errorf("search = %+v, %v; want 3 threads", res, err)
		}
	})
}
