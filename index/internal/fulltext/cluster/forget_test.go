package cluster_test

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/index/internal/fulltext/cluster/clustertest"
)

// A document that is only marked as deleted keeps its terms in the cluster's segments.
func TestForgetLeavesNoSegmentBehind(t *testing.T) {
	opt, dir := clustertest.Options(t), t.TempDir()
	command(t, dir, "", func(ix *index.Index) {
		_, err := ix.Import(t.Context(), []string{sample}, index.ImportOptions{})
		must(t, err)
	})
	indexes := func() []string {
		return strings.Fields(clustertest.Call(t, http.MethodGet, "/_cat/indices/"+opt.Name+"*?h=uuid,docs.deleted", ""))
	}
	command(t, dir, searchTable(opt), func(ix *index.Index) {
		found, err := ix.Search(t.Context(), index.Request{Query: "jextract"})
		if must(t, err); found.Total != 1 {
			t.Fatalf("%d hits", found.Total)
		}
		before := indexes()
		plan, err := ix.PlanForget(t.Context(), index.ForgetRequest{Refs: []string{found.Hits[0].ID}})
		must(t, err)
		must(t, ix.Forget(t.Context(), plan))
		if after := indexes(); len(after) != 2 || after[0] == before[0] || after[1] != "0" {
			t.Errorf("the cluster had %v, and has %v", before, after)
		}
		if found, err = ix.Search(t.Context(), index.Request{Query: "jextract"}); err != nil || found.Total != 0 {
			t.Errorf("it is still found: %+v, %v", found, err)
		}
	})
	if _, err := os.Stat(filepath.Join(dir, "fulltext")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the embedded index from before is left: %v", err)
	}
}
