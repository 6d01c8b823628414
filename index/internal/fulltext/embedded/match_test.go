package embedded

import (
	"fmt"
	"slices"
	"testing"

	"github.com/perflore/perflore/index/internal/fulltext"
)

func TestTalliesOfHitsInOneSmallSegment(t *testing.T) {
	ix := Open(t.TempDir())
	defer ix.Close()
	add := func(word string, docs int) {
		batch := make([]fulltext.Doc, docs)
		for i := range batch {
			batch[i] = fulltext.Doc{ID: fmt.Sprint("doc", i), Keywords: map[string][]string{"gc": {[]string{"g1", "zgc", "zgc"}[i%3]}}}
			batch[i].Text[fulltext.Lead] = fulltext.NewTerms(word, "pause")
		}
		if err := ix.Apply(t.Context(), batch, fulltext.Checkpoint{}); err != nil {
			t.Fatal(err)
		}
	}
	add("old", 300)
	add("new", 9) // in place of the first nine
	text := func(word string) fulltext.Node { return fulltext.Node{Op: fulltext.Text, Terms: []string{word}} }
	g1 := fulltext.Node{Op: fulltext.Keyword, Field: "gc", Terms: []string{"g1"}}
	tallies := []fulltext.Node{g1, {Op: fulltext.Not, Kids: []fulltext.Node{g1}}, text("pause")}
	// The broad search comes last, and must not meet the narrow one's sets in a cache.
	for _, tt := range []struct {
		word string
		want []int
	}{{"none", []int{0, 0, 0}}, {"new", []int{3, 6, 9}}, {"pause", []int{100, 200, 300}}} {
		res, err := ix.Search(t.Context(), fulltext.Request{Match: text(tt.word), Tallies: tallies})
		if err != nil || !slices.Equal(res.Tallies, tt.want) {
			t.Errorf("%s: %v, want %v; %v", tt.word, res.Tallies, tt.want, err)
		}
	}
}
