package index_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/index/internal/fulltext/cluster/clustertest"
)

// confusable fills a shelf with invented threads whose values find one another: a
// name within a name, a component that is also a subcomponent, an update beside its release.
func (s *shelf) confusable(r *rand.Rand) {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	topic := func() string {
		return pick("Heap dump", "Symbol table", "Heap table", "Loop dump") + pick(" is slower", " typo")
	}
	var issues []string
	var letters []letter
	for i := range 40 {
		body := fmt.Sprintf("A performance regression: %s is 3x slower on JDK %s than on JDK %s, with %s.",
			topic(), pick("21", "21.0.2", "22"), pick("20", "20.0.1", "17"), pick("G1", "ZGC", "aarch64"))
		tree := strings.ReplaceAll(failedTree, "already compiled into a big method", pick("callee is too large", "too large", "too big"))
		letters = append(letters, letter{id: fmt.Sprint("m", i), day: r.IntN(900), subject: topic(), body: body + pick("", tree),
			from: pick("Ada", "Ada Quill", "ada quill", "Quill", fmt.Sprint("Writer ", i))})
		issues = append(issues, fmt.Sprintf(`{"key": "JDK-99002%02d", "fields": {"summary": %q, "description": %q,
			"components": [{"name": %q}], "customfield_10008": {"name": %q}, "resolution": {"name": "Fixed"},
			"fixVersions": [{"name": %q}] %s}}`, i, topic(), body, pick("tools", "core-svc"), pick("tools", "javac"),
			pick("22", "21.0.2", "8u402", "openjdk8u402", "21.0.5-oracle"), pick("", `, "created": "2023-05-01T10:00:00.000+0000"`)))
	}
	s.deliver("jdk", letters...)
	file := s.file("issues.json", `{"issues": [`+strings.Join(issues, ",")+`]}`)
	if _, err := s.Import(s.t.Context(), []string{file}, index.ImportOptions{}); err != nil {
		s.t.Fatal(err)
	}
}

func clusterShelf(t *testing.T) *shelf {
	opt, dir := clustertest.Options(t), t.TempDir()
	config := fmt.Sprintf("[search]\nopensearch = %q\nindex = %q\nshards = 2\n", opt.URLs, opt.Name)
	if err := os.WriteFile(filepath.Join(dir, "perflore.toml"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	return openShelf(t, dir, index.Options{})
}

func TestEachFacetCountIsWhatChoosingItGives(t *testing.T) {
	for name, open := range map[string]func(*testing.T) *shelf{
		"embedded": func(t *testing.T) *shelf { return openShelf(t, t.TempDir(), index.Options{}) },
		"cluster":  clusterShelf,
	} {
		t.Run(name, func(t *testing.T) {
			r, s := rand.New(rand.NewPCG(1, 2)), open(t)
			s.confusable(r)
			for _, query := range []string{
				"", "heap wombat", "our heap dump got slower on 21", `-(loop OR "symbol`, "dump NOT", "heap wombat AND", "loop|symbol |",
			} {
				for range 2 { // and once more, with one of its values chosen
					toggles := s.checkFacets(query)
					query = toggles[r.IntN(len(toggles))]
				}
			}
		})
	}
}

func (s *shelf) checkFacets(query string) (toggles []string) {
	res := s.search(index.Request{Query: query, Limit: 1})
	for name, values := range res.Facets {
		for _, v := range values {
			want := res.Total
			if !v.Active {
				want, toggles = s.search(index.Request{Query: v.Toggle, Limit: 1, NoFacets: true}).Total, append(toggles, v.Toggle)
			}
			if v.Count != want || want == 0 {
				s.t.Errorf("in %q, %s %s counts %d, and gives %d", query, name, v.Value, v.Count, want)
			}
		}
	}
	slices.Sort(toggles)
	return toggles
}

func TestCutFacetSaysSoAndOpens(t *testing.T) {
	s := openShelf(t, t.TempDir(), index.Options{})
	s.confusable(rand.New(rand.NewPCG(1, 2)))
	cut, open := s.search(index.Request{}), s.search(index.Request{Facet: "bug"})
	if !slices.Contains(cut.CutFacets, "bug") || slices.Contains(open.CutFacets, "bug") || len(open.Facets["bug"]) != 40 {
		t.Errorf("cut %v, then %v with %d bugs", cut.CutFacets, open.CutFacets, len(open.Facets["bug"]))
	}
	if years := cut.Facets["year"]; years[len(years)-1].Value != index.Undated {
		t.Errorf("years = %v", years)
	}
	if hits := s.search(index.Request{Sort: "oldest", Limit: 80}).Hits; hits[0].Date.IsZero() || !hits[79].Date.IsZero() {
		t.Error("the undated do not come last")
	}
	if got, err := s.Complete(t.Context(), "component:jav"); err != nil || len(got) == 0 || !strings.HasSuffix(got[0].Text, "/javac") {
		t.Errorf("a subcomponent completes to %v, %v", got, err)
	}
}
