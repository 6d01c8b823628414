package fulltext_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/fulltext/cluster"
	"github.com/perflore/perflore/index/internal/fulltext/cluster/clustertest"
	"github.com/perflore/perflore/index/internal/fulltext/embedded"
	"github.com/perflore/perflore/index/internal/query"
)

// Each of these queries finds some threads, and not all.
var (
	filterQueries = []string{
		"year:2023", "year:2021..2022", "date:2023-02", "date:2022-03-15", "date:2022-02..2023-01", "date:>2022", "date:<=2022-02-14",
		"after:2023-02-15", "before:2022", "slower:>20%", "slower:>2x", "slower:10..50%", "title:loop", `title:"hot loop"`,
		"author:tanabe", "flag:UseZGC", "method:HashMap", "component:compiler", "good:21",
		"updated:>=2024", "jdk:21.0.1..22", "fixed:>21.0.2", "year:undated", "method:java.util",
	}
	operatorQueries = []string{
		"loop", "hot loop", `"hot loop"`, `"loop is hot"`, "-loop", `hot -"hot loop"`, "vector OR unrolling", "vector OR -loop",
		"gc:g1 OR gc:zgc", "-gc:g1 -has:benchmark", "loop year:2023 -class:other", "hot loop vector startup unrolling inline",
		"MemorySegment::asSlice", "HashMap", "escape analysis", "-XX:+UseZGC", "JDK 23", "JDK-9900140", "example/vm#7", "größere", "性能",
	}
)

// These are odd, and many would mean something else to a query-string parser.
var oddQueries = []string{
	"", "*", "nowhere", `"slow vector"`, `"loop hot"`, "year:2024..2021", "list:panama*", "list:/.*/", "loop~2 hot^9", "_exists_:title",
	`author:"\"`, "loop AND (NOT hot", `{"match_all":{}}`, "date:[* TO *]", strings.Repeat("EA GC JIT slow crash ", query.MaxTerms/5),
}

