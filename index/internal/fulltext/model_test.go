package fulltext_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
)

// Threads are drawn from these invented sentences and values.
var sentences = []string{
	"MemorySegment::asSlice allocates in a hot loop", "the loop is hot and slow", "escape analysis gives up", "EA is off",
	"C2 does not inline the call", "run with -XX:+UseZGC", "run with -XX:-UseZGC", "a regression since JDK 23", "see JDK-9900140",
	"startup is slower", "java.util.HashMap resizes", "größere Puffer", "性能 下降", "vector", "loop", "hot", "unrolling helps",
}

var values = map[string][]string{
	"class":     {"regression", "performance", "other"},
	"has":       {"benchmark", "inlining", "workaround"},
	"jdk":       {"21", "21.0.2", "23"},
	"good":      {"17", "21.0.1"},
	"bad":       {"22", "23"},
	"fixed":     {"24", "21.0.2"},
	"source":    {"mail", "jira", "github"},
	"list":      {"panama-dev", "JDK", "example/vm", "2024-01-01"},
	"author":    {"Inés Valcourt", "Mei Tanabe", `O'Dell (a*b) [x]\ <y>`, `Sam "Duke" Roe`},
	"bug":       {"JDK-9900140", "JDK-9900152"},
	"status":    {"open", "won't fix"},
	"component": {"hotspot", "hotspot/compiler", "core-libs"},
	"arch":      {"x86-64", "aarch64"},
	"gc":        {"g1", "zgc"},
	"reason":    {"hot method too big", "no static binding"},
	"os":        {"linux", "macos"},
	"cost":      {"time", "allocation"},
	"label":     {"performance", "noreg-perf"},
	"flag":      {"-XX:+UseZGC", "-XX:-UseZGC", "-XX:MaxInlineLevel=20"},
	"bench":     {"SliceBench.sum", "MapBench.get"},
	"method":    {"java.util.HashMap::get", "java.lang.String::<init>"},
	"failed":    {"java.util.HashMap::resize", "example.Codec::read"},
	"insn":      {"vpaddd", "mov"},
	"slower":    {filter.SlowdownTerm(1.1), filter.SlowdownTerm(1.3), filter.SlowdownTerm(3)},
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func newDoc(r *rand.Rand, n int) fulltext.Doc {
	d := fulltext.Doc{ID: fmt.Sprintf("example/vm#%d", n)}
	filters := map[string][]string{"year": {filter.Undated}}
	if n%20 > 0 { // some have no date, and many share one
		d.Date = time.Date(2021+r.IntN(4), time.Month(1+r.IntN(4)), 14+r.IntN(2), r.IntN(2), 0, 0, 0, time.UTC)
		filters["year"], filters[fulltext.DayField] = []string{d.Date.Format("2006")}, []string{d.Date.Format(time.DateOnly)}
		d.Updated = d.Date.Add(time.Duration(r.IntN(3)*r.IntN(5000)) * time.Hour)
		filters["updated"] = []string{d.Updated.Format(time.RFC3339)}
	}
	for _, field := range slices.Sorted(maps.Keys(values)) {
		for _, v := range values[field] {
			if r.IntN(4) == 0 {
				filters[field] = append(filters[field], v)
			}
		}
	}
	for f := range d.Text {
		var text []string
		for range r.IntN(2 + f) {
			if len(text) > 0 {
				text = append(text, fulltext.Gap)
			}
			text = append(text, terms(pick(r, sentences))...)
		}
		if f == fulltext.Lead {
			text = append(text, ownTerm(n))
		}
		d.Text[f] = fulltext.NewTerms(text...)
	}
	d.Keywords = filter.Keywords(d.ID, filters)
	return d
}

// terms are a sentence's words in order, and then their other spellings.
func terms(sentence string) []string {
	all := analyze.Phrase(sentence)
	for _, token := range analyze.Append(nil, sentence) {
		if token.Extra {
			all = append(all, token.Term)
		}
	}
	return all
}

// ownTerm is in one doc alone.
func ownTerm(n int) string { return fmt.Sprint("own", n) }

// A model is what an engine must answer, found the plain way.
type model map[string]fulltext.Doc

func (m model) apply(docs []fulltext.Doc) {
	for _, d := range docs {
		if m[d.ID] = d; d.Deleted {
			delete(m, d.ID)
		}
	}
}

func matches(d *fulltext.Doc, n fulltext.Node) bool {
	kids := 0
	for _, kid := range n.Kids {
		if matches(d, kid) {
			kids++
		}
	}
	switch n.Op {
	case fulltext.And:
		return kids == len(n.Kids)
	case fulltext.Or:
		return kids >= max(1, n.Min)
	case fulltext.Not:
		return kids == 0
	case fulltext.Keyword:
		return slices.ContainsFunc(d.Keywords[n.Field], func(t string) bool { return slices.Contains(n.Terms, t) })
	case fulltext.Range:
		return slices.ContainsFunc(d.Keywords[n.Field], func(t string) bool { return n.Terms[0] <= t && t < n.Terms[1] })
	}
	for f, text := range d.Text {
		terms := slices.Collect(text.All)
		for i := 0; i+len(n.Terms) <= len(terms) && (n.Field == "" || n.Field == fulltext.FieldNames[f]); i++ {
			if slices.Equal(terms[i:i+len(n.Terms)], n.Terms) {
				return true
			}
		}
	}
	return false
}

// find returns the docs that match, the newest first unless the order says otherwise.
func (m model) find(n fulltext.Node, order fulltext.Order) (docs []fulltext.Doc) {
	for _, d := range m {
		if matches(&d, n) {
			docs = append(docs, d)
		}
	}
	slices.SortFunc(docs, func(a, b fulltext.Doc) int {
		byDate := b.Date.Compare(a.Date)
		if order == fulltext.LastUpdated {
			byDate = b.Updated.Compare(a.Updated)
		} else if order == fulltext.Oldest && !a.Date.IsZero() && !b.Date.IsZero() {
			byDate = -byDate
		}
		return cmp.Or(byDate, strings.Compare(a.ID, b.ID))
	})
	return docs
}

func commonest(docs []fulltext.Doc, field, prefix string, n int) (counts []fulltext.Count) {
	having := map[string]int{}
	for _, d := range docs {
		for _, term := range d.Keywords[field] {
			if strings.HasPrefix(term, prefix) {
				having[term]++
			}
		}
	}
	for _, term := range slices.Sorted(maps.Keys(having)) {
		counts = append(counts, fulltext.Count{Term: term, Docs: having[term]})
	}
	slices.SortStableFunc(counts, func(a, b fulltext.Count) int { return b.Docs - a.Docs })
	return counts[:min(n, len(counts))]
}
