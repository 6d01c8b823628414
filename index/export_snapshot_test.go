package index

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/perflore/perflore/index/internal/store"
)

func TestSnapshotIsOfOneMoment(t *testing.T) {
	ix, err := Open(t.Context(), t.TempDir(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	add := func(text string) error {
		path := filepath.Join(t.TempDir(), "post.txt")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return err
		}
		_, err := ix.Import(t.Context(), []string{path}, ImportOptions{})
		return err
	}
	if err := add("The loop is slower."); err != nil {
		t.Fatal(err)
	}
	// A post arrives once the threads are written, and before the posts are. Only the next snapshot has it.
	for want := 1; want <= 2; want++ {
		counts := map[string]int{}
		err := ix.store.Snapshot(t.Context(), store.Selection{}, func(v store.View, rows store.Rows) error {
			for range rows {
				counts[v.Name]++
			}
			if v.Name == "threads" {
				return add("Startup is slower too.")
			}
			return nil
		})
		if err != nil || counts["threads"] != want || counts["posts"] != want {
			t.Errorf("got %v, %v; want %d threads and posts", counts, err, want)
		}
	}
}
