package embedded

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// slowScores is BM25F as the textbook has it.
func slowScores(docs map[string]fulltext.Doc, phrase []string) map[string]float64 {
	var total, having [fulltext.TextFields]float64
	for _, d := range docs {
		for f, terms := range d.Text {
			total[f], having[f] = total[f]+float64(terms.Len()), having[f]+float64(min(1, terms.Len()))
		}
	}
	scores := map[string]float64{}
	for id, d := range docs {
		for f, text := range d.Text {
			terms, times := slices.Collect(text.All), 0
			for at := range len(terms) - len(phrase) + 1 {
				if slices.Equal(terms[at:at+len(phrase)], phrase) {
					times++
				}
			}
			if len(phrase) == 1 {
				times = min(times, []int{maxTitle, maxLead, maxReplies}[f])
			}
			if times > 0 {
				scores[id] += fulltext.FieldWeights[f] * float64(times) / (1 - fulltext.B + fulltext.B*float64(len(terms))*having[f]/total[f])
			}
		}
	}
	idf := math.Log(1 + (float64(len(docs)-len(scores))+0.5)/(float64(len(scores))+0.5))
	for id, tf := range scores {
		scores[id] = idf * tf / (tf + fulltext.K1)
	}
	return scores
}

// Twenty batches leave replaced and deleted docs behind, and make bleve merge segments.
func TestScoresMatchTheTextbook(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	words := func(n int, vocabulary ...string) (terms []string) {
		for range n {
			terms = append(terms, vocabulary[rng.IntN(len(vocabulary))])
		}
		return terms
	}
	ix := Open(t.TempDir())
	defer ix.Close()
	live := map[string]fulltext.Doc{}
	for range 20 {
		var batch []fulltext.Doc
		for _, n := range rng.Perm(60)[:10] {
			d := fulltext.Doc{ID: fmt.Sprint("doc", n), Deleted: rng.IntN(6) == 0}
			for f, most := range []int{5, 40, 600} {
				d.Text[f] = fulltext.NewTerms(words(rng.IntN(most)*min(1, rng.IntN(4)), "a", "a", "b", "c", "d", fulltext.Gap)...)
			}
			if batch, live[d.ID] = append(batch, d), d; d.Deleted {
				delete(live, d.ID)
			}
		}
		if err := ix.Apply(t.Context(), batch, fulltext.Checkpoint{}); err != nil {
			t.Fatal(err)
		}
		for length := 1; length <= 5; length++ {
			node := fulltext.Node{Op: fulltext.Text, Terms: words(length, "a", "b", "c", "d")}
			res, err := ix.Search(t.Context(), fulltext.Request{Match: node, Rank: []fulltext.Node{node}, Limit: 100})
			want := slowScores(live, node.Terms)
			if err != nil || res.Total != len(want) || len(res.Hits) != len(want) {
				t.Fatalf("%s: %d hits, want %d; %v", node, res.Total, len(want), err)
			}
			for _, hit := range res.Hits {
				if math.Abs(hit.Score-want[hit.ID]) > 1e-4 {
					t.Fatalf("%s: %s scores %v, want %v", node, hit.ID, hit.Score, want[hit.ID])
				}
			}
		}
	}
}