type engine struct {
	fulltext.Engine
	model
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openEmbedded(t *testing.T) fulltext.Engine { return embedded.Open(t.TempDir()) }

func openCluster(t *testing.T) fulltext.Engine {
	e, err := cluster.Open(clustertest.Options(t))
	must(t, err)
	return e
}

// fill writes the same docs into any engine, and then replaces and deletes some.
func fill(t *testing.T, e fulltext.Engine) engine {
	t.Cleanup(func() { must(t, e.Close()) })
	must(t, e.Rebuild(t.Context()))
	r, m := rand.New(rand.NewPCG(1, 1)), model{}
	for batch, step := range []int{1, 7, 11} {
		var docs []fulltext.Doc
		for n := 0; n < 300; n += step {
			docs = append(docs, newDoc(r, n))
			if batch > 0 && n%3 == 0 {
				docs = append(docs, fulltext.Doc{ID: docs[len(docs)-1].ID, Deleted: true})
			}
		}
		m.apply(docs)
		must(t, e.Apply(t.Context(), docs, fulltext.Checkpoint{Generation: "g", Seq: int64(batch)}))
		must(t, e.Publish(t.Context()))
	}
	return engine{e, m}
}

func plan(t *testing.T, text string) *query.Plan {
	t.Helper()
	q, err := query.Parse(text)
	must(t, err)
	return q.Compile(func(key string) string { return key })
}

func (e engine) widened(t *testing.T, text string) fulltext.Request {
	t.Helper()
	req, _, err := plan(t, text).Widen(t.Context(), e)
	must(t, err)
	return req
}

func TestConformance(t *testing.T) {
	for name, open := range map[string]func(*testing.T) fulltext.Engine{"embedded": openEmbedded, "cluster": openCluster} {
		t.Run(name, func(t *testing.T) {
			e := fill(t, open(t))
			t.Run("queries", e.testQueries)
			t.Run("trees", e.testTrees)
			t.Run("pages", e.testPages)
			t.Run("frequencies", e.testFrequencies)
			t.Run("terms", e.testTerms)
			t.Run("rebuild", e.testRebuild) // last, since it empties the index
		})
	}
}

// check compares the hits, the total and every facet with the model's.
func (e engine) check(t *testing.T, req fulltext.Request) (total int) {
	t.Helper()
	for _, f := range filter.All {
		if f.Facet {
			req.Facets = append(req.Facets, fulltext.Facet{Field: f.Name, Size: 3})
		}
	}
	req.Tallies = []fulltext.Node{filter.Is("author", "mei"), plan(t, "year:2023").Strict().Match}
	res, err := e.Search(t.Context(), req)
	if err != nil {
		t.Fatalf("%.300v: %v", req.Match, err)
	}
	docs := e.find(req.Match, req.Order)
	var got, want []string
	for _, h := range res.Hits {
		got = append(got, h.ID)
	}
	for _, d := range docs[min(req.Offset, len(docs)):min(req.Offset+req.Limit, len(docs))] {
		want = append(want, d.ID)
	}
	if len(req.Rank) > 0 {
		slices.Sort(got)
		slices.Sort(want)
	}
	if res.Total != len(docs) || !slices.Equal(got, want) {
		t.Errorf("%v: %d hits %v, want %d %v", req.Match, res.Total, got, len(docs), want)
	}
	for _, f := range req.Facets {
		if want := commonest(docs, f.Field, "", f.Size); !slices.Equal(res.Facets[f.Field], want) {
			t.Errorf("%v: facet %s = %v, want %v", req.Match, f.Field, res.Facets[f.Field], want)
		}
	}
	for i, n := range req.Tallies {
		both := fulltext.Node{Op: fulltext.And, Kids: []fulltext.Node{req.Match, n}}
		if want := len(e.find(both, req.Order)); res.Tallies[i] != want {
			t.Errorf("%v: %d hits have %v, want %d", req.Match, res.Tallies[i], n, want)
		}
	}
	return res.Total
}

func (e engine) testQueries(t *testing.T) {
	queries := slices.Concat(filterQueries, operatorQueries)
	for _, f := range filter.All {
		for _, v := range values[f.Name] {
			if f.Name != "slower" {
				queries = append(queries, filter.Text(f.Name, v))
			}
		}
		indexed := f.Name != "sort" && f.Name != filter.Affects
		if indexed && !slices.ContainsFunc(queries, func(q string) bool { return strings.HasPrefix(q, f.Name+":") }) {
			t.Errorf("no query tries %s:", f.Name)
		}
	}
	for i, text := range append(queries, oddQueries...) {
		req := e.widened(t, text)
		req.Limit = fulltext.Everything
		if total := e.check(t, req); i < len(queries) && (total == 0 || total == len(e.model)) {
			t.Errorf("%s finds %d of %d threads, which shows nothing", text, total, len(e.model))
		}
	}
}

func (e engine) testTrees(t *testing.T) {
	r, leaves := rand.New(rand.NewPCG(2, 2)), slices.Concat(filterQueries, operatorQueries)
	var tree func(depth int) fulltext.Node
	tree = func(depth int) fulltext.Node {
		if depth == 0 {
			return plan(t, pick(r, leaves)).Strict().Match
		}
		n := fulltext.Node{Op: pick(r, []fulltext.Op{fulltext.And, fulltext.Or, fulltext.Or, fulltext.Not})}
		for range r.IntN(5) {
			n.Kids = append(n.Kids, tree(r.IntN(depth)))
		}
		switch n.Op {
		case fulltext.Or:
			n.Min = r.IntN(3)
		case fulltext.Not:
			n.Kids = []fulltext.Node{tree(depth - 1)}
		}
		return n
	}
	for range 60 {
		e.check(t, fulltext.Request{Match: tree(3), Order: fulltext.Newest, Limit: 50})
	}
}

func (e engine) testPages(t *testing.T) {
	for _, order := range []fulltext.Order{fulltext.ByScore, fulltext.Newest, fulltext.Oldest, fulltext.LastUpdated} {
		for _, page := range [][2]int{{0, 0}, {0, 1}, {20, 20}, {len(e.model) - 5, 20}, {9000, 1000}} {
			e.check(t, fulltext.Request{Match: fulltext.Node{Op: fulltext.And}, Order: order, Offset: page[0], Limit: page[1]})
		}
	}
}

func (e engine) testFrequencies(t *testing.T) {
	terms := []string{"loop", "hot", "loop", "nowhere"}
	for n := range 600 {
		terms = append(terms, ownTerm(n))
	}
	f, err := e.Frequencies(t.Context(), terms)
	must(t, err)
	if f.Docs != len(e.model) {
		t.Errorf("%d docs, want %d", f.Docs, len(e.model))
	}
	for i, term := range terms {
		want := len(e.find(fulltext.Node{Op: fulltext.Text, Terms: []string{term}}, fulltext.Newest))
		// A common term may also count the docs that fill replaced.
		if f.Of[i] < want || f.Of[i] > want*4/3 {
			t.Errorf("%s is in %d docs, want %d", term, f.Of[i], want)
		}
	}
}

func (e engine) testTerms(t *testing.T) {
	for field, prefixes := range map[string][]string{
		"author":               {"", "Iné", `O'Dell (a*b) [x]\`, `Sam "`, ".", strings.Repeat("x", 2000)},
		filter.CompletionField: {"method:", "flag:use", "bench:*"},
		"unknown":              {""},
	} {
		for _, prefix := range prefixes {
			got, err := e.Terms(t.Context(), field, prefix, 3)
			if want := commonest(slices.Collect(maps.Values(e.model)), field, prefix, 3); err != nil || !slices.Equal(got, want) {
				t.Errorf("terms of %s from %.20q = %v, %v; want %v", field, prefix, got, err, want)
			}
		}
	}
}

func (e engine) testRebuild(t *testing.T) {
	checkpoint := func(want fulltext.Checkpoint) {
		t.Helper()
		if at, err := e.Checkpoint(t.Context()); err != nil || at != want {
			t.Errorf("checkpoint = %v, %v; want %v", at, err, want)
		}
	}
	checkpoint(fulltext.Checkpoint{Generation: "g", Seq: 2})
	must(t, e.Rebuild(t.Context()))
	checkpoint(fulltext.Checkpoint{})
	must(t, e.Publish(t.Context()))
	clear(e.model)
	req := e.widened(t, "hot loop OR gc:g1")
	req.Limit = 10
	e.check(t, req)
	if f, err := e.Frequencies(t.Context(), []string{"loop"}); err != nil || f.Docs != 0 || f.Of[0] != 0 {
		t.Errorf("frequencies = %v, %v; want none", f, err)
	}
}

// Scores cannot be equal: each shard has its own average lengths, and counts no gaps in them.
func TestEnginesScoreAlike(t *testing.T) {
	engines := []engine{fill(t, openCluster(t)), fill(t, openEmbedded(t))}
	for _, text := range append(operatorQueries, "title:loop", "slow hot loop") {
		req := engines[0].widened(t, text)
		req.Limit = fulltext.Everything
		scores := map[string][]float64{}
		for _, e := range engines {
			res, err := e.Search(t.Context(), req)
			must(t, err)
			for i, h := range res.Hits {
				if scores[h.ID] = append(scores[h.ID], h.Score); i > 0 && h.Score > res.Hits[i-1].Score {
					t.Errorf("%s: hit %d outscores the one before", text, i)
				}
			}
		}
		for id, s := range scores {
			if len(s) != 2 || math.Abs(s[0]-s[1]) > 0.25*s[1] {
				t.Errorf("%s: %s scores %v", text, id, s)
			}
		}
	}
}
